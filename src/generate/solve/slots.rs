//! A hash table of numbers, by open addressing with linear probing. The entries are kept elsewhere.

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::AcqRel, Ordering::Acquire, Ordering::Relaxed};
use std::vec::Vec;

use crate::generate::{Error, memory::Memory, memory::pad};

/// A lookup of one hash, which can be paused. It is void once the table has been renewed.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// The slot that it has got to. Those that it has passed are full, and hold other entries.
    slot: u32,
    /// The tag that it looks for.
    tag: u32,
}

pub(super) const UNSTARTED: Probe = Probe { slot: 0, tag: 0 };

/// A slot takes four bytes, so that as much as possible stays in the cache.
///
/// A slot is 0 if it is empty, and otherwise a number plus a *tag*. A tag is `k * capacity + 1`, where the
/// hash's high bits pick `k`. So most entries with other hashes are rejected unread.
#[derive(Default)]
pub(super) struct Slots {
    /// There are more than `capacity`, so every probe ends.
    pub(super) all: Vec<AtomicU32>,
    /// Every number is below this.
    pub(super) capacity: u32,
    /// How many values `k` can have, with every slot still fitting 32 bits.
    tags: u32,
}

impl Slots {
    /// Empties the table, and makes room for at least `needed` numbers. It gets at most five eighths full
    /// while memory is plentiful, and four fifths after that.
    pub(super) fn renew(&mut self, needed: usize, memory: &Memory) -> Result<(), Error> {
        let (size, percent) = match memory.is_below(4) {
            true if needed < 1 << 20 => (6 * needed + 16, 62),
            true => (needed / 3 * 10, 62),
            false => (needed / 3 * 5 + 8, 80),
        };
        // Where the old slots can stay, the system need not provide their pages again.
        if memory.is_below(4) {
            self.all.clear()
        } else {
            memory.free(&mut self.all)
        }
        memory.grow(&mut self.all, size)?;
        pad(&mut self.all, size, || [const { AtomicU32::new(0) }; 1024])?;
        self.capacity = (size as u64 * percent / 100) as u32;
        self.tags = u32::MAX / self.capacity;
        debug_assert!((needed..size).contains(&(self.capacity as usize)));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn start(&self, hash: u64) -> Probe {
        let slot = (hash as u32 as u64 * self.all.len() as u64) >> 32;
        let k = ((hash >> 32) * self.tags as u64) >> 32;
        Probe { slot: slot as u32, tag: k as u32 * self.capacity + 1 }
    }

    /// Loads the slots of some probes. Unlike a probe, this doesn't wait for each load.
    pub(super) fn touch(&self, probes: impl Iterator<Item = Probe>) {
        black_box(probes.fold(0, |all, probe| all | self.all[probe.slot as usize].load(Relaxed)));
    }

    /// Goes on to a number that `is_it` accepts, or else to an empty slot.
    #[inline(always)]
    pub(super) fn find(
        &self,
        Probe { slot, tag }: &mut Probe,
        is_it: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let slots = self.all.as_slice();
        while (*slot as usize) < slots.len() {
            let content = slots[*slot as usize].load(Acquire);
            if content.wrapping_sub(*tag) < self.capacity && is_it((content - *tag) as usize) {
                return Some((content - *tag) as usize);
            } else if content == 0 {
                break;
            }
            *slot = if *slot as usize + 1 == slots.len() { 0 } else { *slot + 1 };
        }
        None
    }

    /// Puts a `number` in the slot that a probe has got to, or empties that.
    #[inline(always)]
    pub(super) fn set(&self, Probe { slot, tag }: Probe, number: Option<usize>) {
        let content = if let Some(number) = number { tag + number as u32 } else { 0 };
        self.all.as_slice()[slot as usize].store(content, Relaxed);
    }

    /// The same for an empty slot that another thread may fill first. Says whether this one did.
    #[inline(always)]
    pub(super) fn seize(&self, Probe { slot, tag }: Probe, number: usize) -> bool {
        let slot = &self.all.as_slice()[slot as usize];
        slot.compare_exchange(0, tag + number as u32, AcqRel, Acquire).is_ok()
    }
}
