//! The planner's two jobs: to make a table, and to check one.

use std::{format, vec::Vec};

use super::cover::{Cover, cover};
use super::summary::{Plan, PlanSummary};
use super::{memo::widest, nodes::Node, replay::Replay, workers::Workers};
use crate::generate::{Error, Stage, pack, verify::stored::unreadable};
use crate::{StrategyTable, play::bounds::Bounds, rules::any::Rules};

pub(super) fn plan<G: Rules<Position: Send + Sync> + Sync + Copy>(
    workers: &mut Workers<'_, G>,
    roots: &[Node<G::Position>],
) -> Result<Plan, Error> {
    let game = workers.game;
    let settings = workers.settings;
    loop {
        workers.progress.count(Stage::Proving, 0)?;
        let Some(Cover { planned, answers, positions }) = cover(workers, roots)? else {
            workers.shorten_wins()?;
            continue;
        };
        workers.free_memo();
        let bytes = pack::strategy::pack(&answers, settings.plies, settings.threads)
            .ok_or_else(|| workers.diagnose(&[], "one key needs two moves".into()))?;
        drop(answers);
        let table = StrategyTable::from_bytes(&bytes).map_err(unreadable)?;

        let (replay, values) = Replay::of_keys(workers, roots, &table)?;
        let broken = replay.nodes().enumerate().find_map(|(number, (key, node))| {
            let (expected, found) = (planned.get(key)?.low, values.result(number));
            (expected != found).then_some((node.position, expected, found))
        });
        match broken {
            None => {
                replay.on_every_position(workers)?;
                let summary = PlanSummary::new(game, roots, &planned, positions, &table);
                return Ok(Plan { bytes, summary });
            }
            // A won game circles. Whether a search meets a cycle depends on its threads and memory,
            // but this doesn't.
            Some((_, _, 0)) if values.has_cycles && !workers.shortens_wins() => {
                workers.shorten_wins()?
            }
            Some((position, expected, found)) => {
                let detail = format!("play from {position:?} is worth {found}, not {expected}");
                return Err(workers.diagnose(&[position], detail));
            }
        }
    }
}

pub(super) fn check<G: Rules<Position: Send + Sync> + Sync + Copy>(
    workers: &mut Workers<'_, G>,
    roots: &[Node<G::Position>],
    table: &StrategyTable<'_>,
) -> Result<(), Error> {
    let (replay, values) = Replay::of_keys(workers, roots, table)?;
    let faced = replay.nodes().enumerate().filter(|(_, (_, node))| node.is_mine);
    let faced: Vec<_> =
        faced.map(|(number, (_, node))| (node.position, values.result(number))).collect();
    workers.try_solver(4 * faced.len() as u64)?;
    // The replay has shown what can be had at least, so only more is searched for.
    let best = workers.map(faced.len(), |prover, at| {
        prover.value(faced[at].0, Bounds { low: faced[at].1, ..widest::<G>() })
    })?;
    if let Some(((position, _), _)) =
        faced.iter().zip(best).find(|((_, found), best)| found != best)
    {
        let detail = format!("from {position:?} the strategy ends worse than it could");
        return Err(Error::WrongTable { detail, may_be_stage: false });
    }
    replay.on_every_position(workers)
}
