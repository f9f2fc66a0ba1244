//! Builds a benchmark against the first release, from the repository's history.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const COMMIT: &str = "f9093b1";

/// Today's `benches/solve.rs` on the release's library, in this program's profile.
pub fn solve_benchmark() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
    fs::create_dir_all(&folder).unwrap();
    let profile = if cfg!(debug_assertions) { "dev" } else { "bench" };
    let script = format!(
        "git archive {COMMIT} | tar -xC \"$0\" && cp -pr benches/solve.rs benches/support \"$0/benches\" \\
         && cd \"$0\" && cargo add --quiet --dev rustc-hash@2 \\
         && cargo bench --no-run --bench solve --profile {profile} --target-dir target --color never"
    );
    let output = Command::new("sh").args(["-c", &script]).arg(&folder).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "can't build the release: {log}");
    let (_, program) = log.trim_end().trim_end_matches(')').rsplit_once('(').unwrap();
    folder.join(program)
}
