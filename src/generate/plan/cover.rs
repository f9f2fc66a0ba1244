//! Chooses a move for every position that the strategy's own play can lead to, a ply at a time.

use std::{collections::VecDeque, format, vec, vec::Vec};

use super::nodes::{Node, NodeKey, NodeMap, batch, open_replies};
use super::workers::{Prover, Workers};
use super::{choice::Choice, memo::widest, merge::merge, search::Halt};
use crate::generate::{Error, Stage, pack::strategy::Answer, solve::budget::Budget};
use crate::{Step, play::bounds::Bounds, play::fixed_depth::FixedDepth, rules::any::Rules};

/// The nodes and moves that are expanded together. Lines are merged only within such a batch, so its size
/// shapes the table and must not depend on the size of a position. That is why a batch holds only keys.
const BATCH_SIZE: usize = 1 << 22;

/// Past this many nodes, a strategy that may put off its wins is likely to roam the whole game.
const MAX_WANDERING: usize = 1 << 18;

pub(super) struct Cover {
    pub(super) planned: PlannedValues,
    pub(super) answers: Vec<Answer>,
    /// The positions where the strategy has a move to make, short of a win that it can see.
    pub(super) positions: usize,
}

/// What each node is worth to the side to move. It is exact once the node has been expanded.
pub(super) type PlannedValues = NodeMap<Bounds>;

enum Expansion {
    Mine(Choice),
    /// The opponent's replies, each with the key that it leads to.
    Theirs(Vec<Step<u64>>),
    /// The game is over, or the look-ahead wins it.
    End,
}

/// `None` if the strategy should be planned with wins that come nearer with every move.
pub(super) fn cover<G: Rules<Position: Send + Sync> + Sync + Copy>(
    workers: &mut Workers<'_, G>,
    roots: &[Node<G::Position>],
) -> Result<Option<Cover>, Error> {
    let game = workers.game;
    let plies = workers.settings.plies;
    let budget = Budget::new(workers.settings.limit);
    let cover = Cover { planned: NodeMap::new(), answers: Vec::new(), positions: 0 };
    let mut frontier = Frontier { cover, waiting: VecDeque::new() };
    let widest = widest::<G>();
    for &root in roots {
        if frontier.reach(root.key(game), widest) {
            frontier.waiting.push_back(root);
        }
    }
    let mut done = 0;
    while !frontier.waiting.is_empty() {
        let waiting = core::iter::from_fn(|| frontier.waiting.pop_front());
        let batch = batch(game, BATCH_SIZE, waiting, |node| node.position);
        let planned = &mut frontier.cover.planned;
        let mut expanded = workers.map(batch.len(), |prover, at| {
            let known = planned.values[done + at].intersect(widest);
            let value = prover.value(batch[at].position, known)?;
            Ok((value, expand(game, prover, batch[at], value, plies)?))
        })?;
        let mut choices = Vec::new();
        for (number, (value, expansion)) in (done..).zip(&mut expanded) {
            planned.values[number] = Bounds::exactly(*value);
            if let Expansion::Mine(choice) = expansion {
                choices.push(choice);
            }
        }
        merge(&mut choices, |key| planned.find(key).is_some());

        for (node, (value, expansion)) in batch.into_iter().zip(expanded) {
            if !frontier.follow(game, node, value, expansion) {
                let detail = format!("{:?} has lost a move", node.position);
                return Err(Error::Disagreement { detail });
            }
            budget.check(frontier.cover.planned.values.len(), 0, frontier.cover.answers.len())?;
            done += 1;
        }
        workers.progress.count(Stage::Planning, done)?;
        if done > MAX_WANDERING && workers.may_wander() {
            return Ok(None);
        }
    }
    Ok(Some(frontier.cover))
}

fn expand<G: Rules>(
    game: &G,
    prover: &mut Prover<'_, G>,
    Node { position, is_mine }: Node<G::Position>,
    value: i64,
    plies: u8,
) -> Result<Expansion, Halt> {
    if is_mine {
        let choice = Choice::make(FixedDepth { game, position, plies }, value, prover)?;
        return Ok(choice.map_or(Expansion::End, Expansion::Mine));
    }
    let replies = open_replies(game, position, plies);
    Ok(Expansion::Theirs(
        replies.iter().map(|step| step.with_next(game.key_of(step.next))).collect(),
    ))
}

struct Frontier<P> {
    cover: Cover,
    /// The last of the planned nodes, which are not yet expanded.
    waiting: VecDeque<Node<P>>,
}

impl<P: Copy> Frontier<P> {
    /// Queues the new nodes that `node` leads to. `false` if the rules no longer give one of them.
    fn follow(
        &mut self,
        game: &impl Rules<Position = P>,
        node: Node<P>,
        value: i64,
        expansion: Expansion,
    ) -> bool {
        let first_new = self.cover.planned.values.len();
        let key = |step: &Step<u64>| (step.next, node.is_mine == step.again);
        match expansion {
            Expansion::Mine(choice) => {
                let step = choice.chosen().step;
                self.reach(key(&step), Bounds::exactly(step.needed_for(value)));
                self.cover.answers.extend(choice.answers());
                self.cover.positions += 1;
            }
            Expansion::Theirs(replies) => {
                for step in replies {
                    // No reply is worth more than the best one.
                    let known = match (step.needed_for(value), step.again) {
                        (high, true) => Bounds { high, ..Bounds::NONE },
                        (low, false) => Bounds { low, ..Bounds::NONE },
                    };
                    self.reach(key(&step), known);
                }
            }
            Expansion::End => {}
        }
        let planned = &self.cover.planned;
        let mut new = vec![None; planned.values.len() - first_new];
        if !new.is_empty() {
            game.each_step(node.position, |_, step| {
                let next = node.after(&step);
                if let Some(number) = planned.find(next.key(game)).filter(|&n| n >= first_new) {
                    new[number - first_new].get_or_insert(next);
                }
            });
        }
        self.waiting.extend(new.iter().flatten());
        new.iter().all(Option::is_some)
    }

    /// Adds to what is `known` of a node, and says whether it is new.
    fn reach(&mut self, key: NodeKey, known: Bounds) -> bool {
        let planned = &mut self.cover.planned;
        let count = planned.values.len();
        let number = planned.find_or_add(key, known);
        let bounds = &mut planned.values[number];
        if bounds.low < bounds.high {
            *bounds = bounds.intersect(known);
        }
        number == count
    }
}
