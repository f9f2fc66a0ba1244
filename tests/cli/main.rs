//! The real binary, run as its users run it.

mod explain;
mod files;
mod heap;
mod heap_files;
mod heap_takes;
mod judge;
mod manual;
mod output;
mod play;
mod query;
mod referee;
mod show;
mod streams;
#[cfg(target_os = "linux")]
mod terminal;

use std::process::{Child, Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_wintable");

#[derive(Debug)]
struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

fn run_with(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(args).write_stdin(input).timeout(std::time::Duration::from_secs(60));
    Ran::from(command.output().unwrap())
}

/// `args` are split at spaces.
fn run(args: &str, input: impl Into<Vec<u8>>) -> Ran {
    run_with(&args.split_whitespace().collect::<Vec<_>>(), input)
}

fn spawn(args: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.args(args.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    /// Standard output, after a run that must have succeeded in silence.
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!((self.code, &*self.err), (Some(0), ""), "{self:?}");
        self.out
    }

    /// Standard output, after a run that must have failed with `code` and said all of `parts`.
    #[track_caller]
    fn fails(self, code: i32, parts: &[&str]) -> String {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert!(parts.iter().all(|part| self.err.contains(part)), "{parts:?} in {self:?}");
        self.out
    }
}
