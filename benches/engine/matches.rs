//! Matches against the `minimax` crate's `IterativeSearch`, at equal time and memory.

use std::{
    hash::BuildHasher,
    marker::PhantomData,
    time::{Duration, Instant},
};

use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use wintable::{Engine, Game, Lookahead, Outcome};

use crate::rules::{
    connect_four::{self, ConnectFour},
    dobutsu::{self, Dobutsu},
};

const GAMES: u64 = 400;
const TIME: Duration = Duration::from_millis(10);
const BYTES: usize = 16 << 20;
/// A game that lasts longer is a draw.
const MAX_PLIES: usize = 150;

trait Contest: Game<Position: 'static> + Copy + 'static {
    const GAME: Self;
    const START: Self::Position;

    /// The estimate, counting both sides, as the peer needs it.
    fn evaluate(position: Self::Position) -> i32;
    /// Below 255, for the peer's table of countermoves.
    fn number(a_move: Self::Move) -> u16;
}

impl Contest for ConnectFour<7, 6> {
    const GAME: Self = Self { symmetry: false };
    const START: Self::Position = connect_four::START;

    fn evaluate(board: Self::Position) -> i32 {
        let passed = connect_four::Board { mine: board.mine ^ board.filled, ..board };
        Self::GAME.estimate(board) - Self::GAME.estimate(passed)
    }

    fn number(column: u32) -> u16 {
        column as u16
    }
}

impl Contest for Dobutsu {
    const GAME: Self = Self;
    const START: Self::Position = dobutsu::START;

    fn evaluate(board: Self::Position) -> i32 {
        Self.estimate(board)
    }

    fn number((from, to): dobutsu::Move) -> u16 {
        (16 * from + to).into()
    }
}

/// A move's number, and where it leads, so that the rules are asked once.
#[derive(Clone, Copy, Eq)]
struct Move<P>(u16, P);

/// By the number alone, or no countermove would ever be recognised in another position.
impl<P> PartialEq for Move<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

struct Peer<G>(PhantomData<G>);

impl<G: Contest> minimax::Game for Peer<G> {
    type S = G::Position;
    type M = Move<G::Position>;

    fn generate_moves(&from: &G::Position, moves: &mut Vec<Self::M>) -> Option<Winner> {
        Self::get_winner(&from).or_else(|| {
            G::GAME.moves(from, |a_move, next| moves.push(Move(G::number(a_move), next)));
            moves.is_empty().then_some(Winner::PlayerJustMoved)
        })
    }

    fn apply(_: &mut G::Position, Move(_, next): Self::M) -> Option<G::Position> {
        Some(next)
    }

    fn get_winner(&position: &G::Position) -> Option<Winner> {
        G::GAME.ended(position).map(|outcome| match outcome {
            Outcome::Loss => Winner::PlayerJustMoved,
            Outcome::Draw => Winner::Draw,
            Outcome::Win => Winner::PlayerToMove,
        })
    }

    /// Of the position and not its key, since the peer would play a mirror image's move.
    fn zobrist_hash(position: &G::Position) -> u64 {
        let hash = crate::support::FastHash::default().hash_one(position);
        (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
    }

    /// The peer fills its table of countermoves with this, and without it has no table. It is never played.
    fn null_move(&position: &G::Position) -> Option<Self::M> {
        Some(Move(255, position))
    }

    fn table_index(Move(number, _): Self::M) -> u16 {
        number
    }

    fn max_table_index() -> u16 {
        255
    }
}

impl<G: Contest> minimax::Evaluator for Peer<G> {
    type G = Self;

    fn evaluate(&self, &position: &G::Position) -> i16 {
        G::evaluate(position) as i16
    }
}

/// On a busy machine the time can run out before the peer has any move. Then it looks one ply ahead.
fn reply<G: Contest>(peer: &mut IterativeSearch<Peer<G>>, position: &G::Position) -> G::Position {
    peer.set_timeout(TIME);
    let chosen = peer.choose_move(position).or_else(|| {
        peer.set_max_depth(1);
        peer.choose_move(position)
    });
    chosen.expect("the game has not ended").1
}

/// Each opening of four random plies is played from both sides.
fn play<G: Contest>(title: &str) {
    let (rules, mut memory) = (Lookahead::new(G::GAME, 2), vec![0; BYTES / 8]);
    let (mut results, mut times) = ([0; 3], [(Duration::ZERO, 0); 2]);
    for game in 0..GAMES {
        let (mut random, mut position) = (fastrand::Rng::with_seed(game / 2), G::START);
        for _ in 0..4 {
            let Some(a_move) = rules.choose(position, random.u32(..)) else { break };
            position = rules.play(position, a_move).unwrap();
        }
        let options = IterativeOptions::new()
            .with_table_byte_size(BYTES)
            .with_countermoves()
            .with_countermove_history();
        let mut peer = IterativeSearch::new(Peer::<G>(PhantomData), options);
        let mut engine = Engine::new(G::GAME, &mut memory).budget(u64::MAX);
        let (mut is_engines, mut outcome) = (game % 2 == 0, Outcome::Draw);
        for _ in 0..MAX_PLIES {
            if let Some(ending) = G::GAME.ended(position) {
                outcome = if is_engines { ending } else { ending.flip() };
                break;
            }
            let start = Instant::now();
            position = match is_engines {
                true => rules
                    .play(
                        position,
                        engine.choose_until(position, 0, || start.elapsed() >= TIME).unwrap(),
                    )
                    .unwrap(),
                false => reply(&mut peer, &position),
            };
            let (time, moves) = &mut times[usize::from(is_engines)];
            (*time, *moves, is_engines) = (*time + start.elapsed(), *moves + 1, !is_engines);
        }
        results[outcome as usize] += 1;
    }
    let ([losses, draws, wins], [theirs, own]) = (results, times.map(|(time, moves)| time / moves));
    let share = 50.0 * f64::from(2 * wins + draws) / GAMES as f64;
    println!("{title}: {share:.1}% of the points ({wins} wins, {draws} draws, {losses} losses)");
    println!("  a move took {own:.1?}, and the peer's {theirs:.1?}");
}

pub fn all() {
    play::<ConnectFour<7, 6>>("Connect Four 7×6");
    play::<Dobutsu>("Dobutsu shogi");
}
