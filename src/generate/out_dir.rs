//! Where a build script may write.

use std::{env, path::PathBuf};

/// The build script's folder, if this is a build script.
pub(crate) fn out_dir() -> Option<PathBuf> {
    // Cargo also sets `OUT_DIR` for a program that it runs, but describes the target only to a
    // build script.
    let is_program =
        env::var_os("CARGO").is_some() && env::var_os("CARGO_CFG_TARGET_ARCH").is_none();
    env::var_os("OUT_DIR").filter(|_| !is_program).map(PathBuf::from)
}
