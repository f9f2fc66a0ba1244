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
    rules::{game::Game, outcome::Outcome},
};

pub(crate) struct KeyCheck<'a, G: Game> {
    game: &'a G,
    graph: &'a Graph<G::Position>,
    budget: Budget,
    /// Where the original leads, one entry for each key, and their index.
    targets: Vec<Target>,
    index: Index,
}

struct Target {
    key: u64,
    number: u32,
    is_matched: bool,
}

impl<'a, G: Game> KeyCheck<'a, G> {
    pub(crate) fn new(game: &'a G, graph: &'a Graph<G::Position>, budget: Budget) -> Self {
        Self { game, graph, budget, targets: Vec::new(), index: Index::new() }
    }

    /// Compares a twin with its original, and adds the twins that it leads to.
    pub(crate) fn compare(
        &mut self,
        Twin { original, position: twin }: Twin<G::Position>,
        twins: &mut Twins<G::Position>,
    ) -> Result<(), Error> {
        let (game, known) = (self.game, self.graph.positions.list.as_slice());
        let first = known[original as usize];
        let wrong_key = |difference| Error::WrongKey {
            key: game.key(first),
            positions: [format!("{first:?}"), format!("{twin:?}")],
            difference,
        };
        let endings = [game.ended(first), game.ended(twin)];
        if endings[0] != endings[1] {
            let [first, second] = endings.map(describe_ending);
            return Err(wrong_key(format!("the first {first} and the second {second}")));
        } else if endings[0].is_some() {
            return Ok(());
        }

        self.list_targets(original as usize);
        let (targets, index, budget) = (self.targets.as_mut_slice(), &self.index, self.budget);
        let (mut matched, mut stray, mut moves) = (0, None, self.graph.moves.items.len());
        game.moves(twin, |_, next| {
            moves += 1;
            if moves % BATCH == 0 {
                if let Err(error) = budget.check(known.len(), twins.len(), moves) {
                    abandon(error);
                    return;
                }
            }
            let key = game.key(next);
            let Some(at) = index.find(key, |at| targets[at].key == key) else {
                stray.get_or_insert(key);
                return;
            };
            let target = &mut targets[at];
            matched += !target.is_matched as usize;
            target.is_matched = true;
            if known[target.number as usize] != next {
                twins.add(Twin { original: target.number, position: next });
            }
        });
        if let Some(key) = stray {
            return Err(wrong_key(only_from(game, twin, key)));
        }
        if matched < targets.len() {
            let missed = targets.iter().find(|target| !target.is_matched);
            return Err(wrong_key(only_from(game, first, missed.map_or(0, |target| target.key))));
        }
        budget.check(known.len(), twins.len(), moves)
    }

    #[inline(always)]
    fn list_targets(&mut self, original: usize) {
        let numbers = self.graph.moves.get(original);
        self.targets.clear();
        self.index.clear_for(numbers.len());
        for &number in numbers {
            let key = self.game.key(self.graph.positions.list.as_slice()[number as usize]);
            let targets = self.targets.as_slice();
            if self.index.find_or_add(key, |at| targets[at].key == key).is_none() {
                self.targets.push(Target { key, number, is_matched: false });
            }
        }
    }
}

fn only_from<G: Game>(game: &G, position: G::Position, key: u64) -> String {
    let mut example = String::new();
    game.moves(position, |_, next| {
        if example.is_empty() && game.key(next) == key {
            example = format!(", that of {next:?}");
        }
    });
    format!("only {position:?} has a move to the key {key}{example}")
}

fn describe_ending(ended: Option<Outcome>) -> String {
    ended.map_or_else(|| "has not ended".into(), |outcome| format!("has ended in a {outcome}"))
}
