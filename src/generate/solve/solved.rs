//! From the rules to the value of every position.

use std::{vec, vec::Vec};

use super::border::{Border, Leaf};
use super::graph::{Graph, Halt, Meter};
use super::key_check::{Check, check_twins};
use super::leaf_check::{LeafCheck, check_stage};
use super::listing::{Lister, list};
use super::positions::{Numbered, Positions};
use super::{acyclic, budget::Budget, explorer::Explorer, explorer::Task, sweeps, values::Values};
use super::{leaves::Leaves, moves::Moves, set::Set, sources::MAX_JOB};
use crate::generate::memory::{Cap, Means, Memory};
use crate::generate::{Error, Progress, Stage, pack::keys::Keys, progress::Report};
use crate::{play::key_hash, play::tables::Tables, rules::any::Rules};

/// How one run of the solver goes, with every default filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolverSetup {
    /// The most positions, twins included.
    pub(crate) limit: usize,
    pub(crate) check: Check,
    pub(crate) cap: Cap,
    pub(crate) threads: usize,
}

pub(crate) struct Solved<G: Rules, T = ()> {
    pub(crate) positions: Positions<G, T>,
    /// One for each position, and none is open.
    pub(crate) values: Values,
    /// What later work may use.
    threads: usize,
    memory: Memory,
    /// Only solving knows that the game is `Sync`. These spare a solution's methods that bound.
    share: fn(&Positions<G, T>) -> &dyn Numbered,
    find_border: FindBorder<G, T>,
}

type FindBorder<G, T> = fn(&Positions<G, T>, Means<'_>) -> Result<Border, Error>;

/// A solved game without its type.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) game: &'a dyn Numbered,
    pub(crate) values: &'a Values,
    /// The leaves that are to be packed too. They are numbered after the game's positions.
    pub(crate) border: &'a [Leaf],
    pub(crate) threads: usize,
    pub(crate) memory: &'a Memory,
}

impl<G: Rules, T> Solved<G, T> {
    pub(crate) fn view(&self) -> View<'_> {
        let Self { positions, values, threads, memory, share, .. } = self;
        View { game: share(positions), values, border: &[], threads: *threads, memory }
    }

    /// The stage's border if it `is_wanted`, and otherwise an empty one.
    pub(crate) fn border(&self, is_wanted: bool) -> Result<Border, Error> {
        if !is_wanted {
            return Ok(Border::empty(&self.memory));
        }
        let means = Means { memory: &self.memory, threads: self.threads };
        let border = (self.find_border)(&self.positions, means);
        border.map_err(|error| error.after(self.positions.set.len(), true))
    }

    pub(crate) fn view_with<'a>(&'a self, border: &'a Border) -> View<'a> {
        View { border: &border.leaves, memory: &border.memory, ..self.view() }
    }
}

impl<'a> View<'a> {
    /// The keys of the game's positions, and then those of the border.
    pub(crate) fn keys(self) -> Keys<'a> {
        let Self { game, border, threads, memory, .. } = self;
        let mut keys = Keys::new(game.len() + border.len(), threads, move |first, keys| {
            let (own, others) = keys.split_at_mut(game.len().saturating_sub(first).min(keys.len()));
            game.read_keys(first, own);
            for (slot, &(key, _)) in
                others.iter_mut().zip(&border[first.saturating_sub(game.len())..])
            {
                *slot = key;
            }
        });
        keys.memory = memory.clone();
        keys
    }
}

pub(crate) fn solve<G: Rules<Position: Send + Sync> + Sync, T: Tables<G> + Sync>(
    game: G,
    tables: T,
    starts: &mut dyn Iterator<Item = G::Position>,
    SolverSetup { limit, check, cap, threads }: SolverSetup,
    report: Report<'_>,
) -> Result<Solved<G, T>, Error> {
    let leaves = Leaves::new(tables);
    let memory = Memory::new(cap);
    let list: Lister<'_, _> = &|from, batch, visit| list(&game, &leaves, from, batch, visit);
    let key = |&known: &G::Position| key_hash(&game, known);
    let mut explorer = Explorer {
        list,
        task: Task::FindOriginals { key: &key, twins: (check != Check::Nothing).then(Set::new) },
        means: Means { memory: &memory, threads },
        budget: Budget::new(limit),
        found: Set::new(),
        held: vec![Moves::new(0, G::IS_SCORED)],
        done: 0,
        moves: 0,
        rounds: 0,
    };
    let found = explorer.add_starts(starts).and_then(|()| {
        explorer.run(Stage::Solving, report)?;
        report(Progress::new(Stage::Solving, explorer.found.len(), None))
    });
    let len = explorer.found.len();
    let found = found.map_err(|error| error.after(len, false));
    // Twins are gone before this stage has values, so their leaves are checked against the tables alone.
    let leaf_check = LeafCheck::new(&game, &leaves, &|_| None, &memory);
    let check_leaves = |twin| if T::ARE_NONE { Ok(()) } else { leaf_check.check_leaves_of(twin) };
    check_twins(&game, check, &mut explorer, found, &check_leaves, report)?;
    drop(leaf_check);

    let Explorer { found: set, held, moves, rounds, .. } = explorer;
    let positions = Positions { game, leaves, set };
    // Where rounds have only a few positions, threads would only repeat each other's work.
    let is_shared = len > 1 << 12 && len >= 64 * rounds;
    let means = Means { memory: &memory, threads: if is_shared { threads } else { 1 } };
    let values = rate(&positions, G::IS_SCORED, held, moves, means, report);
    let values = values.map_err(|error| error.after(len, true))?;
    if !T::ARE_NONE {
        check_stage(&positions, &values, check, Means { memory: &memory, threads }, report)?;
    }
    Ok(Solved {
        positions,
        values,
        threads,
        memory,
        share: |positions| positions,
        find_border: Border::of,
    })
}

/// The values of a `game` that has so many `moves`, which may be `held`.
pub(crate) fn rate(
    game: &dyn Numbered,
    is_scored: bool,
    held: Vec<Moves>,
    moves: usize,
    Means { memory, threads }: Means<'_>,
    report: Report<'_>,
) -> Result<Values, Error> {
    let meter = &mut Meter { report, all: game.len(), settled: 0, unreported: 0 };
    let job_len =
        (memory.scratch() / threads / 256 / (1 + moves.div_ceil(game.len()))).clamp(1, MAX_JOB);
    let threads = if job_len < 64 { 1 } else { threads };
    let values = Values::new(game.len(), is_scored, memory)?;
    let mut graph = Graph { game, held, values, memory, threads, job_len };
    // A value that has been found stays, so the work can start again after any halt.
    loop {
        let rated = match graph.values.has_cycles {
            false => acyclic::rate(&graph, meter),
            true => sweeps::rate(&mut graph, moves, meter),
        };
        let Err(halt) = rated else { break };
        match halt {
            Halt::Cycle(_) if !is_scored => graph.values.has_cycles = true,
            Halt::TooLarge(_) if !graph.values.is_wide() => graph.values.widen(memory)?,
            Halt::Cycle(number) => return Err(Error::Cycle { position: game.name(number) }),
            Halt::TooLarge(number) => return Err(Error::Overflow { position: game.name(number) }),
            Halt::Failed(error) => return Err(error),
        }
    }
    graph.drop_moves_from(0);
    Ok(graph.values)
}
