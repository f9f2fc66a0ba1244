//! The Dobutsu shogi example: its rules against plain ones, and its committed strategy.

use std::collections::BTreeSet;

use wintable::{Engine, Game, Lookahead, Outcome, Strategy, StrategyTable};

use crate::rules::dobutsu::{Board, Dobutsu, START};

/// Ranks from the mover's side, with the mover's pieces as capitals, and then both hands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Plain([[char; 3]; 4], Vec<char>);

impl Plain {
    fn of(board: Board) -> Self {
        let letter = |piece: u64| char::from(b".CEGLH...ceglh"[piece as usize]);
        let hand = |board: Board, side| {
            (1..=3).flat_map(move |n| vec![letter(n + side); board.in_hand(n) as usize])
        };
        let squares =
            [0, 3, 6, 9].map(|rank| [0, 1, 2].map(|file| letter(board.piece(rank + file))));
        Self(squares, hand(board, 0).chain(hand(board.turned(), 8)).collect())
    }

    fn turned(mut self) -> Self {
        self.0.reverse();
        for piece in
            self.0.as_flattened_mut().iter_mut().chain(&mut self.1).filter(|piece| **piece != '.')
        {
            *piece = char::from(*piece as u8 ^ 32);
        }
        self.1.sort_unstable();
        self
    }

    /// Those that take the lion too.
    fn successors(&self) -> Vec<Self> {
        let (squares, mut all) = (|| (0..12usize).map(|n| (n / 3, n % 3)), Vec::new());
        for (rank, file) in squares().filter(|&(rank, file)| !self.0[rank][file].is_uppercase()) {
            let target = self.0[rank][file];
            for (from_rank, from_file) in squares() {
                let (up, across) = (rank as i32 - from_rank as i32, file.abs_diff(from_file));
                let arrival = match (self.0[from_rank][from_file], up, across) {
                    ('C', 1, 0) if rank == 3 => 'H',
                    (piece @ 'C', 1, 0)
                    | (piece @ ('E' | 'L'), -1 | 1, 1)
                    | (piece @ ('G' | 'L' | 'H'), -1 | 1, 0)
                    | (piece @ ('G' | 'L' | 'H'), 0, 1)
                    | (piece @ 'H', 1, 1) => piece,
                    _ => continue,
                };
                let mut next = self.clone();
                (next.0[from_rank][from_file], next.0[rank][file]) = ('.', arrival);
                next.1.extend(
                    (target != '.')
                        .then(|| if target == 'h' { 'C' } else { target.to_ascii_uppercase() }),
                );
                all.push(next.turned());
            }
            for piece in ['C', 'E', 'G'].into_iter().filter(|_| target == '.') {
                let (Some(at), mut next) =
                    (self.1.iter().position(|&held| held == piece), self.clone())
                else {
                    continue;
                };
                next.0[rank][file] = next.1.remove(at);
                all.push(next.turned());
            }
        }
        all.sort();
        all
    }
}

#[test]
fn the_rules_give_the_moves_and_endings_of_plain_ones() {
    assert_eq!(Plain::of(START).0.map(String::from_iter), ["ELG", ".C.", ".c.", "gle"]);
    let (mut random, mut seen) = (fastrand::Rng::with_seed(1), BTreeSet::new());
    for _ in 0..1500 {
        let mut board = START;
        for _ in 0..100 {
            let (plain, mut next) = (Plain::of(board), Vec::new());
            Dobutsu.moves(board, |_, board| next.push(board));
            let mut found: Vec<_> = next.iter().map(|&board| Plain::of(board)).collect();
            found.sort();
            assert_eq!(found, plain.successors(), "{plain:?}");
            for (board, plain) in next.iter().map(|&board| (board, Plain::of(board))) {
                let takes_the_lion = plain.successors().iter().any(|next| next.1.contains(&'l'));
                let ending = if takes_the_lion {
                    Some(Outcome::Win)
                } else {
                    plain.0[0].contains(&'l').then_some(Outcome::Loss)
                };
                assert_eq!(Dobutsu.ended(board), ending, "{plain:?}");
            }
            seen.extend(plain.0.as_flattened().iter().copied().enumerate());
            next.retain(|&board| Dobutsu.ended(board).is_none());
            let Some(chosen) = random.choice(next) else { break };
            board = chosen;
        }
    }
    assert!(seen.len() > 120, "only {} pieces and squares were tried", seen.len());
}

#[test]
fn the_committed_strategy_wins_seeded_games_as_second_player() {
    let file = std::fs::read("examples/dobutsu/second.wintable").unwrap();
    let player = Strategy::new(Dobutsu, StrategyTable::from_file(&file, "dobutsu-second").unwrap());
    let (mut memory, mut random) = (vec![0; 1 << 14], fastrand::Rng::with_seed(1));
    let mut engine = Engine::new(Dobutsu, &mut memory).budget(3000);
    for game in 0..300 {
        let (mut board, mut plies) = (START, 0);
        while Dobutsu.ended(board).is_none() {
            let chosen = match (plies % 2, random.u32(..8)) {
                (1, _) => player.best_move(board),
                (_, 1..) if game % 3 == 0 => engine.choose(board, random.u32(..)),
                _ => Lookahead::new(Dobutsu, game % 6).choose(board, random.u32(..)),
            };
            (board, plies) = (player.play(board, chosen.unwrap()).unwrap(), plies + 1);
            assert!(plies <= 78, "game {game} is longer than the best defence");
        }
        assert_eq!(
            Dobutsu.ended(board),
            Some([Outcome::Loss, Outcome::Win][plies % 2]),
            "game {game}"
        );
    }
}
