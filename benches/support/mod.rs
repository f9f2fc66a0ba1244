//! Times rivals in turn, so that a busy machine slows them alike, and reports ratios.
//!
//! The usual harnesses time one rival after the other and print no ratios.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::{
    ffi::OsStr,
    hint::black_box,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

pub type FastHash = rustc_hash::FxBuildHasher;

/// A name, and work that returns a checksum.
pub type Rival<'a> = (&'a str, &'a mut dyn FnMut() -> u64);

/// Prints each rival's median time for one of `items`, and its median ratio to the first rival in
/// the same round. All must give the same checksum, which shows that they did the same job.
pub fn compare(title: &str, rounds: usize, items: usize, rivals: &mut [Rival<'_>]) {
    let expected = (rivals[0].1)();
    let mut times = vec![Vec::new(); rivals.len()];
    for _ in 0..rounds {
        for ((name, work), times) in rivals.iter_mut().zip(&mut times) {
            let start = Instant::now();
            let checksum = black_box(work());
            times.push(start.elapsed().as_secs_f64());
            assert_eq!(checksum, expected, "{name} gave other answers");
        }
    }
    println!("{title}");
    for ((name, _), own) in rivals.iter().zip(&times) {
        let ratio = median(own.iter().zip(&times[0]).map(|(own, first)| own / first).collect());
        let (time, unit) = match median(own.clone()) / items as f64 {
            seconds @ ..1e-4 => (seconds * 1e9, "ns"),
            seconds => (seconds * 1e3, "ms"),
        };
        println!("  {name:<44} {time:>10.2} {unit} {ratio:>9.2}×");
    }
}

/// A name, and a program with its arguments, which prints a checksum.
pub type Job<'a> = (&'a str, &'a Path, &'a [&'a str]);

/// Like [`compare`] for whole processes, and then prints the peak memory of each.
pub fn compare_jobs(title: &str, rounds: usize, jobs: &[Job<'_>]) {
    let mut runs: Vec<_> =
        jobs.iter().map(|&(_, program, args)| move || run(program, args)).collect();
    let mut rivals: Vec<Rival<'_>> =
        jobs.iter().zip(&mut runs).map(|(job, run)| (job.0, run as _)).collect();
    compare(title, rounds, 1, &mut rivals);
    let peak = |job: &Job<'_>| format!("{:.0}", peak_megabytes(job.1, job.2, Stdio::null()));
    println!("  peak memory, in MB: {}", jobs.iter().map(peak).collect::<Vec<_>>().join(", "));
}

/// The number that a program prints.
pub fn run(program: &Path, args: &[&str]) -> u64 {
    let output = Command::new(program).args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Sums `answer` over the queries, in a function of its own so that rivals compile alike.
#[inline(never)]
pub fn sum_over<Q: Copy>(queries: &[Q], mut answer: impl FnMut(Q) -> u64) -> u64 {
    black_box(queries).iter().map(|&query| answer(query)).sum()
}

/// A program's peak resident memory in MB, by GNU `time`.
pub fn peak_megabytes(program: impl AsRef<OsStr>, args: &[&str], input: Stdio) -> f64 {
    let mut command = Command::new("time");
    command.args(["-f", "%M"]).arg(program).args(args).stdin(input).stdout(Stdio::null());
    let output = command.output().expect("GNU time is installed");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stderr).trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}
