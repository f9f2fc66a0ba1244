//! `wintable inspect`

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use wintable::{
    Layout, Outcome,
    file::{self, AnyTable, TableFile},
};

use crate::{error::Error, query::counted};

const ABSENT: &str = "not in the table";

pub fn run(path: &Path, keys: &[u64], out: &mut impl Write) -> Result<(), Error> {
    let refuse = |why: &dyn std::fmt::Display| Error::Failed(format!("{}: {why}", path.display()));
    let bytes = read(path).map_err(|cause| Error::reading(path.display(), &cause))?;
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
                    describe(Some(table.outcome(key)), table.distance(key))
                        + " (arbitrary unless the table holds this key)"
                })),
            },
            AnyTable::Scores(table) => Self {
                facts: by_key("margins", table.layout(), table.key_count()),
                size: table.size(),
                answer: Some(Box::new(move |key| {
                    table.margin(key).map_or(ABSENT.into(), |margin| format!("margin {margin}"))
                })),
            },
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

/// Reads only as far as the header says, so that a huge or endless foreign file is refused at once.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (File::open(path)?, Vec::new());
    (&mut source).take(file::HEADER_SIZE as u64).read_to_end(&mut bytes)?;
    if let Ok(size) = file::stated_size(&bytes) {
        // This reaches past the stated end, which shows whether other bytes follow.
        source.take(size).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn describe(outcome: Option<Outcome>, distance: Option<u32>) -> String {
    match (outcome, distance) {
        (Some(outcome), Some(plies)) => format!("{outcome} in {}", counted(plies, "ply")),
        (Some(outcome), None) => outcome.to_string(),
        (None, _) => ABSENT.into(),
    }
}
