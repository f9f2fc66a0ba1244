//! The maker's settings.

use core::{fmt, ops::ControlFlow};
use std::{boxed::Box, collections::BTreeMap, vec::Vec};

use super::lineage::Lineages;
use super::making::{Checking, Making, OnlySolving, Shelf};
use super::order::{Task, Workshop};
use super::{packed::PackedTablebase, solution::TablebaseSolution, unpacked::Family};
use crate::generate::progress::{Unwatched, never_cancelling, reporter};
use crate::generate::{Error, Progress, learn::trials::Training, threads};
use crate::{Indexed, Tablebase};

/// Makes a [`Tablebase`] from the rules and the index of a game.
///
/// It solves each table at about two bytes an index, derives every value again, learns the outcomes and a
/// guide, and reads both back as a program will. The same rules and effort give the same bytes with any
/// threads and memory, and on any machine but i586, whose floats are wider. Run it in optimised code.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_indexed_game.rs")); }
/// # use rules::Matches;
/// use wintable::generate::TablebaseMaker;
///
/// // The game of `Indexed`'s example: each hundred heaps are a table.
/// let packed = TablebaseMaker::new(Matches).effort(0.1).make([2])?;
/// assert_eq!(packed.summary().tables.len(), 3);
/// assert_eq!(packed.summary().tables[2].losses, 25);
///
/// TablebaseMaker::new(Matches).check(packed.table())?;
/// # Ok::<(), wintable::generate::Error>(())
/// ```
#[must_use]
pub struct TablebaseMaker<G, F = Unwatched> {
    pub(super) game: G,
    pub(super) options: Options,
    report: F,
}

pub(super) struct Options {
    training: Training,
    cap: Option<usize>,
    pub(super) with_guides: bool,
    pub(super) shelf: Option<Box<dyn Shelf + Send + Sync>>,
}

impl<G: Indexed + Sync> TablebaseMaker<G> {
    /// A maker with the default settings.
    pub fn new(game: G) -> Self {
        let training = Training { effort: 1.0, max_model: usize::MAX, threads: threads::cores() };
        let options = Options { training, cap: None, with_guides: true, shelf: None };
        Self { game, options, report: |_| ControlFlow::Continue(()) }
    }
}

impl<G: Indexed + Sync, F: FnMut(Progress) -> ControlFlow<()>> TablebaseMaker<G, F> {
    /// Multiplies the time that training takes, by 0 to 1,000. The default is 1. More makes smaller
    /// tables, and 0 trains nothing.
    pub fn effort(mut self, factor: f64) -> Self {
        self.options.training.set_effort(factor);
        self
    }

    /// Sets whether the tables get guides, which by default they do.
    ///
    /// Without them a tablebase takes fewer bytes and knows as well who wins. But then an
    /// [`Oracle`](crate::Oracle) only keeps a win, and may go round in circles.
    pub fn guides(mut self, with_guides: bool) -> Self {
        self.options.with_guides = with_guides;
        self
    }

    /// Sets the number of threads. The default is all cores, or in a build script Cargo's jobs.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.training.threads = threads::allowed(threads);
        self
    }

    /// Caps the memory. A table that is sure not to fit is refused before any is solved.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.options.cap = Some(bytes);
        self
    }

    /// Calls `report` on the caller's thread, many times in every step of every table.
    pub fn progress(
        self,
        report: impl FnMut(Progress),
    ) -> TablebaseMaker<G, impl FnMut(Progress) -> ControlFlow<()>> {
        self.progress_or_cancel(never_cancelling(report))
    }

    /// Like [`progress`](Self::progress), but if `report` breaks, the work ends with
    /// [`Error::Cancelled`].
    pub fn progress_or_cancel<R: FnMut(Progress) -> ControlFlow<()>>(
        self,
        report: R,
    ) -> TablebaseMaker<G, R> {
        TablebaseMaker { game: self.game, options: self.options, report }
    }

    /// Makes these `tables`, and all that they lead to.
    ///
    /// # Errors
    ///
    /// If a method of [`Indexed`] is at fault, a table doesn't fit the memory, the folder can't be
    /// written, or the work is cancelled.
    pub fn make(mut self, tables: impl IntoIterator<Item = u32>) -> Result<PackedTablebase, Error> {
        let shelf = self.options.shelf.take();
        shelf.iter().try_for_each(|shelf| shelf.prepare())?;
        let mut making = Making {
            training: self.options.training,
            with_guides: self.options.with_guides,
            shelf: shelf.as_deref().map(|shelf| shelf as &dyn Shelf),
            lineages: Lineages::default(),
            made: BTreeMap::new(),
        };
        self.solve_for(&Vec::from_iter(tables), &mut making)?;
        Ok(PackedTablebase::new(&making.made))
    }

    /// Only solves and verifies these `tables`, and all that they lead to. That is far quicker than
    /// making them, so try a new index this way.
    ///
    /// # Errors
    ///
    /// As [`make`](Self::make).
    pub fn solve(
        mut self,
        tables: impl IntoIterator<Item = u32>,
    ) -> Result<TablebaseSolution<G>, Error> {
        let family = self.solve_for(&Vec::from_iter(tables), &mut OnlySolving)?;
        Ok(TablebaseSolution { game: self.game, family })
    }

    /// Solves the tables of `base` again, compares every position, and proves every guide. Call it in a
    /// test.
    ///
    /// # Errors
    ///
    /// As [`make`](Self::make), and [`Error::WrongTable`] if a table is not right for these rules.
    pub fn check(mut self, base: Tablebase<'_>) -> Result<(), Error> {
        self.solve_for(&Vec::from_iter(base.tables()), &mut Checking(base)).map(drop)
    }

    fn solve_for(&mut self, tables: &[u32], task: &mut dyn Task<G>) -> Result<Family, Error> {
        let Options { training: Training { threads, .. }, cap, .. } = self.options;
        let report = &mut reporter(&mut self.report);
        Workshop { game: &self.game, threads, cap, report }.solve(tables, task)
    }
}

impl<G: fmt::Debug, F> fmt::Debug for TablebaseMaker<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TablebaseMaker")
            .field("game", &self.game)
            .field("effort", &self.options.training.effort)
            .field("threads", &self.options.training.threads)
            .finish_non_exhaustive()
    }
}
