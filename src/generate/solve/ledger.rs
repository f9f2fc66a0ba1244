//! Counts the solver's memory against its cap. Nothing large is allocated but through it.

use core::cell::Cell;
use std::vec::Vec;

use crate::generate::error::Error;

/// The most that batches of work may take, and otherwise a sixteenth of the cap.
const MAX_SCRATCH: usize = 32 << 20;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cap {
    None,
    /// What doesn't fit is an error.
    Firm(usize),
    /// Only what the solver could do without must fit.
    Soft(usize),
}

#[derive(Clone)]
pub(crate) struct Ledger {
    pub(crate) cap: Cap,
    used: Cell<usize>,
    /// For the error: how many positions have been found, and whether those are all.
    pub(crate) found: Cell<(usize, bool)>,
}

impl Ledger {
    pub(crate) fn new(cap: Cap) -> Self {
        let ledger = Self { cap, used: Cell::new(0), found: Cell::new((0, false)) };
        ledger.used.set(ledger.scratch());
        ledger
    }

    fn bytes(&self) -> usize {
        match self.cap {
            Cap::None => usize::MAX,
            Cap::Firm(bytes) | Cap::Soft(bytes) => bytes,
        }
    }

    /// What is set aside for batches of work.
    pub(crate) fn scratch(&self) -> usize {
        (self.bytes() / 16).min(MAX_SCRATCH)
    }

    pub(crate) fn room(&self) -> usize {
        self.bytes().saturating_sub(self.used.get())
    }

    /// Whether the solver may take this many more bytes that it can't do without.
    pub(crate) fn allows(&self, bytes: usize) -> Result<(), Error> {
        match self.cap {
            Cap::Firm(cap) if bytes > self.room() => Err(self.shortage(Some(cap))),
            _ => Ok(()),
        }
    }

    /// Counts memory that is allocated elsewhere.
    pub(crate) fn take(&self, bytes: usize) -> Result<(), Error> {
        self.allows(bytes)?;
        self.used.set(self.used.get() + bytes);
        Ok(())
    }

    pub(crate) fn give_back(&self, bytes: usize) {
        self.used.set(self.used.get().saturating_sub(bytes));
    }

    /// The old and the new buffer must fit together, since the one may be copied to the other.
    pub(crate) fn grow<T>(&self, vec: &mut Vec<T>, capacity: usize) -> Result<(), Error> {
        let old = vec.capacity();
        if capacity > old {
            self.allows(capacity.saturating_mul(size_of::<T>()))?;
            vec.try_reserve_exact(capacity - vec.len()).map_err(|_| self.shortage(None))?;
            self.used.set(self.used.get() + (vec.capacity() - old) * size_of::<T>());
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn reserve<T>(&self, vec: &mut Vec<T>, extra: usize) -> Result<(), Error> {
        let needed = vec.len() + extra;
        if needed <= vec.capacity() { Ok(()) } else { self.grow(vec, needed + needed / 2) }
    }

    pub(crate) fn filled<T: Clone>(&self, len: usize, value: T) -> Result<Vec<T>, Error> {
        let mut vec = Vec::new();
        self.grow(&mut vec, len)?;
        vec.resize(len, value);
        Ok(vec)
    }

    pub(crate) fn free<T>(&self, vec: &mut Vec<T>) {
        self.give_back(vec.capacity() * size_of::<T>());
        *vec = Vec::new();
    }

    pub(crate) fn shortage(&self, cap: Option<usize>) -> Error {
        let (positions, are_all) = self.found.get();
        Error::OutOfMemory { cap, positions, are_all }
    }

    /// What it takes to make a ledger like this one on another thread.
    pub(crate) fn balance(&self) -> Balance {
        Balance { cap: self.cap, used: self.used.get(), positions: self.found.get().0 }
    }
}

/// The memory that a finished solution holds.
#[derive(Clone, Copy)]
pub(crate) struct Balance {
    cap: Cap,
    used: usize,
    positions: usize,
}

impl Balance {
    pub(crate) const UNCAPPED: Self = Self { cap: Cap::None, used: 0, positions: 0 };

    pub(crate) fn ledger(self) -> Ledger {
        Ledger {
            cap: self.cap,
            used: Cell::new(self.used),
            found: Cell::new((self.positions, true)),
        }
    }
}
