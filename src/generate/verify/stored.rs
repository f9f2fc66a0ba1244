//! Checks that a table, read as it will be at run time, gives the solved values and no others.

use core::fmt::Debug;
use std::{format, vec::Vec};

use crate::{
    generate::{error::Error, lists::Lists, threads},
    store::{keyed::Keyed, layout::TableError, sparse::REGIONS},
    table::{exact::Table, value::Value},
};

/// The entries that a thread takes at a time.
const CHUNK: usize = 1 << 12;

pub(crate) fn exact(
    threads: usize,
    table: Table<'_>,
    keys: &[u64],
    value: impl Fn(usize) -> Value + Sync,
    with_distances: bool,
) -> Result<(), Error> {
    let expected = |number| as_stored(value(number), with_distances);
    keyed(threads, &table.store, table.key_count(), keys, expected, |key| table.value(key))
}

/// Checks a table on a keyed `store`, whose header has `stated` how many keys it holds.
pub(crate) fn keyed<V: Copy + Debug + PartialEq>(
    threads: usize,
    store: &Keyed<'_>,
    stated: u32,
    keys: &[u64],
    expected: impl Fn(usize) -> V + Sync,
    read: impl Fn(u64) -> Option<V> + Sync,
) -> Result<(), Error> {
    read_back(threads, keys, |number| Some(expected(number)), read, Some(store))?;
    // Every key has been read back, so the count shows that no other key has a value.
    let (stored, solved) = (store.count(), keys.len() as u64);
    if [stored, stated.into()] == [solved; 2] {
        return Ok(());
    }
    let detail = format!("it holds {stored} keys and states {stated}, where {solved} were solved");
    Err(Error::Disagreement { detail })
}

#[inline(always)]
pub(crate) fn as_stored((outcome, distance): Value, with_distances: bool) -> Value {
    (outcome, if with_distances { distance } else { None })
}

/// Checks that `read`, from a keyed `store` or another, gives each key what is `expected` of its
/// entry, if anything is.
pub(crate) fn read_back<V: Copy + Debug + PartialEq>(
    threads: usize,
    keys: &[u64],
    expected: impl Fn(usize) -> Option<V> + Sync,
    read: impl Fn(u64) -> Option<V> + Sync,
    store: Option<&Keyed<'_>>,
) -> Result<(), Error> {
    let check = |key: u64, expected: Option<V>| {
        let Some(expected) = expected else { return Ok(()) };
        let detail = match read(key) {
            Some(found) if found == expected => return Ok(()),
            Some(found) => format!("the key {key} should be {expected:?}, but is {found:?}"),
            None => format!("the key {key} is missing"),
        };
        Err(Error::Disagreement { detail })
    };
    let results: Vec<_> = if let Some(Keyed::Sparse(sparse)) = store {
        // In any other order, each lookup would wait for memory three times in a row.
        let regions = Lists::of_keys(keys, REGIONS, |_, key| Some(sparse.shape.region(key)));
        threads::map(threads, REGIONS, |region| {
            for (key, expected) in regions.gather(region, keys, &expected) {
                check(key, expected)?;
            }
            Ok(())
        })
    } else {
        threads::map(threads, keys.len().div_ceil(CHUNK), |chunk| {
            for number in chunk * CHUNK..keys.len().min((chunk + 1) * CHUNK) {
                check(keys[number], expected(number))?;
            }
            Ok(())
        })
    };
    results.into_iter().collect()
}

pub(crate) fn unreadable(error: TableError) -> Error {
    Error::Disagreement { detail: format!("it can't be read back, as {error}") }
}

pub(crate) fn shared_key() -> Error {
    Error::Disagreement { detail: "two solved positions now share a key".into() }
}
