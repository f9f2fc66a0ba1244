//! Rates the open positions of a game with cycles by turning their moves round.
//!
//! Each counts its moves to other open positions. Distance by distance, the positions that are settled
//! tell those that lead to them: a loss makes them wins, and the last of their wins makes them losses.
//! Here an open position is known by its *index* among them.

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{vec, vec::Vec};

use super::graph::{Graph, Halt, Meter};
use super::moves::List;
use super::sources::{MAX_SHIFT, Sources, Unsorted};
use crate::generate::memory::{Memory, push_scratch, reserve_scratch};
use crate::generate::{Error, threads};

/// The moves are sorted in this many parts, or down to half as many, by their targets. So each part
/// fits the cache.
const PARTS: usize = 64;
/// A state is a count of moves, or else this plus twice the distance, plus one for a loss.
const SETTLED: u32 = 1 << 31;
/// The positions whose news a thread passes on at a time.
const JOB: usize = 1024;

/// A message that a position is settled: twice an index, plus one for a loss. The index is first that
/// position's own, and then that of each position which leads to it.
type News = u32;

/// An estimate, for so many `open` positions and `moves` among them.
pub(super) fn bytes_needed(graph: &Graph<'_>, open: usize, moves: usize) -> usize {
    // A move takes four bytes, and twice that while a thread sorts its part. Even one thread is counted
    // as two, to cover the room that the growing lists have to spare.
    let (parts, in_hand) = (PARTS / 2, graph.threads.clamp(2, PARTS / 2));
    (graph.game.len() / 4 + (4 << 10))
        .saturating_add(open.saturating_mul(9))
        .saturating_add((moves / parts).saturating_mul(4 * (parts + in_hand)))
}

/// Every open position must be at least `nearest` to the end.
pub(super) fn rate(graph: &mut Graph<'_>, nearest: u32, meter: &mut Meter<'_>) -> Result<(), Halt> {
    let memory = graph.memory.clone();
    let (reversed, mut later) = Reversed::new(graph, nearest, &memory, meter)?;
    later.sort_unstable_by(|a, b| b.cmp(a));
    let (mut settled, mut distance) = (Vec::new(), 0);
    while let Some(now) =
        if settled.is_empty() { later.last().map(|news| news.0) } else { Some(distance) }
    {
        let mut next = Vec::new();
        while let Some(&(_, news)) = later.last().filter(|news| news.0 == now) {
            later.pop();
            memory.reserve(&mut next, 1)?;
            next.extend(reversed.tell(news, now));
        }
        for round in settled.chunks(16 * graph.threads * JOB) {
            let pass_on = |job| reversed.pass_on(job, now);
            for part in threads::try_map(graph.threads, round.chunks(JOB), pass_on)? {
                memory.reserve(&mut next, part.len())?;
                next.extend(part);
            }
            meter.count(round.len(), round.len())?;
        }
        memory.free(&mut settled);
        (settled, distance) = (next, now + 1);
    }

    // Only the states need room beside wider values.
    drop((reversed.parts, later));
    let mut states = reversed.states.iter().map(|state| state.load(Relaxed));
    for number in 0..graph.game.len() as u32 {
        let Some(state) = graph.values.is_open(number).then(|| states.next()).flatten() else {
            continue;
        };
        let value = state
            .checked_sub(SETTLED)
            .map_or(0, |end| i128::from(end / 2 + 1) * if end % 2 == 1 { -1 } else { 1 });
        while !graph.values.set(number, value) {
            graph.memory.allows(size_of_val(&reversed.states[..]) + 8 * graph.game.len())?;
            graph.values.widen(graph.memory)?;
        }
    }
    Ok(())
}

struct Reversed {
    states: Vec<AtomicU32>,
    parts: Vec<Sources>,
    /// A part has 2 to this power of positions.
    shift: u32,
}

impl Reversed {
    /// Also gives the news of the ends and of the successors that are settled already, each with the distance
    /// that it would give.
    fn new(
        graph: &mut Graph<'_>,
        nearest: u32,
        memory: &Memory,
        meter: &mut Meter<'_>,
    ) -> Result<(Self, Vec<(u32, News)>), Halt> {
        // For each 32 numbers, which are open and how many are before them.
        let (len, mut count) = (graph.game.len() as u32, 0);
        let mut blocks = memory.filled(len as usize / 32 + 1, || (0u32, 0u32))?;
        for (first, block) in (0..len).step_by(32).zip(&mut blocks) {
            let open = (first..len.min(first + 32))
                .map(|n| u32::from(graph.values.is_open(n)) << (n % 32));
            *block = (open.sum(), count);
            count += block.0.count_ones();
        }
        // A leaf has no block.
        let index_of = |number: u32| {
            let (open, before) = *blocks.get(number as usize / 32)?;
            ((open >> (number % 32)) & 1 == 1)
                .then(|| before + (open & ((1 << (number % 32)) - 1)).count_ones())
        };
        let shift = (count as usize / PARTS + 1).next_power_of_two().ilog2().clamp(12, MAX_SHIFT);
        let (states, mut later) = (memory.filled(count as usize, AtomicU32::default)?, Vec::new());
        let mut parts = memory.filled((count as usize).div_ceil(1 << shift), Unsorted::default)?;

        for round in graph.rounds() {
            let jobs = graph.share(round.clone(), |open| {
                let (mut due, mut outbox) = (Vec::new(), vec![Vec::new(); parts.len()]);
                let first = open.last().and_then(|&number| index_of(number)).unwrap_or(0);
                let mut source = first + open.len() as u32;
                graph.each(open, |number, list| {
                    source -= 1;
                    for target in list.targets.iter().filter_map(|&target| index_of(target)) {
                        let word = ((source - first) << MAX_SHIFT) | (target % (1 << shift));
                        push_scratch(&mut outbox[(target >> shift) as usize], word)?;
                    }
                    let (count, news) = first_state(graph, (number, list), nearest);
                    states[source as usize].store(count, Relaxed);
                    due.extend(news.map(|(distance, is_loss)| (distance, 2 * source + is_loss)));
                    Ok(())
                })?;
                Ok((first, outbox, due))
            })?;
            let collect = |(at, part): (usize, &mut Unsorted)| {
                let mut jobs = jobs.iter().filter(|job| !job.1[at].is_empty());
                jobs.try_for_each(|(first, outbox, _)| part.add(*first, &outbox[at], memory))
            };
            threads::try_map(graph.threads, parts.iter_mut().enumerate(), collect)?;
            for (_, _, due) in jobs {
                memory.reserve(&mut later, due.len())?;
                later.extend(due);
            }
            graph.drop_moves_from(round.start);
            meter.count(round.len(), 0)?;
        }
        memory.free(&mut blocks);
        let sort = |part: Unsorted| part.sorted(1 << shift, memory);
        let parts = threads::try_map(graph.threads, parts.into_iter(), sort)?;
        Ok((Self { states, parts, shift }, later))
    }

    /// Tells the positions that lead to these, which would give them this `distance`. Gives those that it settles.
    fn pass_on(&self, settled: &[News], distance: u32) -> Result<Vec<News>, Error> {
        let sources = |&news: &News| {
            let index = news as usize / 2;
            self.parts[index >> self.shift].get(index % (1 << self.shift))
        };
        let (lists, mut all) = (Vec::from_iter(settled.iter().map(sources)), Vec::new());
        black_box(lists.iter().fold(0, |sum, list| sum | list.first().unwrap_or(&0)));
        reserve_scratch(&mut all, lists.iter().map(|list| list.len()).sum())?;
        for (list, news) in lists.iter().zip(settled) {
            all.extend(list.iter().map(|source| 2 * source + news % 2));
        }
        // An atomic update waits for its cache miss, and these loads don't.
        let state = |&news: &News| self.states[news as usize / 2].load(Relaxed);
        black_box(all.iter().fold(0, |sum, news| sum | state(news)));
        all.retain_mut(|news| self.tell(*news, distance).map(|own| *news = own).is_some());
        all.shrink_to_fit();
        Ok(all)
    }

    /// Tells a position of a successor that would give it this `distance`. If that settles it, gives the news of that.
    #[inline(always)]
    fn tell(&self, news: News, distance: u32) -> Option<News> {
        let (is_loss, settled) = (news % 2 == 1, SETTLED + 2 * distance + (1 - news % 2));
        let update = |count| {
            (count < SETTLED).then(|| if is_loss || count == 1 { settled } else { count - 1 })
        };
        let count = self.states[news as usize / 2].fetch_update(Relaxed, Relaxed, update).ok()?;
        (is_loss || count == 1).then_some(news ^ 1)
    }
}

/// How much news an open position waits for: that of each open successor, and that of its ending or of
/// its settled successors together. Also gives the last: its distance, and 1 if it makes this a win.
#[inline(always)]
fn first_state(
    graph: &Graph<'_>,
    (number, list): (u32, List<'_>),
    nearest: u32,
) -> (u32, Option<(u32, u32)>) {
    let tally = graph.values.tally(list);
    let best = if tally.open == 0 { Some(graph.value(number, tally)) } else { tally.value(false) };
    // A loss doesn't count if an open successor must hold out longer. News of a draw never comes.
    let best = best.filter(|&value| value >= 0 || tally.open == 0 || -value - 2 >= nearest.into());
    let news =
        |value: i128| Some(((value.unsigned_abs() as u32).checked_sub(1)?, u32::from(value > 0)));
    (tally.open + u32::from(best.is_some()), best.and_then(news))
}
