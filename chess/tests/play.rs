//! Whole games against the longest defence, which comes from exact distances.

use std::sync::LazyLock;

use wintable::{Engine, Game, Outcome};
use wintable_chess::{Chess, Ending, Kind, Move, Position, TABLEBASE, Verdict, best_move, probe};

use crate::{distances::Distances, moves, named, random_position, sample};

const PLAYED_OUT: [&str; 6] = ["KPvK", "KBNvK", "KQvKR", "KRvKN", "KRvKB", "KQRvK"];

static DISTANCES: LazyLock<Distances> = LazyLock::new(|| {
    let mut distances = Distances::default();
    PLAYED_OUT.into_iter().for_each(|name| distances.add(named(name)).unwrap());
    distances
});

fn position(fen: &str) -> Position {
    Position::try_from(&fen.parse().unwrap()).unwrap()
}

fn best(at: Position) -> Move {
    best_move(&at.board()).unwrap().unwrap()
}

fn after(at: Position, a_move: Move) -> Position {
    moves(at).into_iter().find(|&(legal, _)| legal == a_move).expect("the move is legal").1
}

/// The positions of a won game, which must end in mate under the fifty-move rule.
fn play_out(start: Position, mut choose: impl FnMut(Position) -> Move) -> Vec<Position> {
    let mut game = vec![start];
    let mut count = 0;
    while let Some(&at) = game.last().filter(|&&at| Chess.ended(at).is_none()) {
        assert!(count < 100, "the fifty-move rule drew {start:?}");
        let longest =
            || moves(at).into_iter().max_by_key(|&(_, next)| DISTANCES.of(next).1).unwrap().0;
        let chosen = if game.len() % 2 == 1 { choose(at) } else { longest() };
        let next = after(at, chosen);
        let is_pawn = at.board().man(chosen.from).unwrap().1 == Kind::Pawn;
        count = if is_pawn || next.ending() != at.ending() { 0 } else { count + 1 };
        game.push(next);
    }
    assert_eq!(
        (game.len() % 2, Chess.ended(game[game.len() - 1])),
        (0, Some(Outcome::Loss)),
        "{start:?}"
    );
    game
}

fn wins(ending: Ending, count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let positions = std::iter::repeat_with(|| random_position(ending, &mut random));
    positions.filter(|at| probe(&at.board()) == Ok(Verdict::Win)).take(count).collect()
}

#[test]
fn wins_that_a_search_fails_to_finish_end_in_mate() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut memory = vec![0; 1 << 12];
    for fen in [
        "8/8/8/8/8/n1K5/7k/5R2 w",
        "8/2N5/1K6/8/8/3B4/8/6k1 w",
        "8/8/8/k4n2/3K4/8/8/3R4 w",
        "8/3K4/8/8/k7/8/r7/7Q w",
    ] {
        play_out(position(fen), best);
        for budget in [0, 200, 1_000_000] {
            let mut engine = Engine::new(Chess, &mut memory).table(TABLEBASE).budget(budget);
            play_out(position(fen), |at| engine.choose(at, random.u32(..)).unwrap());
        }
    }
}

#[test]
fn random_and_longest_wins_end_in_mate_and_not_much_later_than_they_could() {
    for ending in PLAYED_OUT.into_iter().chain(["KQvK", "KRvK"]).map(named) {
        let value = |at: &Position| DISTANCES.of(*at);
        let longest = ending.positions().max_by_key(value).unwrap();
        let starts = [wins(ending, 200), vec![longest]].concat();
        let played: usize = starts.iter().map(|&start| play_out(start, best).len() - 1).sum();
        let shortest: u32 = starts.iter().map(|start| value(start).1).sum();
        assert!(played as f64 <= 1.6 * f64::from(shortest), "{ending:?}: {played} for {shortest}");
    }
}

#[test]
fn no_man_is_given_away_that_could_be_kept() {
    let can_take =
        |at: Position| moves(at).iter().any(|(_, next)| next.ending().men() < at.ending().men());
    for start in wins(named("KQRvK"), 500) {
        assert_eq!(play_out(start, best).last().unwrap().ending(), start.ending(), "{start:?}");
    }
    let mut threatened = 0;
    for at in ["KQQvK", "KQBvK", "KQNvK", "KQPvK", "KRRvK"]
        .into_iter()
        .flat_map(|name| wins(named(name), 3000))
    {
        let winning =
            moves(at).into_iter().filter(|(_, next)| probe(&next.board()) == Ok(Verdict::Loss));
        let risks = Vec::from_iter(winning.map(|(_, next)| can_take(next)));
        assert!(!can_take(after(at, best(at))) || !risks.contains(&false), "{at:?}");
        threatened += usize::from(risks.contains(&true));
    }
    assert!(threatened > 3000, "{threatened}");

    let drawn = position("8/8/8/8/3k4/3B4/8/K7 w");
    assert!(!can_take(after(drawn, best(drawn))));
}

#[test]
fn a_move_keeps_the_outcome_mates_at_once_puts_off_a_mate_and_promotes_to_a_queen() {
    let is_mate = |at: Position| Chess.ended(at) == Some(Outcome::Loss);
    let can_mate = |at: Position| moves(at).iter().any(|&(_, next)| is_mate(next));
    let outcome = |at: Position| probe(&at.board()).unwrap().outcome().unwrap();
    let mut promotions = 0;
    for at in sample(4, 1500).filter(|&at| Chess.ended(at).is_none()) {
        let chosen = best(at);
        let next = after(at, chosen);
        assert_eq!(outcome(next).flip(), outcome(at), "{at:?} {chosen}");
        assert_eq!(is_mate(next), can_mate(at), "{at:?} {chosen}");
        assert!(
            !can_mate(next) || moves(at).iter().all(|&(_, other)| can_mate(other)),
            "{at:?} {chosen}"
        );
        if chosen.promotion.is_some_and(|kind| kind != Kind::Queen)
            && outcome(at) == Outcome::Win
            && !is_mate(next)
        {
            let queened = after(at, Move { promotion: Some(Kind::Queen), ..chosen });
            assert_ne!(outcome(queened), Outcome::Loss, "{at:?} {chosen}");
        }
        promotions += usize::from(chosen.promotion.is_some());
    }
    assert!(promotions > 500, "{promotions}");
    assert_eq!(best(position("8/5P1k/5K2/8/8/8/8/8 w")).to_string(), "f7f8r");
}
