//! A heap game's table as source code that is both C99 and C++.

use std::io::Write;

use super::{solved::Solved, sum::Values};
use crate::{error::Error, query::quote};

const VALUES_PER_LINE: u64 = 20;
/// The largest object that every C compiler must allow.
const PORTABLE_BYTES: u64 = 65_535;

pub fn function_name(text: &str) -> Result<String, Error> {
    let is_name = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| text.into()).ok_or_else(|| {
        Error::Usage(format!(
            "expected a name for C, a letter and then letters, digits or `_`, found {}",
            quote(text)
        ))
    })
}

/// `game` has been parsed as rules, so it has no `*/` that would end the C comment.
pub fn emit(
    game: &str,
    function: &str,
    Values { solved, limit, .. }: &Values<'_>,
    out: &mut impl Write,
) -> Result<(), Error> {
    let game: String = game.chars().filter(char::is_ascii_graphic).collect();
    writeln!(out, "/* The Grundy values of the heap game {game}. The player to move wins just if")?;
    writeln!(out, " * the exclusive or of the heaps' values is not 0.")?;
    let solution = match solved {
        Solved::Table(solution) => solution,
        Solved::Formula(range) => {
            let wrap = u64::try_from(range.period()).map_or(String::new(), |p| format!(" % {p}u"));
            writeln!(out, " * This holds for every heap. */")?;
            writeln!(out, "unsigned long long {function}(unsigned long long heap) {{")?;
            return Ok(writeln!(out, "    return heap{wrap} / {}u;\n}}", range.least)?);
        }
    };
    let proof = solution.period().zip(solution.preperiod());
    let len = proof.map_or(limit + 1, |(period, from)| (from + period).into());
    // An `int` may have only 16 bits in firmware.
    let (stored, size, returned) = match (0..len).filter_map(|heap| solution.grundy(heap)).max() {
        None | Some(..=255) => ("unsigned char", 1, "int"),
        Some(..=32_767) => ("short", 2, "int"),
        Some(_) => ("long", 4, "long"),
    };
    if len * size > PORTABLE_BYTES {
        let bytes = len * size;
        writeln!(
            out,
            " * The table has at least {bytes} bytes. C guarantees only 65,535 for an object,"
        )?;
        writeln!(out, " * so a compiler for a small chip may refuse it.")?;
    }
    let past_the_table = match proof {
        Some((period, from)) => {
            writeln!(
                out,
                " * This holds for every heap: the period {period} is proved from heap {from} on. */"
            )?;
            format!("heap = {from} + (heap - {from}) % {period}")
        }
        None => {
            writeln!(out, " * This holds for heaps 0 to {limit} only, and gives -1 past them. */")?;
            "return -1".into()
        }
    };
    writeln!(out, "static const {stored} {function}_values[{len}] = {{")?;
    for first in (0..len).step_by(VALUES_PER_LINE as usize) {
        let values =
            (first..len.min(first + VALUES_PER_LINE)).filter_map(|heap| solution.grundy(heap));
        writeln!(out, "   {}", values.map(|value| format!(" {value},")).collect::<String>())?;
    }
    writeln!(out, "}};\n\n{returned} {function}(unsigned long long heap) {{")?;
    Ok(writeln!(
        out,
        "    if (heap >= {len}) {past_the_table};\n    return {function}_values[heap];\n}}"
    )?)
}
