//! The name and the sizes of a table, once they are known to be allowed.

use core::{fmt, ops::Range};
use std::{format, string::String};

use crate::{Indexed, generate::Error, name::Name, rules::indexed::Place, store::hash};

/// So that an index fits 32 bits, with room for a few values that mean something else.
pub(super) const MAX_SIZE: u64 = 4_000_000_000;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) table: u32,
    pub(super) name: Name,
    /// From 1 to [`MAX_SIZE`].
    pub(super) size: usize,
    /// From 1 to the size. The last slice may be shorter.
    pub(super) slice_size: usize,
}

impl Extent {
    pub(super) fn of<G: Indexed>(game: &G, table: u32) -> Result<Self, Error> {
        let name = name(game, table)?;
        let size = game.size(table);
        if !(1..=MAX_SIZE).contains(&size) {
            let detail = format!("the table {name} has {size} indices, not 1 to {MAX_SIZE}");
            return Err(Error::wrong_index("size", detail));
        }
        if game.draw_after() == Some(0) {
            let detail = "it is 0, which allows no move: give `None` for no limit";
            return Err(Error::wrong_index("draw_after", detail));
        }
        match game.slice_size(table).min(size) as usize {
            0 => {
                Err(Error::wrong_index("slice_size", format_args!("it is 0 for the table {name}")))
            }
            slice_size => Ok(Self { table, name, size: size as usize, slice_size }),
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, index: usize) -> Place {
        Place { table: self.table, index: index as u64 }
    }

    pub(super) fn slice_count(&self) -> usize {
        self.size.div_ceil(self.slice_size)
    }

    /// The indices of the slice with this `number`.
    pub(super) fn slice(&self, number: usize) -> Range<usize> {
        let start = number * self.slice_size;
        start..self.size.min(start + self.slice_size)
    }

    /// The indices of the slice that `index` is in.
    pub(super) fn slice_at(&self, index: usize) -> Range<usize> {
        self.slice(index / self.slice_size)
    }
}

/// Numbers in an order that makes any run of them a fair sample.
#[derive(Clone)]
pub(super) struct Shuffle(pub(super) Range<usize>);

impl Shuffle {
    pub(super) fn turn_count(&self) -> usize {
        self.0.len().next_power_of_two().max(2)
    }

    /// The numbers of some `turns`. Each comes up in one turn, and up to half of the turns have none.
    pub(super) fn at(&self, turns: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let bits = self.turn_count().ilog2();
        let Range { start, end } = self.0;
        let number = move |turn| start + hash::permute(turn as u64, bits) as usize;
        turns.map(number).filter(move |&number| number < end)
    }
}

pub(super) fn name<G: Indexed>(game: &G, table: u32) -> Result<Name, Error> {
    let name = text_of_name(game, table);
    Name::new(name.as_bytes()).ok_or(Error::BadName { name })
}

fn text_of_name<G: Indexed>(game: &G, table: u32) -> String {
    struct Named<'a, G>(&'a G, u32);

    impl<G: Indexed> fmt::Display for Named<'_, G> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.name(self.1, f)
        }
    }

    let mut text = String::new();
    // If `name` fails, the text is empty or cut short, and that is what the error shows.
    _ = fmt::write(&mut text, format_args!("{}", Named(game, table)));
    text
}

/// The error for a move from `from` to `to`, which `locate` puts at a `place` that stands for no position.
#[cold]
pub(super) fn misplaced<G: Indexed>(
    game: &G,
    from: G::Position,
    to: G::Position,
    place: Place,
) -> Error {
    let Place { table, index } = place;
    let size = game.size(table);
    let (method, fault) = match (index < size).then(|| game.position(table, index)) {
        None => ("locate", format!("is out of range, since its `size` is {size}")),
        Some(None) => ("position", "`position` calls a gap".into()),
        Some(Some(found)) => {
            let (_, elsewhere) = game.locate(found);
            let fault = format!(
                "is a gap: its `position` is {found:?}, which `locate` puts at {elsewhere}"
            );
            ("position", fault)
        }
    };
    let name = text_of_name(game, table);
    Error::wrong_index(
        method,
        format_args!(
            "a move leads from {from:?} to {to:?}, and `locate` gives that the index {index} of the table \
             {name}, which {fault}"
        ),
    )
}
