//! The command on ten million random queries from a file, beside `baseline.c`.
//!
//! Set `BASELINE` to the path of another C file to measure that one instead.

mod support;

use std::{
    env,
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use support::{compare, peak_megabytes};

const QUERIES: usize = 10_000_000;
const WINTABLE: &str = "../target/release/wintable";

/// Cargo builds no binary of a dependency.
fn build_the_command() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir", "target"]).current_dir("..");
    assert!(cargo.status().unwrap().success());
}

fn write_queries(path: PathBuf, separator: &str) -> PathBuf {
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = BufWriter::new(File::create(&path).unwrap());
    writeln!(file, "{QUERIES}").unwrap();
    for _ in 0..QUERIES {
        writeln!(file, "{}{separator}{}", random.u64(1..=1000), random.u64(1..=1_000_000_000))
            .unwrap();
    }
    file.into_inner().unwrap().sync_all().unwrap();
    path
}

/// Runs a judge program, which finds its game in its first argument if it needs to.
fn run(program: &Path, input: &Path, output: Stdio) -> Vec<u8> {
    let input = File::open(input).unwrap();
    let ran = Command::new(program).arg("mojo").stdin(input).stdout(output).output().unwrap();
    assert!(ran.status.success(), "{program:?} failed");
    ran.stdout
}

fn main() {
    build_the_command();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (wintable, baseline) = (Path::new(WINTABLE), &*folder.path().join("baseline"));
    let source = env::var_os("BASELINE").unwrap_or("baseline.c".into());
    let compiled = Command::new("cc").args(["-O2", "-o"]).arg(baseline).arg(source).status();
    assert!(compiled.unwrap().success());

    let plain = write_queries(folder.path().join("plain"), " ");
    // A second space sends every line to the tolerant reader.
    let untidy = write_queries(folder.path().join("untidy"), "  ");
    let expected = run(baseline, &plain, Stdio::piped());
    for input in [&plain, &untidy] {
        assert!(run(wintable, input, Stdio::piped()) == expected, "the answers differ");
    }

    let timed = |program, input| run(program, input, Stdio::null()).len() as u64;
    compare(
        "Ten million queries, output discarded",
        21,
        1,
        &mut [
            ("wintable", &mut || timed(wintable, &plain)),
            ("the C baseline", &mut || timed(baseline, &plain)),
        ],
    );
    compare(
        "The same, on untidy lines",
        3,
        1,
        &mut [
            ("wintable", &mut || timed(wintable, &untidy)),
            ("the C baseline", &mut || timed(baseline, &untidy)),
        ],
    );
    let to_file = |program| {
        let output = tempfile::tempfile_in(&folder).unwrap();
        run(program, &plain, output.try_clone().unwrap().into());
        output.metadata().unwrap().len()
    };
    compare(
        "Ten million queries, output to a file",
        21,
        1,
        &mut [
            ("wintable", &mut || to_file(wintable)),
            ("the C baseline", &mut || to_file(baseline)),
        ],
    );

    let peak = |program| peak_megabytes(program, &["mojo"], File::open(&plain).unwrap().into());
    println!(
        "Peak memory: wintable {:.1} MB, the baseline {:.1} MB",
        peak(wintable),
        peak(baseline)
    );
    println!("The binary: {} bytes", fs::metadata(wintable).unwrap().len());

    let huge = ["18446744073709551615"; 2];
    let command = |args: &[&[&str]]| {
        let mut command = assert_cmd::Command::new(WINTABLE);
        command.args(args.concat()).timeout(Duration::from_secs(10)).assert().success();
        0
    };
    compare(
        "One run on the largest numbers",
        101,
        1,
        &mut [
            ("wintable mojo", &mut || command(&[&["mojo"], &huge])),
            ("wintable explain mojo", &mut || command(&[&["explain", "mojo"], &huge])),
            ("wintable explain kitty", &mut || command(&[&["explain", "kitty"], &huge[..1]])),
        ],
    );
}
