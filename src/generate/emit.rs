//! Hands packed tables from a build script to its crate.
//!
//! Each table is kept in a file of its own, and all are gathered into one bundle, from which the
//! macros pick theirs at compile time. So no name has to pass for a file's.
//!
//! A kept table may be left from an earlier build. The bundle marks those that the last process
//! emitted, and in case a script emits from several, a variable vouches for each table too.

use core::fmt::Display;
use std::{
    env, format, fs, io,
    path::{Path, PathBuf},
    println, process,
    string::String,
    sync::{Mutex, PoisonError},
    vec::Vec,
};

use crate::{generate::error::Error, name::Name};

/// The macros spell this too, and a crate that emits nothing sees it in its error.
const BUNDLE: &str = "tables-that-build-rs-emits";
const KEPT_EXTENSION: &str = "wintable-emitted";

/// The files of the tables that this process has emitted.
static EMITTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn emit(name: &str, bytes: &[u8], summary: &dyn Display) -> Result<(), Error> {
    let name = Name::new(name.as_bytes()).ok_or_else(|| Error::BadName { name: name.into() })?;
    // Cargo also sets `OUT_DIR` for a program that it runs, but describes the target only to a
    // build script.
    let is_program =
        env::var_os("CARGO").is_some() && env::var_os("CARGO_CFG_TARGET_ARCH").is_none();
    let out_dir = env::var_os("OUT_DIR").filter(|_| !is_program).ok_or(Error::NoOutDir)?;
    let mut emitted = EMITTED.lock().unwrap_or_else(PoisonError::into_inner);
    add(out_dir.as_ref(), &mut emitted, name, bytes)?;

    // With one colon, since Cargo refuses two from a crate whose `rust-version` is below 1.77.
    println!("cargo:rustc-check-cfg=cfg(wintable_emitted)");
    println!("cargo:rustc-cfg=wintable_emitted");
    println!("cargo:rustc-env=WINTABLE_TABLE_{name}={name}");
    // Without this, Cargo would solve the game again after an edit to any file of the package.
    // It always reruns a script that has changed, so any file that is sure to exist will do.
    println!("cargo:rerun-if-changed=Cargo.toml");
    println!("wintable: {name}: {summary}");
    Ok(())
}

fn add(folder: &Path, emitted: &mut Vec<PathBuf>, name: Name, bytes: &[u8]) -> Result<(), Error> {
    let text = name.as_str().as_bytes();
    let hex: String = text.iter().map(|byte| format!("{byte:02x}")).collect();
    let path = folder.join(hex).with_extension(KEPT_EXTENSION);
    let entry = [&[text.len() as u8], text, &(bytes.len() as u64).to_le_bytes(), bytes].concat();
    if !emitted.contains(&path) {
        replace(&path, &entry).map_err(|cause| Error::Write { path: path.clone(), cause })?;
        emitted.push(path);
    } else if !fs::read(&path).is_ok_and(|kept| kept == entry) {
        return Err(Error::NameTaken { name: name.as_str().into() });
    }
    bundle(folder, emitted).map_err(|cause| Error::Write { path: folder.join(BUNDLE), cause })
}

/// Another process may add a table meanwhile, so this looks again after every write.
fn bundle(folder: &Path, emitted: &[PathBuf]) -> io::Result<()> {
    let mut written = None;
    loop {
        let mut bundle = Vec::new();
        for file in fs::read_dir(folder)? {
            let path = file?.path();
            if path.extension() == Some(KEPT_EXTENSION.as_ref()) {
                bundle.push(emitted.contains(&path).into());
                bundle.append(&mut fs::read(path)?);
            }
        }
        if written.as_ref() == Some(&bundle) {
            return Ok(());
        }
        replace(&folder.join(BUNDLE), written.insert(bundle))?;
    }
}

/// In one step, so that no other process reads a part.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = path.with_extension(format!("{}.part", process::id()));
    fs::write(&unfinished, bytes)?;
    fs::rename(unfinished, path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::__find_emitted;

    fn name(text: &str) -> Name {
        Name::new(text.as_bytes()).unwrap()
    }

    #[test]
    fn replaces_an_earlier_builds_table_but_not_this_builds() {
        let (folder, emitted) = (tempfile::tempdir().unwrap(), &mut Vec::new());
        let (folder, nim) = (folder.path(), name("nim"));
        add(folder, &mut Vec::new(), nim, b"stale").unwrap();

        add(folder, emitted, nim, b"first").unwrap();
        add(folder, emitted, nim, b"first").unwrap();
        assert!(matches!(add(folder, emitted, nim, b"second"), Err(Error::NameTaken { .. })));
        let bundle = fs::read(folder.join(BUNDLE)).unwrap();
        let found =
            ["nim", "ni", "nims", "Nim"].map(|name| __find_emitted(&bundle, name, true, None));
        assert_eq!(found, [Some(&b"first"[..]), None, None, None]);
    }

    /// On Windows, the variable of `Nim` answers for `nim` too.
    #[test]
    fn a_table_from_another_process_needs_its_own_name_as_voucher() {
        let folder = tempfile::tempdir().unwrap();
        add(folder.path(), &mut Vec::new(), name("nim"), b"earlier").unwrap();
        add(folder.path(), &mut Vec::new(), name("Nim"), b"later").unwrap();
        let bundle = fs::read(folder.path().join(BUNDLE)).unwrap();
        let found = [None, Some("Nim"), Some("nim")]
            .map(|voucher| __find_emitted(&bundle, "nim", true, voucher));
        assert_eq!(found, [None, None, Some(&b"earlier"[..])]);
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let missing = tempfile::tempdir().unwrap().path().join("missing");
        let error = add(&missing, &mut Vec::new(), name("nim"), b"").unwrap_err();
        assert!(matches!(&error, Error::Write { path, .. } if path.parent() == Some(&missing)));
        assert!(format!("{error}").contains(KEPT_EXTENSION), "{error}");
    }
}
