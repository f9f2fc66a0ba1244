//! From the rules to the value of every position.

use std::{vec, vec::Vec};

use super::graph::{Graph, Halt, Meter};
use super::key_check::{Check, check_twins};
use super::listing::{Lister, list};
use super::positions::{Numbered, Positions};
use super::{acyclic, budget::Budget, explorer::Explorer, sweeps, values::Values};
use super::{leaves::Leaves, moves::Moves, set::Set, sources::MAX_JOB};
use crate::generate::memory::{Cap, Means, Memory};
use crate::generate::{Error, Progress, Stage, progress::Report};
use crate::{play::key_hash, play::tables::Tables, rules::any::Rules};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) limit: usize,
    pub(crate) check: Check,
    pub(crate) cap: Cap,
    pub(crate) threads: usize,
}

pub(crate) struct Solved<G: Rules, T = ()> {
    pub(crate) positions: Positions<G, T>,
    pub(crate) values: Values,
    /// What later work may use.
    threads: usize,
    memory: Memory,
    /// Only solving knows that the game is `Sync`. This spares a solution's methods that bound.
    share: fn(&Positions<G, T>) -> &dyn Numbered,
}

/// A solved game without its type.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) game: &'a dyn Numbered,
    pub(crate) values: &'a Values,
    pub(crate) threads: usize,
    pub(crate) memory: &'a Memory,
}

impl<G: Rules, T> Solved<G, T> {
    pub(crate) fn view(&self) -> View<'_> {
        let Self { positions, values, threads, memory, share } = self;
        View { game: share(positions), values, threads: *threads, memory }
    }
}

pub(crate) fn solve<G: Rules<Position: Send + Sync> + Sync, T: Tables<G> + Sync>(
    (game, tables): (G, T),
    starts: &mut dyn Iterator<Item = G::Position>,
    Settings { limit, check, cap, threads }: Settings,
    report: Report<'_>,
) -> Result<Solved<G, T>, Error> {
    let (leaves, memory) = (Leaves::new(tables), Memory::new(cap));
    let list: Lister<'_, _> = &|from, batch, visit| list((&game, &leaves), from, batch, visit);
    let key = |&known: &G::Position| key_hash(&game, known);
    let mut explorer = Explorer {
        list,
        key: Some(&key),
        means: Means { memory: &memory, threads },
        budget: Budget::new(limit),
        found: Set::new(),
        twins: (check != Check::Nothing).then(Set::new),
        held: vec![Moves::new(0, G::IS_SCORED)],
        keys: 0,
        lent: Vec::new(),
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
    check_twins((&game, check), (&mut explorer, found), report)?;

    let Explorer { found: set, held, moves, rounds, .. } = explorer;
    let positions = Positions { game, leaves, set };
    // Where rounds have only a few positions, threads would only repeat each other's work.
    let is_shared = len > 1 << 12 && len >= 64 * rounds;
    let means = Means { memory: &memory, threads: if is_shared { threads } else { 1 } };
    let values = rate((&positions, G::IS_SCORED), (held, moves), means, report);
    let values = values.map_err(|error| error.after(len, true))?;
    Ok(Solved { positions, values, threads, memory, share: |positions| positions })
}

/// The values of a `game` that has so many `moves`, which may be `held`.
pub(crate) fn rate(
    (game, is_scored): (&dyn Numbered, bool),
    (held, moves): (Vec<Moves>, usize),
    Means { memory, threads }: Means<'_>,
    report: Report<'_>,
) -> Result<Values, Error> {
    let meter = &mut Meter { report, all: game.len(), settled: 0, unreported: 0 };
    let job_len =
        (memory.scratch() / threads / 256 / (1 + moves.div_ceil(game.len()))).clamp(1, MAX_JOB);
    let (values, threads) =
        (Values::new(game.len(), is_scored, memory)?, if job_len < 64 { 1 } else { threads });
    let mut graph = Graph { game, held, values, memory, threads, job_len };
    // A value that has been found stays, so the work can start again after any halt.
    while let Err(halt) = match graph.values.has_cycles {
        false => acyclic::rate(&graph, meter),
        true => sweeps::rate(&mut graph, moves, meter),
    } {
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
