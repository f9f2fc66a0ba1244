//! The real binary, run as its users run it.

mod explain;
mod files;
mod judge;
mod manual;
mod play;
mod query;
mod referee;
mod show;
mod streams;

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

/// Runs a shell command under a pseudo-terminal, by util-linux's `script`. `$W` is the binary.
#[cfg(target_os = "linux")]
fn at_a_terminal(command: &str, typed: &str) -> String {
    use std::io::Write;

    let mut script = Command::new("timeout");
    script.args(["60", "script", "--quiet", "--return", "--command", command, "/dev/null"]);
    script.env("W", BINARY).env("TERM", "xterm").env("SHELL", "/bin/sh").env_remove("NO_COLOR");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // Held open, so that the command has to end by itself.
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(typed.as_bytes()).unwrap();
    Ran::from(child.wait_with_output().unwrap()).succeeds()
}
