//! Checks that positions which share a key play alike.
//!
//! One move deep is not enough: a merged position can match its original and still lead to
//! positions that don't. So every distinct position is visited, and compared with its original.

use std::{format, string::String, vec::Vec};

use crate::{
    generate::{
        error::Error,
        solve::{
            graph::{Moves, Positions},
            index::Index,
            subset::Subset,
            twins::Twin,
        },
    },
    rules::any::{Rules, Step},
};

/// Up to this many moves, a search of their list is quicker than an index.
const FEW: usize = 8;

/// What has been explored.
pub(crate) struct Known<'a, P> {
    pub(crate) positions: &'a Positions<P>,
    pub(crate) unfinished: &'a Subset,
    pub(crate) moves: Option<&'a Moves>,
}

pub(crate) struct KeyCheck<'a, G> {
    game: &'a G,
    checks_estimates: bool,
    /// The moves of the original with this number, and their index if they are many.
    listed: usize,
    targets: Vec<Target>,
    index: Index,
}

#[derive(Clone, Copy)]
struct Target {
    /// A move, with the key that it leads to.
    step: Step<u64>,
    number: u32,
    is_matched: bool,
}

impl<'a, G: Rules> KeyCheck<'a, G> {
    pub(crate) fn new(game: &'a G, checks_estimates: bool) -> Self {
        Self {
            game,
            checks_estimates,
            listed: usize::MAX,
            targets: Vec::new(),
            index: Index::new(),
        }
    }

    /// Compares a twin with its original. Visits each of its moves, with the twin that it leads to if
    /// it does.
    #[inline(always)]
    pub(crate) fn compare(
        &mut self,
        known: &Known<'_, G::Position>,
        Twin { original, position: twin }: Twin<G::Position>,
        visit: impl FnMut(Option<Twin<G::Position>>),
    ) -> Result<(), Error> {
        let (game, first) = (self.game, *known.positions.list.get(original as usize));
        let names = || (game.key_of(first), [format!("{first:?}"), format!("{twin:?}")]);
        let (first_ending, ending) = (game.ending_of(first), game.ending_of(twin));
        let difference = if first_ending != ending {
            let [first, second] = [first_ending, ending].map(describe_ending::<G>);
            Some(format!("the first {first} and the second {second}"))
        } else if ending.is_none() && self.list_targets(known, original as usize) {
            self.compare_moves(known.positions, first, twin, visit)
        } else {
            None
        };
        if let Some(difference) = difference {
            let (key, positions) = names();
            return Err(Error::WrongKey { key, positions, difference });
        }
        if self.checks_estimates && game.estimate_of(first) != game.estimate_of(twin) {
            let ((key, positions), estimates) =
                (names(), [first, twin].map(|p| game.estimate_of(p)));
            return Err(Error::WrongEstimate { key, positions, estimates });
        }
        Ok(())
    }

    /// How the moves differ, if they do.
    fn compare_moves(
        &mut self,
        positions: &Positions<G::Position>,
        first: G::Position,
        twin: G::Position,
        mut visit: impl FnMut(Option<Twin<G::Position>>),
    ) -> Option<String> {
        let (game, targets, index, mut stray) =
            (self.game, self.targets.as_mut_slice(), &self.index, None);
        game.each_step(
            twin,
            #[inline(always)]
            |_, step| {
                let (keyed, mut found) = (step.with_next(game.key_of(step.next)), usize::MAX);
                if targets.len() <= FEW {
                    let mut at = 0;
                    while at < targets.len() {
                        let is_it = is_same::<G>(&targets[at].step, &keyed);
                        (targets[at].is_matched, found) =
                            (targets[at].is_matched | is_it, if is_it { at } else { found });
                        at += 1;
                    }
                } else if let Some(at) =
                    index.find(keyed.next, |at| is_same::<G>(&targets[at].step, &keyed))
                {
                    (targets[at].is_matched, found) = (true, at);
                }
                if found == usize::MAX {
                    stray.get_or_insert(keyed);
                    return visit(None);
                }
                let original = targets[found].number;
                let is_twin = *positions.list.get(original as usize) != step.next;
                visit(if is_twin { Some(Twin { original, position: step.next }) } else { None });
            },
        );
        let mut difference = stray.map(|step| (twin, step));
        for target in targets {
            if !core::mem::take(&mut target.is_matched) {
                difference.get_or_insert((first, target.step));
            }
        }
        difference.map(|(from, step)| only_from(game, from, step))
    }

    /// Says whether the original has been explored, which after an error it may not have been.
    #[inline(always)]
    fn list_targets(&mut self, known: &Known<'_, G::Position>, original: usize) -> bool {
        let (game, targets, Known { positions, unfinished, moves }) =
            (self.game, &mut self.targets, known);
        if original >= unfinished.len || original == self.listed {
            return original == self.listed;
        }
        targets.clear();
        let mut is_explored = true;
        match (unfinished.locate(original), moves) {
            ((false, _), _) => {}
            ((true, list), Some(moves)) => {
                for at in moves.lists.starts.as_slice()[list] as usize
                    ..moves.lists.starts.as_slice()[list + 1] as usize
                {
                    let number = moves.lists.items.as_slice()[at];
                    let next = game.key_of(*positions.list.get(number as usize));
                    let step = if G::IS_SCORED {
                        moves.gain(at).with_next(next)
                    } else {
                        Step { next, points: 0, again: false }
                    };
                    targets.push(Target { step, number, is_matched: false });
                }
            }
            ((true, _), None) => {
                game.each_step(*positions.list.get(original), |_, step| {
                    let step = step.with_next(game.key_of(step.next));
                    positions.index.prefetch(&[step.next]);
                    targets.push(Target { step, number: 0, is_matched: false });
                });
                for Target { step: Step { next: key, .. }, number, .. } in targets.iter_mut() {
                    let found =
                        positions.index.find(*key, |n| game.key_of(*positions.list.get(n)) == *key);
                    (*number, is_explored) =
                        (found.unwrap_or(0) as u32, is_explored && found.is_some());
                }
            }
        }
        if targets.len() > FEW {
            self.index.clear_for(targets.len());
            let mut distinct = 0;
            for at in 0..targets.len() {
                let step = targets[at].step;
                if self
                    .index
                    .find_or_add(step.next, |n| is_same::<G>(&targets[n].step, &step))
                    .is_none()
                {
                    targets[distinct] = targets[at];
                    distinct += 1;
                }
            }
            targets.truncate(distinct);
        }
        self.listed = if is_explored { original } else { usize::MAX };
        is_explored
    }
}

#[inline(always)]
fn is_same<G: Rules>(a: &Step<u64>, b: &Step<u64>) -> bool {
    a.next == b.next && (!G::IS_SCORED || a == b)
}

fn only_from<G: Rules>(game: &G, position: G::Position, wanted: Step<u64>) -> String {
    let mut example = String::new();
    game.each_step(position, |_, Step { next, .. }| {
        if example.is_empty() && game.key_of(next) == wanted.next {
            example = format!(", that of {next:?}");
        }
    });
    let Step { next: key, points, again } = wanted;
    let gain = match (G::IS_SCORED, again) {
        (false, _) => String::new(),
        (true, false) => format!(" for {points} points"),
        (true, true) => format!(" for {points} points and another turn"),
    };
    format!("only {position:?} has a move{gain} to the key {key}{example}")
}

fn describe_ending<G: Rules>(ending: Option<i64>) -> String {
    match ending {
        None => "has not ended".into(),
        Some(points) if G::IS_SCORED => format!("has ended with {points} points"),
        Some(..0) => "has ended in a loss".into(),
        Some(0) => "has ended in a draw".into(),
        Some(1..) => "has ended in a win".into(),
    }
}
