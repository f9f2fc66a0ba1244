//! Values of games that split heaps, mostly without trying every split.
//!
//! A mask parts the values in two: *common* ones have an odd number of its bits, and *rare* ones an
//! even number. Two common heaps sum to a rare value. So the few splits with a rare heap show every
//! common value that can be reached, and the others need trying only until the rare values below
//! the first missing common one have turned up, which is soon. Any mask gives the right values.

use std::{vec, vec::Vec};

use super::reached::Reached;
use crate::HeapRules;

/// The splits that are tried between two looks at what is still missing.
const STRIDE: usize = 128;

/// A mask is worth using if at most one heap in this many is rare.
const RARITY: usize = 8;

pub(super) struct Splitter<'a> {
    rules: HeapRules<'a>,
    /// 0 if no mask is worth using.
    mask: u32,
    /// The rare heaps, with their values.
    rare: Vec<(u32, u32)>,
    /// The totals that the heap may be split into, each with its greatest smaller part.
    totals: Vec<(usize, usize)>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(rules: HeapRules<'a>) -> Self {
        Self { rules, mask: 0, rare: Vec::new(), totals: Vec::new() }
    }

    /// The value of the heap after `values`. It must be asked for every heap from 1 on.
    pub(super) fn next(&mut self, values: &[u32], reached: &mut Reached) -> u32 {
        let heap = values.len();
        if heap.is_power_of_two() {
            self.choose_mask(values);
        }
        self.rules.remainders(heap as u64, |rest| reached.mark(values[rest as usize]));
        self.totals.clear();
        self.rules
            .splits(heap as u64, |total, most| self.totals.push((total as usize, most as usize)));
        for &(total, most) in &self.totals {
            let within = &self.rare[..self.rare.partition_point(|rare| (rare.0 as usize) < total)];
            // The only split that rules can forbid is the one into equal halves.
            let barred = if 2 * most + 1 < total { total / 2 } else { 0 };
            let others = within.iter().filter(|rare| rare.0 as usize != barred);
            reached.mark_all(others.map(|&(part, value)| value ^ values[total - part as usize]));
        }

        let mut value = reached.first_missing(0);
        let mut first = 1;
        while !self.is_common(value) && first <= heap / 2 {
            for &(total, most) in self.totals.iter().filter(|(_, most)| first <= *most) {
                let last = most.min(first + STRIDE - 1);
                let (smaller, larger) =
                    (&values[first..=last], &values[total - last..=total - first]);
                reached.mark_all(smaller.iter().zip(larger.iter().rev()).map(|(a, b)| a ^ b));
            }
            value = reached.first_missing(value);
            first = if self.totals.is_empty() { heap + 1 } else { first + STRIDE };
        }
        if self.mask != 0 && !self.is_common(value) {
            self.rare.push((heap as u32, value));
        }
        value
    }

    fn is_common(&self, value: u32) -> bool {
        (value & self.mask).count_ones() % 2 == 1
    }

    /// A Walsh–Hadamard transform of the values' counts gives, for every mask at once, the rare
    /// heaps less the common ones.
    fn choose_mask(&mut self, values: &[u32]) {
        let size =
            (values.iter().fold(0, |all, value| all | value) as usize + 1).next_power_of_two();
        let mut excess = vec![0i64; size];
        values.iter().for_each(|&value| excess[value as usize] += 1);
        for bit in (0..size.ilog2()).map(|place| 1 << place) {
            for low in (0..size).filter(|mask| mask & bit == 0) {
                let (a, b) = (excess[low], excess[low | bit]);
                (excess[low], excess[low | bit]) = (a + b, a - b);
            }
        }
        let best = (0..size).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let rare_count = (values.len() as i64 + excess[best]) as usize / 2;
        self.mask = if rare_count * RARITY <= values.len() { best as u32 } else { 0 };
        let is_listed = |&(_, value): &(u32, u32)| self.mask != 0 && !self.is_common(value);
        self.rare = (0..).zip(values.iter().copied()).skip(1).filter(is_listed).collect();
    }
}
