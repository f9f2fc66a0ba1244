//! The real binary, run as its users run it.

mod explain;
mod files;
mod heap;
mod judge;
mod manual;
mod output;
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

/// What the screen shows after a successful run in a terminal, with `NO_COLOR` set as given.
#[cfg(target_os = "linux")]
fn at_a_terminal(args: &str, no_color: &str, typed: &str) -> String {
    use std::io::{Read, Write};

    let terminal = rustix_openpty::openpty(None, None).unwrap();
    let mut child = Command::new(BINARY)
        .args(args.split_whitespace())
        .envs([("TERM", "xterm"), ("NO_COLOR", no_color)])
        .stdin(terminal.user.try_clone().unwrap())
        .stdout(terminal.user.try_clone().unwrap())
        .stderr(terminal.user)
        .spawn()
        .unwrap();
    // The input is never ended, so the command has to end by itself.
    let (mut console, mut screen) = (std::fs::File::from(terminal.controller), Vec::new());
    console.write_all(typed.as_bytes()).unwrap();
    console.read_to_end(&mut screen).expect_err("Linux reports a closed terminal as an error");
    assert!(child.wait().unwrap().success());
    String::from_utf8(screen).unwrap()
}
