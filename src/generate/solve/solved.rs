//! From the rules to the value of every position.

use core::borrow::Borrow;

use super::explore::{Explored, Settings, explore};
use super::graph::{Graph, Halt, Meter};
use super::positions::{Numbered, Numbering, Positions};
use super::{acyclic, leaves::Leaves, sweeps, values::Values};
use crate::generate::{Error, memory::Memory, progress::Report, threads};
use crate::{play::tables::Tables, rules::any::Rules};

/// `H` is the game, or a reference to it.
pub(crate) struct Solved<G: Rules, H = G, T = ()> {
    pub(crate) positions: Positions<G, H, T>,
    pub(crate) values: Values,
    /// What later work may use.
    threads: usize,
    memory: Memory,
    /// Only solving knows that the game is `Sync`. This spares a solution's methods that bound.
    share: fn(&Positions<G, H, T>) -> &dyn Numbered,
}

impl<G: Rules, H: Borrow<G>, T> Solved<G, H, T> {
    pub(crate) fn new(
        (game, tables): (H, T),
        starts: &mut dyn Iterator<Item = G::Position>,
        settings: Settings,
        report: Report<'_>,
    ) -> Result<Self, Error>
    where
        G: Rules<Position: Send + Sync> + Sync,
        H: Sync,
        T: Tables<G> + Sync,
    {
        let leaves = Leaves::new(tables);
        let end = |step: &_| leaves.end(game.borrow(), step);
        let Explored { shards, runs, mut held, moves, memory } = explore(
            game.borrow(),
            if T::ARE_NONE { None } else { Some(&end) },
            starts,
            settings,
            report,
        )?;
        let numbering = Numbering::new(shards.iter().map(|shard| shard.list.len()), runs);
        let len = numbering.len();
        let threads = if len > 1 << 12 { settings.threads } else { 1 };
        threads::map(threads, held.iter_mut(), |moves| {
            moves.renumber(0, |found| numbering.number_of(found))
        });

        let positions = Positions { game, leaves, numbering, shards };
        let job_len =
            (memory.scratch() / threads / (256 + 256 * moves.div_ceil(len))).clamp(1, 4096);
        // Where levels have only a few positions, threads would only repeat each other's work.
        let is_shared = job_len >= 64 && len >= 4 * positions.numbering.runs.len();
        let rated = Values::new(len, G::IS_SCORED, &memory).and_then(|values| {
            let graph = Graph {
                game: &positions,
                held,
                values,
                memory: &memory,
                threads: if is_shared { threads } else { 1 },
                job_len,
            };
            rate(graph, &mut Meter { report, all: len, settled: 0, unreported: 0 })
        });
        let values = rated.map_err(|error| error.after(len, true))?;
        Ok(Self {
            positions,
            values,
            threads: settings.threads,
            memory,
            share: |positions| positions,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.positions.numbering.len()
    }

    pub(crate) fn view(&self) -> View<'_> {
        let Self { positions, values, threads, memory, share } = self;
        View { game: share(positions), values, threads: *threads, memory }
    }
}

/// A solved game without its type.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) game: &'a dyn Numbered,
    pub(crate) values: &'a Values,
    pub(crate) threads: usize,
    pub(crate) memory: &'a Memory,
}

fn rate(mut graph: Graph<'_>, meter: &mut Meter<'_>) -> Result<Values, Error> {
    // A value that has been found stays, so the work can start again after any halt.
    loop {
        let rated = match graph.values.has_cycles {
            false => acyclic::rate(&graph, meter),
            true => sweeps::rate(&mut graph, meter),
        };
        match rated {
            Ok(()) => break,
            Err(Halt::Cycle(_)) if !graph.values.is_scored => graph.values.has_cycles = true,
            Err(Halt::TooLarge(_)) if !graph.values.is_wide() => {
                graph.values.widen(graph.memory)?
            }
            Err(Halt::Cycle(number)) => {
                return Err(Error::Cycle { position: graph.game.name(number) });
            }
            Err(Halt::TooLarge(number)) => {
                return Err(Error::Overflow { position: graph.game.name(number) });
            }
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
    graph.drop_moves();
    Ok(graph.values)
}
