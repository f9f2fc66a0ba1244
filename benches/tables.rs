//! The size and lookup time of each layout, beside a plain array's, phf's and csf's, and of learned
//! tables beside specialists' files. The argument `5x5` learns that Connect Four board instead.

#[path = "../tests/support/rules.rs"]
mod rules;
mod support;

use std::{collections::HashMap, time::Instant};

use csf::{GetSize, ls::CMap};
use rules::{connect_four, king_and_pawn, king_and_rook, tic_tac_toe};
use support::{compare, sum_over};
use wintable::{
    Game, Layout, Outcome,
    generate::{Solver, solve},
};

/// A game whose keys are its positions, all of them ended, to put chosen values under chosen keys.
struct Listed<'a>(&'a [(u32, Outcome)]);

impl Game for Listed<'_> {
    type Position = usize;
    type Move = ();

    fn moves(&self, _: usize, _: impl FnMut((), usize)) {}

    fn key(&self, position: usize) -> u64 {
        position as u64
    }

    fn ended(&self, position: usize) -> Option<Outcome> {
        Some(self.0[position].1)
    }
}

/// What `phf_codegen` would write out.
fn phf_map(entries: &[(u32, Outcome)]) -> phf::Map<u32, Outcome> {
    let keys: Vec<u32> = entries.iter().map(|entry| entry.0).collect();
    let state = phf_generator::generate_hash(&keys);
    let entries = state.map.iter().map(|&at| entries[at]).collect::<Vec<_>>().leak();
    phf::Map { key: state.key, disps: state.disps.leak(), entries }
}

/// Two bits for every key up to the highest: 0 if it is absent, or else its outcome plus one.
struct TwoBitArray(Vec<u8>);

impl TwoBitArray {
    fn new(entries: &[(u32, Outcome)]) -> Self {
        let highest = entries.iter().map(|entry| entry.0).max().unwrap();
        let mut bytes = vec![0; highest as usize / 4 + 1];
        for &(key, outcome) in entries {
            bytes[key as usize / 4] |= (outcome as u8 + 1) << (key % 4 * 2);
        }
        Self(bytes)
    }

    fn outcome(&self, key: u32) -> Option<u8> {
        ((self.0.get(key as usize / 4)? >> (key % 4 * 2)) & 3).checked_sub(1)
    }
}

fn measure<G: Game<Position: Send + Sync> + Sync>(title: &str, game: G, start: G::Position) {
    let solution = solve(&game, [start]).unwrap();
    let entry = |(position, outcome)| (u32::try_from(game.key(position)).unwrap(), outcome);
    let all: Vec<_> = solution.iter().map(entry).collect();

    let (exact, keyless) = (solution.pack().unwrap(), solution.pack_keyless().unwrap());
    let (exact, keyless) = (exact.table(), keyless.table());
    let array = TwoBitArray::new(&all);
    let phf = phf_map(&all);
    let codes: HashMap<u32, u8> = all.iter().map(|&(key, outcome)| (key, outcome as u8)).collect();
    let csf = (1..=2).filter_map(|fragment_bits| CMap::try_from_map(&codes, fragment_bits, 0));
    let csf = csf.min_by_key(GetSize::size_bytes).unwrap();

    println!("{title}: {} positions", all.len());
    for (name, size) in [
        (format!("Table, {}", exact.layout()), exact.size()),
        ("a two-bit array by key".into(), array.0.len()),
        ("phf::Map".into(), size_of_val(phf.entries) + size_of_val(phf.disps)),
        ("KeylessTable".into(), keyless.size()),
        ("csf::ls::CMap".into(), csf.size_bytes()),
    ] {
        println!(
            "  {name:<44} {size:>10} bytes {:>6.2} bits a key",
            8.0 * size as f64 / all.len() as f64
        );
    }

    // The same outcomes under consecutive keys, for the dense layout.
    let dense = solve(Listed(&all), 0..all.len()).unwrap().pack().unwrap();
    let dense = dense.table();
    assert_eq!(dense.layout(), Layout::Dense);

    let mut random = fastrand::Rng::with_seed(1);
    let numbers: Vec<usize> = (0..1 << 18).map(|_| random.usize(..all.len())).collect();
    let keys: Vec<u32> = numbers.iter().map(|&number| all[number].0).collect();
    compare(
        "  one random lookup",
        51,
        keys.len(),
        &mut [
            ("phf::Map", &mut || sum_over(&keys, |key| phf[&key] as u64)),
            ("a two-bit array by key", &mut || {
                sum_over(&keys, |key| array.outcome(key).unwrap().into())
            }),
            ("Table", &mut || sum_over(&keys, |key| exact.outcome(key.into()).unwrap() as u64)),
            ("Table, dense, under consecutive keys", &mut || {
                sum_over(&numbers, |n| dense.outcome(n as u64).unwrap() as u64)
            }),
            ("KeylessTable", &mut || sum_over(&keys, |key| keyless.outcome(key.into()) as u64)),
            ("csf::ls::CMap", &mut || sum_over(&keys, |key| (*csf.get(&key).unwrap()).into())),
        ],
    );
}

/// `peers` are the sizes of published files.
fn learn<G: Game<Position: Send + Sync> + Sync>(
    title: &str,
    game: G,
    starts: impl IntoIterator<Item = G::Position>,
    with_distances: bool,
    peers: &[(&str, usize)],
) {
    let solver = Solver::new(&game).trust_key().limit(usize::MAX);
    let solution = solver.solve(starts).unwrap().with_distances(with_distances);
    let (start, learned) = (Instant::now(), solution.pack_learned().unwrap());
    println!("{title}, learned in {:.1} s: {}", start.elapsed().as_secs_f64(), learned.summary());
    let keyless = solution.pack_keyless().unwrap();
    let (learned, keyless) = (learned.table(), keyless.table());

    let codes: HashMap<u64, u8> =
        solution.iter().map(|(at, outcome)| (game.key(at), outcome as u8)).collect();
    let csf =
        (1..=2).filter(|_| !with_distances).filter_map(|bits| CMap::try_from_map(&codes, bits, 0));
    let csf = csf.map(|map| ("csf::ls::CMap", map.size_bytes())).min();
    for (name, size) in
        [("KeylessTable", keyless.size())].into_iter().chain(csf).chain(peers.iter().copied())
    {
        println!("  {name:<44} {size:>10} bytes {:>6.2}×", size as f64 / learned.size() as f64);
    }
    // A hash map's order is random already.
    let keys: Vec<u64> = codes.into_keys().take(1 << 16).collect();
    compare(
        "  one random lookup",
        31,
        keys.len(),
        &mut [
            ("KeylessTable", &mut || match with_distances {
                true => sum_over(&keys, |key| keyless.distance(key).unwrap_or(0).into()),
                false => sum_over(&keys, |key| keyless.outcome(key) as u64),
            }),
            ("LearnedTable", &mut || match with_distances {
                true => sum_over(&keys, |key| learned.distance(key).unwrap_or(0).into()),
                false => sum_over(&keys, |key| learned.outcome(key) as u64),
            }),
        ],
    );
}

fn learn_connect_four<const WIDTH: u32, const HEIGHT: u32>(symmetry: bool) {
    let title =
        format!("Connect Four {WIDTH}×{HEIGHT}{}", if symmetry { ", mirrored" } else { "" });
    learn(
        &title,
        connect_four::ConnectFour::<WIDTH, HEIGHT> { symmetry },
        [connect_four::START],
        false,
        &[],
    );
}

fn main() {
    if std::env::args().any(|argument| argument == "5x5") {
        return learn_connect_four::<5, 5>(true);
    }
    let connect_four = |symmetry| connect_four::ConnectFour::<4, 4> { symmetry };
    measure("Connect Four 4×4", connect_four(false), connect_four::START);
    measure("The same, with mirror symmetry", connect_four(true), connect_four::START);
    measure(
        "Tic-tac-toe, with symmetry",
        tic_tac_toe::TicTacToe { symmetry: true },
        tic_tac_toe::START,
    );

    let syzygy = "Syzygy, which needs a search of captures";
    let boards = king_and_pawn::legal_boards().map(king_and_pawn::Position::Playing);
    learn(
        "King and pawn",
        king_and_pawn::KingAndPawn,
        boards,
        false,
        &[("Stockfish", 24_576), (syzygy, 7824)],
    );
    let (game, starts) = (king_and_rook::KingAndRook, king_and_rook::legal_starts);
    learn("King and rook", game, starts(), false, &[(syzygy, 208)]);
    learn("King and rook", game, starts(), true, &[("Gaviota", 10_824)]);
    learn_connect_four::<4, 4>(false);
    learn_connect_four::<5, 4>(true);
}
