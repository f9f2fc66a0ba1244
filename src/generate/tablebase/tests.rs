//! What only large tables have: sections, forecasts and banks. Unit tests lower the sizes at which those begin.

#[path = "../../../tests/file/ridge.rs"]
mod ridge;

use core::ops::ControlFlow;
use std::vec::Vec;

use self::ridge::Ridge;
use super::{maker::TablebaseMaker, packed::PackedTablebase};
use crate::generate::{Error, Stage, solve};
use crate::store::model::HAS_BANKS;
use crate::table::{learned::CONTEXTS, part::Parts, part::SEVERAL};
use crate::{Game, Indexed, Oracle, Outcome};

fn make(effort: f64, threads: usize, with_guides: bool) -> PackedTablebase {
    TablebaseMaker::new(Ridge)
        .effort(effort)
        .threads(threads)
        .guides(with_guides)
        .make([1])
        .unwrap()
}

#[test]
fn a_large_table_has_sections_and_banks_is_right_and_has_the_same_bytes_with_any_threads() {
    let packed = make(0.02, 5, true);
    let base = packed.table();
    let member = base.member(1).unwrap();
    assert_eq!(make(0.02, 1, false).table().member(1).unwrap().outcome_bytes, member.outcome_bytes);
    assert_eq!(member.outcome_bytes[..2], [SEVERAL, 2]);
    assert_eq!(member.guide_parts()[..2], [SEVERAL, 3]);
    assert!(member.outcome_bytes[6 + 2 * 4 + CONTEXTS] > HAS_BANKS);
    assert!(Parts(member.outcome_bytes).each().all(|part| !part.model.is_blind()));

    let positions = Vec::from_iter((0..Ridge.size(1)).filter_map(|index| Ridge.position(1, index)));
    let truth = solve(Ridge, positions.iter().copied()).unwrap();
    let oracle = Oracle::new(Ridge, base);
    assert!(positions.iter().all(|&position| oracle.outcome(position) == truth.outcome(position)));

    let unlearned = make(0.0, 1, false);
    let size = |packed: &PackedTablebase| packed.summary().tables[1].outcomes_size;
    assert!(size(&packed) < size(&unlearned) * 3 / 4, "{packed:?} {unlearned:?}");
}

#[test]
fn models_that_train_side_by_side_report_and_can_be_cancelled() {
    let mut last = 0.0;
    let maker =
        TablebaseMaker::new(Ridge).effort(0.02).guides(false).threads(2).progress_or_cancel(
            |now| {
                if (now.table, now.stage) == (Some(1), Stage::Learning) {
                    assert!(last < 0.3, "it went on after it was cancelled");
                    last = now.fraction().unwrap_or(0.0);
                }
                if last < 0.3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
    assert!(matches!(maker.make([1]), Err(Error::Cancelled)));
    assert!((0.3..0.6).contains(&last), "{last}");
}
