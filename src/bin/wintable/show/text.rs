//! A chart as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::Chart;

/// A heavy mark and a light one, so that the pattern shows without colour.
const MARKS: [(char, Style); 2] =
    [('#', AnsiColor::BrightBlue.on_default()), ('.', AnsiColor::Yellow.on_default().bold())];

pub fn draw(chart: &Chart, in_colour: bool, out: &mut impl Write) -> io::Result<()> {
    let marks = MARKS.map(|(mark, style)| {
        let style = if in_colour { style } else { Style::new() };
        format!("{style}{mark}{style:#}")
    });
    let margin = chart.margin();
    let mut ticks = String::new();
    for (column, text) in &chart.ticks {
        ticks = format!("{ticks:width$}{text}", width = 2 * column);
    }

    writeln!(out, "{}\n", chart.title)?;
    writeln!(out, "{:margin$}  {}", "", chart.across)?;
    writeln!(out, "{:>margin$}  {ticks}", chart.down)?;
    for row in &chart.rows {
        let cells: Vec<&str> = row.winners.iter().map(|&side| &*marks[side as usize]).collect();
        writeln!(out, "{:>margin$}  {}", row.label, cells.join(" "))?;
    }
    let [first_mark, second_mark] = &marks;
    let [first, second] = chart.players;
    writeln!(out, "\n{:margin$}  {first_mark} {first} wins   {second_mark} {second} wins", "")
}
