//! Checks that a table, read as it will be at run time, gives the solved values and no others.

use core::fmt::Debug;
use std::format;

use crate::generate::{Error, pack::keys::Keys, threads};
use crate::{Table, TableError, store::keyed::Keyed, table::value::Value};

/// The keys that a thread takes at a time.
const JOB: usize = 1 << 13;
/// The keys whose parts of a large table are brought into the cache together.
const TOUCHED: usize = 128;

pub(crate) fn exact(
    table: Table<'_>,
    keys: &Keys<'_>,
    value: impl Fn(usize) -> Value + Sync,
    with_distances: bool,
) -> Result<(), Error> {
    let expected = |number| as_stored(value(number), with_distances);
    keyed(&table.store, table.key_count(), keys, expected, |key| table.value(key))
}

/// Checks a table on a keyed `store`, whose header has `stated` how many keys it holds.
pub(crate) fn keyed<V: Copy + Debug + PartialEq>(
    store: &Keyed<'_>,
    stated: u32,
    keys: &Keys<'_>,
    expected: impl Fn(usize) -> V + Sync,
    read: impl Fn(u64) -> Option<V> + Sync,
) -> Result<(), Error> {
    read_back(keys, Some(store), |number| Some(expected(number)), read)?;
    // Every key has been read back, so the count shows that no other key has a value.
    let stored = store.count();
    let solved = keys.len as u64;
    if [stored, stated.into()] == [solved; 2] {
        return Ok(());
    }
    let detail = format!("it holds {stored} keys and states {stated}, where {solved} were solved");
    Err(Error::Disagreement { detail })
}

/// Checks a table that holds only the keys that have a `value`, and is read by `read`.
pub(crate) fn keyless(
    keys: &Keys<'_>,
    value: impl Fn(usize) -> Option<Value> + Sync,
    with_distances: bool,
    read: &(dyn Fn(u64) -> Value + Sync),
) -> Result<(), Error> {
    let expected = |number| Some(as_stored(value(number)?, with_distances));
    read_back(keys, None, expected, |key| Some(read(key)))
}

#[inline(always)]
fn as_stored((outcome, distance): Value, with_distances: bool) -> Value {
    (outcome, if with_distances { distance } else { None })
}

/// Checks that `read` gives each key what is `expected` of its entry, if anything is.
fn read_back<V: Copy + Debug + PartialEq>(
    keys: &Keys<'_>,
    store: Option<&Keyed<'_>>,
    expected: impl Fn(usize) -> Option<V> + Sync,
    read: impl Fn(u64) -> Option<V> + Sync,
) -> Result<(), Error> {
    let large_store = store.filter(|_| keys.len > 1 << 19);
    let read = threads::try_map(keys.threads, threads::pieces(0..keys.len, JOB), |numbers| {
        keys.each_chunk_of(numbers, &mut |first, keys| {
            for at in 0..keys.len() {
                if let (Some(Keyed::Sparse(sparse)), 0) = (large_store, at % TOUCHED) {
                    keys[at..].first_chunk::<TOUCHED>().inspect(|keys| sparse.touch(keys));
                }
                if let Some(expected) = expected(first + at) {
                    check(keys[at], expected, read(keys[at]))?;
                }
            }
            Ok(())
        })
    });
    read.map(drop)
}

#[inline(always)]
fn check<V: Debug + PartialEq>(key: u64, expected: V, found: Option<V>) -> Result<(), Error> {
    let detail = match found {
        Some(found) if found == expected => return Ok(()),
        Some(found) => format!("the key {key} should be {expected:?}, but is {found:?}"),
        None => format!("the key {key} is missing"),
    };
    Err(Error::Disagreement { detail })
}

pub(crate) fn unreadable(error: TableError) -> Error {
    Error::Disagreement { detail: format!("it can't be read back, as {error}") }
}

pub(crate) fn shared_key() -> Error {
    Error::Disagreement { detail: "two solved positions now share a key".into() }
}
