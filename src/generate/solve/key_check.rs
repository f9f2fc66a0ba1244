//! Checks that positions which share a key play alike.
//!
//! One move deep is not enough: a merged position can match its original and still lead to
//! positions that don't. So every distinct position is visited, and compared with its original.

use std::{format, string::String, vec::Vec};

use crate::{
    generate::{
        error::Error,
        solve::{
            budget::{Budget, abandon},
            graph::Graph,
            index::{BATCH, Index},
            twins::{Twin, Twins},
        },
    },
    rules::any::{Rules, Step},
};

pub(crate) struct KeyCheck<'a, G: Rules> {
    game: &'a G,
    graph: &'a Graph<G::Position>,
    budget: Budget,
    /// The moves made so far, the graph's included.
    moves: usize,
    checks_estimates: bool,
    /// The original's distinct moves, and their index.
    targets: Vec<Target>,
    index: Index,
}

struct Target {
    /// A move, with the key that it leads to.
    step: Step<u64>,
    number: u32,
    is_matched: bool,
}

impl<'a, G: Rules> KeyCheck<'a, G> {
    pub(crate) fn new(
        game: &'a G,
        graph: &'a Graph<G::Position>,
        budget: Budget,
        checks_estimates: bool,
    ) -> Self {
        let moves = graph.moves.lists.items.len();
        Self {
            game,
            graph,
            budget,
            moves,
            checks_estimates,
            targets: Vec::new(),
            index: Index::new(),
        }
    }

    /// Compares a twin with its original, and adds the twins that it leads to.
    pub(crate) fn compare(
        &mut self,
        Twin { original, position: twin }: Twin<G::Position>,
        twins: &mut Twins<G::Position>,
    ) -> Result<(), Error> {
        let (game, original) = (self.game, original as usize);
        let first = self.graph.positions.list.as_slice()[original];
        let names = || (game.key_of(first), [format!("{first:?}"), format!("{twin:?}")]);
        let (first_ending, ending) = (game.ending_of(first), game.ending_of(twin));
        let difference = if first_ending != ending {
            let [first, second] = [first_ending, ending].map(describe_ending::<G>);
            Some(format!("the first {first} and the second {second}"))
        } else if ending.is_none() && original + 1 < self.graph.moves.lists.starts.len() {
            self.compare_moves(original, twin, twins)?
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
        original: usize,
        twin: G::Position,
        twins: &mut Twins<G::Position>,
    ) -> Result<Option<String>, Error> {
        self.list_targets(original);
        let (game, known) = (self.game, self.graph.positions.list.as_slice());
        let (targets, index, budget) = (self.targets.as_mut_slice(), &self.index, self.budget);
        let (mut matched, mut stray, mut moves) = (0, None, self.moves);
        let first_move = moves;
        game.each_step(
            twin,
            #[inline(always)]
            |_, step| {
                moves += 1;
                if (moves - first_move) % BATCH == 0 {
                    if let Err(error) = budget.check(known.len(), twins.len(), moves) {
                        abandon(error);
                        return;
                    }
                }
                let keyed = step.with_next(game.key_of(step.next));
                let Some(at) = index.find(keyed.next, |at| is_same::<G>(&targets[at].step, &keyed))
                else {
                    stray.get_or_insert(keyed);
                    return;
                };
                let target = &mut targets[at];
                matched += !target.is_matched as usize;
                target.is_matched = true;
                if known[target.number as usize] != step.next {
                    twins.add(Twin { original: target.number, position: step.next });
                }
            },
        );
        self.moves = moves;
        if let Some(step) = stray {
            return Ok(Some(only_from(game, twin, step)));
        }
        if matched < targets.len() {
            let missed = targets.iter().find(|target| !target.is_matched);
            return Ok(missed.map(|target| only_from(game, known[original], target.step)));
        }
        budget.check(known.len(), twins.len(), moves).map(|()| None)
    }

    #[inline(always)]
    fn list_targets(&mut self, original: usize) {
        let Graph { positions, moves } = self.graph;
        let (numbers, first) = (moves.lists.get(original), moves.lists.starts.as_slice()[original]);
        self.targets.clear();
        self.index.clear_for(numbers.len());
        for at in 0..numbers.len() {
            let number = numbers[at];
            let next = self.game.key_of(positions.list.as_slice()[number as usize]);
            let step = match G::IS_SCORED {
                true => moves.gain(first as usize + at).with_next(next),
                false => Step { next, points: 0, again: false },
            };
            let targets = self.targets.as_slice();
            if self.index.find_or_add(next, |at| is_same::<G>(&targets[at].step, &step)).is_none() {
                self.targets.push(Target { step, number, is_matched: false });
            }
        }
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
