//! Counts large allocations against a cap, and turns the system's refusal of one into an error.

use core::{
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};
use std::vec::Vec;

use super::Error;

/// Small allocations can't fail softly. So as memory grows, the system must still have this to spare.
const HEADROOM: usize = 2 << 20;
/// What the solver's fixed parts take.
const OVERHEAD: usize = 24 << 10;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cap {
    None,
    /// What doesn't fit is an error.
    Firm(usize),
    /// Only what the solver could do without must fit.
    Soft(usize),
}

/// A clone starts from the present count and is then independent, so work that ends need not give back
/// each allocation.
pub(crate) struct Memory {
    pub(crate) cap: Cap,
    used: AtomicUsize,
}

/// What a piece of work may use.
#[derive(Clone, Copy)]
pub(crate) struct Means<'a> {
    pub(crate) memory: &'a Memory,
    pub(crate) threads: usize,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self { cap: self.cap, used: self.used.load(Relaxed).into() }
    }
}

impl Memory {
    pub(crate) fn new(cap: Cap) -> Self {
        let memory = Self { cap, used: OVERHEAD.into() };
        memory.used.fetch_add(memory.scratch(), Relaxed);
        memory
    }

    fn bytes(&self) -> usize {
        match self.cap {
            Cap::None => usize::MAX,
            Cap::Firm(bytes) | Cap::Soft(bytes) => bytes,
        }
    }

    /// What is set aside for the batches of work in hand, which are not counted one by one.
    pub(crate) fn scratch(&self) -> usize {
        (self.bytes() / 16).min(128 << 20)
    }

    pub(crate) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub(crate) fn room(&self) -> usize {
        self.bytes().saturating_sub(self.used.load(Relaxed))
    }

    /// Whether less than one part in so many of the cap is used.
    pub(crate) fn is_below(&self, parts: usize) -> bool {
        self.used.load(Relaxed) < self.bytes() / parts
    }

    /// Whether the cap and the system would allow this many more bytes.
    pub(crate) fn allows(&self, bytes: usize) -> Result<(), Error> {
        self.check_cap(bytes)?;
        try_reserve(black_box(&mut Vec::<u8>::new()), bytes)
    }

    /// Counts memory that will be allocated elsewhere.
    pub(crate) fn take(&self, bytes: usize) -> Result<(), Error> {
        self.allows(bytes).and_then(|()| self.count(bytes))
    }

    /// Counts memory that has been allocated elsewhere.
    pub(crate) fn count(&self, bytes: usize) -> Result<(), Error> {
        self.check_cap(bytes).map(|()| _ = self.used.fetch_add(bytes, Relaxed))
    }

    pub(crate) fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }

    /// The old and the new buffer must fit together, since the one may be copied to the other.
    pub(crate) fn grow<T>(&self, vec: &mut Vec<T>, capacity: usize) -> Result<(), Error> {
        let Some(added) = capacity.checked_sub(vec.capacity()) else { return Ok(()) };
        self.check_cap(capacity.saturating_mul(size_of::<T>()))?;
        try_reserve(vec, capacity - vec.len())?;
        let added = added * size_of::<T>();
        let step = HEADROOM / 8;
        let is_next_step = self.used.fetch_add(added, Relaxed) % step + added >= step;
        if is_next_step && self.room() > 16 * HEADROOM { self.allows(HEADROOM) } else { Ok(()) }
    }

    /// Makes room for `extra` items, and for many more if memory is plentiful.
    #[inline(always)]
    pub(crate) fn reserve<T>(&self, vec: &mut Vec<T>, extra: usize) -> Result<(), Error> {
        let needed = vec.len() + extra;
        if needed <= vec.capacity() {
            return Ok(());
        }
        self.grow(vec, needed + self.growth(needed))
    }

    /// How much a full list of `len` items should grow.
    pub(crate) fn growth(&self, len: usize) -> usize {
        2 + if self.is_below(8) { len } else { len / 8 }
    }

    pub(crate) fn filled<T>(&self, len: usize, item: impl FnMut() -> T) -> Result<Vec<T>, Error> {
        let mut vec = Vec::new();
        self.grow(&mut vec, len)?;
        vec.resize_with(len, item);
        Ok(vec)
    }

    /// Gives back the room that `vec` doesn't use.
    pub(crate) fn shrink<T>(&self, vec: &mut Vec<T>) {
        self.give_back((vec.capacity() - vec.len()) * size_of::<T>());
        vec.shrink_to_fit();
    }

    pub(crate) fn free<T>(&self, vec: &mut Vec<T>) {
        vec.clear();
        self.shrink(vec);
    }

    fn check_cap(&self, bytes: usize) -> Result<(), Error> {
        match self.cap {
            Cap::Firm(cap) if bytes > self.room() => Err(Error::out_of_memory(Some(cap))),
            _ => Ok(()),
        }
    }
}

/// Makes room for `extra` items in a list that belongs to the [scratch](Memory::scratch).
#[inline(always)]
pub(crate) fn reserve_scratch<T>(vec: &mut Vec<T>, extra: usize) -> Result<(), Error> {
    if vec.len() + extra <= vec.capacity() { Ok(()) } else { try_reserve(vec, extra + vec.len()) }
}

#[inline(always)]
pub(crate) fn push_scratch<T>(vec: &mut Vec<T>, item: T) -> Result<(), Error> {
    if vec.len() == vec.capacity() {
        reserve_scratch(vec, 8)?;
    }
    vec.push(item);
    Ok(())
}

/// Lengthens `vec` to `len` with `block`s. Unoptimised, that is many times as fast as item by item.
pub(crate) fn pad<T>(vec: &mut Vec<T>, len: usize, block: fn() -> [T; 1024]) -> Result<(), Error> {
    try_reserve(vec, len.saturating_sub(vec.len()))?;
    while vec.len() < len {
        let mut block = Vec::from(block());
        block.truncate(len - vec.len());
        vec.append(&mut block);
    }
    Ok(())
}

fn try_reserve<T>(vec: &mut Vec<T>, extra: usize) -> Result<(), Error> {
    vec.try_reserve_exact(extra).map_err(|_| Error::out_of_memory(None))
}
