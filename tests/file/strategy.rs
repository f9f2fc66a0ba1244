//! The frozen strategy file, played as `docs/file-format.md` describes, without the library's help.

use std::cmp::Reverse;

use wintable::{Game, Strategy, StrategyTable, Table, file::TableFile, generate::solve};

use crate::{
    STRATEGY, by_the_book, packed,
    thicket::{START, Thicket},
};

pub const G: u64 = 0x9e37_79b9_7f4a_7c15;
const R: u64 = 0xbb67_ae85_84ca_a73b;
pub const FAR: i64 = (1 << 62) - 1;

pub fn mix(x: u64) -> u64 {
    let x = (x ^ (x >> 32)).wrapping_mul(G);
    let x = (x ^ (x >> 29)).wrapping_mul(R);
    x ^ (x >> 32)
}

fn reduce(hash: u64, range: u64) -> u64 {
    ((hash.wrapping_mul(R) >> 32) * range) >> 32
}

pub fn number(bytes: &[u8], at: u64, len: usize) -> u64 {
    bytes[at as usize..][..len].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

pub fn stored_bit(body: &[u8], key: u64, bit: u64) -> u64 {
    let shard = reduce(mix(key), number(body, 0, 4));
    let first = number(body, 4 + 4 * shard, 4);
    let size = number(body, 8 + 4 * shard, 4) - first;
    let c = mix(mix(key) ^ (64 * size + bit).wrapping_mul(G));
    let start = reduce(c, size).saturating_sub(4).min(size - 8);
    u64::from((c & number(body, first + start, 8)).count_ones() % 2)
}

pub fn passes_over(table: &[u8], key: u64, rank: u64, context: usize) -> bool {
    let filter = &table[24..];
    let exceptions = &filter[number(filter, 4 + 4 * number(filter, 0, 4), 4) as usize..];
    let scheme = u64::from(table[8 + context / 2] >> (4 * (context % 2))) % 16;
    let (usual, width, mark) = (scheme >= 8, scheme % 8, mix(key ^ rank.wrapping_mul(G)));
    let is_marked = (0..width).all(|i| stored_bit(filter, key, 8 * rank + i) == (mark >> i) & 1);
    usual != (width != 7 && is_marked && stored_bit(exceptions, key, rank) == 1)
}

fn successors(heap: u64) -> Vec<u64> {
    let mut all = Vec::new();
    if Thicket.ended(heap).is_none() {
        Thicket.moves(heap, |_, next| all.push(next));
    }
    all
}

fn look(heap: u64, plies: i64, unseen: i64) -> i64 {
    let next = successors(heap);
    match Thicket.ended(heap) {
        Some(outcome) => (outcome as i64 - 1) * (plies + 1),
        None if next.is_empty() => -(plies + 1),
        None if plies == 0 => unseen,
        None => next.iter().map(|&next| -look(next, plies - 1, -unseen)).max().unwrap(),
    }
}

/// The successor that is chosen, and its rank.
fn choose(table: &[u8], heap: u64) -> Option<(u64, usize)> {
    let plies = i64::from(table[1]);
    let (best, mut ranked) = (look(heap, plies, 0), successors(heap));
    ranked.retain(|&next| -look(next, plies - 1, 0) == best);
    ranked.sort_by_key(|&next| Reverse((-Thicket.estimate(next), Reverse(Thicket.key(next)))));
    let is_settled = best != 0
        || (look(heap, plies, FAR) <= best && -look(*ranked.first()?, plies - 1, FAR) >= best);
    let is_passed = |&(rank, pair): &(usize, &[u64])| {
        let lead = Thicket.estimate(pair[1]) - Thicket.estimate(pair[0]);
        let class = [1, 4, 16].iter().filter(|&&least| lead >= least).count();
        !is_settled && passes_over(table, Thicket.key(heap), rank as u64, 8 * rank.min(3) + class)
    };
    let rank = ranked.windows(2).enumerate().take_while(is_passed).count();
    Some((*ranked.get(rank)?, rank))
}

#[test]
fn the_frozen_strategy_plays_as_specified_and_keeps_every_outcome() {
    let player = Strategy::new(Thicket, StrategyTable::from_file(STRATEGY, "strategy").unwrap());
    let (truth, mut highest_rank) = (solve(Thicket, 0..=START).unwrap(), 0);
    for heap in 0..=START {
        let next = player.best_move(heap).map(|take| heap - take);
        let specified = choose(packed(STRATEGY), heap);
        assert_eq!(next, specified.map(|(next, _)| next), "{heap}");
        if let Some((next, rank)) = specified {
            assert_eq!(truth.outcome(next).map(wintable::Outcome::flip), truth.outcome(heap));
            highest_rank = highest_rank.max(rank);
        }
    }
    assert!(highest_rank >= 8, "{highest_rank}");
}

#[test]
fn a_strategy_and_outcomes_are_never_taken_for_each_other() {
    let table = TableFile::open(STRATEGY).unwrap().table();
    assert_eq!(
        TableFile::new("a", table).unwrap().to_vec(),
        by_the_book(1, 2, b"a", packed(STRATEGY))
    );
    for error in [
        Table::from_file(STRATEGY, "strategy").unwrap_err(),
        StrategyTable::from_file(crate::DENSE, "dense").unwrap_err(),
        TableFile::open(&by_the_book(1, 1, b"a", packed(STRATEGY))).unwrap_err(),
        TableFile::open(&by_the_book(1, 2, b"a", packed(crate::KEYLESS))).unwrap_err(),
    ] {
        assert!(error.to_string().contains("another kind of values"), "{error}");
    }
}

#[test]
fn a_damaged_table_is_refused_or_still_moves_legally() {
    let sound = packed(STRATEGY);
    assert!((0..sound.len()).all(|len| StrategyTable::from_bytes(&sound[..len]).is_err()));
    let mut refused = Vec::new();
    // Byte 1 is the look-ahead, which may be anything and would only make this slow.
    for at in (0..sound.len()).filter(|&at| at != 1) {
        let mut bytes = sound.to_vec();
        bytes[at] ^= 0xa5;
        let Ok(table) = StrategyTable::from_bytes(&bytes) else {
            refused.push(at);
            continue;
        };
        let player = Strategy::new(Thicket, table);
        for heap in (1..START).step_by(61).filter(|&heap| !successors(heap).is_empty()) {
            assert!(successors(heap).contains(&(heap - player.best_move(heap).unwrap())));
        }
    }
    // The form and the reserved bytes, and each ribbon's count of shards and its end.
    assert_eq!((&refused[..4], refused.len()), (&[0, 2, 3, 24][..], 3 + 2 * 8));
}
