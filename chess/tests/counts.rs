//! The count towards the fifty-move rule, against a plain recursion on the plies that are left.

use std::collections::HashMap;

use wintable::Game;
use wintable_chess::{Board, Chess, Outcome, Position, Verdict, best_move, probe};

use crate::{moves, named, random_position, sample};

/// The true outcome with so many plies `left`. After a reset of the count, it takes the tables' word.
fn truth(at: Position, left: u32, known: &mut HashMap<(u64, u32), Outcome>) -> Outcome {
    match (Chess.ended(at), known.get(&(Chess.key(at), left))) {
        (Some(outcome), _) | (_, Some(&outcome)) => return outcome,
        _ if left == 0 => return Outcome::Draw,
        _ => {}
    }
    let mut best = Outcome::Loss;
    for (a_move, next) in moves(at) {
        let is_pawn = at.board().pawns >> a_move.from & 1 == 1;
        let theirs = match is_pawn || next.ending() != at.ending() {
            true => probe(&next.board()).unwrap().outcome().unwrap(),
            false => truth(next, left - 1, known),
        };
        best = best.max(theirs.flip());
    }
    known.insert((Chess.key(at), left), best);
    best
}

fn allows(verdict: Verdict, outcome: Outcome) -> bool {
    match verdict {
        Verdict::WinOrDraw => outcome != Outcome::Loss,
        Verdict::LossOrDraw => outcome != Outcome::Win,
        sure => sure == outcome,
    }
}

#[test]
fn no_verdict_claims_more_than_the_count_allows() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut seen = HashMap::new();
    let mut known = HashMap::new();
    let endings = [
        ("KQvK", 24, 3000),
        ("KRvK", 36, 3000),
        ("KPvK", 24, 3000),
        ("KQvKR", 4, 300),
        ("KPvKP", 5, 500),
    ];
    for (name, most_left, count) in endings {
        for _ in 0..count {
            let at = random_position(named(name), &mut random);
            let left = random.u32(..=most_left);
            let board = Board { halfmove_clock: 100 - left, ..at.board() };
            let verdict = probe(&board).unwrap();
            assert!(allows(verdict, truth(at, left, &mut known)), "{board}: {verdict}");
            assert!(left > 1 || verdict.outcome().is_some(), "{board}: {verdict}");
            *seen.entry(verdict).or_insert(0) += 1;

            let mut rated = 0;
            let check = |a_move, verdict| {
                let next = board.play(a_move).unwrap();
                let next_left = 100u32.saturating_sub(next.halfmove_clock);
                let mut theirs = || match next_left {
                    100 => probe(&next).unwrap().outcome().unwrap(),
                    _ => truth(Position::try_from(&next).unwrap(), next_left, &mut known),
                };
                assert!(
                    allows(verdict, if left == 0 { Outcome::Draw } else { theirs().flip() }),
                    "{board} {a_move}"
                );
                rated += 1;
            };
            wintable_chess::moves(&board, check).unwrap();
            assert_eq!(rated, moves(at).len());
        }
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn a_win_that_is_claimed_at_the_last_ply_is_taken_and_a_move_is_given_at_any_count() {
    let mut claimed = 0;
    for at in sample(4, 300) {
        let board = Board { halfmove_clock: 99, ..at.board() };
        if probe(&board) == Ok(Verdict::Win) {
            let next = board.play(best_move(&board).unwrap().unwrap()).unwrap();
            assert_eq!(probe(&next), Ok(Verdict::Loss), "{board}");
            claimed += 1;
        }
        let late = Board { halfmove_clock: u32::MAX, ..board };
        assert_eq!(best_move(&late).unwrap().is_some(), Chess.ended(at).is_none());
    }
    assert!(claimed > 1000, "{claimed}");
}

#[test]
fn no_move_is_rated_above_its_board_and_the_loser_takes_any_hope_that_the_count_gives() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut hopeful = 0;
    for at in sample(4, 300) {
        let board =
            Board { halfmove_clock: 99 - random.u32(..40) / random.u32(1..20), ..at.board() };
        let Some(best) = best_move(&board).unwrap() else { continue };
        let verdict = probe(&board).unwrap();
        let mut rated = Vec::new();
        wintable_chess::moves(&board, |a_move, verdict| rated.push((a_move, verdict))).unwrap();
        assert!(rated.iter().all(|&(_, of_move)| of_move <= verdict), "{board}");
        if probe(&at.board()) == Ok(Verdict::Loss) {
            assert!(rated.contains(&(best, verdict)), "{board}: {best}");
            hopeful += usize::from(verdict > Verdict::Loss);
        }
    }
    assert!(hopeful > 500, "{hopeful}");

    let board = "8/8/8/4k3/4R3/8/8/K1Q5 b - - 99 120".parse().unwrap();
    assert_ne!(best_move(&board).unwrap().unwrap().to_string(), "e5e4");
    let board = "8/8/8/4k3/8/8/8/R3K3 b - - 68 120".parse().unwrap();
    wintable_chess::moves(&board, |_, verdict| assert_eq!(verdict, Verdict::Loss)).unwrap();
}

#[test]
fn the_count_is_read_from_a_fen_and_a_mate_outranks_it() {
    let verdict = |fen: &str| probe(&fen.parse().unwrap()).unwrap().to_string();
    let rook = |count: &str| verdict(&format!("8/8/8/4k3/8/8/8/R3K3 w - - {count} 120"));
    let counts = ["0", "68", "69", "99", "100", "150", "99999999999999999999"];
    assert_eq!(counts.map(rook), ["win", "win", "win or draw", "draw", "draw", "draw", "draw"]);
    assert_eq!(verdict("k7/8/1K6/8/8/8/8/7R w - - 99 120"), "win");
    assert_eq!(verdict("k6R/8/1K6/8/8/8/8/8 b - - 100 120"), "loss");
}
