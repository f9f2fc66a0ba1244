//! Positions with more moves than the memory has room to take notes on.

use proptest::{collection::vec, prelude::*, sample::select};
use wintable::{Engine, Game, Outcome::Loss, generate::solve};

use crate::{
    assert_is_true,
    estimated::Estimated,
    graph::{Graph, Node, numbers},
    hints,
    truth::{fixed_point, graphs},
};

/// From 0, each of `width` moves starts a forced line, whose positions are 1000 times the move plus
/// the plies so far. The line of the move `drawn` circles. Each other one loses, and looks better.
fn one_draw_among_losses(width: u64, drawn: u64) -> impl Game<Position = u64, Move = u64> + Sync {
    let successors = move |at: u64| match (at / 1000, at % 1000) {
        (0, _) => (1..=width).map(|line| 1000 * line).collect(),
        (line, 101) if line == drawn => vec![1000 * line],
        (_, 101) => vec![],
        _ => vec![at + 1],
    };
    Estimated(numbers(successors, |at| at), move |at| match (at / 1000, at % 2) {
        (line, _) if line == 0 || line == drawn => 0,
        (_, 0) => -50,
        _ => 50,
    })
}

#[test]
fn a_proved_draw_is_not_given_up_for_a_loss_that_it_has_no_note_of() {
    for (width, words) in [(150, 512), (150, 0)] {
        for drawn in [1, width / 2, width] {
            let game = one_draw_among_losses(width, drawn);
            let packed = solve(&game, [1000 * drawn]).unwrap().pack().unwrap();
            let mut memory = vec![0; words];
            let mut engine = Engine::new(&game, &mut memory).table(packed.table());
            let mut was_proved = false;
            for random in 0..10 {
                let chosen = engine.choose(0, random);
                assert!(engine.is_proved() || !was_proved, "a proof is lost");
                was_proved = engine.is_proved();
                assert!(!was_proved || chosen == Some(1000 * drawn), "{chosen:?} of {width}");
            }
            assert!(was_proved, "{drawn} of {width}, with {words} words");
        }
    }
}

/// Adds a last position with a move for each of the `lines`. Each is a forced line of so many
/// further plies, into a position of the graph.
fn with_a_wide_position(Graph(mut nodes): Graph, lines: &[(usize, usize)]) -> Graph {
    let len = nodes.len();
    let mut add = |next: Vec<usize>| {
        nodes.push(Node { key: (1 << 40) + nodes.len() as u64, ended: None, next });
        nodes.len() - 1
    };
    let moves = lines
        .iter()
        .map(|&(plies, end)| (0..plies).fold(end % len, |next, _| add(vec![next])))
        .collect();
    add(moves);
    Graph(nodes)
}

proptest! {
    #![proptest_config(crate::seeded::cases(300))]

    #[test]
    fn a_wide_position_gets_no_false_proof(
        (graph, _) in graphs(20),
        lines in vec((1..6usize, 0..20usize), 17..70),
        good_moves in 0..3usize,
        words in select(vec![0, 4, 40, 200, 5000]),
        variety in select(vec![0, 3, u32::MAX]),
        has_table: bool,
        calls in vec((select(vec![0, 1, 30, 100, 300, 3000]), any::<u32>(), 0..8), 30),
    ) {
        let mut graph = with_a_wide_position(graph, &lines);
        let wide = graph.0.len() - 1;

        // A wrong choice shows only if most moves lose, so few others are kept.
        let truth = fixed_point(&graph);
        let loses = |next: usize| truth[next].0.flip() == Loss;
        let good: Vec<_> = graph.0[wide].next.iter().copied().filter(|&next| !loses(next)).take(good_moves).collect();
        graph.0[wide].next.retain(|next| loses(*next) || good.contains(next));
        let truth = fixed_point(&graph);

        // The table holds just the good moves, and the estimate prefers the others.
        let packed = solve(&graph, 0..wide).unwrap().pack().unwrap();
        let moves = &graph.0[wide].next;
        let game = Estimated(&graph, |at| if moves.contains(&at) && !good.contains(&at) { -50 } else { 0 });
        let mut memory = vec![0; words];
        let mut engine = Engine::new(game, &mut memory)
            .table_for(|at| (has_table && good.contains(&at)).then(|| packed.table()))
            .variety(variety);
        for (budget, random, kind) in calls {
            engine = engine.budget(budget);
            if kind == 0 {
                let hints = hints(&mut engine, wide);
                hints.iter().for_each(|hint| assert_is_true(hint, &truth));
                prop_assert_eq!(engine.is_proved(), hints.iter().all(|hint| hint.outcome().is_some()));
            } else if let Some(next) = engine.choose(wide, random) {
                prop_assert!(!engine.is_proved() || truth[next].0.flip() == truth[wide].0);
            }
        }
    }
}
