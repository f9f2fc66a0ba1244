//! The planner's two jobs: to make a table, and to check one.

use std::{format, vec::Vec};

use crate::{
    StrategyTable,
    generate::{
        error::Error,
        pack,
        packed::Verified,
        plan::{
            cover::{Cover, cover},
            crew::Crew,
            memo::Bounds,
            nodes::Node,
            replay::Replay,
            summary::PlanSummary,
        },
        progress::Stage,
        verify::stored::unreadable,
    },
    rules::any::Rules,
};

pub(super) fn plan<G: Rules<Position: Send + Sync> + Sync>(
    crew: &mut Crew<'_, G>,
    roots: &[Node<G::Position>],
) -> Result<Verified<PlanSummary>, Error> {
    let (game, settings) = (crew.game, crew.settings);
    loop {
        crew.meter.count(Stage::Planning, 0);
        let Cover { promises, questions, positions } = cover(crew, roots)?;
        crew.free_memo();
        let bytes = pack::strategy::pack(&questions, settings.plies, settings.threads)
            .ok_or_else(|| crew.diagnose(&[], "one key needs two moves".into()))?;
        drop(questions);
        let table = StrategyTable::from_bytes(&bytes).map_err(unreadable)?;

        let (replay, values) = Replay::of_keys(crew, roots, &table)?;
        let broken = replay.nodes().enumerate().find_map(|(number, (key, node))| {
            let (promised, found) = (promises.get(key)?.low, values.get(number));
            (promised != found).then_some((node.position, promised, found))
        });
        match broken {
            None => {
                replay.on_every_position(crew)?;
                let summary = PlanSummary::new(game, roots, &promises, positions, &table);
                return Ok(Verified { bytes, summary });
            }
            // A won game circles. Whether a search meets a cycle depends on its threads and memory,
            // but this doesn't.
            Some((_, _, 0)) if values.has_cycles() && !crew.hurries() => crew.hurry()?,
            Some((position, promised, found)) => {
                let detail = format!("play from {position:?} is worth {found}, not {promised}");
                return Err(crew.diagnose(&[position], detail));
            }
        }
    }
}

pub(super) fn check<G: Rules<Position: Send + Sync> + Sync>(
    crew: &mut Crew<'_, G>,
    roots: &[Node<G::Position>],
    table: &StrategyTable<'_>,
) -> Result<(), Error> {
    let (replay, values) = Replay::of_keys(crew, roots, table)?;
    let faced = replay.nodes().enumerate().filter(|(_, (_, node))| node.is_mine);
    let faced: Vec<_> =
        faced.map(|(number, (_, node))| (node.position, values.get(number))).collect();
    // The replay has shown what can be had at least, so only more is searched for.
    let best = crew.map(faced.len(), |judge, at| {
        judge.value(faced[at].0, Bounds { low: faced[at].1, ..Bounds::widest::<G>() })
    })?;
    if let Some(((position, _), _)) =
        faced.iter().zip(best).find(|((_, found), best)| found != best)
    {
        let detail = format!("from {position:?} the strategy ends worse than it could");
        return Err(Error::WrongTable { detail });
    }
    replay.on_every_position(crew)
}
