//! Finds a model of keys: first the width of its digits by a grid search, and then its size.

use std::vec::Vec;

use super::trials::{Climbing, EMPTY_MODEL, Subject, Training, Trials, warn_if_unoptimised};
use super::{answers::Answers, digits, train::Report};
use crate::{generate::Error, store::model::MAX_DIGIT_WIDTH};

/// The units of the first layer and the features, each pair about half as large again as the last. The
/// units are a multiple of the features.
const SIZES: [(usize, usize); 11] = [
    (8, 8),
    (16, 8),
    (16, 16),
    (24, 8),
    (32, 16),
    (48, 16),
    (64, 32),
    (96, 32),
    (128, 32),
    (192, 32),
    (256, 32),
];

/// It favours larger models, which gain most from the full training.
const CLIMBING: Climbing = Climbing { trials: 4, correction_weight: 1.3 };

/// The best model of the keys that was found, unless no model is any better.
pub(super) fn best_model(
    answers: &Answers<'_, u64>,
    settings: Training,
    report: Report<'_>,
) -> Result<Option<Vec<u8>>, Error> {
    let keyless = answers.answer_count() / 8.0;
    let unlearned = answers.unlearned();
    let mut trials = Trials::new(answers, settings, CLIMBING, report, keyless);
    // Where nearly every key has one outcome, a list of the others may be all that it takes.
    if unlearned < keyless / 2.0 {
        trials.judge(EMPTY_MODEL.to_vec())?;
    }

    let mut cuts: Vec<_> =
        (2..=MAX_DIGIT_WIDTH).map(|width| digits::of_keys(answers.examples, width)).collect();
    cuts.dedup();
    let ladder = |digits| trials.ladder(SIZES.map(|(units, features)| (digits, units, features)));
    let mut ladders: Vec<_> = cuts.iter().map(Vec::as_slice).map(ladder).collect();
    ladders.retain(|ladder| !ladder.is_empty());
    if ladders.is_empty() || settings.effort == 0.0 {
        return Ok(trials.best);
    }
    warn_if_unoptimised();

    let Some(probe) = trials.best_probe(&ladders, unlearned)? else { return Ok(trials.best) };
    let shape = trials.climb(&probe)?;
    trials.finish(probe.ladder, shape)?;
    Ok(trials.best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::learn::examples::Examples;
    use crate::{Outcome, generate::pack::keys::Keys};

    #[test]
    fn a_model_that_is_nearly_all_of_its_table_gives_way_to_a_smaller_one() {
        // A game on two coordinates, which is lost just where they are equal.
        let keys = Vec::from_iter(0..1u64 << 16);
        let outcome =
            |key: usize| if key % 8 == key / 8 % 8 { Outcome::Loss } else { Outcome::Win };
        let value = |key| Some((outcome(key), None));
        let examples = Examples::new(&Keys::of(&keys, |&key| key, 1), value, false).unwrap();
        let settings = Training { effort: 0.02, max_model: usize::MAX, threads: 1 };
        let report: Report<'_> = &mut |_| Ok(());
        let answers = Answers::new(&examples.list, examples.spelling, examples.list.len(), 1);
        let mut trials = Trials::new(&answers, settings, CLIMBING, report, 8192.0);

        let digits = digits::of_keys(&examples.list, 3);
        let ladder = trials.ladder(SIZES.map(|(units, features)| (&*digits, units, features)));
        let too_large = ladder[4];
        trials.finish(&ladder, too_large).unwrap();
        assert!(trials.least < 0.7 * too_large.size() as f64, "{}", trials.least);
    }
}
