//! The engine beside the `minimax` crate, the planner's search and a Connect Four specialist.
//!
//! An argument picks one part: `matches`, `proof`, `book` or `7x6`.

mod matches;
#[path = "../../tests/support/rules.rs"]
mod rules;
#[path = "../support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use rules::connect_four::{Board, ConnectFour, START};
use support::{compare, median};
use wintable::{Engine, Game, Lookahead, Outcome, Strategy, StrategyTable, generate::Planner};

const SIX_BY_FIVE: ConnectFour<6, 5> = ConnectFour { symmetry: true };
const SEVEN_BY_SIX: ConnectFour<7, 6> = ConnectFour { symmetry: true };
/// 64 MiB, as much as the specialist's table.
const WORDS: usize = 8 << 20;
const SECOND: Duration = Duration::from_secs(1);

/// A book of no plies is the planner's search of the start, and no more.
fn proof() {
    let mut planner =
        || Planner::new(SIX_BY_FIVE).threads(1).book([START], 0).unwrap().summary().draws as u64;
    let mut engine = || {
        let mut memory = vec![0; WORDS];
        let mut engine = Engine::new(SIX_BY_FIVE, &mut memory).budget(u64::MAX);
        let (column, mut is_drawn) = (engine.choose(START, 0), false);
        assert!(engine.is_proved());
        engine.budget(0).hints(START, |hint| {
            is_drawn |= Some(hint.a_move) == column && hint.outcome() == Some(Outcome::Draw)
        });
        is_drawn.into()
    };
    compare(
        "Proving the start of 6×5",
        7,
        1,
        &mut [("the planner's search", &mut planner), ("Engine", &mut engine)],
    );
}

/// Every hint must be proved, by an engine that remembers nothing yet.
fn book() {
    let (start, book) = (Instant::now(), Planner::new(SIX_BY_FIVE).book([START], 6).unwrap());
    println!("A book for 6×5, in {:.1} s: {}", start.elapsed().as_secs_f64(), book.summary());
    let (mut memory, mut random) = (vec![0; WORDS / 8], fastrand::Rng::with_seed(1));
    for (title, is_random) in [("random", true), ("well-played", false)] {
        let mut times = Vec::new();
        while times.len() < 1000 {
            let mut board = START;
            while SIX_BY_FIVE.ended(board).is_none() {
                let (start, mut hints) = (Instant::now(), Vec::new());
                let mut engine =
                    Engine::new(SIX_BY_FIVE, &mut memory).table(book.table()).budget(u64::MAX);
                engine.hints(board, |hint| hints.push((hint.outcome().unwrap(), hint.a_move)));
                times.push(start.elapsed().as_secs_f64());
                let (best, _) = *hints.iter().max().unwrap();
                hints.retain(|&(outcome, _)| is_random || outcome == best);
                board = engine.play(board, random.choice(hints).unwrap().1).unwrap();
            }
        }
        times.sort_by(f64::total_cmp);
        let (count, within) = (times.len(), times.partition_point(|&time| time <= 1.0));
        let (most, all) = (times[count * 99 / 100], times[count - 1]);
        println!(
            "  {title} games: {within} of {count} positions within a second; 99% in {most:.3} s, all in {all:.3} s"
        );
    }
}

/// Plays second with a second a move. The specialist, without its book, checks every proof.
fn real_board() {
    let file = std::fs::read("../examples/connect_four/7x6.wintable").unwrap();
    let table = StrategyTable::from_file(&file, "connect-four-7x6").unwrap();
    let perfect = |board| Strategy::new(SEVEN_BY_SIX, table).best_move(board);
    let (mut memory, mut random) = (vec![0; WORDS], fastrand::Rng::with_seed(1));
    let (mut first_proved, mut ratios, mut totals) = (Vec::new(), Vec::new(), [0.0; 2]);
    let mut specialist = connect_four_ai::Solver::empty();
    for game in 0..12 {
        let mut engine = Engine::new(SEVEN_BY_SIX, &mut memory).budget(u64::MAX);
        let (mut board, mut theirs, mut proved_from) = (START, connect_four_ai::Position::new(), 2);
        specialist.reset();
        while SEVEN_BY_SIX.ended(board).is_none() {
            let ply = board.filled.count_ones() + 1;
            let column = if ply % 2 == 0 {
                let start = Instant::now();
                // In slices, to see when the proof comes.
                engine = engine.budget(20_000);
                let mut column = engine.choose(board, 0);
                while !engine.is_proved() && start.elapsed() < SECOND {
                    column = engine.choose(board, 0);
                }
                let own = start.elapsed().as_secs_f64();
                if engine.is_proved() {
                    let time = check(&mut specialist, &theirs, column.unwrap());
                    totals = [totals[0] + own, totals[1] + time];
                    ratios.extend((own.max(time) > 0.01).then_some(own / time));
                } else {
                    proved_from = ply + 2;
                }
                column
            } else if game == 0 {
                perfect(board)
            } else {
                Lookahead::new(SEVEN_BY_SIX, 6).choose(board, random.u32(..))
            };
            theirs.play(column.unwrap() as usize);
            board = after(&SEVEN_BY_SIX, board, column.unwrap());
        }
        first_proved.push(proved_from);
    }
    first_proved.sort_unstable();
    println!("7×6, second player: every move is proved from ply {first_proved:?}");
    let ([own, theirs], count) = (totals, ratios.len());
    println!("  on the proved positions: {own:.1} s, and connect-four-ai {theirs:.1} s");
    println!(
        "  the median ratio, of the {count} that took either over 10 ms: {:.2}×",
        median(ratios)
    );
}

/// Checks that `column` keeps the outcome, and gives the time that the specialist took to solve the
/// position. It also finds the distance, which it can't be told to leave out.
fn check(
    specialist: &mut connect_four_ai::Solver,
    position: &connect_four_ai::Position,
    column: u32,
) -> f64 {
    let (start, score) = (Instant::now(), specialist.solve(position));
    let (time, mut next) = (start.elapsed().as_secs_f64(), *position);
    if !position.is_winning_move(column as usize) {
        next.play(column as usize);
        assert_eq!(-specialist.solve(&next).signum(), score.signum(), "a false proof");
    }
    time
}

fn after(game: &impl Game<Position = Board, Move = u32>, board: Board, column: u32) -> Board {
    Lookahead::new(game, 0).play(board, column).unwrap()
}

fn main() {
    let parts: [(&str, fn()); 4] =
        [("matches", matches::all), ("proof", proof), ("book", book), ("7x6", real_board)];
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    assert!(
        chosen.as_ref().is_none_or(|chosen| parts.iter().any(|(name, _)| name == chosen)),
        "no such part"
    );
    for (name, part) in parts {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            part();
        }
    }
}
