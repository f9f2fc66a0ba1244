//! Keeps trained models in a build script's folder, so that the next run need not train them again.
//!
//! Only the training is spared. The corrections are packed and read back on every run, so a kept model
//! meets every check and every cap that a new one does.
//!
//! A run can't know which models it will need. So it first takes them all out of the folder, and puts
//! back each one that it uses.

use core::hash::Hash;
use std::{collections::HashMap, format, fs, path::PathBuf, sync::LazyLock, vec::Vec};

use crate::generate::{out_dir::out_dir, solve::set::hash_of};

const PREFIX: &str = "learned-";

/// The files that the last run left. None of them is in the folder, unless this run has put it back.
static EARLIER: LazyLock<HashMap<PathBuf, Vec<u8>>> = LazyLock::new(|| {
    let mut files = HashMap::new();
    let Some(Ok(entries)) = out_dir().map(fs::read_dir) else { return files };
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX) {
            files.insert(entry.path(), fs::read(entry.path()).unwrap_or_default());
            _ = fs::remove_file(entry.path());
        }
    }
    files
});

/// Takes the last run's files out of the folder, even if this run trains nothing.
pub(crate) fn clear_folder() {
    LazyLock::force(&EARLIER);
}

/// The file for one model: a checksum, and then the model's bytes.
pub(super) struct Kept {
    path: PathBuf,
    /// The hash of all that the model depends on. It is in the file's name and in its checksum.
    inputs: u64,
}

impl Kept {
    /// `None` outside a build script.
    pub(super) fn of(inputs: &impl Hash) -> Option<Self> {
        let folder = out_dir()?;
        clear_folder();
        let inputs = hash_of(&(inputs, env!("CARGO_PKG_VERSION")));
        Some(Self { path: folder.join(format!("{PREFIX}{inputs:016x}")), inputs })
    }

    pub(super) fn read(&self) -> Option<Vec<u8>> {
        let (checksum, model) = EARLIER.get(&self.path)?.split_first_chunk()?;
        (*checksum == self.checksum(model)).then(|| model.to_vec())
    }

    /// A failure only costs the next run its time, so it is no error.
    pub(super) fn write(&self, model: &[u8]) {
        _ = fs::write(&self.path, [&self.checksum(model), model].concat());
    }

    fn checksum(&self, model: &[u8]) -> [u8; 8] {
        hash_of(&(self.inputs, model)).to_le_bytes()
    }
}
