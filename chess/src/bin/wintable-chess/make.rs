//! Makes the table files.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use wintable::generate::{Progress, TablebaseMaker};
use wintable_chess::{Chess, Ending};

use crate::{Failure, folder};

/// Between two lines of progress: on a terminal, where each replaces the last, and in a log.
const TERMINAL_INTERVAL: Duration = Duration::from_millis(100);
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub fn tables(endings: &[Ending], effort: f64) -> Result<(), Failure> {
    let is_terminal = io::stderr().is_terminal();
    let mut shown = Instant::now();
    let show = |progress: Progress| {
        if shown.elapsed() > if is_terminal { TERMINAL_INTERVAL } else { LOG_INTERVAL } {
            shown = Instant::now();
            if is_terminal { eprint!("\r{progress}\x1b[K") } else { eprintln!("{progress}") }
        }
    };
    let maker = TablebaseMaker::new(Chess).effort(effort).folder(folder::path()).progress(show);
    let made = maker.make(endings.iter().map(|ending| ending.table()));
    if is_terminal {
        eprint!("\r\x1b[K");
    }
    Ok(writeln!(io::stdout(), "{}", made?.summary())?)
}
