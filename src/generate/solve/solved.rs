//! From an explored graph to its values.

use core::cell::Cell;

use crate::{
    generate::{
        error::Error,
        solve::{
            graph::{Graph, Positions},
            job::Job,
            source::{Source, ask},
            subset::Subset,
        },
    },
    rules::any::Rules,
};

/// Gives `find` the moves, and what a position without any is worth. Returns its result, with what is
/// left of the graph.
pub(crate) fn with_moves<G: Rules, T>(
    job: &Job<'_, G>,
    Graph { mut positions, unfinished, moves, move_count }: Graph<G::Position>,
    find: impl FnOnce(
        &mut Source<'_>,
        &Positions<G::Position>,
        &dyn Fn(usize) -> i64,
    ) -> Result<T, Error>,
) -> Result<(T, Positions<G::Position>, Subset), Error> {
    let Positions { index, list } = &mut positions;
    if moves.is_none() {
        index.tighten(&job.ledger, |number| job.game.key_of(*list.get(number)))?;
    }
    let (len, _) = job.job_size(move_count, unfinished.count, if G::IS_SCORED { 8 } else { 4 });
    let mut source = Source {
        unfinished: &unfinished,
        held: moves,
        ask: &|numbers| ask(job, &positions, numbers, len),
        round: len * job.jobs_per_round(),
        ledger: &job.ledger,
        report: job.report,
        settled: Cell::new(0),
        looked_at: Cell::new(0),
    };
    let ending = |number| job.game.ending_of(*positions.list.get(number)).unwrap_or(G::STUCK);
    let found = find(&mut source, &positions, &ending)?;
    Ok((found, positions, unfinished))
}
