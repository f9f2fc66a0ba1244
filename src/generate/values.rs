//! What every position of a graph is worth to the side to move, in either kind of game.

use std::vec::Vec;

use crate::{
    generate::{
        error::Error,
        scored::margins::margins,
        solve::{
            graph::{Graph, Moves},
            rate::rate,
            rating::Rating,
        },
    },
    rules::any::Rules,
};

pub(super) enum Values {
    Outcomes { ratings: Vec<Rating>, has_cycles: bool },
    Margins(Vec<i64>),
}

impl Values {
    pub(super) fn of<G: Rules>(game: &G, graph: &Graph<G::Position>) -> Result<Self, Error> {
        let position = |number: usize| graph.positions.list[number];
        Self::of_moves::<G>(&graph.moves, position, |number| graph.ending(game, number))
    }

    /// `ending` gives the value of a position with no move.
    pub(super) fn of_moves<G: Rules>(
        moves: &Moves,
        position: impl Fn(usize) -> G::Position,
        ending: impl Fn(usize) -> i64,
    ) -> Result<Self, Error> {
        if G::IS_SCORED {
            return margins(moves, position, ending).map(Self::Margins);
        }
        let (ratings, has_cycles) = rate(&moves.lists, ending);
        Ok(Self::Outcomes { ratings, has_cycles })
    }

    pub(super) fn get(&self, number: usize) -> i64 {
        match self {
            Self::Outcomes { ratings, .. } => ratings[number].0.signum().into(),
            Self::Margins(margins) => margins[number],
        }
    }

    pub(super) fn distance(&self, number: usize) -> Option<u32> {
        match self {
            Self::Outcomes { ratings, .. } => ratings[number].distance(),
            Self::Margins(_) => None,
        }
    }

    pub(super) fn has_cycles(&self) -> bool {
        matches!(self, Self::Outcomes { has_cycles: true, .. })
    }
}
