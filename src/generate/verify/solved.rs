//! Verifies a solved game's values while it is being packed.

use std::{
    sync::mpsc::{self, SyncSender, TrySendError},
    thread,
    vec::Vec,
};

use crate::{
    generate::{
        error::Error,
        pack::keys::Keys,
        solve::{graph::Positions, ledger::Balance, team::Team},
        threads,
        verify::{evidence::Evidence, values::Verifier},
    },
    rules::any::Rules,
};

/// The most keys in a chunk, and the chunks that may wait for the packer.
const CHUNK: usize = 1 << 12;
const WAITING: usize = 16;
/// With fewer positions or less memory for batches, one thread does all the work.
const LEAST_SHARED: (usize, usize) = (1 << 12, 1 << 20);

/// The positions of a solved game, and what packing them may use.
pub(crate) struct Solved<G: Rules> {
    pub(crate) game: G,
    pub(crate) positions: Positions<G::Position>,
    pub(crate) team: Team<G>,
    pub(crate) balance: Balance,
}

impl<G: Rules> Solved<G> {
    pub(crate) fn len(&self) -> usize {
        self.positions.list.len()
    }

    /// Lends the keys, on this thread.
    pub(crate) fn with_keys<T>(&self, threads: usize, work: impl FnOnce(&Keys<'_>) -> T) -> T {
        with_keys(&self.game, &self.positions, threads, self.balance, work)
    }

    /// The result of `pack`, if the `value` of each position follows from the rules.
    pub(crate) fn verified<E: Evidence, T: Send>(
        &self,
        value: impl Fn(usize) -> E::Value + Sync,
        pack: impl Fn(&Keys<'_>) -> Result<T, Error> + Sync,
    ) -> Result<T, Error> {
        let Self { game, positions, team, balance } = self;
        let (len, threads) = (self.len(), team.packing_threads);
        if len > LEAST_SHARED.0 && balance.ledger().scratch() >= LEAST_SHARED.1 && threads > 1 {
            if team.threads > 1 {
                return self.verified_by_team::<E, T>(&value, &pack);
            } else if let Some(result) = self.verified_beside_packer::<E, T>(&value, &pack) {
                return result;
            }
        }
        let packed = self.with_keys(1, pack)?;
        Verifier::<G, E, _>::new(game, positions, &value).check(0..len).map(|()| packed)
    }

    /// The first job packs, and each of the others verifies a part.
    fn verified_by_team<E: Evidence, T: Send>(
        &self,
        value: &(impl Fn(usize) -> E::Value + Sync),
        pack: &(impl Fn(&Keys<'_>) -> Result<T, Error> + Sync),
    ) -> Result<T, Error> {
        let (len, threads, balance) = (self.len(), self.team.packing_threads, self.balance);
        let part = (len / 256).clamp(1 << 15, 1 << 18);
        let mut jobs = std::vec![Vec::new(); 1 + len.div_ceil(part)];
        let results =
            self.team.map(&self.game, &self.positions, &mut jobs, |game, positions, job, _| {
                match job {
                    0 => with_keys(game, positions, threads, balance, pack).map(Some),
                    _ => Verifier::<G, E, _>::new(game, positions, value)
                        .check((job - 1) * part..len.min(job * part))
                        .map(|()| None),
                }
            });
        let packed = results.into_iter().collect::<Result<Vec<_>, _>>()?.swap_remove(0);
        Ok(packed.expect("the first job packs"))
    }

    /// Only this thread may call the rules. So between its checks it sends the packer the keys, round
    /// and round. `None` if no other thread can be had.
    fn verified_beside_packer<E: Evidence, T: Send>(
        &self,
        value: &impl Fn(usize) -> E::Value,
        pack: &(impl Fn(&Keys<'_>) -> Result<T, Error> + Sync),
    ) -> Option<Result<T, Error>> {
        let (len, threads, balance) =
            (self.len(), threads::beside_this_one(self.team.packing_threads), self.balance);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(WAITING);
            let packer = thread::Builder::new().spawn_scoped(scope, move || {
                let read = |_, keys: &mut Vec<u64>| {
                    receiver.recv().map(|sent| *keys = sent).map_err(|_| Error::Cancelled)
                };
                pack(&Keys::streamed(len, threads, balance, &read))
            });
            let packer = packer.ok()?;
            let checked = self.check_and_send::<E>(value, sender);
            let packed = threads::finish(packer);
            Some(checked.and(packed))
        })
    }

    fn check_and_send<E: Evidence>(
        &self,
        value: &impl Fn(usize) -> E::Value,
        sender: SyncSender<Vec<u64>>,
    ) -> Result<(), Error> {
        let (len, mut sent, mut unsent) = (self.len(), 0, None);
        let mut next_chunk = || {
            let mut keys = Vec::new();
            read(&self.game, &self.positions, sent, CHUNK, &mut keys);
            sent = (sent + keys.len()) % len;
            keys
        };
        let mut verifier = Verifier::<G, E, _>::new(&self.game, &self.positions, value);
        for first in (0..len).step_by(CHUNK / 4) {
            unsent = loop {
                match sender.try_send(unsent.take().unwrap_or_else(&mut next_chunk)) {
                    Ok(()) => {}
                    Err(TrySendError::Full(keys) | TrySendError::Disconnected(keys)) => {
                        break Some(keys);
                    }
                }
            };
            verifier.check(first..len.min(first + CHUNK / 4))?;
        }
        while sender.send(unsent.take().unwrap_or_else(&mut next_chunk)).is_ok() {}
        Ok(())
    }
}

fn with_keys<G: Rules, T>(
    game: &G,
    positions: &Positions<G::Position>,
    threads: usize,
    balance: Balance,
    work: impl FnOnce(&Keys<'_>) -> T,
) -> T {
    let most = (balance.ledger().scratch() / 64).clamp(64, CHUNK);
    let read = |first, keys: &mut Vec<u64>| {
        read(game, positions, first, most, keys);
        Ok(())
    };
    work(&Keys::streamed(positions.list.len(), threads, balance, &read))
}

fn read<G: Rules>(
    game: &G,
    positions: &Positions<G::Position>,
    first: usize,
    most: usize,
    keys: &mut Vec<u64>,
) {
    let run = positions.list.run(first);
    keys.resize(run.len().min(most), 0);
    let (keys, mut at) = (keys.as_mut_slice(), 0);
    while at < keys.len() {
        keys[at] = game.key_of(run[at]);
        at += 1;
    }
}
