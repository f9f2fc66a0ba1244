//! Keeps a learned table in a build script's folder, so that the next run need not learn it again.

use std::{format, fs, path::PathBuf, vec::Vec};

use super::{examples::Examples, trials::Settings};
use crate::generate::{emit, solve::set::hash_of};

/// The file for one table: a checksum, and then its bytes.
pub(super) struct Kept(PathBuf);

impl Kept {
    /// It is named by all that the bytes depend on. `None` outside a build script.
    pub(super) fn of(examples: &Examples, settings: Settings) -> Option<Self> {
        let folder = PathBuf::from(emit::out_dir()?);
        let settings = (settings.effort.to_bits(), settings.max_model, env!("CARGO_PKG_VERSION"));
        let name = hash_of(&(examples.header.to_bytes(), &examples.list, settings));
        Some(Self(folder.join(format!("learned-{name:016x}"))))
    }

    pub(super) fn read(&self) -> Option<Vec<u8>> {
        let file = fs::read(&self.0).ok()?;
        let (checksum, bytes) = file.split_first_chunk()?;
        (u64::from_le_bytes(*checksum) == hash_of(&bytes)).then(|| bytes.to_vec())
    }

    /// A failure only costs the next run its time, so it is no error.
    pub(super) fn write(&self, bytes: &[u8]) {
        _ = fs::write(&self.0, [&hash_of(&bytes).to_le_bytes(), bytes].concat());
    }
}
