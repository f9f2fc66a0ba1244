//! Whatever the tables, the settings and the order of calls, what is proved is true.

use proptest::{collection::vec, prelude::*, sample::select};
use wintable::{
    Engine, Game,
    Outcome::{Draw, Loss, Win},
    generate::solve,
};

use crate::{
    assert_is_true, earlier,
    estimated::Estimated,
    hints,
    truth::{doubled, fixed_point, graphs, reachable, successors},
};

#[derive(Clone, Debug)]
enum Call {
    Budget(u64),
    Plies(u32),
    Variety(u32),
    History(Vec<usize>),
    GoTo(usize),
    Choose(u32),
    Interrupted(u32),
    Hints,
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let call = prop_oneof![
        2 => select(vec![0, 1, 2, 3, 5, 8, 13, 40, 300, 3000]).prop_map(Call::Budget),
        1 => select(vec![1, 2, 3, 6, 128]).prop_map(Call::Plies),
        1 => select(vec![0, 1, 3, u32::MAX]).prop_map(Call::Variety),
        1 => vec(0..80usize, 0..12).prop_map(Call::History),
        3 => (0..80usize).prop_map(Call::GoTo),
        9 => any::<u32>().prop_map(Call::Choose),
        1 => any::<u32>().prop_map(Call::Interrupted),
        6 => Just(Call::Hints),
    ];
    vec(call, 100)
}

proptest! {
    #![proptest_config(crate::seeded::cases(300))]

    #[test]
    fn tables_of_parts_and_any_calls_give_no_false_proof(
        (graph, _) in graphs(40),
        (crossings, exact_from, keyless_from) in any::<(u64, usize, usize)>(),
        (with_distances, with_finished, has_tables) in any::<(bool, bool, bool)>(),
        words in select(vec![0, 4, 9, 40, 200, 5000]),
        estimates in select(vec![[0, 0, 0], [-1, 0, 2], [i32::MIN, 0, i32::MAX]]),
        calls in calls(),
    ) {
        // The estimate tells twins apart, so their moves are searched in different orders.
        let graph = doubled(&graph, crossings);
        let (truth, len) = (fixed_point(&graph), graph.0.len());
        let solved = |from: usize| solve(&graph, [from % len]).unwrap().with_distances(with_distances);
        let (exact, keyless) = (solved(exact_from).pack().unwrap(), solved(keyless_from).with_finished(with_finished).pack_keyless().unwrap());
        let (held, mut memory) = (reachable(&graph, &[keyless_from % len]), vec![u64::MAX / 3; words]);
        let mut engine = Engine::new(Estimated(&graph, |at| estimates[at % 3]), &mut memory)
            .budget(5)
            .table_for(|_| has_tables.then(|| exact.table()))
            .table_for(|at| (has_tables && held.contains(&at)).then(|| keyless.table()));
        let mut at = len - 1;
        for call in calls {
            let is_in_a_table = has_tables && (held.contains(&at) || exact.table().outcome(graph.key(at)).is_some());
            match call {
                Call::Budget(budget) => engine = engine.budget(budget),
                Call::Plies(plies) => engine = engine.plies(plies),
                Call::Variety(margin) => engine = engine.variety(margin),
                Call::History(earlier) => engine.set_history(earlier.into_iter().map(|at| at % len)),
                Call::GoTo(next) => at = next % len,
                Call::Choose(random) | Call::Interrupted(random) => {
                    let chosen = engine.choose_until(at, random, || matches!(call, Call::Interrupted(_)));
                    prop_assert_eq!(chosen.is_none(), successors(&graph, at).is_empty());
                    let Some(next) = chosen else { continue };
                    prop_assert!(engine.is_proved() || !is_in_a_table);
                    prop_assert!(!engine.is_proved() || truth[next].0.flip() == truth[at].0);
                    if truth[at] == (Win, Some(1)) || (is_in_a_table && with_distances) {
                        prop_assert_eq!(earlier(truth[next]), truth[at]);
                    }
                }
                Call::Hints => {
                    let hints = hints(&mut engine, at);
                    prop_assert_eq!(engine.is_proved(), hints.iter().all(|hint| hint.outcome().is_some()));
                    for hint in &hints {
                        assert_is_true(hint, &truth);
                        let class = |hint: &wintable::Hint<usize>| hint.outcome().unwrap_or(Draw);
                        prop_assert!(hints.iter().all(|other| class(other) >= class(hint) || other.score() < hint.score()));
                    }
                }
            }
        }
    }

    #[test]
    fn a_won_game_is_finished_against_the_longest_defence(
        (graph, _) in graphs(30),
        (has_table, with_distances, tells_history, seed) in any::<(bool, bool, bool, u64)>(),
        variety in select(vec![0, 2, u32::MAX]),
    ) {
        let (truth, len, mut random) = (fixed_point(&graph), graph.0.len(), fastrand::Rng::with_seed(seed));
        let packed = solve(&graph, 0..len).unwrap().with_distances(with_distances).pack_keyless().unwrap();
        let mut memory = [0; 512];
        let mut engine = Engine::new(Estimated(&graph, |at| at as i32 % 5), &mut memory)
            .table_for(|_| has_table.then(|| packed.table()))
            .variety(variety);
        for start in (0..len).filter(|&at| truth[at].0 == Win) {
            let mut game = vec![start];
            loop {
                let at = game[game.len() - 1];
                engine.set_history(game.iter().copied().filter(|_| tells_history));
                let next = match truth[at].0 {
                    Loss => successors(&graph, at).iter().copied().max_by_key(|&next| truth[next].1),
                    _ => engine.choose(at, random.u32(..)),
                };
                let Some(next) = next else { break };
                prop_assert_eq!(earlier(truth[next]), truth[at]);
                game.push(next);
            }
            prop_assert_eq!(Some(game.len() as u32 - 1), truth[start].1);
        }
    }
}
