//! Checks each table file, and hands the library its packed bytes. A file that is missing or damaged
//! gives none, so that the program still builds and can make it again.

#[path = "src/ending.rs"]
#[allow(dead_code, reason = "only the names are needed here")]
mod ending;

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use wintable::LearnedTable;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tables");
    let (folder, mut list) =
        (PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?), String::new());
    for name in ending::Ending::all().map(ending::Ending::name) {
        let file = fs::read(format!("tables/{name}.wintable")).unwrap_or_default();
        let packed = LearnedTable::from_file(&file, name).map(|table| table.as_bytes());
        if let (Err(cause), false) = (packed, name == ending::Ending::BARE_KINGS.name()) {
            println!("cargo::warning=the library lacks {name} until `make` has run: {cause}");
        }
        fs::write(folder.join(name), packed.unwrap_or_default())?;
        write!(list, r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}")),"#)?;
    }
    Ok(fs::write(folder.join("tables.rs"), format!("[{list}]"))?)
}
