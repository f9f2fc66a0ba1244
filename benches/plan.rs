//! Strategies: their sizes, the time to plan one, and the time for a move.

#[path = "../tests/support/estimated.rs"]
mod estimated;
#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::time::Instant;

use estimated::Estimated;
use rules::{
    connect_four::{Board, ConnectFour, START},
    king_and_rook::{KingAndRook, legal_starts},
};
use support::{compare, sum_over};
use wintable::{
    Game, Lookahead, Strategy, StrategyTable,
    generate::{Error, Plan, Planner, Side},
};

const FIVE_BY_FOUR: ConnectFour<5, 4> = ConnectFour { symmetry: true };
const SIX_BY_FIVE: ConnectFour<6, 5> = ConnectFour { symmetry: true };

fn report(title: &str, plan: impl FnOnce() -> Result<Plan, Error>) -> Vec<u8> {
    let (start, plan) = (Instant::now(), plan().unwrap());
    println!("{title}, in {:.1} s: {}", start.elapsed().as_secs_f64(), plan.summary());
    plan.table().as_bytes().to_vec()
}

/// Times the strategy on the positions of its games, beside its look-ahead alone.
fn time_a_move<G: Game<Position = Board> + Copy>(game: G, table: StrategyTable<'_>) {
    let (player, mut random) = (Strategy::new(game, table), fastrand::Rng::with_seed(1));
    let mut round = |&board: &Board| {
        let board = player.play(board, player.best_move(board)?)?;
        player.play(board, Lookahead::new(game, 2).choose(board, random.u32(..))?)
    };
    let mut boards = Vec::new();
    while boards.len() < 2000 {
        boards.extend(std::iter::successors(Some(START), &mut round));
    }
    let alone = Lookahead::new(game, table.lookahead());
    compare(
        "  a move",
        11,
        boards.len(),
        &mut [
            ("Strategy", &mut || {
                sum_over(&boards, |board| player.best_move(board).is_some().into())
            }),
            ("Lookahead", &mut || {
                sum_over(&boards, |board| alone.choose(board, 0).is_some().into())
            }),
        ],
    );
}

fn main() {
    report("5×4", || Planner::new(FIVE_BY_FOUR).plan([START]));
    report("5×4, no estimate", || Planner::new(Estimated(FIVE_BY_FOUR, |_| 0)).plan([START]));
    for plies in [2, 4] {
        let planner = Planner::new(KingAndRook).lookahead(plies).side(Side::First);
        report("King and rook", || planner.plan(legal_starts()));
    }
    for plies in [0, 2, 4, 6, 8] {
        let planner = Planner::new(SIX_BY_FIVE).lookahead(plies).limit(100_000_000);
        let bytes = report("6×5", || planner.plan([START]));
        time_a_move(SIX_BY_FIVE, StrategyTable::from_bytes(&bytes).unwrap());
    }
    let file = std::fs::read("../examples/connect_four/7x6.wintable").unwrap();
    let table = StrategyTable::from_file(&file, "connect-four-7x6").unwrap();
    println!("7×6, as committed: {table:?}");
    time_a_move(ConnectFour::<7, 6> { symmetry: true }, table);

    let draws = |threads| {
        Planner::new(SIX_BY_FIVE).threads(threads).plan([START]).unwrap().summary().draws as u64
    };
    compare(
        "Planning 6×5, with its replay",
        5,
        1,
        &mut [("on one thread", &mut || draws(1)), ("on two threads", &mut || draws(2))],
    );
}
