//! The bytes of outcome tables, as release 0.1 makes them. Never edit this file.

/// A length and a CRC-32.
type Print = (usize, u32);

fn print(bytes: &[u8]) -> Print {
    (bytes.len(), crc32fast::hash(bytes))
}

#[test]
fn the_built_in_table() {
    assert_eq!(print(wintable::games::mojo_jojo::TABLE.as_bytes()), (4031, 0xd94cd307));
}

#[cfg(feature = "file")]
#[test]
fn files_are_written_as_they_were() {
    use wintable::file::TableFile;

    let files: [(&str, &[u8]); 3] = [
        ("dense", include_bytes!("../../data/format-1/dense.wintable")),
        ("sparse", include_bytes!("../../data/format-1/sparse.wintable")),
        ("keyless", include_bytes!("../../data/format-1/keyless.wintable")),
    ];
    for (name, bytes) in files {
        let file = TableFile::new(name, TableFile::open(bytes).unwrap().table()).unwrap();
        assert_eq!(file.write(&mut [0xff; 1000]), Ok(bytes), "{name}");
    }
}

#[cfg(feature = "generate")]
mod packed {
    use wintable::{
        Game,
        Layout::{Dense, Sparse},
        Outcome::{self, Draw, Loss, Win},
        generate::{Solution, Solver, solve},
    };

    use super::{Print, print};

    /// A game on numbers, from its successors, its endings and its key.
    struct Rules<N, E, K>(N, E, K);

    impl<N, I, E, K> Game for Rules<N, E, K>
    where
        N: Fn(u64) -> I,
        I: IntoIterator<Item = u64>,
        E: Fn(u64) -> Option<Outcome>,
        K: Fn(u64) -> u64,
    {
        type Position = u64;
        type Move = u64;

        fn moves(&self, from: u64, mut visit: impl FnMut(u64, u64)) {
            for next in (self.0)(from) {
                visit(next, next);
            }
        }

        fn ended(&self, position: u64) -> Option<Outcome> {
            (self.1)(position)
        }

        fn key(&self, position: u64) -> u64 {
            (self.2)(position)
        }
    }

    fn take_up_to_three(heap: u64) -> std::ops::Range<u64> {
        heap.saturating_sub(3)..heap
    }

    fn never(_: u64) -> Option<Outcome> {
        None
    }

    /// SplitMix64's output function, which is one to one.
    fn scramble(n: u64) -> u64 {
        let n = (n ^ (n >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let n = (n ^ (n >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        n ^ (n >> 31)
    }

    /// Ends about three positions in `one_in`, one in each way.
    fn any_ending(one_in: u64) -> impl Fn(u64) -> Option<Outcome> {
        move |n| [Loss, Draw, Win].get((scramble(!n) % one_in) as usize).copied()
    }

    /// Exact and keyless without distances, and then with them.
    fn tables<G: Game>(mut solution: Solution<G>) -> [Vec<u8>; 4] {
        let mut tables = Vec::new();
        for distances in [false, true] {
            solution = solution.with_distances(distances);
            tables.push(solution.pack().unwrap().table().as_bytes().to_vec());
            tables.push(solution.pack_keyless().unwrap().table().as_bytes().to_vec());
        }
        tables.try_into().unwrap()
    }

    const ALTERNATING: u8 = 1;
    const EXPLICIT: u8 = 2;

    /// The layout and the form of distances show that a game covers what it is meant to.
    #[track_caller]
    fn check<G: Game>(
        solution: Solution<G>,
        layout: wintable::Layout,
        distances: u8,
        prints: [Print; 4],
    ) {
        let tables = tables(solution);
        assert_eq!(
            (tables[0][0], tables[2][0], tables[2][1]),
            (layout as u8, layout as u8, distances)
        );
        assert_eq!(tables.map(|table| print(&table)), prints);
    }

    #[test]
    fn dense_without_gaps() {
        let solution = solve(Rules(take_up_to_three, never, |n| n), [2000]).unwrap();
        assert!(!solution.pack().unwrap().table().has_distances());
        check(
            solution,
            Dense,
            ALTERNATING,
            [(278, 0x1c502164), (275, 0xfc497c88), (2529, 0x1d9c973f), (2573, 0xae7cb614)],
        );
    }

    #[test]
    fn dense_with_gaps_up_to_the_last_key() {
        let game = Rules(take_up_to_three, never, |n| u64::MAX - n - n / 10);
        check(
            solve(game, [2000]).unwrap(),
            Dense,
            ALTERNATING,
            [(578, 0x1b7a33c6), (273, 0x4ce23c36), (2779, 0x69c8db5e), (2577, 0x1cc153a8)],
        );
    }

    #[test]
    fn dense_with_gaps_and_draws() {
        let game = Rules(take_up_to_three, any_ending(20), |n| 1000 + n + n / 7);
        check(
            solve(game, 0..3000).unwrap(),
            Dense,
            EXPLICIT,
            [(884, 0xd0e481ca), (521, 0x494615ba), (3027, 0x45929269), (1424, 0xce56fbfa)],
        );
    }

    #[test]
    fn sparse_with_keys_of_64_bits() {
        let game = Rules(take_up_to_three, never, scramble);
        check(
            solve(game, [2000]).unwrap(),
            Sparse,
            ALTERNATING,
            [(14_118, 0xf9ba9a76), (273, 0x8554a3a8), (16_369, 0xc0ce19a7), (2577, 0xb10f94f6)],
        );
    }

    #[test]
    fn sparse_where_the_last_move_loses() {
        let game = Rules(take_up_to_three, |n| (n == 0).then_some(Win), |n| n * n);
        check(
            solve(game, [2000]).unwrap(),
            Sparse,
            EXPLICIT,
            [(3613, 0x22396af5), (277, 0x096d4749), (6114, 0x6f8c7ff2), (2825, 0xb7dcee04)],
        );
    }

    /// A sparse bucket lists its keys as they were found, so this pins the order of exploring too.
    #[test]
    fn cycles() {
        let next = |n| (0..scramble(n) % 5).map(move |branch| scramble(8 * n + branch) % 5000);
        let solution = solve(Rules(next, any_ending(60), |n| n * 1009), (0..50).rev()).unwrap();
        assert!(solution.len() > 3000 && solution.pack().unwrap().table().has_distances());
        check(
            solution,
            Sparse,
            EXPLICIT,
            [(7534, 0xddcabd06), (511, 0x63fc2fb6), (9481, 0x52b40824), (2300, 0xeeee564a)],
        );
    }

    #[test]
    fn endless_play_alone() {
        let game = Rules(|n| [(n + 1) % 100], never, |n| n);
        check(
            solve(game, [0]).unwrap(),
            Dense,
            ALTERNATING,
            [(40, 0xe898c007), (28, 0xf8d829c8), (40, 0xa611cbae), (28, 0x96543289)],
        );
    }

    /// Two heaps, which share a key with the same two in the other order.
    fn two_heaps() -> impl Game<Position = u64> {
        let next = |n: u64| {
            let (a, b) = (n / 64, n % 64);
            let from_first = take_up_to_three(a).map(move |a| 64 * a + b);
            from_first.chain(take_up_to_three(b).map(move |b| 64 * a + b))
        };
        Rules(next, never, |n: u64| ((n / 64).min(n % 64) << 20) | (n / 64).max(n % 64))
    }

    #[test]
    fn shared_keys_checked() {
        let solution = solve(two_heaps(), [4095]).unwrap();
        assert_eq!(solution.len(), 64 * 65 / 2);
        check(
            solution,
            Sparse,
            ALTERNATING,
            [(4789, 0x2e07eac2), (283, 0x311d1613), (6349, 0x4aa6666f), (1880, 0x62774064)],
        );
    }

    #[test]
    fn shared_keys_trusted() {
        let solution = Solver::new(two_heaps()).trust_key().solve([4095]).unwrap();
        check(
            solution,
            Sparse,
            ALTERNATING,
            [(4789, 0x2e07eac2), (283, 0x311d1613), (6349, 0x4aa6666f), (1880, 0x62774064)],
        );
    }

    /// Large enough for a packer to share out among threads.
    #[test]
    fn many_shards() {
        let game = Rules(
            |n| [n / 17, n / 29],
            |n| (n < 2000).then(|| [Loss, Draw, Win][n as usize % 3]),
            |n| scramble(n) >> 16,
        );
        let solution = solve(game, 0..250_000).unwrap();
        assert_eq!(solution.len(), 250_000);
        check(
            solution,
            Sparse,
            EXPLICIT,
            [
                (1_082_467, 0xe0c38b8d),
                (50_875, 0xe42f5af6),
                (1_113_717, 0x3d272631),
                (89_083, 0xf6ebabaa),
            ],
        );
    }

    /// Ties between the layouts and between the outcomes' counts, and keyless tables with no key.
    #[test]
    fn small_games_of_every_size_and_spacing() {
        let mut all = Vec::new();
        for size in 1..=40 {
            for spacing in [1, 2, 3, 4, 5, 6, 8, 11, 16, 1 << 31, 1 << 58] {
                let ended = |n| any_ending(12)(n + 100 * size);
                let game = Rules(take_up_to_three, ended, |n| n * spacing);
                all.extend(tables(solve(game, 0..size).unwrap()).concat());
            }
        }
        assert_eq!(print(&all), (75_323, 0xc52f3339));
    }
}
