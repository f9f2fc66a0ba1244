//! `wintable inspect`

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use wintable::{
    Outcome,
    file::{self, AnyTable, TableFile},
};

use crate::{error::Error, query::counted};

pub fn run(path: &Path, keys: &[u64], out: &mut impl Write) -> Result<(), Error> {
    let refuse = |why: &dyn std::fmt::Display| Error::Failed(format!("{}: {why}", path.display()));
    let bytes = read(path).map_err(|cause| Error::reading(path.display(), &cause))?;
    let file = TableFile::open(&bytes).map_err(|error| refuse(&error))?;

    let (layout, len, size, has_distances, answers): (_, _, _, _, Vec<_>) = match file.table() {
        AnyTable::Exact(table) => {
            let answer = |&key| describe(table.outcome(key), table.distance(key));
            let answers = keys.iter().map(answer).collect();
            (table.layout(), table.key_count(), table.size(), table.has_distances(), answers)
        }
        AnyTable::Keyless(table) => {
            let answer = |&key| {
                describe(Some(table.outcome(key)), table.distance(key))
                    + " (arbitrary unless the table holds this key)"
            };
            let answers = keys.iter().map(answer).collect();
            (table.layout(), table.key_count(), table.size(), table.has_distances(), answers)
        }
        _ => return Err(refuse(&"this command can't describe the table's kind of values")),
    };

    let values = if has_distances { "outcomes and distances" } else { "outcomes" };
    writeln!(out, "name     {}", file.name())?;
    writeln!(out, "format   version {}", file.version())?;
    writeln!(out, "values   {values}, for the side to move")?;
    writeln!(out, "layout   {layout}")?;
    writeln!(out, "keys     {len}")?;
    writeln!(out, "size     {size} bytes, in a file of {}", bytes.len())?;
    for (key, answer) in keys.iter().zip(answers) {
        writeln!(out, "key {key}: {answer}")?;
    }
    Ok(())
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
        (None, _) => "not in the table".into(),
    }
}
