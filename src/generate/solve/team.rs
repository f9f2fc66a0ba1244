//! Runs jobs that call the rules: on several threads if the game is `Sync`, and otherwise on the
//! caller's.
//!
//! Only the function that [`Team::of`] picks knows that the game is `Sync`. So a job captures neither
//! the game nor any position, and is lent them.

use std::{
    sync::{Mutex, PoisonError},
    vec::Vec,
};

use crate::{
    generate::{solve::graph::Positions, threads},
    rules::any::Rules,
};

/// A job gets its number, and a list of its own with which to take and give positions.
type Job<'a, G, P> = dyn Fn(&G, &Positions<P>, usize, &mut Vec<P>) + Sync + 'a;
type Run<G, P> = fn(usize, &G, &Positions<P>, &mut [Vec<P>], &Job<'_, G, P>);

pub(crate) struct Team<G: Rules> {
    /// For the jobs that call the rules, and for those that don't.
    pub(crate) threads: usize,
    pub(crate) packing_threads: usize,
    run: Run<G, G::Position>,
}

impl<G: Rules> Team<G> {
    pub(crate) fn alone(packing_threads: usize) -> Self {
        let run: Run<G, _> = |_, game, positions, lists, job| {
            lists
                .iter_mut()
                .enumerate()
                .for_each(|(number, list)| job(game, positions, number, list));
        };
        Self { threads: 1, packing_threads, run }
    }

    pub(crate) fn of(threads: usize) -> Self
    where
        G: Sync,
        G::Position: Send + Sync,
    {
        let run: Run<G, _> = |threads, game, positions, lists, job| {
            let lists: Vec<_> = lists.iter_mut().map(Mutex::new).collect();
            threads::map(threads, lists.len(), |number| {
                let mut list = lists[number].lock().unwrap_or_else(PoisonError::into_inner);
                job(game, positions, number, &mut list);
            });
        };
        Self { threads, packing_threads: threads, run }
    }

    /// The results of a job for each of the `lists`, in order.
    pub(crate) fn map<T: Send>(
        &self,
        game: &G,
        positions: &Positions<G::Position>,
        lists: &mut [Vec<G::Position>],
        job: impl Fn(&G, &Positions<G::Position>, usize, &mut Vec<G::Position>) -> T + Sync,
    ) -> Vec<T> {
        let results = Mutex::new(Vec::from_iter(lists.iter().map(|_| None)));
        (self.run)(self.threads, game, positions, lists, &|game, positions, number, list| {
            let result = Some(job(game, positions, number, list));
            results.lock().unwrap_or_else(PoisonError::into_inner)[number] = result;
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
    }
}
