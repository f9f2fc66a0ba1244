//! The table of Mojo/Jojo, from its rules.
//!
//! A crate can't be its own build dependency, so this writes the bytes itself.
//! `tests/games/mojo_jojo.rs` checks that the generator gives the same ones.

use std::{env, error::Error, fs, path::PathBuf};

use crate::cell::{HEIGHT_PERIOD, MAX_HEIGHT, MAX_STACKS, REPEATS_FROM, STACKS_PERIOD, key};

const CELLS: u32 = key(MAX_STACKS, MAX_HEIGHT) + 1;

pub fn emit_table() -> Result<(), Box<dyn Error>> {
    let wins = solve();
    check_periods(&wins)?;
    emit("mojo", &pack(&wins))
}

/// Every (stacks, height), each after those that its moves lead to. Halving the coins lowers their
/// bit length by one, so only that height matters.
fn cells() -> impl Iterator<Item = (u32, u32)> {
    (0..=MAX_STACKS).flat_map(|stacks| (0..=MAX_HEIGHT).map(move |height| (stacks, height)))
}

/// For each key, whether the side to move wins.
fn solve() -> Vec<bool> {
    let mut wins = vec![false; CELLS as usize];
    for (stacks, height) in cells().filter(|&(stacks, height)| stacks > 0 && height > 0) {
        let loses = |stacks, height| !wins[key(stacks, height) as usize];
        wins[key(stacks, height) as usize] = loses(stacks - 1, height)
            || (stacks >= 2 && loses(stacks - 2, height))
            || loses(stacks, height - 1);
    }
    wins
}

/// A cell depends only on the two before it and the one below it, so by induction a repeat that
/// holds across the table holds for ever.
fn check_periods(wins: &[bool]) -> Result<(), String> {
    let wins_at = |(stacks, height)| wins[key(stacks, height) as usize];
    let step_back = |n: u32, period| if n >= REPEATS_FROM + period { n - period } else { n };
    for cell @ (stacks, height) in cells() {
        let fewer = (step_back(stacks, STACKS_PERIOD), height);
        let lower = (stacks, step_back(height, HEIGHT_PERIOD));
        for earlier in [fewer, lower] {
            if wins_at(cell) != wins_at(earlier) {
                return Err(format!("(stacks, height) {cell:?} does not repeat {earlier:?}"));
            }
        }
    }
    Ok(())
}

/// A dense table of one bit a cell, as `docs/file-format.md` lays it out.
fn pack(wins: &[bool]) -> Vec<u8> {
    let [dense, no_distances, width, no_draws] = [1, 0, 1, 0];
    let (count, first_key) = (CELLS.to_le_bytes(), 0u64.to_le_bytes());
    // Seven spare bytes let a reader load a whole word at any cell.
    let mut bits = vec![0; wins.len().div_ceil(8) + 7];
    for (key, &win) in wins.iter().enumerate() {
        bits[key / 8] |= u8::from(win) << (key % 8);
    }
    [&[dense, no_distances, width, no_draws][..], &count, &first_key, &count, &bits].concat()
}

/// Leaves `table` for `include_table!`, as `src/generate/emit.rs` does.
fn emit(name: &str, table: &[u8]) -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let sized = |field: &[u8]| [&(field.len() as u64).to_le_bytes(), field].concat();
    let entry = |bytes| [name.as_bytes(), bytes].map(sized).concat();
    fs::write(folder.join(format!("emitted-{name}.packed")), entry(table))?;
    fs::write(folder.join("tables-that-build-rs-emits"), entry(&[]))?;
    println!("cargo::rustc-check-cfg=cfg(wintable_emitted)");
    println!("cargo::rustc-cfg=wintable_emitted");
    Ok(())
}
