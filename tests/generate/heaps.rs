//! Heap games against the plain definition, and sums against a search of the real game.

use std::collections::{BTreeSet, HashMap};

use proptest::{collection::vec, prelude::*, sample::select};
use wintable::{
    HeapGame, HeapOracle,
    HeapRules::{self, Octal, Take, UnequalSplit},
    Outcome,
    generate::{Solver, check_heaps, solve_heaps},
};

use crate::{mistakes::assert_says, reference::reference};

#[derive(Clone, Debug)]
enum Rules {
    Take(Vec<u64>),
    Octal(Vec<u8>),
    Grundy,
}

impl Rules {
    fn family(&self) -> HeapRules<'_> {
        match self {
            Self::Take(takes) => Take(takes),
            Self::Octal(digits) => Octal(digits),
            Self::Grundy => UnequalSplit,
        }
    }

    /// Whether a move turns `heap` into `a` and `b`, straight from the definitions.
    fn allows(&self, heap: u64, a: u64, b: u64) -> bool {
        let (Some(taken), parts) = (
            heap.checked_sub(a).and_then(|rest| rest.checked_sub(b)),
            u32::from(a > 0) + u32::from(b > 0),
        ) else {
            return false;
        };
        match self {
            Self::Take(takes) => parts < 2 && takes.contains(&taken),
            Self::Octal(digits) => {
                digits.get(taken as usize).is_some_and(|digit| (digit >> parts) & 1 == 1)
            }
            Self::Grundy => taken == 0 && parts == 2 && a != b,
        }
    }

    fn options(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        let totals = heap.saturating_sub(12)..=heap;
        let most = move |total: u64| if matches!(self, Self::Take(_)) { 0 } else { total / 2 };
        let pairs = totals.flat_map(move |total| (0..=most(total)).map(move |b| (total - b, b)));
        pairs.filter(move |&(a, b)| self.allows(heap, a, b))
    }

    fn values(&self, last: u64) -> Vec<u32> {
        (0..=last).fold(Vec::new(), |mut values: Vec<u32>, heap| {
            let reached: BTreeSet<_> =
                self.options(heap).map(|(a, b)| values[a as usize] ^ values[b as usize]).collect();
            values.extend((0..).find(|value| !reached.contains(value)));
            values
        })
    }

    /// Searches the whole sum, with no theory.
    fn wins(&self, mut heaps: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        if let Some(&wins) = known.get(&heaps) {
            return wins;
        }
        let wins = (0..heaps.len()).any(|at| {
            self.options(heaps[at]).any(|(a, b)| !self.wins(after(&heaps, at, [a, b]), known))
        });
        known.insert(heaps, wins);
        wins
    }
}

/// The same game as a user would write it, so that it takes no short cut.
impl HeapGame for Rules {
    fn moves(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
        self.options(heap).for_each(|(a, b)| visit(a, b));
    }
}

fn after(heaps: &[u64], at: usize, leaves: [u64; 2]) -> Vec<u64> {
    [&heaps[..at], &leaves, &heaps[at + 1..]].concat()
}

fn rules() -> impl Strategy<Value = Rules> {
    let octal = (select(vec![0, 0, 0, 4]), vec(0..8u8, 0..4))
        .prop_map(|(first, rest)| Rules::Octal([vec![first], rest].concat()));
    prop_oneof![6 => vec(1..=12u64, 0..6).prop_map(Rules::Take), 12 => octal, 1 => Just(Rules::Grundy)]
}

proptest! {
    #![proptest_config(crate::seeded::cases(120))]

    #[test]
    fn values_and_periods_hold_far_past_the_limit(rules in rules(), limit in 0..130usize) {
        let truth = rules.values(300);
        let solution = Solver::new(rules.family()).limit(limit).solve_heaps().unwrap();
        let (packed, custom) = (solution.pack().unwrap(), Solver::new(&rules).limit(limit).solve_heaps().unwrap());
        for (heap, &value) in truth.iter().enumerate() {
            let known = (heap <= limit || solution.period().is_some()).then_some(value);
            prop_assert_eq!([solution.grundy(heap as u64), packed.table().grundy(heap as u64)], [known; 2]);
            prop_assert_eq!(custom.grundy(heap as u64), known.filter(|_| heap <= limit));
        }
        if let Some((period, from)) = solution.period().zip(solution.preperiod()) {
            let holds = |period: usize, from: usize| truth[from..].iter().zip(&truth[from + period..]).all(|(a, b)| a == b);
            let (period, from) = (period as usize, from as usize);
            prop_assert!((1..period).all(|less| !holds(less, from)) && (from == 0 || !holds(period, from - 1)));
            for heap in [1 << 32, 0x1234_5678_9abc_def0, u64::MAX] {
                let same = from + ((heap - from as u64) % period as u64) as usize;
                prop_assert_eq!(packed.table().grundy(heap), Some(truth[same]));
            }
        }
    }

    #[test]
    fn sums_are_played_as_a_search_would(rules in rules(), heaps in vec(0..11u64, 0..4), huge in (1u64 << 40)..) {
        let packed = Solver::new(rules.family()).limit(200).solve_heaps().unwrap().pack().unwrap();
        let (oracle, known) = (HeapOracle::new(rules.family(), packed.table()), &mut HashMap::new());
        let wins = rules.wins(heaps.clone(), known);
        prop_assert_eq!(oracle.outcome(&heaps), Some(if wins { Outcome::Win } else { Outcome::Loss }));
        prop_assert_eq!(oracle.winning_move(&heaps).is_some(), wins);
        for heaps in [heaps.clone(), [vec![huge], heaps].concat()] {
            prop_assert_eq!(oracle.winning_move(&heaps).is_some(), oracle.outcome(&heaps) == Some(Outcome::Win));
            if let Some(wintable::HeapMove { index, leaves }) = oracle.winning_move(&heaps) {
                prop_assert!(rules.allows(heaps[index], leaves[0], leaves[1]));
                prop_assert_eq!(oracle.outcome(&after(&heaps, index, leaves)), Some(Outcome::Loss));
            }
        }
    }
}

/// These have few rare values early on, so the solver takes its short cut. Packing takes none.
#[test]
fn the_short_cut_for_rare_values_changes_none() {
    for rules in
        [UnequalSplit, Octal(&[0, 6]), Octal(&[0, 1, 6]), Octal(&[0, 5, 6]), Octal(&[0, 1, 2, 7])]
    {
        let packed = Solver::new(rules).limit(6000).solve_heaps().unwrap().pack().unwrap();
        assert_eq!((packed.summary().heaps, packed.summary().period), (6001, None));
    }
}

/// The slower ones are left to the installed command, which CI runs optimised.
#[test]
fn published_periods_are_found_and_false_ones_are_not() {
    for (name, code) in [("0.77", &[0, 7, 7][..]), ("0.137", &[0, 1, 3, 7]), ("0.07", &[0, 0, 7])] {
        let summary = solve_heaps(Octal(code)).unwrap().pack().unwrap().summary();
        let found = [summary.period, summary.preperiod].map(|number| number.unwrap() as usize);
        assert_eq!(reference(&format!("{name} period preperiod")), found);
    }
    let kayles = solve_heaps(Octal(&[0, 7, 7])).unwrap().pack().unwrap();
    let values: Vec<_> =
        (0..12).map(|heap| kayles.table().grundy(heap).unwrap() as usize).collect();
    assert_eq!((reference("0.77 values"), kayles.table().size()), (values, 73));

    // From heap 0, the theorem would prove the period 1 for this.
    for limit in 0..10 {
        assert_eq!(Solver::new(Octal(&[0, 4])).limit(limit).solve_heaps().unwrap().period(), None);
    }
}

#[test]
fn bad_rules_limits_and_tables_are_named() {
    struct Growing;
    impl HeapGame for Growing {
        fn moves(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
            visit(0, if heap == 7 { 7 } else { 0 });
        }
    }
    assert_says(solve_heaps(Growing).unwrap_err(), &["from heap 7 leaves 7"]);
    assert_says(solve_heaps(Take(&[1, 0])).unwrap_err(), &["taking 0"]);
    assert_says(solve_heaps(Octal(&[0, 8])).unwrap_err(), &["0 to 7"]);
    assert_says(solve_heaps(Octal(&[7, 7])).unwrap_err(), &["0 or 4"]);
    assert_says(
        Solver::new(UnequalSplit).limit(usize::MAX).solve_heaps().unwrap_err(),
        &["100000000"],
    );

    let packed = solve_heaps(Take(&[1, 2, 3])).unwrap().pack().unwrap();
    check_heaps(Take(&[1, 2, 3, 5]), packed.table()).unwrap();
    assert_says(check_heaps(Take(&[1, 2, 3, 40]), packed.table()).unwrap_err(), &["heap 40 has"]);
    assert_says(
        check_heaps(Rules::Take(vec![1, 2, 3]), packed.table()).unwrap_err(),
        &["can't prove"],
    );
}
