//! Finds values by null-window alpha-beta searches, each of which answers yes or no, with a stack of
//! its own and a transposition table, the memo.
//!
//! Every answer rests on a finite proof, so it is right whatever the memo holds and whichever
//! thread finds it. A cycle shows as a line that is too deep.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::vec::Vec;

use super::memo::{Entry, Memo};
use super::watch::Watch;
use crate::{Step, play::bounds::Bounds, rules::any::Rules, store::hash::reduce};

/// If a search passes either of these, the game is left to the full solver.
const MAX_DEPTH: usize = 2000;
const MAX_WAITING_BYTES: usize = 1 << 26;

/// The nodes between two looks at what the other threads are doing.
const POLL_INTERVAL: u64 = 256;
const FIRST_PATIENCE: u64 = 1 << 20;
const BUSY_SLOTS: u32 = 1024;

/// Why a search stopped without an answer.
pub(super) enum Halt {
    /// Another thread has the answer, or has been halted.
    Unwanted,
    /// It has searched for long, and a larger memo or the solver may serve better.
    IsSlow,
    /// A value is too large for the memo as it is.
    PrefersSolver,
    NeedsSolver,
}

/// What all threads' searches share.
pub(super) struct Shared {
    memo: Memo,
    /// The nodes searched since the memo last grew, and how many would make the search slow.
    load: AtomicU64,
    patience: u64,
    /// Keys that some thread has been searching for a while. Other threads try the sibling moves first.
    busy: Vec<AtomicU64>,
}

impl Shared {
    pub(super) fn new(memory: usize) -> Self {
        let busy = (0..BUSY_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Self { memo: Memo::new(memory), load: AtomicU64::new(0), patience: FIRST_PATIENCE, busy }
    }

    pub(super) fn grow(&mut self, threads: usize) {
        if *self.load.get_mut() > self.memo.room() {
            self.memo.grow(threads);
            self.load = AtomicU64::new(0);
        } else {
            self.patience *= 4;
        }
    }

    pub(super) fn shrink(&mut self) {
        self.memo.shrink();
        self.load = AtomicU64::new(0);
    }

    pub(super) fn widen(&mut self) {
        self.memo.widen();
    }

    #[inline(always)]
    fn check_size(&self, value: i64) -> Result<(), Halt> {
        match self.memo.is_wide {
            _ if self.memo.can_hold(value) => Ok(()),
            false => Err(Halt::PrefersSolver),
            // Sums may saturate here, and only the solver can tell an overflow.
            true => Err(Halt::NeedsSolver),
        }
    }

    #[inline(always)]
    fn busy_slot(&self, key: u64) -> &AtomicU64 {
        &self.busy[reduce(key, BUSY_SLOTS) as usize]
    }
}

/// One thread's search.
pub(super) struct NullWindowSearch<'a, G: Rules> {
    game: &'a G,
    shared: &'a Shared,
    progress: &'a Watch,
    frames: Vec<Frame>,
    /// The moves that each frame has yet to try, the next one last.
    waiting: Vec<Child<G::Position>>,
    nodes: u64,
}

/// A position, and the question whether it is worth at least `target`.
struct Frame {
    key: u64,
    target: i64,
    /// The most that any move tried so far may be worth.
    best: i64,
    /// The move that is being tried.
    trying: Option<Step<()>>,
    first_waiting: usize,
    nodes_before: u64,
}

#[derive(Clone, Copy)]
struct Child<P> {
    step: Step<P>,
    key: u64,
    entry: Entry,
    estimate: i64,
    is_deferred: bool,
}

impl<'a, G: Rules> NullWindowSearch<'a, G> {
    pub(super) fn new(game: &'a G, shared: &'a Shared, progress: &'a Watch) -> Self {
        Self { game, shared, progress, frames: Vec::new(), waiting: Vec::new(), nodes: 0 }
    }

    /// The value of a position that is known to lie within `bounds`.
    pub(super) fn value(
        &mut self,
        position: G::Position,
        Bounds { mut low, mut high }: Bounds,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<i64, Halt> {
        while low < high {
            // Play is mostly good, so the value tends to lie at the bound that is known.
            let target = match (low > Bounds::NONE.low, high < Bounds::NONE.high) {
                // Asking for a win first settles a won position in one search.
                _ if !G::IS_SCORED && high > 0 => 1,
                (true, _) => low + 1,
                (false, true) => high,
                (false, false) => 1,
            };
            match self.bound(position, target, is_wanted)? {
                at_least if at_least >= target => low = at_least,
                at_most => high = at_most,
            }
        }
        Ok(low)
    }

    pub(super) fn is_worth(
        &mut self,
        step: Step<G::Position>,
        value: i64,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<bool, Halt> {
        Ok(step.worth(self.bound(step.next, target_after(&step, value), is_wanted)?) >= value)
    }

    /// A lower bound on the value if that is at least `target`, and otherwise an upper bound.
    fn bound(
        &mut self,
        position: G::Position,
        target: i64,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<i64, Halt> {
        self.frames.clear();
        self.waiting.clear();
        if let Some(ending) = self.game.ending_of(position) {
            return self.shared.check_size(ending).map(|()| ending);
        }
        let key = self.game.key_of(position);
        if let Some(bound) = self.shared.memo.fetch(key).bounds().answer(target) {
            return Ok(bound);
        }
        self.enter(position, key, target)?;
        loop {
            if let Some(child) = self.next_child() {
                let target = self.frames.last().map_or(0, |frame| frame.target);
                self.enter(child.step.next, child.key, target_after(&child.step, target))?;
                if self.nodes % POLL_INTERVAL == 0 {
                    self.poll(is_wanted)?;
                }
                continue;
            }
            let Frame { key, target, best, first_waiting, nodes_before, .. } =
                self.frames.pop().expect("the root's frame ends the loop");
            self.waiting.truncate(first_waiting);
            self.shared.check_size(best)?;
            self.shared.memo.store(key, best, best >= target, self.nodes - nodes_before);
            match self.frames.last_mut() {
                Some(Frame { best: parents, trying: Some(step), .. }) => {
                    *parents = step.worth(best).max(*parents);
                }
                _ => return Ok(best),
            }
        }
    }

    /// The next move to try in the top frame, unless its question is answered.
    #[inline(always)]
    fn next_child(&mut self) -> Option<Child<G::Position>> {
        let frame = self.frames.last_mut()?;
        while frame.best < frame.target && self.waiting.len() > frame.first_waiting {
            let child = self.waiting.pop()?;
            if frame.trying.is_some() {
                // An earlier move, or another thread, may have settled it meanwhile.
                if frame.learns_from(&child.step, self.shared.memo.fetch(child.key)) {
                    continue;
                }
                if !child.is_deferred && self.shared.busy_slot(child.key).load(Relaxed) == child.key
                {
                    self.waiting.insert(frame.first_waiting, Child { is_deferred: true, ..child });
                    continue;
                }
            }
            frame.trying = Some(child.step.with_next(()));
            return Some(child);
        }
        None
    }

    /// Pushes a frame for a position that has not ended, with the moves that need a search.
    fn enter(&mut self, position: G::Position, key: u64, target: i64) -> Result<(), Halt> {
        let game = self.game;
        let memo = &self.shared.memo;
        let waiting = &mut self.waiting;
        let first = waiting.len();
        let best = Bounds::NONE.low;
        let mut frame = Frame {
            key,
            target,
            best,
            trying: None,
            first_waiting: first,
            nodes_before: self.nodes,
        };
        self.nodes += 1;
        let mut has_move = false;
        let max_waiting = MAX_WAITING_BYTES / size_of::<Child<G::Position>>();
        game.each_step(position, |_, step| {
            has_move = true;
            if waiting.len() > max_waiting {
                return;
            }
            match game.ending_of(step.next) {
                Some(ending) => frame.best = frame.best.max(step.worth(ending)),
                None if !G::IS_SCORED && loses_at_once(game, step.next) => {
                    frame.best = frame.best.max(-1);
                }
                None => waiting.push(Child {
                    step,
                    key: 0,
                    entry: Entry::EMPTY,
                    estimate: 0,
                    is_deferred: false,
                }),
            }
        });
        if self.frames.len() >= MAX_DEPTH || waiting.len() > max_waiting {
            return Err(Halt::NeedsSolver);
        } else if !has_move {
            frame.best = G::STUCK;
        }

        if frame.best < target {
            let children = &mut waiting[first..];
            for child in &mut *children {
                child.key = game.key_of(child.step.next);
                child.entry = memo.fetch(child.key);
            }
            let mut open = 0;
            for at in 0..children.len() {
                if !frame.learns_from(&children[at].step, children[at].entry) {
                    children[open] = children[at];
                    open += 1;
                }
            }
            if open > 1 && frame.best < target {
                let children = &mut children[..open];
                for child in &mut *children {
                    let estimate = game.estimate_of(child.step.next);
                    child.estimate = child.step.worth(estimate.into());
                }
                children.sort_unstable_by_key(|child| (child.step.again, child.estimate));
            }
            waiting.truncate(first + open);
        }
        self.frames.push(frame);
        Ok(())
    }

    #[cold]
    fn poll(&mut self, is_wanted: &dyn Fn() -> bool) -> Result<(), Halt> {
        for (depth, frame) in self.frames.iter_mut().enumerate() {
            // Another thread may have answered a question that this one is still deep in.
            if let Some(bound) = self.shared.memo.fetch(frame.key).bounds().answer(frame.target) {
                frame.best = bound;
                self.waiting.truncate(frame.first_waiting);
                self.frames.truncate(depth + 1);
                break;
            }
            let slot = self.shared.busy_slot(frame.key);
            if slot.load(Relaxed) != frame.key {
                slot.store(frame.key, Relaxed);
            }
        }
        self.progress.add_searched(POLL_INTERVAL);
        if self.shared.load.fetch_add(POLL_INTERVAL, Relaxed)
            > self.shared.memo.room().min(self.shared.patience)
        {
            return Err(Halt::IsSlow);
        }
        if is_wanted() { Ok(()) } else { Err(Halt::Unwanted) }
    }
}

impl Frame {
    /// Whether `entry`, for the position after `step`, spares searching it.
    #[inline(always)]
    fn learns_from<P>(&mut self, step: &Step<P>, entry: Entry) -> bool {
        let Some(bound) = entry.bounds().through(step).answer(self.target) else { return false };
        self.best = self.best.max(bound);
        true
    }
}

/// The target at `step.next` that decides whether `step` is worth `target`.
#[inline(always)]
fn target_after<P>(step: &Step<P>, target: i64) -> i64 {
    step.needed_for(target).saturating_add(!step.again as i64)
}

/// Whether the side to move at `next` can end the game with a win.
#[inline(always)]
fn loses_at_once<G: Rules>(game: &G, next: G::Position) -> bool {
    let mut loses = false;
    game.each_step(next, |_, reply| loses |= game.ending_of(reply.next) == Some(-1));
    loses
}
