//! What every position of a graph is worth to the side to move, in either kind of game.

use std::{string::String, vec::Vec};

use crate::{
    generate::{
        error::Error,
        scored::margins::margins,
        solve::{
            rate::{Ratings, rate},
            source::Source,
        },
    },
    rules::any::Rules,
};

pub(super) enum Values {
    Outcomes { ratings: Ratings, has_cycles: bool },
    Margins(Vec<i64>),
}

impl Values {
    /// A position with no move is worth its `ending`, and an error gives its `name`.
    pub(super) fn find<G: Rules>(
        source: &mut Source<'_>,
        name: &dyn Fn(usize) -> String,
        ending: &dyn Fn(usize) -> i64,
    ) -> Result<Self, Error> {
        if G::IS_SCORED {
            return margins(source, name, ending).map(Self::Margins);
        }
        let (ratings, has_cycles) = rate(source, ending)?;
        Ok(Self::Outcomes { ratings, has_cycles })
    }

    pub(super) fn get(&self, number: usize) -> i64 {
        match self {
            Self::Outcomes { ratings, .. } => ratings.get(number).0.signum().into(),
            Self::Margins(margins) => margins[number],
        }
    }

    pub(super) fn distance(&self, number: usize) -> Option<u32> {
        match self {
            Self::Outcomes { ratings, .. } => ratings.get(number).distance(),
            Self::Margins(_) => None,
        }
    }

    pub(super) fn has_cycles(&self) -> bool {
        matches!(self, Self::Outcomes { has_cycles: true, .. })
    }
}
