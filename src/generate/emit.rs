//! Hands packed tables from a build script to its crate.
//!
//! Each goes in a file of its name, which an earlier build may have left behind. So the latest run
//! also lists its tables, and the macros take no other.

use core::fmt::Display;
use std::{
    format, fs,
    path::Path,
    println,
    sync::{Mutex, PoisonError},
    vec::Vec,
};

use super::{Error, learn::kept, out_dir::out_dir};
use crate::name::Name;

/// The list's file. A crate that has never emitted a table sees this name in its error.
const LIST: &str = "tables-that-build-rs-emits";

type Emitted = Vec<(Name, Vec<u8>)>;

static EMITTED: Mutex<Emitted> = Mutex::new(Vec::new());

pub(crate) fn emit(name: &str, bytes: &[u8], summary: &dyn Display) -> Result<(), Error> {
    let name = Name::new(name.as_bytes()).ok_or_else(|| Error::BadName { name: name.into() })?;
    let out_dir = out_dir().ok_or(Error::NoOutDir)?;
    let mut emitted = EMITTED.lock().unwrap_or_else(PoisonError::into_inner);
    add(&out_dir, &mut emitted, name, bytes)?;
    kept::clear_folder();

    // With one colon, since Cargo refuses two from a crate whose `rust-version` is below 1.77.
    println!("cargo:rustc-check-cfg=cfg(wintable_emitted)");
    println!("cargo:rustc-cfg=wintable_emitted");
    // Without this, Cargo would solve the game again after an edit to any file of the package.
    // It always reruns a script whose code has changed, so a variable that nobody sets will do.
    println!("cargo:rerun-if-env-changed=WINTABLE_RERUN");
    println!("wintable: {name}: {summary}");
    Ok(())
}

fn add(folder: &Path, emitted: &mut Emitted, name: Name, bytes: &[u8]) -> Result<(), Error> {
    match emitted.iter().find(|(earlier, _)| *earlier == name) {
        Some((_, earlier)) if earlier == bytes => {}
        Some(_) => return Err(Error::NameTaken { name: name.as_str().into() }),
        None => emitted.push((name, bytes.into())),
    }
    // On a disk that ignores case these share a file, so it holds them all.
    let alike =
        emitted.iter().filter(|(other, _)| other.as_str().eq_ignore_ascii_case(name.as_str()));
    let tables = alike.map(|(name, bytes)| (name, bytes.as_slice()));
    write(&folder.join(format!("emitted-{name}.packed")), tables)?;
    write(&folder.join(LIST), emitted.iter().map(|(name, _)| (name, &[][..])))
}

/// Names and bytes in turn, each after its size, as `crate::include` reads them.
fn write<'a>(
    path: &Path,
    entries: impl Iterator<Item = (&'a Name, &'a [u8])>,
) -> Result<(), Error> {
    let mut file = Vec::new();
    for (name, bytes) in entries {
        for field in [name.as_str().as_bytes(), bytes] {
            file.extend_from_slice(&(field.len() as u64).to_le_bytes());
            file.extend_from_slice(field);
        }
    }
    fs::write(path, file).map_err(|cause| Error::Write { path: path.into(), cause })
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
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        let emitted = &mut Vec::new();
        let nim = name("nim");
        add(folder, &mut Vec::new(), nim, b"stale").unwrap();

        add(folder, emitted, nim, b"first").unwrap();
        add(folder, emitted, nim, b"first").unwrap();
        assert!(matches!(add(folder, emitted, nim, b"second"), Err(Error::NameTaken { .. })));
        let file = fs::read(folder.join("emitted-nim.packed")).unwrap();
        let found = ["nim", "ni", "nims", "Nim"].map(|name| __find_emitted(&file, name));
        assert_eq!(found, [Some(&b"first"[..]), None, None, None]);
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let missing = tempfile::tempdir().unwrap().path().join("missing");
        let error = add(&missing, &mut Vec::new(), name("nim"), b"").unwrap_err();
        assert!(format!("{error}").contains("emitted-nim.packed"), "{error}");
    }
}
