// The game of `Indexed`'s example, for the other examples to include.

include!("doc_game.rs");

impl wintable::Indexed for Matches {
    fn locate(&self, heap: u32) -> (u32, u64) {
        (heap / 100, (heap % 100).into())
    }

    fn size(&self, _table: u32) -> u64 {
        100
    }

    fn position(&self, table: u32, index: u64) -> Option<u32> {
        Some(100 * table + index as u32)
    }
}
