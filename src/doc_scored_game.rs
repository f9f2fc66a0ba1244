// The game of points that doctests include: take a coin from either end of a row.
pub struct Coins(pub [i64; 4]);

impl wintable::ScoredGame for Coins {
    type Position = (usize, usize);
    type Move = usize;

    fn moves(&self, (from, to): (usize, usize), mut visit: impl FnMut(usize, wintable::Step<(usize, usize)>)) {
        if from < to {
            for (coin, next) in [(from, (from + 1, to)), (to - 1, (from, to - 1))] {
                visit(coin, wintable::Step { next, points: self.0[coin], again: false });
            }
        }
    }

    fn key(&self, (from, to): (usize, usize)) -> u64 {
        (5 * from + to) as u64
    }
}
