//! Hands a packed table from a build script to its crate.

use std::{
    env, format, fs,
    path::{Path, PathBuf},
    println,
    sync::{Mutex, PoisonError},
    vec::Vec,
};

use crate::{
    generate::{error::Error, packed::Summary},
    name::Name,
};

/// The files that this process has emitted. Others in `OUT_DIR` are left from earlier builds.
static EMITTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn emit(name: &str, bytes: &[u8], summary: Summary) -> Result<(), Error> {
    let name = Name::new(name.as_bytes()).ok_or_else(|| Error::BadName { name: name.into() })?;
    let out_dir = env::var_os("OUT_DIR").ok_or(Error::NoOutDir)?;
    // Both types of table share the extension, so that a change of type leaves no stale table.
    let path = Path::new(&out_dir).join(format!("{name}.packed"));

    let mut emitted = EMITTED.lock().unwrap_or_else(PoisonError::into_inner);
    if !fs::read(&path).is_ok_and(|old| old == bytes) {
        if emitted.contains(&path) {
            return Err(Error::NameTaken { name: name.as_str().into() });
        }
        fs::write(&path, bytes).map_err(|cause| Error::Write { path: path.clone(), cause })?;
    }
    emitted.push(path);

    // Without this, Cargo would solve the game again after an edit to any file of the package.
    println!("cargo::rerun-if-changed=build.rs");
    println!("{name}: {summary}");
    Ok(())
}
