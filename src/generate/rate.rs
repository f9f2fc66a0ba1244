//! Gives every position its score, in time linear in the number of moves and without recursion.

use std::{collections::VecDeque, vec, vec::Vec};

use crate::{
    generate::{lists::Lists, score::Score},
    outcome::Outcome,
};

/// Fills in the unseen `scores`, and returns whether the game has a cycle.
pub(super) fn rate(moves: &Lists, scores: &mut [Score]) -> bool {
    let open = settle_from_successors(moves, scores);
    if !open.is_empty() {
        settle_by_retrograde_analysis(moves, &open, scores);
    }
    !open.is_empty()
}

/// Scores, depth first, every position from which no cycle can be reached. This needs no reversed
/// moves. Returns the other positions, which it leaves [`Score::OPEN`].
fn settle_from_successors(moves: &Lists, scores: &mut [Score]) -> Vec<u32> {
    let (starts, targets) = (moves.starts.as_slice(), moves.items.as_slice());
    let mut open = Vec::new();
    let mut suspended = Vec::new();
    // Last found first: most moves lead to later positions, so the search rarely descends.
    let mut root = scores.len();
    while root > 0 {
        root -= 1;
        if scores[root].0 != Score::UNSEEN.0 {
            continue;
        }
        let (mut position, mut at, mut lowest) = (root, starts[root], i32::MAX);
        scores[position] = Score::OPEN;
        loop {
            while at < starts[position + 1] {
                let next = targets[at as usize] as usize;
                let score = scores[next].0;
                if score == Score::UNSEEN.0 {
                    suspended.push((position as u32, at, lowest));
                    (position, at, lowest) = (next, starts[next], i32::MAX);
                    scores[position] = Score::OPEN;
                } else {
                    lowest = if score < lowest { score } else { lowest };
                    at += 1;
                }
            }
            if lowest == Score::OPEN.0 {
                open.push(position as u32);
            } else {
                scores[position] = Score(lowest).one_ply_earlier();
            }
            let Some(resumed) = suspended.pop() else { break };
            (position, at, lowest) = (resumed.0 as usize, resumed.1, resumed.2);
        }
    }
    open
}

/// Spreads wins and losses backwards into the `open` positions, nearest the end first. That order
/// makes each win the fastest and each loss the slowest. What it never reaches is a draw.
fn settle_by_retrograde_analysis(moves: &Lists, open: &[u32], scores: &mut [Score]) {
    let sources = reverse(moves, open, scores.len());
    let mut moves_left = vec![0; scores.len()];
    for &position in open {
        moves_left[position as usize] = moves.get(position as usize).len() as u32;
    }
    let moves_left = moves_left.as_mut_slice();

    // Two queues of (distance, position), each in order of distance.
    let mut known: Vec<(u32, u32)> = (0..scores.len())
        .filter(|&position| scores[position] != Score::OPEN && !sources.get(position).is_empty())
        .filter_map(|position| Some((scores[position].distance()?, position as u32)))
        .collect();
    known.sort_unstable();
    let mut known = VecDeque::from(known);
    let mut found = VecDeque::<(u32, u32)>::new();

    while let Some((distance, position)) = pop_nearest(&mut known, &mut found) {
        let score = scores[position as usize];
        let is_lost = score.outcome() == Outcome::Loss;
        let sources = sources.get(position as usize);
        let mut at = 0;
        while at < sources.len() {
            let source = sources[at] as usize;
            moves_left[source] -= 1;
            if scores[source].0 == Score::OPEN.0 && (is_lost || moves_left[source] == 0) {
                scores[source] = score.one_ply_earlier();
                found.push_back((distance + 1, source as u32));
            }
            at += 1;
        }
    }
    for &position in open {
        if scores[position as usize] == Score::OPEN {
            scores[position as usize] = Score::DRAW;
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
            let targets = moves.get(source as usize);
            let mut at = 0;
            while at < targets.len() {
                visit(targets[at] as usize, source);
                at += 1;
            }
        }
    })
}
