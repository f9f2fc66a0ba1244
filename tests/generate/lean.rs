//! Neither a cap on memory nor threads change a result.

use std::{
    collections::{HashSet, VecDeque},
    hash::{Hash, Hasher},
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
};

use wintable::{
    Game, Outcome, ScoredGame, Step,
    generate::{Error, Planner, Solution, Solver, solve, solve_scored},
};

use crate::{
    graph::{Graph, Node, numbers},
    mistakes::assert_says,
    rules::{
        dobutsu::{self, Dobutsu},
        kalah::Kalah,
    },
    truth::{doubled, fixed_point, successors},
};

/// Counts the calls of `moves`.
struct Counted<'a, G>(G, &'a AtomicUsize);

impl<G: Game> Game for Counted<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, from: G::Position, visit: impl FnMut(G::Move, G::Position)) {
        self.1.fetch_add(1, Relaxed);
        self.0.moves(from, visit);
    }

    fn key(&self, position: G::Position) -> u64 {
        self.0.key(position)
    }

    fn ended(&self, position: G::Position) -> Option<Outcome> {
        self.0.ended(position)
    }
}

impl<G: ScoredGame> ScoredGame for Counted<'_, G> {
    type Position = G::Position;
    type Move = G::Move;

    fn moves(&self, from: G::Position, visit: impl FnMut(G::Move, Step<G::Position>)) {
        self.1.fetch_add(1, Relaxed);
        self.0.moves(from, visit);
    }

    fn key(&self, position: G::Position) -> u64 {
        self.0.key(position)
    }

    fn ended(&self, position: G::Position) -> Option<i64> {
        self.0.ended(position)
    }
}

/// Moves lead mostly to lower positions nearby, and one in `upwards` to a higher one. Each is listed
/// several times, so that the moves take more memory than the positions.
fn graph(seed: u64, len: usize, upwards: u32) -> Graph {
    let mut random = fastrand::Rng::with_seed(seed);
    let endings = [Outcome::Loss, Outcome::Win, Outcome::Win, Outcome::Draw];
    let node = |at: usize| {
        let ended = (random.u32(..30) == 0).then(|| endings[random.usize(..3 + seed as usize % 2)]);
        let next = (0..random.usize(2..5)).filter_map(|_| match random.u32(..upwards) {
            0 => Some((at + random.usize(..40)) % len),
            _ => at.checked_sub(random.usize(1..len / 15)),
        });
        Node { key: 7 * at as u64, ended, next: next.collect::<Vec<_>>().repeat(5) }
    };
    Graph((0..len).map(node).collect())
}

/// Everything that a user can see of a solution.
fn contents<G: Game>(solution: &Solution<G>) -> Result<impl PartialEq + use<G>, Error> {
    let values = solution.iter().map(|(at, outcome)| (at, outcome, solution.distance(at)));
    let (exact, keyless) = (solution.pack()?, solution.pack_keyless()?);
    Ok((
        Vec::from_iter(values),
        exact.table().as_bytes().to_vec(),
        keyless.table().as_bytes().to_vec(),
    ))
}

#[test]
fn every_cap_gives_the_roomy_result_or_an_error() {
    for (seed, upwards) in (0..4).zip([u32::MAX, 50, 5, 2]) {
        let (plain, calls) = (graph(seed, 12_000, upwards), AtomicUsize::new(0));
        let game = if seed % 3 == 0 { doubled(&plain, seed * 0x9e37_79b9_7f4a) } else { plain };
        let (solver, starts) = (|| Solver::new(Counted(&game, &calls)), || (0..12_000).step_by(3));
        let roomy = solver().solve(starts()).unwrap();
        let (roomy_calls, expected) = (calls.load(Relaxed), contents(&roomy).unwrap());
        let (mut asked_again, mut refused) = (0, 0);
        for cap in (0..9).map(|step| (120_000.0 * 1.4f64.powi(step)) as usize) {
            calls.store(0, Relaxed);
            let solution = solver().memory(cap).solve(starts());
            let is_lean = calls.load(Relaxed) > roomy_calls;
            if let Ok(solution) = &solution {
                assert!(solution.iter().all(|(at, _)| solution.distance(at) == roomy.distance(at)));
                asked_again += usize::from(is_lean);
            }
            match solution.and_then(|solution| contents(&solution)) {
                Ok(found) => assert!(found == expected, "seed {seed}, cap {cap}"),
                Err(Error::OutOfMemory { cap: Some(met), .. }) if met == cap && cap < 1_500_000 => {
                    refused += 1
                }
                Err(other) => panic!("seed {seed}, cap {cap}: {other}"),
            }
        }
        assert!(asked_again >= 2 && refused >= 1, "seed {seed}: {asked_again}, {refused}");
    }
}

#[test]
fn sweeps_that_ask_the_rules_agree_with_the_fixed_point() {
    let mut swept = 0;
    for seed in 0..12 {
        let (mut game, calls) = (graph(seed, 600, 3), AtomicUsize::new(0));
        game.0.iter_mut().for_each(|node| node.next = node.next.repeat(8));
        let solution = Solver::new(Counted(&game, &calls)).memory(60_000).solve(0..600).unwrap();
        swept += usize::from(calls.load(Relaxed) > 6 * 600);
        let found = (0..600).map(|at| (solution.outcome(at).unwrap(), solution.distance(at)));
        assert!(found.eq(fixed_point(&game)), "seed {seed}");
    }
    assert!(swept >= 3, "{swept}");
}

#[test]
fn threads_change_neither_the_order_nor_the_bytes() {
    for (seed, upwards) in [(1, u32::MAX), (2, 4)] {
        let game = doubled(&graph(seed, 40_000, upwards), 0x5a5a_1234_9876);
        for solver in [Solver::new(&game), Solver::new(&game).trust_key()] {
            let alone = contents(&solver.threads(1).solve(30_000..40_000).unwrap()).unwrap();
            for solver in [solver.threads(2), solver.threads(5), solver.threads(3).memory(20 << 20)]
            {
                assert!(contents(&solver.solve(30_000..40_000).unwrap()).unwrap() == alone);
            }
        }
    }
}

/// The threads that have called the rules, and those that have compared positions, as inserting does.
static WORKERS: [Mutex<Vec<ThreadId>>; 2] = [const { Mutex::new(Vec::new()) }; 2];

/// Notes this thread. The first one gives way until there is a second, so that it can't do all the work.
fn meet(workers: &Mutex<Vec<ThreadId>>) {
    let (own, mut known) = (thread::current().id(), workers.lock().unwrap());
    if !known.contains(&own) {
        known.push(own);
    } else if known.len() == 1 {
        drop(known);
        thread::yield_now();
    }
}

#[derive(Clone, Copy, Debug, Eq)]
struct Compared(u32);

impl PartialEq for Compared {
    fn eq(&self, other: &Self) -> bool {
        meet(&WORKERS[1]);
        self.0 == other.0
    }
}

impl Hash for Compared {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// Thirty moves from each of 20,000 starts, to positions that have none.
struct Bushy;

impl Game for Bushy {
    type Position = Compared;
    type Move = u32;

    fn moves(&self, Compared(from): Compared, mut visit: impl FnMut(u32, Compared)) {
        meet(&WORKERS[0]);
        (0..if from < 20_000 { 30 } else { 0 })
            .for_each(|a_move| visit(a_move, Compared(20_000 + from + a_move)));
    }

    fn key(&self, position: Compared) -> u64 {
        position.0.into()
    }
}

#[test]
fn several_threads_call_the_rules_and_several_insert() {
    // It stops when all positions have been found, since rating could call the rules too.
    let solver = Solver::new(Bushy).threads(16).progress_or_cancel(|_| ControlFlow::Break(()));
    assert!(matches!(solver.solve((0..20_000).map(Compared)), Err(Error::Cancelled)));
    assert!(WORKERS.iter().all(|workers| workers.lock().unwrap().len() > 1), "{WORKERS:?}");
}

#[test]
fn the_nearest_positions_come_first() {
    let game = graph(3, 150_000, 4);
    let (mut levels, mut waiting) =
        (vec![None; game.0.len()], VecDeque::from_iter((80_000..150_000).map(|at| (at, 0))));
    while let Some((at, level)) = waiting.pop_front() {
        if levels[at].is_none() {
            levels[at] = Some(level);
            waiting.extend(successors(&game, at).iter().map(|&next| (next, level + 1)));
        }
    }
    let solution = solve(&game, 80_000..150_000).unwrap();
    assert_eq!(solution.len(), levels.iter().flatten().count());
    assert!(solution.iter().map(|(at, _)| levels[at].unwrap()).is_sorted());
    let capped = Solver::new(&game).memory(6 << 20).threads(3).solve(80_000..150_000).unwrap();
    assert!(capped.iter().eq(solution.iter()));
}

#[test]
fn a_round_with_far_more_moves_than_the_last_keeps_the_order() {
    // The starts have two moves each, but for a run of them that have two hundred.
    let next = |n: u64| {
        let count = match n {
            30_000..31_000 => 200,
            ..40_000 => 2,
            _ => 0,
        };
        (0..count).map(move |a_move| 40_000 + (n * 7919 + a_move * 104_729) % 150_000)
    };
    let (mut expected, mut seen) = (Vec::from_iter(0..40_000), HashSet::new());
    expected.extend((0..40_000).flat_map(next).filter(|&n| seen.insert(n)));
    let solution = Solver::new(numbers(next, |n| n)).threads(2).solve(0..40_000).unwrap();
    assert!(solution.iter().map(|(n, _)| n).eq(expected));
    assert_eq!(solution.pack().unwrap().summary().wins, 40_000);
}

#[test]
fn a_round_that_is_given_up_leaves_no_claim_behind() {
    // The last starts each list one move a thousand times, so the claims far outnumber the positions.
    let next = |n: u64| vec![n + 1000; if (39_000..40_000).contains(&n) { 1000 } else { 0 }];
    let calls_with = |threads| {
        let calls = AtomicUsize::new(0);
        let solver = Solver::new(Counted(numbers(next, |n| n), &calls)).threads(threads);
        let solution = solver.solve(0..40_000).unwrap();
        assert_eq!(solution.len(), 41_000);
        assert!((40_000..41_000).all(|n| solution.outcome(n) == Some(Outcome::Loss)));
        calls.load(Relaxed)
    };
    // The moves are held, so only a round that is given up lists a position's moves twice.
    assert_eq!(calls_with(1), 41_000);
    assert!(calls_with(2) > 41_000, "no round was given up");
}

/// A number and one of its three copies, which the hash doesn't tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Copied(u32, u8);

impl Hash for Copied {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// Each start leads to one number. Only a start's twin leads to the twins of that, of which one is a win.
struct Copies;

impl Game for Copies {
    type Position = Copied;
    type Move = u8;

    fn moves(&self, Copied(n, copy): Copied, mut visit: impl FnMut(u8, Copied)) {
        if n < 20_000 {
            (1..=2).for_each(|a_move| visit(a_move, Copied(20_000 + n, copy * a_move)));
        }
    }

    fn key(&self, position: Copied) -> u64 {
        position.0.into()
    }

    fn ended(&self, position: Copied) -> Option<Outcome> {
        (position == Copied(35_000, 2)).then_some(Outcome::Win)
    }
}

#[test]
fn threads_check_every_twin_though_some_share_a_hash() {
    let starts = (0..2).flat_map(|copy| (0..20_000).map(move |n| Copied(n, copy)));
    assert_says(Solver::new(Copies).threads(2).solve(starts).unwrap_err(), &["Copied(35000, 2)"]);
}

#[test]
fn threads_check_every_twin_that_comes_before_the_limit() {
    // Each start leads to a position of its own, but one to a twin of 0 that has no move.
    let next = |n: u64| (n < 40_000).then_some(if n == 35_000 { 1 << 20 } else { n + 40_000 });
    let solver = Solver::new(numbers(next, |n| n % (1 << 20))).limit(78_000).threads(2);
    assert_says(solver.solve(0..40_000).unwrap_err(), &["share the key 0"]);
}

#[test]
fn held_moves_make_way_for_twins() {
    // A position is 128 times its key plus a copy. The moves of the first copies take 0.8 MB, and
    // the other copies about 1.8.
    let next = |n: u64| {
        let (below, copy) = ((n / 128).checked_sub(1), n % 128);
        let copies = if copy == 0 { vec![0; 200] } else { vec![copy, copy % 127 + 1] };
        copies.into_iter().filter_map(move |copy| Some(128 * below? + copy))
    };
    let solver = Solver::new(numbers(next, |n| n / 128)).memory(2_400_000);
    assert_eq!(solver.solve([128_000, 128_001]).unwrap().len(), 1001);
}

#[test]
fn threads_find_a_wrong_key_and_end_an_endless_list_of_moves() {
    let mut game = doubled(&graph(1, 20_000, 4), 0x5a5a_1234_9876);
    let wrong = (35_000..).find(|&at| game.0[at].ended.is_none()).unwrap();
    game.0[wrong].next.push(17);
    let error = Solver::new(&game).threads(2).solve(0..40_000).unwrap_err();
    assert_says(error, &[&format!("only {wrong} has a move")]);

    let endless = numbers(|n| n..if n == 9000 { u64::MAX } else { n }, |n| n);
    let error = Solver::new(endless).threads(2).limit(300_000).solve(0..20_000);
    assert_says(error.unwrap_err(), &["limit of 300000 positions"]);
}

#[test]
fn margins_are_the_same_with_threads_and_without_the_moves() {
    let (game, calls) = (Kalah::<4>, AtomicUsize::new(0));
    let roomy = solve_scored(game, [game.start(2)]).unwrap();
    let packed = roomy.pack().unwrap();
    let parallel = Solver::new(game).threads(3).solve_scored([game.start(2)]).unwrap();
    assert!(parallel.iter().eq(roomy.iter()));
    assert_eq!(parallel.pack().unwrap().table().as_bytes(), packed.table().as_bytes());
    let lean =
        Solver::new(Counted(game, &calls)).memory(32 * roomy.len()).solve_scored([game.start(2)]);
    assert!(lean.unwrap().iter().eq(roomy.iter()) && calls.load(Relaxed) > roomy.len());
}

#[test]
fn a_game_that_does_not_fit_says_how_far_it_got_and_what_would_help() {
    let error =
        Solver::new(Dobutsu).trust_key().memory(1 << 20).solve([dobutsu::START]).unwrap_err();
    assert!(
        matches!(error, Error::OutOfMemory { positions: 40_000..120_000, are_all: false, .. }),
        "{error}"
    );
    assert_says(
        error,
        &["1048576 bytes", "more to come", "`Solver::memory`", "`Engine`", "`plan`"],
    );
    assert_says(
        Solver::new(Dobutsu).memory(0).solve([dobutsu::START]).unwrap_err(),
        &["0 positions"],
    );
}

#[test]
fn the_planners_fallback_asks_the_rules_again_rather_than_refuse() {
    let game = graph(2, 60_000, 3);
    let planner = Planner::new(&game).lookahead(0);
    let (roomy, lean) =
        (planner.plan(0..60_000).unwrap(), planner.memory(0).plan(0..60_000).unwrap());
    assert_eq!(lean.table().as_bytes(), roomy.table().as_bytes());
    assert_eq!(
        roomy.summary().wins,
        solve(&game, 0..60_000).unwrap().pack().unwrap().summary().wins
    );
}

#[test]
fn a_trusted_key_keeps_twins_out_of_the_planners_limit() {
    let game = doubled(&graph(2, 3000, 3), 0x5a5a_1234_9876);
    let planner = Planner::new(&game).lookahead(0).limit(3001);
    let error = planner.plan([2999]).unwrap_err();
    assert!(!error.to_string().contains("may be wrong"), "{error}");
    assert_says(error, &["mirror images", "`Planner::trust_key`", "`Planner::limit`"]);
    let (trusted, checked) =
        (planner.trust_key().plan([2999]).unwrap(), planner.limit(20_000).plan([2999]).unwrap());
    assert_eq!(trusted.table().as_bytes(), checked.table().as_bytes());
}
