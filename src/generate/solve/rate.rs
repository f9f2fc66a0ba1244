//! Gives every position its rating, in time linear in the number of moves and without recursion.

use std::{collections::VecDeque, vec, vec::Vec};

use crate::{
    generate::{lists::Lists, solve::rating::Rating},
    rules::outcome::Outcome,
};

/// The ratings, and whether the game has a cycle. A position with no move is worth its `ending`.
pub(crate) fn rate(moves: &Lists, ending: impl Fn(usize) -> i64) -> (Vec<Rating>, bool) {
    let mut ratings = vec![Rating::UNSEEN; moves.starts.len() - 1];
    let open = settle_from_successors(moves, ending, &mut ratings);
    if !open.is_empty() {
        settle_by_retrograde_analysis(moves, &open, &mut ratings);
    }
    (ratings, !open.is_empty())
}

/// Rates, depth first, every position from which no cycle can be reached. This needs no reversed
/// moves. Returns the other positions, which it leaves [`Rating::OPEN`].
fn settle_from_successors(
    moves: &Lists,
    ending: impl Fn(usize) -> i64,
    ratings: &mut [Rating],
) -> Vec<u32> {
    let (starts, targets) = (moves.starts.as_slice(), moves.items.as_slice());
    let mut open = Vec::new();
    let mut suspended = Vec::new();
    // Last found first: most moves lead to later positions, so the search rarely descends.
    let mut root = ratings.len();
    while root > 0 {
        root -= 1;
        if ratings[root].0 != Rating::UNSEEN.0 {
            continue;
        }
        let (mut position, mut at, mut lowest) = (root, starts[root], i32::MAX);
        ratings[position] = Rating::OPEN;
        loop {
            while at < starts[position + 1] {
                let next = targets[at as usize] as usize;
                let rating = ratings[next].0;
                if rating == Rating::UNSEEN.0 {
                    suspended.push((position as u32, at, lowest));
                    (position, at, lowest) = (next, starts[next], i32::MAX);
                    ratings[position] = Rating::OPEN;
                } else {
                    lowest = if rating < lowest { rating } else { lowest };
                    at += 1;
                }
            }
            if lowest == Rating::OPEN.0 {
                open.push(position as u32);
            } else if lowest == i32::MAX {
                ratings[position] = Rating::of_ending(ending(position));
            } else {
                ratings[position] = Rating(lowest).one_ply_earlier();
            }
            let Some(resumed) = suspended.pop() else { break };
            (position, at, lowest) = (resumed.0 as usize, resumed.1, resumed.2);
        }
    }
    open
}

/// Spreads wins and losses backwards into the `open` positions, nearest the end first. That order
/// makes each win the fastest and each loss the slowest. What it never reaches is a draw.
fn settle_by_retrograde_analysis(moves: &Lists, open: &[u32], ratings: &mut [Rating]) {
    let sources = reverse(moves, open, ratings.len());
    let mut moves_left = vec![0; ratings.len()];
    for &position in open {
        moves_left[position as usize] = moves.get(position as usize).len() as u32;
    }
    let moves_left = moves_left.as_mut_slice();

    // Two queues of (distance, position), each in order of distance.
    let mut known: Vec<(u32, u32)> = (0..ratings.len())
        .filter(|&position| ratings[position] != Rating::OPEN && !sources.get(position).is_empty())
        .filter_map(|position| Some((ratings[position].distance()?, position as u32)))
        .collect();
    known.sort_unstable();
    let mut known = VecDeque::from(known);
    let mut found = VecDeque::<(u32, u32)>::new();

    while let Some((distance, position)) = pop_nearest(&mut known, &mut found) {
        let rating = ratings[position as usize];
        let is_lost = rating.outcome() == Outcome::Loss;
        for &source in sources.get(position as usize) {
            let source = source as usize;
            moves_left[source] -= 1;
            if ratings[source].0 == Rating::OPEN.0 && (is_lost || moves_left[source] == 0) {
                ratings[source] = rating.one_ply_earlier();
                found.push_back((distance + 1, source as u32));
            }
        }
    }
    for &position in open {
        if ratings[position as usize] == Rating::OPEN {
            ratings[position as usize] = Rating::DRAW;
        }
    }
}

fn pop_nearest(a: &mut VecDeque<(u32, u32)>, b: &mut VecDeque<(u32, u32)>) -> Option<(u32, u32)> {
    match (a.front(), b.front()) {
        (Some(in_a), Some(in_b)) if in_b.0 < in_a.0 => b.pop_front(),
        (Some(_), _) => a.pop_front(),
        (None, _) => b.pop_front(),
    }
}

/// For each position, the `open` ones that lead to it.
fn reverse(moves: &Lists, open: &[u32], position_count: usize) -> Lists {
    Lists::collect(position_count, |visit| {
        for &source in open {
            for &target in moves.get(source as usize) {
                visit(target as usize, source);
            }
        }
    })
}
