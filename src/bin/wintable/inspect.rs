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

    let Description { facts, size, answer } = Description::of(file.table())
        .ok_or_else(|| refuse(&"this command can't describe the table's kind of values"))?;
    if answer.is_none() && !keys.is_empty() {
        return Err(refuse(&"a strategy has no values to look up: it needs its game's rules"));
    }

    writeln!(out, "name     {}", file.name())?;
    writeln!(out, "format   version {}", file.version())?;
    for (label, fact) in facts {
        writeln!(out, "{label:<8} {fact}")?;
    }
    writeln!(out, "size     {size} bytes, in a file of {}", bytes.len())?;
    for (key, answer) in keys.iter().filter_map(|&key| Some((key, answer.as_ref()?(key)))) {
        writeln!(out, "key {key}: {answer}")?;
    }
    Ok(())
}

struct Description<'a> {
    facts: Vec<(&'static str, String)>,
    size: usize,
    /// What the table says of a key.
    answer: Option<Box<dyn Fn(u64) -> String + 'a>>,
}

impl<'a> Description<'a> {
    fn of(table: AnyTable<'a>) -> Option<Self> {
        let by_key = |values: &str, layout: Layout, keys: u32| {
            let values = format!("{values}, for the side to move");
            vec![("values", values), ("layout", layout.to_string()), ("keys", keys.to_string())]
        };
        let outcomes =
            |has_distances| if has_distances { "outcomes and distances" } else { "outcomes" };
        Some(match table {
            AnyTable::Exact(table) => Self {
                facts: by_key(outcomes(table.has_distances()), table.layout(), table.key_count()),
                size: table.size(),
                answer: Some(Box::new(move |key| {
                    describe(table.outcome(key), table.distance(key))
                })),
            },
            AnyTable::Keyless(table) => Self {
                facts: by_key(outcomes(table.has_distances()), table.layout(), table.key_count()),
                size: table.size(),
                answer: Some(Box::new(move |key| {
                    describe(Some(table.outcome(key)), table.distance(key)) + UNCERTAIN
                })),
            },
            AnyTable::Learned(table) => {
                let mut facts =
                    by_key(outcomes(table.has_distances()), table.layout(), table.key_count());
                facts.push(("learned", format!("by a model of {} bytes", table.model_size())));
                let answer =
                    move |key| describe(Some(table.outcome(key)), table.distance(key)) + UNCERTAIN;
                Self { facts, size: table.size(), answer: Some(Box::new(answer)) }
            }
            AnyTable::Scores(table) => Self {
                facts: by_key("margins", table.layout(), table.key_count()),
                size: table.size(),
                answer: Some(Box::new(move |key| {
                    table.margin(key).map_or(ABSENT.into(), |margin| format!("margin {margin}"))
                })),
            },
            AnyTable::Heaps(table) => {
                let period = table.period().zip(table.preperiod());
                let period = period.map_or("unknown".into(), |(period, from)| {
                    format!("{period}, from heap {from}")
                });
                Self {
                    facts: vec![
                        ("values", "Grundy values of heaps".into()),
                        ("keys", table.key_count().to_string()),
                        ("period", period),
                    ],
                    size: table.size(),
                    answer: Some(Box::new(move |heap| {
                        table.grundy(heap).map_or(ABSENT.into(), |value| format!("value {value}"))
                    })),
                }
            }
            AnyTable::Strategy(table) => {
                let (plies, corrections) =
                    (counted(table.lookahead(), "ply"), counted(table.corrections(), "correction"));
                let values = format!("a strategy: a look-ahead of {plies}, and {corrections}");
                Self { facts: vec![("values", values)], size: table.size(), answer: None }
            }
            _ => return None,
        })
    }
}

/// Reads no more than the header states, so that a huge or endless input is refused.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |cause: io::Error| Error::reading(path.display(), &cause);
    let (source, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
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
