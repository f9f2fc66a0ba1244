//! The manual's example, as far as three against three. Its benchmark checks the other tables the same way.

#[path = "../support/folded_morris.rs"]
mod folded;
#[path = "../../examples/nine_mens_morris/index.rs"]
mod index;
#[path = "../../examples/nine_mens_morris/rules.rs"]
mod rules;

use rules::Morris;
use wintable::generate::{Solver, TablebaseMaker};
use wintable::{Oracle, Outcome};

#[test]
fn three_against_three_has_gassers_count_and_the_solvers_values_and_finishes_its_wins() {
    let table = index::THREE_AGAINST_THREE;
    let packed = TablebaseMaker::new(Morris).effort(0.01).make([table]).unwrap();
    assert_eq!(packed.summary().tables[0].positions, 56_922);

    let solution = Solver::new(folded::Folded).trust_key().solve(folded::boards(table)).unwrap();
    let oracle = Oracle::new(Morris, packed.table());
    assert!(solution.iter().all(|(board, outcome)| oracle.outcome(board) == Some(outcome)));

    let distances = solution.pack().unwrap();
    let defender = Oracle::new(folded::Folded, distances.table());
    let is_long_win =
        |&(board, outcome): &_| outcome == Outcome::Win && solution.distance(board) > Some(11);
    let starts = Vec::from_iter(solution.iter().filter(is_long_win).step_by(5));
    assert!(starts.len() > 20, "{}", starts.len());
    for (start, _) in starts {
        assert!(folded::plies_to_win(&oracle, &defender, start) <= 100);
    }
}
