//! `wintable inspect`

use std::{
    fs::{File, Metadata},
    io::{self, Read, Write},
    path::Path,
};

use wintable::{
    Layout, Outcome,
    file::{self, AnyTable, TableFile},
};

use crate::{error::Error, query::counted};

const ABSENT: &str = "not in the table";
const UNCERTAIN: &str = " (arbitrary unless the table holds this key)";

/// A stream's length is unknown, and a sound start may be followed by endless bytes.
const LARGEST_STREAM: u64 = 1 << 30;

pub fn run(path: &Path, keys: &[u64], out: &mut impl Write) -> Result<(), Error> {
    let refuse = |why: &dyn std::fmt::Display| Error::Failed(format!("{}: {why}", path.display()));
    let bytes = read(path)?;
    let file = TableFile::open(&bytes).map_err(|error| refuse(&error))?;

    let look_up = |answer: &dyn Fn(u64) -> String| -> String {
        keys.iter().map(|&key| format!("key {key}: {}\n", answer(key))).collect()
    };
    let (facts, size, answers) = match file.table() {
        AnyTable::Exact(table) => (
            by_key(outcomes(table.has_distances()), table.layout(), table.key_count()),
            table.size(),
            look_up(&|key| describe(table.outcome(key), table.distance(key))),
        ),
        AnyTable::Keyless(table) => (
            by_key(outcomes(table.has_distances()), table.layout(), table.key_count()),
            table.size(),
            look_up(&|key| describe(Some(table.outcome(key)), table.distance(key)) + UNCERTAIN),
        ),
        AnyTable::Learned(table) => (
            by_key(outcomes(table.has_distances()), table.layout(), table.key_count())
                + &format!("\nlearned  by a model of {} bytes", table.model_size()),
            table.size(),
            look_up(&|key| describe(Some(table.outcome(key)), table.distance(key)) + UNCERTAIN),
        ),
        AnyTable::Scores(table) => (
            by_key("margins", table.layout(), table.key_count()),
            table.size(),
            look_up(&|key| table.margin(key).map_or(ABSENT.into(), |n| format!("margin {n}"))),
        ),
        AnyTable::Heaps(table) => {
            let period = match table.period().zip(table.preperiod()) {
                Some((period, from)) => format!("{period}, from heap {from}"),
                None => "unknown".into(),
            };
            let count = table.key_count();
            let facts = format!("Grundy values of heaps\nkeys     {count}\nperiod   {period}");
            let value = |heap| table.grundy(heap).map_or(ABSENT.into(), |n| format!("value {n}"));
            (facts, table.size(), look_up(&value))
        }
        AnyTable::Strategy(_) if !keys.is_empty() => {
            return Err(refuse(&"a strategy has no values to look up: it needs its game's rules"));
        }
        AnyTable::Strategy(table) => {
            let plies = counted(table.lookahead(), "ply");
            let corrections = counted(table.corrections(), "correction");
            let facts = format!("a strategy: a look-ahead of {plies}, and {corrections}");
            (facts, table.size(), String::new())
        }
        AnyTable::Tablebase(_) if !keys.is_empty() => {
            return Err(refuse(&"a tablebase has no keys to look up: it needs its game's index"));
        }
        AnyTable::Tablebase(base) => {
            let line = |table| {
                let stay = counted(base.longest_stay(table).unwrap_or(0), "ply");
                format!("\ntable {table:<2} longest stay {stay}")
            };
            let facts =
                base.tables().map(line).fold("a tablebase".to_owned(), |all, line| all + &line);
            (facts, base.size(), String::new())
        }
        _ => return Err(refuse(&"this command can't describe the table's kind of values")),
    };
    writeln!(out, "name     {}", file.name())?;
    writeln!(out, "format   version {}", file.version())?;
    writeln!(out, "values   {facts}")?;
    writeln!(out, "size     {size} bytes, in a file of {}", bytes.len())?;
    Ok(out.write_all(answers.as_bytes())?)
}

fn by_key(values: &str, layout: Layout, keys: u32) -> String {
    format!("{values}, for the side to move\nlayout   {layout}\nkeys     {keys}")
}

fn outcomes(has_distances: bool) -> &'static str {
    if has_distances { "outcomes and distances" } else { "outcomes" }
}

/// Reads no more than the header states, so that a huge or endless input is refused.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |cause: io::Error| Error::reading(path.display(), &cause);
    let source = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    (&source).take(file::HEADER_SIZE as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    let Ok(size) = file::stated_size(&bytes) else { return Ok(bytes) };

    let refuse = |why: &str| {
        Err(Error::Failed(format!("{}: its header states {size} bytes, {why}", path.display())))
    };
    match source.metadata().ok().filter(Metadata::is_file).map(|file| file.len()) {
        Some(length) if length != size => {
            let fault = if length < size { "it is truncated" } else { "other bytes follow" };
            return refuse(&format!("but it has {length}: {fault}"));
        }
        None if size > LARGEST_STREAM => {
            return refuse("too many to take from a stream: save it to a file first");
        }
        _ => {}
    }
    // One byte past the stated end shows whether others follow.
    let rest = size + 1 - bytes.len() as u64;
    let room = usize::try_from(rest).unwrap_or(usize::MAX);
    bytes.try_reserve_exact(room).map_err(|_| unreadable(io::ErrorKind::OutOfMemory.into()))?;
    source.take(rest).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn describe(outcome: Option<Outcome>, distance: Option<u32>) -> String {
    match (outcome, distance) {
        (Some(outcome), Some(plies)) => format!("{outcome} in {}", counted(plies, "ply")),
        (Some(outcome), None) => outcome.to_string(),
        (None, _) => ABSENT.into(),
    }
}
