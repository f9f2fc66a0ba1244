//! The planner: it finds a strategy's moves, packs its corrections, and replays the result.

mod choice;
mod cover;
mod crew;
mod guarded;
mod memo;
mod merge;
mod nodes;
pub(super) mod planner;
mod replay;
mod search;
pub(super) mod summary;

use std::{format, vec::Vec};

use self::{
    cover::{Cover, cover},
    crew::Crew,
    guarded::Guarded,
    nodes::Node,
    planner::Settings,
    replay::{Verdict, replay},
    summary::PlanSummary,
};
use crate::{
    StrategyTable,
    generate::{
        error::Error,
        pack,
        packed::Verified,
        progress::{Meter, Stage},
        verify::stored::unreadable,
    },
    rules::any::Rules,
};

fn plan<G: Rules<Position: Send + Sync> + Sync>(
    game: &G,
    starts: &[G::Position],
    settings: Settings,
    meter: &Meter,
) -> Result<Verified<PlanSummary>, Error> {
    let game = &Guarded::new(game, settings.limit);
    let mut crew = Crew::new(game, starts, settings, meter)?;
    let roots: Vec<_> = Node::roots(starts, settings.side).collect();
    loop {
        meter.count(Stage::Planning, 0);
        let Cover { promises, questions, positions } = cover(&mut crew, &roots)?;
        crew.free_memo();
        let bytes = pack::strategy::pack(&questions, settings.plies, settings.threads)
            .ok_or_else(|| crew.diagnose(&[], "one key needs two moves".into()))?;
        drop(questions);
        let table = StrategyTable::from_bytes(&bytes).map_err(unreadable)?;

        meter.count(Stage::Replaying, 0);
        match replay(&mut crew, &roots, &table, |key| Some(promises.get(key)?.low))? {
            Verdict::Sound => {
                let summary = PlanSummary::new(game, &roots, &promises, positions, &table);
                return Ok(Verified { bytes, summary });
            }
            // Whether a search meets a cycle depends on its threads and memory. This doesn't.
            Verdict::Circles(_) if !crew.hurries() => crew.hurry()?,
            Verdict::Circles(position) => {
                return Err(crew.diagnose(&[], format!("play circles from {position:?}")));
            }
            Verdict::Falls(position, detail) => return Err(crew.diagnose(&[position], detail)),
        }
    }
}
