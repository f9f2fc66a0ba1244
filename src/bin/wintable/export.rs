//! `wintable export`

use std::{io::Write, path::Path};

use wintable::{Table, file::TableFile, registry::Entry};

use crate::{error::Error, save::save};

pub fn run(
    game: &Entry,
    table: Option<&Table<'_>>,
    path: &Path,
    out: &mut impl Write,
) -> Result<(), Error> {
    let Some(&table) = table else {
        return Err(Error::Usage(format!("{} has no table: a parity rule answers it", game.name)));
    };
    let file = TableFile::new(game.name, table).map_err(|e| Error::Failed(e.to_string()))?;
    save(path, &file.to_vec(), out)
}
