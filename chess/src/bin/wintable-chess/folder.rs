//! The folder that `make` writes to, and from which the other commands take the tables that aren't built in.

use std::{env, fs, io::ErrorKind, path::PathBuf};

use wintable_chess::{Chess, Ending, TABLEBASE, Tablebase, Tables};

use crate::Failure;

/// The endings of the feature `five-men`, where the library is built without it.
static FIVE_MEN: Tablebase<'static> = wintable::include_tablebase!("command");

pub fn path() -> PathBuf {
    let of_crate = concat!(env!("CARGO_MANIFEST_DIR"), "/tables");
    env::var_os("ENDINGS_TABLES").unwrap_or(of_crate.into()).into()
}

/// Does the `work` with the built-in tables and the folder's. A file that is of no use is named and passed over,
/// so that the other endings still get their answers.
pub fn with_tables(work: impl FnOnce(Tables<'_>) -> Result<(), Failure>) -> Result<(), Failure> {
    let mut tablebases = vec![TABLEBASE, FIVE_MEN];
    let is_lacking =
        |ending: &Ending| tablebases.iter().all(|base| base.longest_stay(ending.table()).is_none());
    let file = |ending: Ending| path().join(format!("{}.wintable", ending.name()));
    let read = |ending| (ending, fs::read(file(ending)));
    let files = Vec::from_iter(Ending::up_to(5).filter(is_lacking).map(read));
    for (ending, bytes) in &files {
        let opened = match bytes {
            Ok(bytes) => open(*ending, bytes),
            Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
            Err(cause) => Err(cause.to_string()),
        };
        match opened {
            Ok(base) => tablebases.push(base),
            Err(cause) => eprintln!("warning: {} is not used: {cause}", file(*ending).display()),
        }
    }
    work(Tables::new(&tablebases))
}

fn open(ending: Ending, bytes: &[u8]) -> Result<Tablebase<'_>, String> {
    let base = Tablebase::from_file(bytes, ending.name()).map_err(|cause| cause.to_string())?;
    if base.is_for(&Chess) { Ok(base) } else { Err("it was made under other rules".into()) }
}
