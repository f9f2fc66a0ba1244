//! `wintable heap`

pub mod c;
pub mod file;
mod kind;
mod notation;
mod range;
pub mod rules;
mod solved;
mod sum;

use std::{
    io::{BufWriter, Write},
    iter,
};

use wintable::HeapMove;

use self::file::{Positions, Sizes};
use self::sum::{Sum, Values};
use self::{range::Range, rules::Rules, solved::Solved};
use crate::{error::Error, judge, query::Side};

/// How many values, and how many losing heaps, a summary shows.
const SHOWN_VALUES: u64 = 24;
const SHOWN_LOSSES: usize = 15;

pub struct Request {
    pub rules: Rules,
    pub task: Task,
    pub limit: Option<u64>,
    /// Whether the last mover loses.
    pub is_misere: bool,
}

pub enum Task {
    Summary,
    Sum(Vec<u64>),
    File(judge::Input, Sizes),
    /// Up to this heap.
    Values(u64),
    /// As a function of this name.
    EmitC(String),
}

pub fn run(
    Request { rules, task, limit, is_misere }: Request,
    out: &mut impl Write,
) -> Result<(), Error> {
    if is_misere && !rules.only_takes() {
        let why = "--misere answers only Nim and the `take:` games: Grundy values don't decide other games \
                   in which the last mover loses";
        return Err(Error::Failed(why.into()));
    }
    let values = |largest| Values::new(&rules, limit, largest, is_misere).map_err(Error::Failed);
    let mut out = BufWriter::new(out);
    match task {
        Task::Summary => summarise(&values(None)?, &mut out)?,
        Task::Sum(heaps) => {
            let mut values = values(heaps.iter().copied().max())?;
            let mut sum = Sum::default();
            heaps.iter().try_for_each(|&heap| values.add(&mut sum, heap)).map_err(Error::Failed)?;
            match (values.winner(sum), values.winning_move(&heaps, sum)) {
                (Side::First, Some(a_move)) => {
                    writeln!(out, "first\n{}", describe(a_move, &heaps))?
                }
                (Side::First, None) => {
                    writeln!(out, "first\nthere is no move, so the game is won already")?
                }
                (Side::Second, _) => writeln!(out, "second")?,
            }
        }
        Task::File(input, sizes) => {
            let signature = if sizes == Sizes::Present { "SIZE HEAP..." } else { "HEAP..." };
            let positions =
                |source| Ok(Positions::new(values(None)?, sizes, input.has_count, source));
            judge::read(positions, signature, &input, &mut out)?;
        }
        Task::Values(last) => {
            let mut values = values(Some(last))?;
            values.grundy(last).map_err(Error::Failed)?;
            for value in (0..=last).map_while(|heap| values.solved.grundy(heap)) {
                writeln!(out, "{value}")?;
            }
        }
        Task::EmitC(function) => c::emit(&rules.name, &function, &values(None)?, &mut out)?,
    }
    Ok(out.flush()?)
}

fn summarise(Values { solved, limit, .. }: &Values<'_>, out: &mut impl Write) -> Result<(), Error> {
    let list = |numbers: &mut dyn Iterator<Item = u64>| {
        numbers.map(|n| format!(" {n}")).collect::<String>()
    };
    writeln!(
        out,
        "values from heap 0:{}",
        list(&mut (0..SHOWN_VALUES).map_while(|heap| solved.grundy(heap)))
    )?;
    let next_loss = |start| match solved {
        Solved::Formula(range) => range.next_with(0, start),
        Solved::Table(_) => (start..=*limit).find(|&heap| solved.grundy(heap) == Some(0)),
    };
    let losses = iter::successors(Some(0), |heap: &u64| next_loss(heap.checked_add(1)?));
    writeln!(out, "first losing heaps:{}", list(&mut losses.take(SHOWN_LOSSES)))?;
    match solved {
        Solved::Formula(Range::NIM) => {
            writeln!(out, "period: none, since each heap is its own value")?
        }
        Solved::Formula(range) => writeln!(out, "period: {}\npreperiod: 0", range.period())?,
        Solved::Table(solution) => match solution.period().zip(solution.preperiod()) {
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
