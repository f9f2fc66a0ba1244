//! Hands a packed table from a build script to its crate.

use core::fmt::Display;
use std::{
    env, format, fs,
    path::{Path, PathBuf},
    println,
    sync::{Mutex, PoisonError},
    vec::Vec,
};

use crate::{generate::error::Error, name::Name};

/// The files that this process has emitted. Others in `OUT_DIR` are left from earlier builds.
static EMITTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn emit(name: &str, bytes: &[u8], summary: &dyn Display) -> Result<(), Error> {
    let name = Name::new(name.as_bytes()).ok_or_else(|| Error::BadName { name: name.into() })?;
    let out_dir = env::var_os("OUT_DIR").ok_or(Error::NoOutDir)?;
    let file_name = format!("{name}.packed");
    write(&Path::new(&out_dir).join(&file_name), name, bytes)?;
    // The macros find the file by this variable, so they never find one left by an earlier build.
    println!("cargo::rustc-env=WINTABLE_TABLE_{name}={file_name}");
    // Without this, Cargo would solve the game again after an edit to any file of the package.
    // It always reruns a script that has changed, so any file that is sure to exist will do.
    println!("cargo::rerun-if-changed=Cargo.toml");
    println!("{name}: {summary}");
    Ok(())
}

fn write(path: &Path, name: Name, bytes: &[u8]) -> Result<(), Error> {
    let mut emitted = EMITTED.lock().unwrap_or_else(PoisonError::into_inner);
    if !fs::read(path).is_ok_and(|old| old == bytes) {
        if emitted.iter().any(|earlier| earlier == path) {
            return Err(Error::NameTaken { name: name.as_str().into() });
        }
        fs::write(path, bytes).map_err(|cause| Error::Write { path: path.into(), cause })?;
    }
    emitted.push(path.into());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replaces_an_earlier_builds_table_but_not_this_builds() {
        let (folder, name) = (tempfile::tempdir().unwrap(), Name::new(b"nim").unwrap());
        let path = folder.path().join("nim.packed");
        fs::write(&path, b"stale").unwrap();

        write(&path, name, b"first").unwrap();
        write(&path, name, b"first").unwrap();
        assert!(matches!(write(&path, name, b"second"), Err(Error::NameTaken { .. })));
        assert_eq!(fs::read(&path).unwrap(), b"first");
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let missing = tempfile::tempdir().unwrap().path().join("nim.packed");
        let error = write(&missing, Name::new(b"nim").unwrap(), b"").unwrap_err();
        assert!(format!("{error}").contains("nim.packed"), "{error}");
    }
}
