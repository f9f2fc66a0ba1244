//! Checks every answer of the tables against the general solver, which also finds the longest mates.
//!
//! With up to four men, the fifty-move rule changes no outcome at a count of 0.

use std::io::{self, Write};

use wintable::{Oracle, Outcome};
use wintable_chess::{Chess, Ending, Position, TABLEBASE};

use crate::{Failure, distances::Distances};

/// Prints each ending's longest mate in moves of the winner, and a position that takes so long.
pub fn longest(endings: &[Ending]) -> Result<(), Failure> {
    if let Some(lacking) = endings.iter().find(|ending| ending.men() > 4) {
        return Err(format!("`mates` goes up to four men, and {} has more", lacking.name()).into());
    }
    let mut distances = Distances::default();
    endings.iter().try_for_each(|&ending| distances.add(ending))?;
    let oracle = Oracle::new(Chess, TABLEBASE);
    for ending in distances.endings() {
        let mut longest: Option<(u32, Position)> = None;
        for position in ending.positions() {
            let (outcome, plies) = distances.of(position);
            if oracle.outcome(position) != Some(outcome) {
                return Err(
                    format!("the table is wrong at {position:?}, which is a {outcome}").into()
                );
            }
            if outcome == Outcome::Win && longest.is_none_or(|(most, _)| plies > most) {
                longest = Some((plies, position));
            }
        }
        if let Some((plies, position)) = longest {
            writeln!(io::stdout(), "{} {} {position:?}", ending.name(), plies.div_ceil(2))?;
        }
    }
    Ok(())
}
