//! A chart as SVG. It brings its own background, so it reads on light and dark pages alike.

use std::fmt::{self, Display, Formatter};

use super::Chart;
use crate::query::Side;

/// Far apart in lightness too, for print and for colour-blind readers.
const FILLS: [&str; 2] = ["#1f5fa8", "#f5b041"];

// In pixels.
const CELL: usize = 20;
const CHARACTER: usize = 8;
const PADDING: usize = 18;
const GRID_TOP: usize = 86;
const LEGEND_ENTRY: usize = 140;

pub struct Svg<'a>(pub &'a Chart);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Chart { title, players, across, down, ticks, column_count, rows } = self.0;
        let labels_end = PADDING + self.0.margin() * CHARACTER;
        let left = labels_end + CHARACTER;
        let ticks_end = ticks.last().map_or(0, |(at, text)| at * CELL + text.len() * CHARACTER);
        let width = left + (column_count * CELL).max(ticks_end).max(2 * LEGEND_ENTRY) + PADDING;
        let legend_top = GRID_TOP + rows.len() * CELL + 14;
        let height = legend_top + CELL + PADDING;

        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12" fill="#1f2328">"##
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r##"<rect width="{width}" height="{height}" rx="8" fill="#f6f8fa"/>"##)?;
        text(f, (PADDING, 30), r#" font-size="15" font-weight="bold""#, title)?;
        text(f, (left, GRID_TOP - 26), "", across)?;
        text(f, (labels_end, GRID_TOP - 8), RIGHT, down)?;
        for (column, label) in ticks {
            // Short labels stand over their cell, and long ones start there.
            let (inset, anchor) = if label.len() <= 3 { (CELL / 2 - 1, CENTRE) } else { (0, "") };
            text(f, (left + column * CELL + inset, GRID_TOP - 8), anchor, label)?;
        }
        for (row, top) in rows.iter().zip((GRID_TOP..).step_by(CELL)) {
            text(f, (labels_end, top + 13), RIGHT, &row.label)?;
            for (&side, x) in row.winners.iter().zip((left..).step_by(CELL)) {
                cell(f, (x, top), side)?;
            }
        }
        for (side, x) in [(Side::First, left), (Side::Second, left + LEGEND_ENTRY)] {
            cell(f, (x, legend_top), side)?;
            text(
                f,
                (x + CELL + 4, legend_top + 13),
                "",
                &format!("{} wins", players[side as usize]),
            )?;
        }
        writeln!(f, "</svg>")
    }
}

const RIGHT: &str = r#" text-anchor="end""#;
const CENTRE: &str = r#" text-anchor="middle""#;

fn text(f: &mut Formatter<'_>, (x, y): (usize, usize), style: &str, content: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x}" y="{y}"{style}>{content}</text>"#)
}

fn cell(f: &mut Formatter<'_>, (x, y): (usize, usize), side: Side) -> fmt::Result {
    let size = CELL - 2;
    let fill = FILLS[side as usize];
    writeln!(f, r#"<rect x="{x}" y="{y}" width="{size}" height="{size}" rx="3" fill="{fill}"/>"#)
}
