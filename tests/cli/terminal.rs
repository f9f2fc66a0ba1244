//! The command at a terminal.

use std::{
    fs::File,
    io::{Read, Write},
    process::{Child, Command},
};

use crate::{BINARY, run};

struct Terminal {
    child: Child,
    console: File,
    screen: Vec<u8>,
}

impl Terminal {
    fn run(args: &str, no_color: &str) -> Self {
        let terminal = rustix_openpty::openpty(None, None).unwrap();
        let child = Command::new(BINARY)
            .args(args.split_whitespace())
            .envs([("TERM", "xterm"), ("NO_COLOR", no_color)])
            .stdin(terminal.user.try_clone().unwrap())
            .stdout(terminal.user.try_clone().unwrap())
            .stderr(terminal.user)
            .spawn()
            .unwrap();
        Self { child, console: terminal.controller.into(), screen: Vec::new() }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        while !self.screen.ends_with(text.as_bytes()) {
            let mut byte = [0];
            let is_open = self.console.read_exact(&mut byte).is_ok();
            assert!(is_open, "no {text:?} in {:?}", String::from_utf8_lossy(&self.screen));
            self.screen.extend(byte);
        }
    }

    /// Typing is echoed at once, so only waiting for the command first fixes the screen's order.
    #[track_caller]
    fn reply_to(&mut self, shown: &str, typed: &str) {
        self.wait_for(shown);
        self.console.write_all(typed.as_bytes()).unwrap();
    }

    /// All that a successful run showed. The input stays open, so the command has to end by itself.
    fn final_screen(mut self) -> String {
        let closed = self.console.read_to_end(&mut self.screen);
        closed.expect_err("Linux reports a closed terminal as an error");
        assert!(self.child.wait().unwrap().success());
        String::from_utf8(self.screen.clone()).unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn it_says_what_it_waits_for_and_ends_after_the_last_answer() {
    let mut terminal = Terminal::run("mojo", "");
    terminal.reply_to("\r\n", "2\n4 5\n");
    terminal.reply_to("Jojo\r\n", "4 1\n");
    let notice = "Waiting for a count, then that many lines `N X`. Ctrl-D ends the input.";
    let lines = [notice, "2", "4 5", "Jojo", "4 1", "Mojo", ""];
    assert_eq!(terminal.final_screen(), lines.join("\r\n"));
}

#[test]
fn it_has_colour_unless_asked_for_none() {
    assert!(Terminal::run("show kitty", "").final_screen().contains("\x1b["));
    assert!(!Terminal::run("show kitty", "1").final_screen().contains('\x1b'));
}

#[test]
fn long_work_shows_progress_there_alone() {
    // This is long on any machine, and is stopped once a report is overwritten.
    Terminal::run("heap take:primes --limit 5000000", "").wait_for(" of 5000000\r");
    assert!(run("heap take:primes 60000", "").succeeds().starts_with("first\n"));
}
