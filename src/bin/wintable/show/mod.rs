//! `wintable show`

mod svg;
mod text;

use std::{
    env,
    io::{self, IsTerminal, Write},
    iter,
    ops::RangeInclusive,
    path::PathBuf,
};

use wintable::registry::Entry;

use crate::query::{Side, label};
use crate::{error::Error, games::BuiltIn, save::save};

/// The most columns, and the most rows.
const MAX_CELLS: usize = 500;

pub fn run(
    game: &Entry,
    ranges: &[RangeInclusive<i128>],
    svg: Option<PathBuf>,
    out: &mut impl Write,
) -> Result<(), Error> {
    let chart = Chart::new(game, ranges)?;
    match svg {
        Some(path) => save(&path, svg::Svg(&chart).to_string().as_bytes(), out),
        None => Ok(text::draw(&chart, wants_colour(), out)?),
    }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
        && enable_colour()
}

/// A Windows console prints escape codes as text until it is told otherwise.
#[cfg(windows)]
fn enable_colour() -> bool {
    // Terminals that are not consoles, such as mintty, set `TERM` and need no telling.
    anstyle_query::windows::enable_ansi_colors() == Some(true) || env::var_os("TERM").is_some()
}

#[cfg(not(windows))]
fn enable_colour() -> bool {
    true
}

/// What the text and the SVG both draw: the first argument runs across, and the second down.
struct Chart {
    title: String,
    players: [&'static str; 2],
    across: String,
    /// Empty for a game with one argument, which has one row.
    down: String,
    /// The columns that have a label, with room for it at two characters a column.
    ticks: Vec<(usize, String)>,
    column_count: usize,
    rows: Vec<Row>,
}

struct Row {
    label: String,
    winners: Vec<Side>,
}

impl Chart {
    fn new(game: &Entry, ranges: &[RangeInclusive<i128>]) -> Result<Self, Error> {
        let BuiltIn { shown, last_alike, answer, .. } = BuiltIn::of(game)?;
        let range = |at: usize| ranges.get(at).or(shown.get(at)).cloned();
        let axis = |at: usize| game.arguments.get(at).map(label).unwrap_or_default();
        let columns = bounded(range(0).into_iter().flatten(), &axis(0))?;
        let bands = match range(1) {
            Some(range) => bounded(bands(range, last_alike), &axis(1))?,
            None => vec![(0, String::new())],
        };
        let row = |(second, label)| Row {
            label,
            winners: columns.iter().map(|&first| answer.winner([first, second])).collect(),
        };
        Ok(Self {
            title: format!("{}: who wins", game.title),
            players: game.players,
            across: axis(0),
            down: axis(1),
            ticks: ticks(&columns),
            column_count: columns.len(),
            rows: bands.into_iter().map(row).collect(),
        })
    }

    /// The characters in the widest label on the left.
    fn margin(&self) -> usize {
        self.rows.iter().map(|row| row.label.len()).fold(self.down.len(), usize::max)
    }
}

fn bounded<T>(cells: impl Iterator<Item = T>, axis: &str) -> Result<Vec<T>, Error> {
    let cells: Vec<T> = cells.take(MAX_CELLS + 1).collect();
    if cells.len() > MAX_CELLS {
        return Err(Error::Failed(format!(
            "too large to draw: the limit for {axis} is {MAX_CELLS} values"
        )));
    }
    Ok(cells)
}

/// The first value and the label of each run of values that play alike.
fn bands(
    range: RangeInclusive<i128>,
    last_alike: fn(i128) -> i128,
) -> impl Iterator<Item = (i128, String)> {
    let (start, end) = range.into_inner();
    iter::successors(Some(start), move |&first| Some(last_alike(first) + 1))
        .take_while(move |&first| first <= end)
        .map(move |first| match last_alike(first).min(end) {
            last if last == first => (first, first.to_string()),
            last => (first, format!("{first}-{last}")),
        })
}

fn ticks(columns: &[i128]) -> Vec<(usize, String)> {
    let mut ticks = Vec::new();
    let mut next_free = 0;
    for (column, value) in columns.iter().enumerate() {
        if column >= next_free && (column == 0 || value % 5 == 0) {
            let text = value.to_string();
            next_free = column + text.len() / 2 + 1;
            ticks.push((column, text));
        }
    }
    ticks
}
