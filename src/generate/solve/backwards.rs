//! Retrograde analysis with counters: rates the open positions of a game with cycles along their reversed moves.
//!
//! Each position counts the successors that it waits for. Distance by distance, a position that is settled
//! sends a message to each of its predecessors. One lost successor makes a position a win, and it is a loss
//! once all its successors are wins. A draw sends nothing, so a count that never runs out means a draw.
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
/// An open position's state is the number of messages that it waits for. A settled one's is this, plus twice
/// the distance, plus one for a loss.
const SETTLED: u32 = 1 << 31;
/// The positions whose messages a thread passes on at a time.
const JOB: usize = 1024;

/// Says that a position is settled: twice an index, plus one if it is lost. The index is the sender's own
/// until the message is passed on, and then the receiver's.
type Message = u32;

/// A message to a position from its ending or its settled successors, and the distance that it would give.
type Delayed = (u32, Message);

/// An estimate, for so many `open` positions and `moves` among them.
pub(super) fn bytes_needed(graph: &Graph<'_>, open: usize, moves: usize) -> usize {
    // A move takes four bytes, and twice that while a thread sorts its part. Even one thread is counted
    // as two, to cover the room that the growing lists have to spare.
    let parts = PARTS / 2;
    let in_hand = graph.threads.clamp(2, parts);
    (graph.game.len() / 4 + (4 << 10))
        .saturating_add(open.saturating_mul(9))
        .saturating_add((moves / parts).saturating_mul(4 * (parts + in_hand)))
}

/// Every open position must be at least `nearest` to the end.
pub(super) fn rate(graph: &mut Graph<'_>, nearest: u32, meter: &mut Meter<'_>) -> Result<(), Halt> {
    let memory = graph.memory.clone();
    let (reversed, mut later) = Reversed::new(graph, nearest, &memory, meter)?;
    later.sort_unstable_by(|a, b| b.cmp(a));
    // The positions that were settled at one less than `distance`, and have not yet told their predecessors.
    let mut settled = Vec::new();
    let mut distance = 0;
    loop {
        let now = match later.last() {
            _ if !settled.is_empty() => distance,
            Some(&(due, _)) => due,
            None => break,
        };
        debug_assert!(now >= distance);
        let mut next = Vec::new();
        while let Some(&(_, message)) = later.last().filter(|&&(due, _)| due == now) {
            later.pop();
            memory.reserve(&mut next, 1)?;
            next.extend(reversed.tell(message, now));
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
        settled = next;
        distance = now + 1;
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
    /// The [state](SETTLED) of each position, by its index. A count only falls, and a settled state stays.
    states: Vec<AtomicU32>,
    /// The predecessors of each position, once for each move.
    parts: Vec<Sources>,
    /// A part has 2 to this power of positions.
    shift: u32,
}

impl Reversed {
    /// Reverses the moves among the open positions. Also gives the messages that come from outside those.
    fn new(
        graph: &mut Graph<'_>,
        nearest: u32,
        memory: &Memory,
        meter: &mut Meter<'_>,
    ) -> Result<(Self, Vec<Delayed>), Halt> {
        // A bit vector with ranks turns a number into an index. For each 32 numbers, a block says which are
        // open, and how many open ones come before them.
        let len = graph.game.len() as u32;
        let mut count = 0;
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
        let states = memory.filled(count as usize, AtomicU32::default)?;
        let mut later = Vec::new();
        let mut parts = memory.filled((count as usize).div_ceil(1 << shift), Unsorted::default)?;

        for round in graph.rounds() {
            let jobs = graph.share(round.clone(), |open| {
                let mut due = Vec::new();
                // The job's moves, by the part of their target.
                let mut outbox = vec![Vec::new(); parts.len()];
                // The positions come last first, and their indices are consecutive.
                let first = open.last().and_then(|&number| index_of(number)).unwrap_or(0);
                let mut source = first + open.len() as u32;
                graph.each(open, |number, list| {
                    source -= 1;
                    debug_assert_eq!(index_of(number), Some(source));
                    for target in list.targets.iter().filter_map(|&target| index_of(target)) {
                        let word = ((source - first) << MAX_SHIFT) | (target % (1 << shift));
                        push_scratch(&mut outbox[(target >> shift) as usize], word)?;
                    }
                    let (count, message) = first_state(graph, number, list, nearest);
                    states[source as usize].store(count, Relaxed);
                    due.extend(message.map(|(distance, is_loss)| (distance, 2 * source + is_loss)));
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

    /// Passes the messages of `settled` positions to their predecessors. Gives the messages of those that are
    /// settled by that, at this `distance`.
    fn pass_on(&self, settled: &[Message], distance: u32) -> Result<Vec<Message>, Error> {
        let sources = |&message: &Message| {
            let index = message as usize / 2;
            self.parts[index >> self.shift].get(index % (1 << self.shift))
        };
        let lists = Vec::from_iter(settled.iter().map(sources));
        let mut all = Vec::new();
        // Loads the start of every list, so that the cache misses overlap.
        black_box(lists.iter().fold(0, |sum, list| sum | list.first().unwrap_or(&0)));
        reserve_scratch(&mut all, lists.iter().map(|list| list.len()).sum())?;
        for (list, message) in lists.iter().zip(settled) {
            all.extend(list.iter().map(|source| 2 * source + message % 2));
        }
        // An atomic update waits for its cache miss, and these loads don't.
        let state = |&message: &Message| self.states[message as usize / 2].load(Relaxed);
        black_box(all.iter().fold(0, |sum, message| sum | state(message)));
        all.retain_mut(|message| self.tell(*message, distance).map(|own| *message = own).is_some());
        all.shrink_to_fit();
        Ok(all)
    }

    /// Delivers a message. If that settles the receiver, at this `distance`, it gives the receiver's own message.
    #[inline(always)]
    fn tell(&self, message: Message, distance: u32) -> Option<Message> {
        let is_loss = message % 2 == 1;
        let settled = SETTLED + 2 * distance + !is_loss as u32;
        let update = |count| {
            (count < SETTLED).then(|| if is_loss || count == 1 { settled } else { count - 1 })
        };
        let count =
            self.states[message as usize / 2].fetch_update(Relaxed, Relaxed, update).ok()?;
        (is_loss || count == 1).then_some(message ^ 1)
    }
}

/// How many messages an open position waits for: one from each open successor, and one for its ending or its
/// settled successors together. Also gives that last one: the distance, and 1 if it makes the position a win.
#[inline(always)]
fn first_state(
    graph: &Graph<'_>,
    number: u32,
    list: List<'_>,
    nearest: u32,
) -> (u32, Option<(u32, u32)>) {
    let tally = graph.values.tally(list);
    let best = if tally.open == 0 { Some(graph.value(number, tally)) } else { tally.value(false) };
    // A losing move needs no message if a move to an open successor is sure to hold out as long.
    let best = best.filter(|&value| value >= 0 || tally.open == 0 || -value - 2 >= nearest.into());
    // A drawing move is counted but sends no message, so the count never runs out and the position can't be lost.
    let decisive = best.filter(|&value| value != 0);
    let message = decisive.map(|value| (value.unsigned_abs() as u32 - 1, u32::from(value > 0)));
    (tally.open + u32::from(best.is_some()), message)
}
