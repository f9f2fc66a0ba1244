//! Hands packed tables from a build script to its crate.
//!
//! They all go in one file, which each run of the script starts afresh, and the macros pick theirs
//! out at compile time. So no table outlives its `emit`, and a name never has to pass for a file's
//! or a variable's.

use core::fmt::Display;
use std::{
    env,
    fs::File,
    io::Write,
    path::Path,
    println,
    sync::{Mutex, PoisonError},
    vec::Vec,
};

use crate::{generate::error::Error, name::Name};

/// The macros spell this too, and a crate that emits nothing sees it in its error.
const BUNDLE: &str = "tables-that-build-rs-emits";

static EMITTED: Mutex<Vec<(Name, Vec<u8>)>> = Mutex::new(Vec::new());

pub(crate) fn emit(name: &str, bytes: &[u8], summary: &dyn Display) -> Result<(), Error> {
    let name = Name::new(name.as_bytes()).ok_or_else(|| Error::BadName { name: name.into() })?;
    // Cargo also sets `OUT_DIR` for a program that it runs, but describes the target only to a
    // build script.
    let is_program =
        env::var_os("CARGO").is_some() && env::var_os("CARGO_CFG_TARGET_ARCH").is_none();
    let out_dir = env::var_os("OUT_DIR").filter(|_| !is_program).ok_or(Error::NoOutDir)?;
    let mut emitted = EMITTED.lock().unwrap_or_else(PoisonError::into_inner);
    add(&Path::new(&out_dir).join(BUNDLE), &mut emitted, name, bytes)?;

    // With one colon, since Cargo refuses two from a crate whose `rust-version` is below 1.77.
    println!("cargo:rustc-check-cfg=cfg(wintable_emitted)");
    println!("cargo:rustc-cfg=wintable_emitted");
    // Without this, Cargo would solve the game again after an edit to any file of the package.
    // It always reruns a script that has changed, so any file that is sure to exist will do.
    println!("cargo:rerun-if-changed=Cargo.toml");
    println!("wintable: {name}: {summary}");
    Ok(())
}

fn add(
    path: &Path,
    emitted: &mut Vec<(Name, Vec<u8>)>,
    name: Name,
    bytes: &[u8],
) -> Result<(), Error> {
    match emitted.iter().find(|(earlier, _)| *earlier == name) {
        Some((_, earlier)) if earlier == bytes => return Ok(()),
        Some(_) => return Err(Error::NameTaken { name: name.as_str().into() }),
        None => {}
    }
    let entry =
        [name.as_str().as_bytes(), &[0], &(bytes.len() as u64).to_le_bytes(), bytes].concat();
    let file = if emitted.is_empty() {
        File::create(path)
    } else {
        File::options().append(true).open(path)
    };
    file.and_then(|mut file| file.write_all(&entry))
        .map_err(|cause| Error::Write { path: path.into(), cause })?;
    emitted.push((name, bytes.into()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::{format, fs};

    use super::*;
    use crate::__find_emitted;

    #[test]
    fn replaces_an_earlier_builds_table_but_not_this_builds() {
        let (folder, name) = (tempfile::tempdir().unwrap(), Name::new(b"nim").unwrap());
        let (path, emitted) = (folder.path().join(BUNDLE), &mut Vec::new());
        add(&path, &mut Vec::new(), name, b"stale").unwrap();

        add(&path, emitted, name, b"first").unwrap();
        add(&path, emitted, name, b"first").unwrap();
        assert!(matches!(add(&path, emitted, name, b"second"), Err(Error::NameTaken { .. })));
        let bundle = fs::read(&path).unwrap();
        let found = ["nim", "ni", "nims", "Nim"].map(|name| __find_emitted(&bundle, name));
        assert_eq!(found, [Some(&b"first"[..]), None, None, None]);
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let missing = tempfile::tempdir().unwrap().path().join(BUNDLE);
        let error = add(&missing, &mut Vec::new(), Name::new(b"nim").unwrap(), b"").unwrap_err();
        assert!(format!("{error}").contains(BUNDLE), "{error}");
    }
}
