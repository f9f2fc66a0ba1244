//! Plays a packed strategy against every reply, on real positions, as it will play at run time.
//!
//! The games form a graph in which the strategy has one move. The full solver's arithmetic then
//! says how they end, which owes nothing to the search.

use std::{format, string::String, vec::Vec};

use crate::{
    StrategyTable,
    generate::{
        error::Error,
        plan::{
            crew::Crew,
            nodes::{Node, NodeKey, NodeMap, open_replies},
        },
        progress::Stage,
        solve::{
            budget::Budget,
            graph::Moves,
            index::hash_of,
            twins::{Twin, Twins},
        },
        values::Values,
    },
    play::{sight::Sight, strategy::choose},
    rules::any::{Rules, Step, legal_steps},
    store::hash::remix,
};

/// The most positions that are played from together.
const MAX_BATCH: usize = 1 << 16;

pub(super) enum Verdict<P> {
    Sound,
    /// From here a won game may go on for ever.
    Circles(P),
    /// From here a game ends otherwise than was promised, in this way.
    Falls(P, String),
}

/// What happens at one node.
struct Turn<P> {
    steps: Vec<(Step<P>, NodeKey)>,
    /// All that must be the same for its twins.
    fingerprint: u64,
}

/// The first node that had a key.
struct Original<P> {
    node: Node<P>,
    fingerprint: u64,
}

struct Replay<'a, 'b, G: Rules> {
    crew: &'a mut Crew<'b, G>,
    table: &'a StrategyTable<'a>,
    originals: NodeMap<Original<G::Position>>,
    twins: Twins<G::Position>,
}

pub(super) fn replay<G: Rules<Position: Send + Sync> + Sync>(
    crew: &mut Crew<'_, G>,
    roots: &[Node<G::Position>],
    table: &StrategyTable<'_>,
    promised: impl Fn(NodeKey) -> Option<i64> + Sync,
) -> Result<Verdict<G::Position>, Error> {
    let mut replay = Replay { crew, table, originals: NodeMap::new(), twins: Twins::new() };
    for &root in roots {
        replay.reach(root, root.key(replay.crew.game));
    }
    let moves = replay.play_originals()?;
    let verdict = replay.judge(&moves, promised)?;
    if let Verdict::Sound = verdict {
        replay.play_twins()?;
    }
    Ok(verdict)
}

impl<G: Rules<Position: Send + Sync> + Sync> Replay<'_, '_, G> {
    fn reach(&mut self, node: Node<G::Position>, key: NodeKey) -> u32 {
        let original = self.originals.find_or_add(key, Original { node, fingerprint: 0 });
        if self.originals[original].node != node {
            self.twins.add(Twin { original: original as u32, position: node.position });
        }
        original as u32
    }

    fn check_limit(&self) -> Result<(), Error> {
        Budget::new(self.crew.settings.limit).check(self.originals.len() + self.twins.len(), 0, 0)
    }

    fn play_originals(&mut self) -> Result<Moves, Error> {
        let (game, table, mut moves, mut done) = (self.crew.game, self.table, Moves::default(), 0);
        moves.lists.starts.push(0);
        while done < self.originals.len() {
            let (count, originals) = (MAX_BATCH.min(self.originals.len() - done), &self.originals);
            for turn in
                self.crew.map(count, |_, at| Ok(turn(game, table, originals[done + at].node)))?
            {
                self.originals[done].fingerprint = turn.fingerprint;
                for (step, key) in turn.steps {
                    moves.lists.items.push(self.reach(self.originals[done].node.after(&step), key));
                    moves.note_gain::<G>(&step);
                }
                moves.lists.starts.push(moves.lists.items.len() as u32);
                self.check_limit()?;
                done += 1;
            }
            self.crew.meter.count(Stage::Replaying, done);
        }
        Ok(moves)
    }

    fn judge(
        &self,
        moves: &Moves,
        promised: impl Fn(NodeKey) -> Option<i64> + Sync,
    ) -> Result<Verdict<G::Position>, Error> {
        let (game, plies, originals) = (self.crew.game, self.table.plies(), &self.originals);
        let ending = |number: usize| {
            let Node { position, is_mine } = originals[number].node;
            let is_won = || is_mine && Sight { game, position, plies }.sees_win();
            game.ending_of(position).unwrap_or_else(|| if is_won() { 1 } else { G::STUCK })
        };
        let values =
            Values::of_moves::<G>(moves, |number| originals[number].node.position, ending)?;
        let mut verdict = Verdict::Sound;
        for (number, (key, Original { node, .. })) in originals.entries.iter().enumerate() {
            let (found, position) = (values.get(number), node.position);
            match promised(*key).filter(|&promised| promised != found) {
                None => {}
                Some(_) if found == 0 && values.has_cycles() => {
                    verdict = Verdict::Circles(position)
                }
                Some(promised) => {
                    let detail = format!("play from {position:?} is worth {found}, not {promised}");
                    return Ok(Verdict::Falls(position, detail));
                }
            }
        }
        Ok(verdict)
    }

    /// Shows that every other real position plays like the original of its key.
    fn play_twins(&mut self) -> Result<(), Error> {
        let (game, table, originals) = (self.crew.game, self.table, &self.originals);
        let mut done = originals.len();
        loop {
            let batch: Vec<_> =
                core::iter::from_fn(|| self.twins.next_unchecked()).take(MAX_BATCH).collect();
            if batch.is_empty() {
                return Ok(());
            }
            // The twins that each leads to, or `None` if it plays otherwise.
            let results = self.crew.map(batch.len(), |_, at| {
                let original = &originals[batch[at].original as usize];
                let turn =
                    turn(game, table, Node { position: batch[at].position, ..original.node });
                let twin = |(step, key): &(Step<_>, _)| {
                    let number = originals
                        .find(*key)
                        .filter(|&n| originals[n].node.position != step.next)?;
                    Some(Twin { original: number as u32, position: step.next })
                };
                let is_alike = turn.fingerprint == original.fingerprint;
                Ok(is_alike.then(|| turn.steps.iter().filter_map(twin).collect::<Vec<_>>()))
            })?;
            for (twin, next) in batch.iter().zip(results) {
                let pair = || [originals[twin.original as usize].node.position, twin.position];
                let differ =
                    || self.crew.diagnose(&pair(), format!("{:?} play differently", pair()));
                next.ok_or_else(differ)?.into_iter().for_each(|twin| self.twins.add(twin));
                self.check_limit()?;
            }
            done += batch.len();
            self.crew.meter.count(Stage::Replaying, done);
        }
    }
}

fn turn<G: Rules>(
    game: &G,
    table: &StrategyTable<'_>,
    node: Node<G::Position>,
) -> Turn<G::Position> {
    let (position, plies) = (node.position, table.plies());
    let steps = match node.is_mine {
        true if (Sight { game, position, plies }).sees_win() => Vec::new(),
        true => Vec::from_iter(choose(game, table, position).map(|(_, step)| step)),
        false => open_replies(game, position, plies),
    };
    let steps: Vec<_> = steps.iter().map(|step| (*step, node.after(step).key(game))).collect();

    let mut traits: Vec<u64> =
        steps.iter().map(|(step, key)| hash_of(&step.with_next(key))).collect();
    legal_steps(game, position, |_, step| {
        traits
            .push(hash_of(&step.with_next((game.key_of(step.next), game.estimate_of(step.next)))));
    });
    traits.sort_unstable();
    traits.dedup();
    let own = hash_of(&(game.ending_of(position), game.estimate_of(position)));
    Turn { steps, fingerprint: traits.into_iter().fold(own, remix) }
}
