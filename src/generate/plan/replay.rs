//! Plays a packed strategy against every reply, on real positions, as it will play at run time.
//!
//! The games form a graph in which the strategy has one move. The full solver's arithmetic then
//! says how they end, which owes nothing to the search.

use core::{cell::Cell, fmt::Debug, hash::Hash};
use std::{format, vec::Vec};

use crate::{
    StrategyTable,
    generate::{
        error::Error,
        plan::{
            nodes::{Node, NodeKey, NodeMap, batch, open_replies},
            workers::Workers,
        },
        progress::Stage,
        solve::{
            budget::Budget,
            explore::Check,
            graph::Moves,
            index::hash_of,
            ledger::{Balance, Ledger},
            source::Source,
            subset::Subset,
            twins::{Twin, Twins},
        },
        values::Values,
    },
    play::{fixed_depth::FixedDepth, strategy::choose},
    rules::any::{Rules, Step, legal_steps},
    store::hash::remix,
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
    twins: Twins<P>,
    /// `None` if the key is trusted, and no twins are kept.
    twins_ledger: Option<Ledger>,
}

impl<'a, P: Copy + Eq + Hash + Debug + Send + Sync> Replay<'a, P> {
    /// Plays from the first position with each key, and says what each of those is worth.
    pub(super) fn of_keys<G: Rules<Position = P> + Sync>(
        workers: &mut Workers<'_, G>,
        roots: &[Node<P>],
        table: &'a StrategyTable<'a>,
    ) -> Result<(Self, Values), Error> {
        let (game, mut moves, mut done) = (workers.game, Moves::new(), 0);
        let (ledger, mut unfinished) = (Balance::UNCAPPED.ledger(), Subset::default());
        let twins_ledger = (workers.settings.check != Check::Nothing).then(|| ledger.clone());
        let mut replay =
            Self { table, originals: NodeMap::new(), twins: Twins::new(), twins_ledger };
        for &root in roots {
            replay.reach(root, root.key(game))?;
        }
        while done < replay.originals.len() {
            workers.progress.count(Stage::Replaying, done)?;
            let waiting =
                replay.originals.entries[done..].iter().map(|(_, original)| original.node);
            let batch = batch(game, batch_size::<P>(), waiting, |node| node.position);
            for turn in workers.map(batch.len(), |_, at| Ok(turn(game, table, batch[at])))? {
                replay.originals[done].fingerprint = turn.fingerprint;
                for (step, key) in turn.steps {
                    moves.push::<G>(
                        &step,
                        replay.reach(replay.originals[done].node.after(&step), key)?,
                    );
                }
                unfinished.push(moves.close_list());
                replay.check_limit(workers.settings.limit, moves.lists.items.len())?;
                done += 1;
            }
        }

        let node = |number: usize| replay.originals[number].node;
        let ending = |number: usize| {
            let Node { position, is_mine } = node(number);
            let is_won =
                || is_mine && FixedDepth { game, position, plies: table.plies() }.sees_win();
            game.ending_of(position).unwrap_or_else(|| if is_won() { 1 } else { G::STUCK })
        };
        let mut source = Source {
            unfinished: &unfinished,
            held: Some(moves),
            ask: &|_| Err(ledger.shortage(None)),
            round: 1 << 12,
            ledger: &ledger,
            report: &|_| workers.progress.go_on(),
            settled: Cell::new(0),
            looked_at: Cell::new(0),
        };
        let values = Values::find::<G>(
            &mut source,
            &|number| format!("{:?}", node(number).position),
            &ending,
        )?;
        Ok((replay, values))
    }

    /// In the order of their values.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (NodeKey, Node<P>)> {
        self.originals.entries.iter().map(|(key, original)| (*key, original.node))
    }

    fn reach(&mut self, node: Node<P>, key: NodeKey) -> Result<u32, Error> {
        let original = self.originals.find_or_add(key, Original { node, fingerprint: 0 });
        if let Some(ledger) =
            self.twins_ledger.as_ref().filter(|_| self.originals[original].node != node)
        {
            self.twins.add(Twin { original: original as u32, position: node.position }, ledger)?;
        }
        Ok(original as u32)
    }

    fn check_limit(&self, limit: usize, moves: usize) -> Result<(), Error> {
        Budget::new(limit).check(self.originals.len() + self.twins.len(), 0, moves)
    }

    /// Shows that every other real position plays like the original of its key.
    pub(super) fn on_every_position<G: Rules<Position = P> + Sync>(
        mut self,
        workers: &mut Workers<'_, G>,
    ) -> Result<(), Error> {
        let (game, table, originals) = (workers.game, self.table, &self.originals);
        let (Some(ledger), mut done) = (&self.twins_ledger, originals.len()) else { return Ok(()) };
        loop {
            let waiting = core::iter::from_fn(|| self.twins.next_unchecked());
            let batch = batch(game, batch_size::<P>(), waiting, |twin| twin.position);
            if batch.is_empty() {
                return Ok(());
            }
            // The twins that each leads to, or `None` if it plays otherwise.
            let results = workers.map(batch.len(), |_, at| {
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
                let differ = || workers.diagnose(&pair(), format!("{:?} play differently", pair()));
                next.ok_or_else(differ)?
                    .into_iter()
                    .try_for_each(|twin| self.twins.add(twin, ledger))?;
                self.check_limit(workers.settings.limit, 0)?;
            }
            done += batch.len();
            workers.progress.count(Stage::Replaying, done)?;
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
        true if (FixedDepth { game, position, plies }).sees_win() => Vec::new(),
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
