//! `mojo_jojo::winner` on random queries within the published limits.

mod support;

use support::{compare, sum_over};
use wintable::games::mojo_jojo::{Player, winner, winner_by_formula};

/// The editorial's method: a recursion on stacks and height, whose memo is cleared for each query.
fn editorial(memo: &mut [[Option<bool>; 32]], stacks: usize, height: usize) -> bool {
    if stacks == 0 || height == 0 {
        return false;
    }
    memo[stacks][height].unwrap_or_else(|| {
        let wins = !editorial(memo, stacks - 1, height)
            || (stacks >= 2 && !editorial(memo, stacks - 2, height))
            || !editorial(memo, stacks, height - 1);
        *memo[stacks][height].insert(wins)
    })
}

fn height(coins: u64) -> usize {
    (u64::BITS - coins.leading_zeros()) as usize
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let queries: Vec<(u64, u64)> =
        (0..1 << 16).map(|_| (random.u64(1..=1000), random.u64(1..=1_000_000_000))).collect();

    let mut memo = vec![[None; 32]; 1001];
    let mut bits = [0u8; 4004];
    for cell in 0..bits.len() * 8 {
        bits[cell / 8] |= u8::from(editorial(&mut memo, cell / 32, cell % 32)) << (cell % 8);
    }
    let rows: [u32; 1001] =
        std::array::from_fn(|row| u32::from_le_bytes(bits[4 * row..][..4].try_into().unwrap()));
    let by_rows =
        |(stacks, coins): (u64, u64)| u64::from((rows[stacks as usize] >> height(coins)) & 1);
    let by_bytes = |(stacks, coins): (u64, u64)| {
        let cell = stacks as usize * 32 + height(coins);
        u64::from((bits[cell / 8] >> (cell % 8)) & 1)
    };
    let by_table = |(stacks, coins)| u64::from(winner(stacks, coins) == Player::Mojo);
    let by_formula = |(stacks, coins)| u64::from(winner_by_formula(stacks, coins) == Player::Mojo);
    let mut by_editorial = |(stacks, coins): (u64, u64)| {
        memo[..=stacks as usize].fill([None; 32]);
        u64::from(editorial(&mut memo, stacks as usize, height(coins)))
    };

    compare(
        "One query",
        501,
        queries.len(),
        &mut [
            ("bare u32 rows, with a plain shift", &mut || sum_over(&queries, by_rows)),
            ("a bare bit-array index", &mut || sum_over(&queries, by_bytes)),
            ("winner", &mut || sum_over(&queries, by_table)),
            ("winner_by_formula", &mut || sum_over(&queries, by_formula)),
        ],
    );
    let few = &queries[..2000];
    compare(
        "One query, of the first 2,000",
        11,
        few.len(),
        &mut [
            ("winner", &mut || sum_over(few, by_table)),
            ("the editorial's memoised recursion", &mut || sum_over(few, &mut by_editorial)),
        ],
    );
}
