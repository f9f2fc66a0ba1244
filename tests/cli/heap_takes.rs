//! `wintable heap take:...`, against the solver and against a search.

use std::collections::HashMap;

use wintable::{HeapRules, generate::solve_heaps};

use crate::run;

#[test]
fn one_range_of_any_size_is_answered() {
    const MAX: u64 = u64::MAX;
    for (args, expected) in [
        (
            "take:428008006..629268345 1000000000 256268283",
            "first\nturn heap 1, of 1000000000, into 370731655\n",
        ),
        ("take:1..1e18 1000000000000000001", "second\n"),
        ("take:{1..1e18} --misere 1000000000000000002", "second\n"),
        ("take:1e18 3e18 1e18", "second\n"),
        (&format!("take:{MAX} {MAX}"), &format!("first\nturn heap 1, of {MAX}, into nothing\n")),
        (&format!("take:2..{MAX} {MAX} {}", MAX - 1), "second\n"),
        (
            &format!("take:2..{MAX} --misere {MAX}"),
            &format!("first\nturn heap 1, of {MAX}, into 2\n"),
        ),
        ("take:2..1e18 --values 4", "0\n0\n1\n1\n2\n"),
    ] {
        assert_eq!(run(&format!("heap {args}"), "").succeeds(), expected, "{args}");
    }
    let file = "3\n1e9 256268283\n1057276351\n5e8 5e8\n";
    let answer = |flags| run(&format!("heap take:428008006..629268345 --file - {flags}"), file);
    assert_eq!(answer("").succeeds(), "first\nsecond\nsecond\n");
    assert_eq!(answer("--misere").succeeds(), "first\nfirst\nfirst\n");
    let summary = run(&format!("heap take:2..{MAX}"), "").succeeds();
    assert!(summary.ends_with("heaps: 0 1\nperiod: 18446744073709551617\npreperiod: 0\n"));
}

fn list(numbers: &[u64], gap: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(gap)
}

#[test]
fn the_formula_for_a_range_agrees_with_the_solver() {
    for (least, most) in (1..=9).flat_map(|most| (1..=most).map(move |least| (least, most))) {
        let takes: Vec<_> = (least..=most).collect();
        let solution = solve_heaps(HeapRules::Take(&takes)).unwrap();
        let values: String =
            (0..=99).map(|heap| format!("{}\n", solution.grundy(heap).unwrap())).collect();
        assert_eq!(run(&format!("heap take:{least}..{most} --values 99"), "").succeeds(), values);
        // A list of several items goes to the solver.
        assert_eq!(
            run(&format!("heap take:{least}..{most}"), "").succeeds(),
            run(&format!("heap take:{least},{least}..{most} --limit 999"), "").succeeds()
        );
    }
}

/// A search of whole positions, which knows nothing of Grundy values.
struct Search<'a> {
    takes: &'a [u64],
    is_misere: bool,
    known: HashMap<Vec<u64>, bool>,
}

impl Search<'_> {
    fn next(&self, heaps: &[u64]) -> Vec<Vec<u64>> {
        let after = |at: usize, take: u64| {
            Some([&heaps[..at], &[heaps[at].checked_sub(take)?], &heaps[at + 1..]].concat())
        };
        (0..heaps.len())
            .flat_map(|at| self.takes.iter().filter_map(move |&take| after(at, take)))
            .collect()
    }

    fn wins(&mut self, heaps: &[u64]) -> bool {
        if let Some(&won) = self.known.get(heaps) {
            return won;
        }
        let next = self.next(heaps);
        let won = (next.is_empty() && self.is_misere) || next.iter().any(|next| !self.wins(next));
        *self.known.entry(heaps.into()).or_insert(won)
    }

    /// The move must be legal and win, and end the game if that wins.
    fn check_advice(&mut self, heaps: &[u64], advice: &str) {
        let (words, next) = (advice.split([' ', ',', '\n']).collect::<Vec<_>>(), self.next(heaps));
        let ["first", "turn", "heap", index, .., rest, ""] = words[..] else {
            assert_eq!(words[0] == "first", self.wins(heaps), "{heaps:?}: {advice}");
            return assert!(words[0] == "second" || next.is_empty(), "{heaps:?}: {advice}");
        };
        let mut after = heaps.to_vec();
        after[index.parse::<usize>().unwrap() - 1] = rest.parse().unwrap_or(0);
        assert!(next.contains(&after) && !self.wins(&after), "{heaps:?}: {advice}");
        let can_end = !self.is_misere && next.iter().any(|next| self.next(next).is_empty());
        assert_eq!(self.next(&after).is_empty(), can_end, "{heaps:?}: {advice}");
    }
}

#[test]
fn answers_and_moves_agree_with_a_search_in_normal_and_misere_play() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut games: Vec<(String, Vec<u64>)> = vec![
        ("nim".into(), (1..150).collect()),
        ("take:squares".into(), (1..13).map(|root| root * root).collect()),
    ];
    for (least, most) in [(1, 1), (1, 3), (2, 2), (2, 5), (2, 6), (3, 4), (3, 10)] {
        games.push((format!("take:{least}..{most}"), (least..=most).collect()));
    }
    for _ in 0..10 {
        let takes: Vec<_> = (0..random.usize(2..5)).map(|_| random.u64(1..12)).collect();
        games.push((format!("take:{}", list(&takes, ",")), takes));
    }
    let positions: Vec<_> = (0..150)
        .map(|heap| vec![heap])
        .chain((0..14 * 14 * 7).map(|n| vec![n % 14, n / 14 % 14, n / 196]))
        .collect();
    let input: String = positions.iter().map(|heaps| list(heaps, " ") + "\n").collect();
    for ((rules, takes), flag) in games.iter().flat_map(|game| [(game, ""), (game, "--misere")]) {
        let mut search = Search { takes, is_misere: !flag.is_empty(), known: HashMap::new() };
        let command = format!("heap {rules} {flag} --limit 200");
        let answers = run(&format!("{command} --no-count --file -"), &*input).succeeds();
        let expected =
            positions.iter().map(|heaps| if search.wins(heaps) { "first" } else { "second" });
        assert!(answers.lines().eq(expected), "{command}");
        for heaps in positions.iter().step_by(61) {
            let advice = run(&format!("{command} {}", list(heaps, " ")), "").succeeds();
            search.check_advice(heaps, &advice);
        }
    }
}
