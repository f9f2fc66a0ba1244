//! Pipes, and outputs that fail.

use std::io::{BufRead, BufReader, Write};

use crate::{Ran, spawn};

#[test]
fn serves_as_a_co_process() {
    let mut child = spawn("mojo --no-count");
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for (query, answer) in [("4 5\n", "Jojo"), ("4,1\r\n", "Mojo"), ("3 3 ", "Jojo")] {
        input.write_all(query.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

/// Feeds `piece` to the command until it stops reading, which must be soon.
fn feed_for_ever(mut child: std::process::Child, piece: &str) -> Ran {
    let mut input = child.stdin.take().unwrap();
    let block = piece.repeat(1000);
    assert!((0..10_000).any(|_| input.write_all(block.as_bytes()).is_err()), "it is still reading");
    child.wait_with_output().unwrap().into()
}

#[test]
fn refuses_an_endless_token_at_once() {
    for piece in ["1", "x", "é"] {
        feed_for_ever(spawn("mojo"), piece).fails(1, &["line 1:", "at most 64 characters"]);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = spawn("mojo --no-count");
    drop(child.stdout.take());
    assert_eq!(feed_for_ever(child, "4 5\n").succeeds(), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    use std::{fs::File, process::Command};

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), "1\n4 5\n").unwrap();
    for args in [
        "mojo 4 5",
        "mojo --file in",
        "list",
        "--help",
        "explain kitty 4",
        "show jay",
        "show jay --svg -",
        "export mojo -",
        "play jay 1 1",
    ] {
        let mut command = Command::new(crate::BINARY);
        command
            .args(args.split(' '))
            .current_dir(&folder)
            .stdout(File::create("/dev/full").unwrap());
        Ran::from(command.output().unwrap()).fails(1, &["can't write to standard output", "space"]);
    }
}

#[cfg(unix)]
#[test]
fn an_error_is_one_write() {
    use std::os::{fd::OwnedFd, unix::net::UnixDatagram};

    // Each write is a datagram of its own.
    let (errors, reader) = UnixDatagram::pair().unwrap();
    let mut command = std::process::Command::new(crate::BINARY);
    let mut child = command.args(["mojo", "4"]).stderr(OwnedFd::from(errors)).spawn().unwrap();
    let mut first = [0; 1000];
    let size = reader.recv(&mut first).unwrap();
    drop(reader);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(String::from_utf8_lossy(&first[..size]), crate::run("mojo 4", "").err);
}
