//! Checks every twin, and those that it leads to, on one thread or several.

use std::vec::Vec;

use crate::{
    generate::{
        error::Error,
        progress::{Progress, Stage},
        solve::{
            budget::{abandon, within},
            graph::Graph,
            index::BATCH,
            job::{Job, REPORT_INTERVAL},
            key_check::{KeyCheck, Known},
            register::Register,
            twins::Twin,
        },
    },
    rules::any::Rules,
};

/// `checking` is kept at the position that the rules were last asked about on this thread.
pub(crate) fn check_twins<G: Rules>(
    job: &Job<'_, G>,
    register: &mut Register<'_, G>,
    checks_estimates: bool,
    checking: &mut Option<G::Position>,
) -> Result<(), Error> {
    let (mut check, mut done) = (KeyCheck::new(job.game, checks_estimates), 0);
    loop {
        let mut redone = Vec::new().into_iter();
        let mut left = REPORT_INTERVAL - done % REPORT_INTERVAL;
        if let Some((parts, max_moves)) =
            job.share(0..left.min(register.twins.len().saturating_sub(done)), &register.graph)
        {
            let twins = parts
                .iter()
                .map(|part| part.clone().filter_map(|_| register.twins.next_unchecked()).collect());
            let twins: Vec<Vec<_>> = twins.collect();
            done += twins.iter().map(Vec::len).sum::<usize>();
            redone = together(job, register, checks_estimates, twins, max_moves)?.into_iter();
            (left, done) = (redone.len(), done - redone.len());
        } else if job.team.threads > 1 {
            left = left.min(BATCH);
        }
        for _ in 0..left {
            let Some(twin) = redone.next().or_else(|| register.twins.next_unchecked()) else {
                return Ok(());
            };
            *checking = Some(twin.position);
            if let Err(error) = alone(job, register, &mut check, twin) {
                let Error::OutOfMemory { .. } = error else { return Err(error) };
                register.drop_moves();
                alone(job, register, &mut check, twin)?;
            }
            done += 1;
        }
        *checking = None;
        if done % REPORT_INTERVAL == 0 {
            (job.report)(Progress::new(Stage::Checking, done, None))?;
        }
    }
}

#[inline(always)]
fn alone<G: Rules>(
    job: &Job<'_, G>,
    Register { graph, twins, budget, .. }: &mut Register<'_, G>,
    check: &mut KeyCheck<'_, G>,
    twin: Twin<G::Position>,
) -> Result<(), Error> {
    let Graph { positions, unfinished, moves, move_count } = graph;
    let (known, mut result, mut count) =
        (Known { positions, unfinished, moves: moves.as_ref() }, Ok(()), 0);
    check.compare(
        &known,
        twin,
        #[inline(always)]
        |next| {
            count += 1;
            if let (Some(next), Ok(())) = (next, &result) {
                result = twins.add(next, &job.ledger);
            }
            if count % BATCH == 0 {
                if let Err(error) =
                    budget.check(positions.list.len(), twins.len(), *move_count + count)
                {
                    result = Err(abandon(error));
                }
            }
        },
    )?;
    *move_count += count;
    result?;
    budget.check(positions.list.len(), twins.len(), *move_count)
}

/// Returns the twins of the parts that went wrong. Checking those alone gives the error.
fn together<G: Rules>(
    job: &Job<'_, G>,
    register: &mut Register<'_, G>,
    checks_estimates: bool,
    parts: Vec<Vec<Twin<G::Position>>>,
    max_moves: usize,
) -> Result<Vec<Twin<G::Position>>, Error> {
    let Graph { positions, unfinished, moves, .. } = &register.graph;
    let originals: Vec<Vec<_>> =
        parts.iter().map(|part| part.iter().map(|twin| twin.original).collect()).collect();
    let mut lists: Vec<Vec<_>> =
        parts.iter().map(|part| part.iter().map(|twin| twin.position).collect()).collect();
    let results = job.team.map(job.game, positions, &mut lists, |game, positions, part, list| {
        let (known, mut check) = (
            Known { positions, unfinished, moves: moves.as_ref() },
            KeyCheck::new(game, checks_estimates),
        );
        let (twins, mut next_originals, mut count) = (core::mem::take(list), Vec::new(), 0);
        within(max_moves, |is_too_many| {
            originals[part].iter().zip(twins).try_for_each(|(&original, position)| {
                let note = |next: Option<Twin<_>>| {
                    count += 1;
                    if let (false, Some(next)) = (is_too_many(count), next) {
                        next_originals.push(next.original);
                        list.push(next.position);
                    }
                };
                check.compare(&known, Twin { original, position }, note).ok()
            })
        })?;
        Some((next_originals, count))
    });
    let mut wrong = Vec::new();
    for ((part, result), list) in parts.into_iter().zip(results).zip(lists) {
        let Some((originals, count)) = result else {
            wrong.extend(part);
            continue;
        };
        for (original, position) in originals.into_iter().zip(list) {
            register.add_twin(Twin { original, position })?;
        }
        register.graph.move_count += count;
        register.check_budget()?;
    }
    Ok(wrong)
}
