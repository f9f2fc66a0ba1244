//! Chooses a move for every position that the strategy's own play can lead to, a ply at a time.

use std::{collections::VecDeque, vec::Vec};

use crate::{
    generate::{
        error::Error,
        pack::strategy::Question,
        plan::{
            choice::{Candidate, Choice},
            crew::{Crew, Judge},
            memo::Bounds,
            merge::merge,
            nodes::{Node, NodeMap, batch, open_replies},
            search::Halt,
        },
        progress::Stage,
        solve::budget::Budget,
    },
    play::sight::Sight,
    rules::any::{Rules, Step},
};

/// For the nodes that are expanded together. Only those are merged, so it shapes the table.
const BATCH_BYTES: usize = 256 << 20;

pub(super) struct Cover {
    pub(super) promises: Promises,
    pub(super) questions: Vec<Question>,
    /// The positions where the strategy has a move to make, short of a win that it can see.
    pub(super) positions: usize,
}

/// What each node is worth to the side to move. It is exact once the node has been expanded.
pub(super) type Promises = NodeMap<Bounds>;

enum Expansion<P> {
    Mine(Choice<P>),
    /// The opponent's replies, each with the key that it leads to.
    Theirs(Vec<(Step<P>, u64)>),
    /// The game is over, or the look-ahead wins it.
    End,
}

pub(super) fn cover<G: Rules<Position: Send + Sync> + Sync>(
    crew: &mut Crew<'_, G>,
    roots: &[Node<G::Position>],
) -> Result<Cover, Error> {
    let (game, plies, budget) = (crew.game, crew.settings.plies, Budget::new(crew.settings.limit));
    let cover = Cover { promises: NodeMap::new(), questions: Vec::new(), positions: 0 };
    let mut frontier = Frontier { cover, waiting: VecDeque::new() };
    let widest = Bounds::widest::<G>();
    for &root in roots {
        frontier.reach(root, game.key_of(root.position), widest);
    }
    let mut done = 0;
    while !frontier.waiting.is_empty() {
        let waiting = core::iter::from_fn(|| frontier.waiting.pop_front());
        let batch = batch(game, BATCH_BYTES, waiting, |node| node.position);
        let promises = &mut frontier.cover.promises;
        let mut expanded = crew.map(batch.len(), |judge, at| {
            let known = promises[done + at].intersect(widest);
            let value = judge.value(batch[at].position, known)?;
            Ok((value, expand(game, judge, batch[at], value, plies)?))
        })?;
        let mut choices = Vec::new();
        for ((_, promise), (value, expansion)) in
            promises.entries[done..].iter_mut().zip(&mut expanded)
        {
            *promise = Bounds::exactly(*value);
            if let Expansion::Mine(choice) = expansion {
                choices.push(choice);
            }
        }
        merge(&mut choices, |key| promises.find(key).is_some());

        for (node, (value, expansion)) in batch.into_iter().zip(expanded) {
            frontier.follow(node, value, expansion);
            budget.check(frontier.cover.promises.len(), 0, frontier.cover.questions.len())?;
            done += 1;
        }
        crew.meter.count(Stage::Planning, done);
    }
    Ok(frontier.cover)
}

fn expand<G: Rules>(
    game: &G,
    judge: &mut Judge<'_, G>,
    Node { position, is_mine }: Node<G::Position>,
    value: i64,
    plies: u8,
) -> Result<Expansion<G::Position>, Halt> {
    if is_mine {
        let choice = Choice::make(Sight { game, position, plies }, value, judge)?;
        return Ok(choice.map_or(Expansion::End, Expansion::Mine));
    }
    let replies = open_replies(game, position, plies).into_iter();
    Ok(Expansion::Theirs(replies.map(|step| (step, game.key_of(step.next))).collect()))
}

struct Frontier<P> {
    cover: Cover,
    /// The nodes of the last promises, which are not yet expanded.
    waiting: VecDeque<Node<P>>,
}

impl<P: Copy> Frontier<P> {
    fn follow(&mut self, node: Node<P>, value: i64, expansion: Expansion<P>) {
        match expansion {
            Expansion::Mine(choice) => {
                let Candidate { step, key, .. } = *choice.chosen();
                self.reach(node.after(&step), key, Bounds::exactly(step.needed_for(value)));
                self.cover.questions.extend(choice.questions());
                self.cover.positions += 1;
            }
            Expansion::Theirs(replies) => {
                for (step, key) in replies {
                    // No reply is worth more than the best one.
                    let known = match (step.needed_for(value), step.again) {
                        (high, true) => Bounds { high, ..Bounds::NONE },
                        (low, false) => Bounds { low, ..Bounds::NONE },
                    };
                    self.reach(node.after(&step), key, known);
                }
            }
            Expansion::End => {}
        }
    }

    fn reach(&mut self, node: Node<P>, key: u64, known: Bounds) {
        let promises = &mut self.cover.promises;
        let count = promises.len();
        let number = promises.find_or_add((key, node.is_mine), known);
        let promise = &mut promises[number];
        if number == count {
            self.waiting.push_back(node);
        } else if promise.low < promise.high {
            *promise = promise.intersect(known);
        }
    }
}
