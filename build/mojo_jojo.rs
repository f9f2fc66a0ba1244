//! The rules of Mojo/Jojo on heights, and the checks that let its table answer for every position.

use std::error::Error;

use crate::{
    cell::{self, HEIGHT_PERIOD, MAX_HEIGHT, MAX_STACKS, REPEATS_FROM, STACKS_PERIOD},
    generate::{
        emit::emit,
        pack::{dense, keys::Keys, outcomes},
        solve::{
            explore::{Check, explore},
            job::Job,
            ledger::Cap,
            rate::rate,
            solved::with_moves,
            team::Team,
        },
        verify::{evidence::Outcomes, stored, values::Verifier},
    },
    rules::{game::Game, outcome::Outcome},
    table::exact::Table,
};

const MAX_TABLE_SIZE: usize = 4096;

/// Halving the coins lowers their bit length by one, so only that height matters.
struct Rules;

impl Game for Rules {
    /// The stacks and their height.
    type Position = (u32, u32);
    type Move = ();

    fn moves(&self, (stacks, height): (u32, u32), mut visit: impl FnMut((), (u32, u32))) {
        visit((), (stacks - 1, height));
        if stacks >= 2 {
            visit((), (stacks - 2, height));
        }
        visit((), (stacks, height - 1));
    }

    fn key(&self, (stacks, height): (u32, u32)) -> u64 {
        cell::key(stacks, height).into()
    }

    fn ended(&self, (stacks, height): (u32, u32)) -> Option<Outcome> {
        (stacks == 0 || height == 0).then_some(Outcome::Loss)
    }
}

pub fn emit_table() -> Result<(), Box<dyn Error>> {
    let job = Job::new(&Rules, Team::alone(1), Cap::None, &|_| Ok(()));
    let graph = explore(&job, cells(), cells().count(), Check::Key)?;
    let ((ratings, _), positions, _) =
        with_moves(&job, graph, |source, _, ending| rate(source, ending))?;
    let value = |number: usize| ratings.get(number).value();
    Verifier::<_, Outcomes, _>::new(&Rules, &positions, &value).check(0..positions.list.len())?;

    let keys: Vec<_> = positions.list.iter().map(|cell| Rules.key(cell)).collect();
    let keys = Keys::of(&keys, 1);
    let bytes = outcomes::exact(&keys, value, false, |entries| {
        dense::Packer::new(entries).expect("the keys have no gaps").pack(entries)
    })?;
    let table = Table::from_bytes(&bytes)?;
    stored::exact(table, &keys, value, false)?;
    if table.win_bits().is_none() || table.size() > MAX_TABLE_SIZE {
        return Err(format!("expected one bit a cell, found {table:?}").into());
    }
    check_periods(table)?;
    Ok(emit("mojo", &bytes, &format_args!("{table:?}"))?)
}

fn cells() -> impl Iterator<Item = (u32, u32)> {
    (0..=MAX_STACKS).flat_map(|stacks| (0..=MAX_HEIGHT).map(move |height| (stacks, height)))
}

/// A cell depends only on the two before it and the one below it, so by induction a repeat that
/// holds across the table holds for ever.
fn check_periods(table: Table<'_>) -> Result<(), String> {
    let outcome = |cell| table.outcome(Rules.key(cell));
    let step_back = |n: u32, period| if n >= REPEATS_FROM + period { n - period } else { n };
    for cell @ (stacks, height) in cells() {
        let fewer = (step_back(stacks, STACKS_PERIOD), height);
        let lower = (stacks, step_back(height, HEIGHT_PERIOD));
        for earlier in [fewer, lower] {
            if outcome(cell) != outcome(earlier) {
                return Err(format!("(stacks, height) {cell:?} does not repeat {earlier:?}"));
            }
        }
    }
    Ok(())
}
