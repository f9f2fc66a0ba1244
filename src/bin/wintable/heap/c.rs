//! A heap game's table as source code that is both C99 and C++.

use std::io::Write;

use crate::{error::Error, heap::solved::Solved, spelling::plain};

const VALUES_PER_LINE: usize = 20;

/// `name` has passed for rules, so it can't end a comment.
pub fn emit(
    name: &str,
    solved: &Solved<'_>,
    limit: u64,
    out: &mut impl Write,
) -> Result<(), Error> {
    let name: String =
        name.chars().map(|c| plain(c, false)).filter(char::is_ascii_graphic).collect();
    writeln!(out, "/* The Grundy values of the heap game {name}. The player to move wins just if")?;
    writeln!(out, " * the exclusive or of the heaps' values is not 0.")?;
    let Solved::Other(solution) = solved else {
        writeln!(out, " * This holds for every heap. */")?;
        return Ok(writeln!(
            out,
            "unsigned long long grundy(unsigned long long heap) {{ return heap; }}"
        )?);
    };
    let proof = solution.period().zip(solution.preperiod());
    let len = proof.map_or(limit + 1, |(period, from)| (from + period).into());
    let past_the_table = match proof {
        Some((period, from)) => {
            writeln!(
                out,
                " * This holds for every heap: the period {period} is proved from heap {from} on. */"
            )?;
            format!("heap = {from} + (heap - {from}) % {period}")
        }
        None => {
            writeln!(
                out,
                " * This holds for heaps 0 to {} only, and gives -1 past them. */",
                limit
            )?;
            "return -1".into()
        }
    };
    let values: Vec<u32> = (0..len).filter_map(|heap| solution.grundy(heap)).collect();
    // An `int` may have only 16 bits in firmware.
    let (stored, returned) = match values.iter().max() {
        None | Some(..=255) => ("unsigned char", "int"),
        Some(..=32_767) => ("short", "int"),
        Some(_) => ("long", "long"),
    };
    writeln!(out, "static const {stored} grundy_values[{len}] = {{")?;
    for line in values.chunks(VALUES_PER_LINE) {
        writeln!(out, "   {}", line.iter().map(|value| format!(" {value},")).collect::<String>())?;
    }
    writeln!(out, "}};\n\n{returned} grundy(unsigned long long heap) {{")?;
    Ok(writeln!(
        out,
        "    if (heap >= {len}) {past_the_table};\n    return grundy_values[heap];\n}}"
    )?)
}
