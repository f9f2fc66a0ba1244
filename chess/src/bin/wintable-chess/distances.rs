//! The distances to mate, by wintable's general solver. It shares nothing with the maker of the tables, and
//! knows neither un-moves nor the fifty-move rule.

use std::collections::{BTreeMap, BTreeSet};

use wintable::generate::{Error, Packed, Solver};
use wintable::{Game, Oracle, Outcome};
use wintable_chess::{Chess, Ending, Position};

/// An exact table for each ending that has been solved, and for all that those can turn into.
#[derive(Default)]
pub struct Distances(BTreeMap<Ending, Packed>);

impl Distances {
    /// Solves an ending in stages.
    pub fn add(&mut self, ending: Ending) -> Result<(), Error> {
        if self.0.contains_key(&ending) {
            return Ok(());
        }
        let mut reached = BTreeSet::new();
        for position in ending.positions().filter(|&position| Chess.ended(position).is_none()) {
            Chess.moves(position, |_, next| {
                reached.extend(Some(next.ending()).filter(|&other| other != ending))
            });
        }
        reached.into_iter().try_for_each(|earlier| self.add(earlier))?;

        let tables =
            Vec::from_iter(Ending::all().map(|ending| self.0.get(&ending).map(Packed::table)));
        let solver = Solver::new(Chess).trust_key().limit(usize::MAX);
        let solution = solver
            .table_for(|at| tables[at.ending().table() as usize])
            .solve(ending.positions())?;
        let packed = solution.with_distances(true).pack()?;
        self.0.insert(ending, packed);
        Ok(())
    }

    /// Each after those that it can turn into.
    pub fn endings(&self) -> impl Iterator<Item = Ending> {
        self.0.keys().copied()
    }

    /// The outcome of a position of one of those, and the plies to mate, or 0 for a draw.
    pub fn of(&self, position: Position) -> (Outcome, u32) {
        let oracle = Oracle::new(Chess, self.0[&position.ending()].table());
        let outcome = oracle.outcome(position).expect("a stage holds every position of its ending");
        (outcome, oracle.distance(position).unwrap_or(0))
    }
}
