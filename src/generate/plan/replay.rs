//! Plays a packed strategy against every reply, on real positions, as it will play at run time.
//!
//! The games form a graph in which the strategy has one move. The full solver's arithmetic then
//! says how they end, which owes nothing to the search.

use core::{fmt::Debug, hash::Hash};
use std::{format, vec::Vec};

use super::games::Games;
use super::nodes::{Node, NodeKey, NodeMap, batch, open_replies};
use super::workers::Workers;
use crate::generate::solve::{set::Set, set::hash_of, solved::rate, values::Values};
use crate::generate::{
    Error, Stage, memory::Means, memory::Memory, solve::budget::Budget, solve::key_check::Check,
};
use crate::rules::any::{Rules, legal_steps};
use crate::{
    Step, StrategyTable, play::fixed_depth::FixedDepth, play::strategy::choose, store::hash::remix,
};

/// The positions and moves that are played together, in about 32 MiB.
fn batch_size<P>() -> usize {
    (32usize << 20).div_ceil(size_of::<P>() + 48)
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

pub(super) struct Replay<'a, P> {
    table: &'a StrategyTable<'a>,
    originals: NodeMap<Original<P>>,
    /// The other positions, each with the number of its original. `None` if the key is trusted.
    twins: Option<Set<(u32, P)>>,
}

impl<'a, P: Copy + Eq + Hash + Debug + Send + Sync> Replay<'a, P> {
    /// Plays from the first position with each key, and says what each of those is worth.
    pub(super) fn of_keys<G: Rules<Position = P> + Sync + Copy>(
        workers: &mut Workers<'_, G>,
        roots: &[Node<P>],
        table: &'a StrategyTable<'a>,
    ) -> Result<(Self, Values), Error> {
        let game = workers.game;
        let mut games = Games::new();
        let mut done = 0;
        let twins = (workers.settings.check != Check::Nothing).then(Set::new);
        let mut replay = Self { table, originals: NodeMap::new(), twins };
        for &root in roots {
            replay.reach(root, root.key(game))?;
        }
        while done < replay.originals.values.len() {
            workers.progress.count(Stage::Replaying, done)?;
            let waiting = replay.originals.values[done..].iter().map(|original| original.node);
            let batch = batch(game, batch_size::<P>(), waiting, |node| node.position);
            for turn in workers.map(batch.len(), |_, at| Ok(turn(game, table, batch[at])))? {
                replay.originals.values[done].fingerprint = turn.fingerprint;
                let node @ Node { position, is_mine } = replay.originals.values[done].node;
                for (step, key) in &turn.steps {
                    games.moves.push(step.with_next(replay.reach(node.after(step), *key)?));
                }
                let is_won = is_mine
                    && turn.steps.is_empty()
                    && FixedDepth { game, position, plies: table.plies() }.sees_win();
                games.close(position, game.ending_of(position).or(is_won.then_some(1)));
                replay.check_limit(workers.settings.limit, games.moves.len())?;
                done += 1;
            }
        }
        let memory = Memory::new(workers.solver(0).cap);
        let report = &mut |_| workers.progress.go_on();
        let values = rate(
            &games,
            G::IS_SCORED,
            Vec::new(),
            games.moves.len(),
            Means { memory: &memory, threads: 1 },
            report,
        )?;
        Ok((replay, values))
    }

    /// In the order of their values.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (NodeKey, Node<P>)> {
        let NodeMap { keys, values } = &self.originals;
        values.iter().enumerate().map(|(number, original)| (keys[number], original.node))
    }

    fn reach(&mut self, node: Node<P>, key: NodeKey) -> Result<u32, Error> {
        let original = self.originals.find_or_add(key, Original { node, fingerprint: 0 });
        if let Some(twins) =
            self.twins.as_mut().filter(|_| self.originals.values[original].node != node)
        {
            twins.insert((original as u32, node.position))?;
        }
        Ok(original as u32)
    }

    fn check_limit(&self, limit: usize, moves: usize) -> Result<(), Error> {
        Budget::new(limit).check(
            self.originals.values.len() + self.twins.as_ref().map_or(0, |twins| twins.len()),
            0,
            moves,
        )
    }

    /// Shows that every other real position plays like the original of its key.
    pub(super) fn on_every_position<G: Rules<Position = P> + Sync + Copy>(
        mut self,
        workers: &mut Workers<'_, G>,
    ) -> Result<(), Error> {
        let game = workers.game;
        let table = self.table;
        let originals = &self.originals;
        let Some(mut twins) = self.twins.take() else { return Ok(()) };
        let mut done = 0;
        loop {
            let batch =
                batch(game, batch_size::<P>(), (done..twins.len()).map(|at| twins[at]), |twin| {
                    twin.1
                });
            if batch.is_empty() {
                return Ok(());
            }
            // The twins that each leads to, or `None` if it plays otherwise.
            let results = workers.map(batch.len(), |_, at| {
                let original = &originals.values[batch[at].0 as usize];
                let turn = turn(game, table, Node { position: batch[at].1, ..original.node });
                let twin = |(step, key): &(Step<_>, _)| {
                    let number = originals
                        .find(*key)
                        .filter(|&n| originals.values[n].node.position != step.next)?;
                    Some((number as u32, step.next))
                };
                let is_alike = turn.fingerprint == original.fingerprint;
                Ok(is_alike.then(|| turn.steps.iter().filter_map(twin).collect::<Vec<_>>()))
            })?;
            for (twin, next) in batch.iter().zip(results) {
                let pair = || [originals.values[twin.0 as usize].node.position, twin.1];
                let differ = || workers.diagnose(&pair(), format!("{:?} play differently", pair()));
                next.ok_or_else(differ)?
                    .into_iter()
                    .try_for_each(|twin| twins.insert(twin).map(drop))?;
                Budget::new(workers.settings.limit).check(
                    originals.values.len() + twins.len(),
                    0,
                    0,
                )?;
            }
            done += batch.len();
            workers.progress.count(Stage::Replaying, originals.values.len() + done)?;
        }
    }
}

fn turn<G: Rules>(
    game: &G,
    table: &StrategyTable<'_>,
    node: Node<G::Position>,
) -> Turn<G::Position> {
    let position = node.position;
    let plies = table.plies();
    let steps = match node.is_mine {
        true if (FixedDepth { game, position, plies }).sees_win() => Vec::new(),
        true => Vec::from_iter(choose(game, table, position).map(|(_, step)| step)),
        false => open_replies(game, position, plies),
    };
    let steps: Vec<_> = steps.iter().map(|step| (*step, node.after(step).key(game))).collect();

    // Negated, or the hash of a move that is played could pass for that of the legal move.
    let mut traits = Vec::from_iter(steps.iter().map(|(step, key)| !hash_of(&step.with_next(key))));
    legal_steps(game, position, |_, step| {
        traits
            .push(hash_of(&step.with_next((game.key_of(step.next), game.estimate_of(step.next)))));
    });
    traits.sort_unstable();
    traits.dedup();
    let own = hash_of(&(game.ending_of(position), game.estimate_of(position)));
    Turn { steps, fingerprint: traits.into_iter().fold(own, remix) }
}
