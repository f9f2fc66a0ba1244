//! Finds the least period that the values so far prove.

use std::vec;

use crate::HeapRules;

/// How many values it takes to prove `period` from heap `preperiod`, if any number does.
pub(super) fn proof_length(rules: HeapRules<'_>) -> impl Fn(u64, u64) -> Option<u64> {
    let longest_take = match rules {
        HeapRules::Take(takes) => takes.iter().copied().max().unwrap_or(0),
        HeapRules::Octal(digits) => {
            digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) as u64
        }
        HeapRules::UnequalSplit => 0,
    };
    move |preperiod, period| match rules {
        // A value depends only on a window as long as the longest take.
        HeapRules::Take(_) => longest_take.checked_add(preperiod + period),
        // The Guy–Smith theorem. It fails from heap 0, which no split can leave.
        HeapRules::Octal(_) => Some(2 * (preperiod.max(1) + period) + longest_take),
        HeapRules::UnequalSplit => None,
    }
}

/// The preperiod and the period. A multiple of a period needs a longer proof, so the first that is
/// proved is the least.
pub(super) fn prove(rules: HeapRules<'_>, values: &[u32]) -> Option<(usize, usize)> {
    let len = values.len();
    let needed = proof_length(rules);
    needed(0, 1).filter(|&least| least <= len as u64)?;
    // The Z-algorithm, from the end: for each shift, how many of the last values equal the value
    // that many heaps before.
    let from_end = |at: usize| values[len - 1 - at];
    let mut alike = vec![0u32; len];
    let (mut left, mut right) = (0, 0);
    for period in 1..len {
        let mut run =
            if period < right { (right - period).min(alike[period - left] as usize) } else { 0 };
        while period + run < len && from_end(run) == from_end(period + run) {
            run += 1;
        }
        alike[period] = run as u32;
        if period + run > right {
            (left, right) = (period, period + run);
        }
        let preperiod = len - period - run;
        if needed(preperiod as u64, period as u64)? <= len as u64 {
            return Some((preperiod, period));
        }
    }
    None
}
