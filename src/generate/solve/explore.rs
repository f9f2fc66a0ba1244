//! Finds every position that is reachable from the starts, breadth first.
//!
//! A team lists the moves of many positions at once, but one thread numbers the new positions, in the
//! order of the moves. So the numbers don't depend on the threads.

use core::ops::Range;
use std::{eprintln, panic::resume_unwind, vec, vec::Vec};

use crate::{
    generate::{
        error::Error,
        progress::{Progress, Stage},
        solve::{
            budget::{Budget, catch_abandoned, within},
            graph::Graph,
            job::{Job, REPORT_INTERVAL},
            listing::{Listing, Lookup},
            register::Register,
            twin_check::check_twins,
        },
    },
    rules::any::{Rules, legal_steps},
};

/// How many times the limit of twins may be looked at, once that limit has been passed.
const LAST_LOOKS: usize = 2;

/// What must be the same for positions that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    Key,
    KeyAndEstimate,
}

pub(crate) fn explore<G: Rules>(
    job: &Job<'_, G>,
    starts: impl IntoIterator<Item = G::Position>,
    limit: usize,
    check: Check,
) -> Result<Graph<G::Position>, Error> {
    let register =
        Register::new(job.game, &job.ledger, Budget::new(limit), check != Check::Nothing)?;
    let mut explorer = Explorer { job, register, check, expanding: None };
    let mut result = explorer.guard(|explorer| explorer.expand_from(starts));
    if result.is_ok() {
        result = explorer.guard(Explorer::check_twins);
    }
    if let Err(Error::TooManyPositions { .. } | Error::TooManyMoves { .. }) = result {
        explorer.look_for_a_wrong_key()?;
    }
    result.map(|()| explorer.register.finish())
}

struct Explorer<'a, G: Rules> {
    job: &'a Job<'a, G>,
    register: Register<'a, G>,
    check: Check,
    /// The position that the rules were last asked to move from, on this thread.
    expanding: Option<G::Position>,
}

impl<G: Rules> Explorer<'_, G> {
    fn guard(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        catch_abandoned(|| work(self)).unwrap_or_else(|panic| {
            if let Some(position) = self.expanding {
                eprintln!("note: the solver was at {position:?}, or at one of its successors");
            }
            resume_unwind(panic)
        })
    }

    fn expand_from(&mut self, starts: impl IntoIterator<Item = G::Position>) -> Result<(), Error> {
        for next in starts {
            self.register.start_at(next);
            self.register.check_limits()?;
        }
        self.register.flush()?;
        if self.register.len() == 0 {
            return Err(Error::NoStarts);
        }
        let mut next = 0;
        while next < self.register.len() {
            let known = self.register.len().min((next + 1).next_multiple_of(REPORT_INTERVAL));
            next = self.expand(next..known)?;
            if next % REPORT_INTERVAL == 0 {
                (self.job.report)(Progress::new(Stage::Solving, next, None))?;
            }
        }
        self.job.ledger.found.set((next, true));
        (self.job.report)(Progress::new(Stage::Solving, next, None))
    }

    /// Lists the moves of some of these positions, from the first on, and says where it stopped.
    fn expand(&mut self, numbers: Range<usize>) -> Result<usize, Error> {
        let Some((jobs, max_moves)) = self.job.share(numbers.clone(), &self.register.graph) else {
            return self.expand_alone(numbers.clone()).map(|()| numbers.end);
        };
        let lookup = match self.check {
            // Where most moves lead to new positions, they would only be looked up twice.
            _ if self.register.finds_mostly_new() => Lookup::None,
            Check::Nothing => Lookup::Key,
            _ => Lookup::Position,
        };
        let mut strangers = vec![Vec::new(); jobs.len()];
        let positions = &self.register.graph.positions;
        let results = self.job.team.map(
            self.job.game,
            positions,
            &mut strangers,
            |game, positions, job, strangers| {
                let (mut listing, mut have_moves) =
                    (Listing::new(game, positions, lookup, strangers), Vec::new());
                within(max_moves, |is_too_many| {
                    for number in jobs[job].clone() {
                        legal_steps(game, *positions.list.get(number), |_, step| {
                            if !is_too_many(listing.len()) {
                                listing.add(step, game.key_of(step.next));
                            }
                        });
                        have_moves.push(listing.close_list());
                    }
                    Some(())
                })?;
                Some((listing.finish(), have_moves))
            },
        );
        for ((job, result), strangers) in jobs.iter().zip(results).zip(strangers) {
            match result {
                Some((listed, have_moves)) => {
                    self.register.add_listed(listed, &strangers, &have_moves)?
                }
                None => self.expand_alone(job.clone())?,
            }
        }
        Ok(jobs[jobs.len() - 1].end)
    }

    /// This holds no more than a batch of moves at a time, however many a position has.
    fn expand_alone(&mut self, numbers: Range<usize>) -> Result<(), Error> {
        let (game, mut number) = (self.job.game, numbers.start);
        while number < numbers.end {
            let position = *self.register.graph.positions.list.get(number);
            self.expanding = Some(position);
            let moves_before = self.register.graph.move_count;
            legal_steps(
                game,
                position,
                #[inline(always)]
                |_, step| self.register.reach(step),
            );
            self.register.close_list(self.register.graph.move_count > moves_before);
            self.register.check_limits()?;
            number += 1;
        }
        self.expanding = None;
        self.register.flush()
    }

    /// A wrong key can be why a game is too large, and is the more useful error. So the twins that
    /// were seen are checked, and some that lie behind them, in the memory of those already checked.
    fn look_for_a_wrong_key(&mut self) -> Result<(), Error> {
        let limit = self.register.budget;
        self.register.drop_moves();
        for _ in 0..LAST_LOOKS {
            let Register { twins, graph, budget, .. } = &mut self.register;
            if twins.forget_checked(&self.job.ledger).is_err() {
                break;
            }
            let room = limit.positions + twins.len().min(limit.positions);
            *budget = Budget {
                positions: graph.positions.list.len() + room,
                moves: graph.move_count + limit.moves,
            };
            match self.guard(Self::check_twins) {
                Err(Error::TooManyPositions { .. }) => {}
                wrong @ Err(
                    Error::WrongKey { .. } | Error::WrongEstimate { .. } | Error::Cancelled,
                ) => return wrong,
                _ => break,
            }
        }
        Ok(())
    }

    fn check_twins(&mut self) -> Result<(), Error> {
        check_twins(
            self.job,
            &mut self.register,
            self.check == Check::KeyAndEstimate,
            &mut self.expanding,
        )
    }
}
