//! `wintable heap`

mod c;
pub mod rules;
mod solved;

use std::io::{BufWriter, Write};

use wintable::HeapMove;

use self::{rules::Rules, solved::Solved};
use crate::error::Error;

/// How many values, and how many losing heaps, a summary shows.
const SHOWN_VALUES: u64 = 24;
const SHOWN_LOSSES: usize = 15;

pub enum Task {
    Summary,
    Sum(Vec<u64>),
    /// Up to this heap.
    Values(u64),
    EmitC,
}

pub fn run(
    rules: &Rules,
    task: &Task,
    limit: Option<u64>,
    out: &mut impl Write,
) -> Result<(), Error> {
    let largest = match task {
        Task::Sum(heaps) => heaps.iter().copied().max(),
        Task::Values(last) => Some(*last),
        Task::Summary | Task::EmitC => None,
    };
    let game = rules.game(limit.unwrap_or_else(|| rules.default_limit(largest)));
    let past_the_limit = |heap: u64, hope: &str| {
        Error::Failed(format!(
            "heap {heap} is past the limit of {}, and only a period could answer it, but {hope}; \
             --limit N looks further, up to 100000000",
            game.limit
        ))
    };
    if let Some(heap) = largest.filter(|&heap| heap > game.limit && game.ends_at_the_limit()) {
        return Err(past_the_limit(heap, "none can be proved"));
    }
    let solved = Solved::new(&game)?;
    if let Some(heap) = largest.filter(|&heap| solved.grundy(heap).is_none()) {
        return Err(past_the_limit(heap, "none was proved"));
    }

    let mut out = BufWriter::new(out);
    match task {
        Task::Summary => summarise(&solved, game.limit, &mut out)?,
        Task::Sum(heaps) => match solved.winning_move(heaps) {
            Some(a_move) => writeln!(out, "first\n{}", describe(a_move, heaps))?,
            None => writeln!(out, "second")?,
        },
        Task::Values(last) => {
            for value in (0..=*last).map_while(|heap| solved.grundy(heap)) {
                writeln!(out, "{value}")?;
            }
        }
        Task::EmitC => c::emit(&rules.name, &solved, game.limit, &mut out)?,
    }
    Ok(out.flush()?)
}

fn summarise(solved: &Solved<'_>, limit: u64, out: &mut impl Write) -> Result<(), Error> {
    let list = |numbers: &mut dyn Iterator<Item = u64>| {
        numbers.map(|n| format!(" {n}")).collect::<String>()
    };
    writeln!(
        out,
        "values from heap 0:{}",
        list(&mut (0..SHOWN_VALUES).map_while(|heap| solved.grundy(heap)))
    )?;
    let last = if let Solved::Nim = solved { 0 } else { limit };
    let mut losses = (0..=last).filter(|&heap| solved.grundy(heap) == Some(0)).take(SHOWN_LOSSES);
    writeln!(out, "first losing heaps:{}", list(&mut losses))?;
    match solved {
        Solved::Nim => writeln!(out, "period: none, since each heap is its own value")?,
        Solved::Other(solution) => match solution.period().zip(solution.preperiod()) {
            Some((period, preperiod)) => writeln!(out, "period: {period}\npreperiod: {preperiod}")?,
            None => writeln!(out, "period: unknown\nlooked at: heaps 0 to {limit}")?,
        },
    }
    Ok(())
}

fn describe(HeapMove { index, leaves }: HeapMove, heaps: &[u64]) -> String {
    let left = match leaves {
        [0, 0] => "nothing".into(),
        [one, 0] | [0, one] => one.to_string(),
        [larger, smaller] => format!("{larger} and {smaller}"),
    };
    format!("turn heap {}, of {}, into {left}", index + 1, heaps[index])
}
