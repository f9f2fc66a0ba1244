// The game that doctests include: take one to three matches, and whoever can't move loses.
pub struct Matches;

impl wintable::Game for Matches {
    type Position = u32;
    type Move = u32;

    fn moves(&self, heap: u32, mut visit: impl FnMut(u32, u32)) {
        (1..=heap.min(3)).for_each(|take| visit(take, heap - take));
    }

    fn key(&self, heap: u32) -> u64 {
        heap.into()
    }
}
