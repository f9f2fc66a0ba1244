//! Learns the outcomes of a table from a bounded sample, packs the model's mistakes at every index, and
//! reads every position back.
//!
//! A reader asks the rules whether the game has ended, so the table leaves those positions out.

use std::{format, vec::Vec};

use super::job::{Job, PIECE};
use super::{extent::Extent, order::Solved};
use crate::generate::learn::answers::{Answers, each_guess};
use crate::generate::learn::digits::{self, Digit, Input, padded};
use crate::generate::learn::examples::{Example, Label};
use crate::generate::learn::mistakes::{self, Guess, Guesses};
use crate::generate::learn::of_facts::{self, OfFacts};
use crate::generate::learn::trials::Training;
use crate::generate::{Error, Stage, pack, threads};
use crate::rules::indexed::{FactValues, Facts, MAX_FACTS};
use crate::table::learned::Spelling;
use crate::table::member::{Member, QUESTIONS};
use crate::{Indexed, Outcome};

/// The most positions that a model trains on.
const MAX_SAMPLE: usize = 12_000_000;
/// The examples that judge the worth of a fact.
const JURY: usize = 1 << 16;
/// What training takes for each weight: six numbers in each of two copies of the model, and their mean.
/// This is enough for a model of 64 KB.
pub(super) const TRAINING_BYTES: usize = 8 << 20;

/// The order of a table's outcomes, and the part that tells them apart.
#[derive(Clone)]
pub(super) struct Learned {
    pub(super) order: [Outcome; 3],
    pub(super) part: Vec<u8>,
}

pub(super) fn learn<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    training: Training,
    job: &mut Job<'_>,
) -> Result<Learned, Error> {
    let counts = census(solved, job)?;
    let spelling = Spelling::of_outcomes(pack::by_frequency(counts));
    let model = {
        let examples = sample(solved, &spelling, counts.iter().sum(), job)?;
        let answers = Answers::new(&examples, spelling, counts.iter().sum(), job.threads);
        let report = &mut |done| job.report(Stage::Learning, 0, Some(done));
        of_facts::best_model(&answers, training, report)?
    };
    let guesses = OfTable { solved, spelling, padded: padded(&model) };
    let memory = job.memory.clone();
    let threads = job.threads;
    let report = &mut |done| job.report(Stage::Packing, 0, Some(done));
    let (widths, store) = mistakes::pack(&guesses, &memory, threads, report)?;
    Ok(Learned { order: spelling.outcomes, part: [&widths[..], &model, &store].concat() })
}

impl<G: Indexed> Solved<'_, G> {
    /// `None` for a gap.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> Option<(G::Position, Outcome)> {
        let outcome = self.outcomes.outcome(index as u64)?;
        Some((self.game.position(self.outcomes.extent.table, index as u64)?, outcome))
    }

    /// `None` too where the game has ended.
    #[inline(always)]
    pub(super) fn unfinished_at(&self, index: usize) -> Option<(G::Position, Outcome)> {
        self.at(index).filter(|&(position, _)| self.game.ended(position).is_none())
    }

    fn example_at(&self, index: usize, spelling: &Spelling) -> Option<Example<FactValues>> {
        let (position, outcome) = self.unfinished_at(index)?;
        let label = Label::new(&spelling.outcomes, outcome, 0);
        Some(Example { input: Facts::of(self.game, position).values, label })
    }
}

/// Counts the unfinished positions by their outcome, and checks that they all have as many facts.
fn census<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    job: &mut Job<'_>,
) -> Result<[usize; 3], Error> {
    let Extent { size, name, .. } = job.extent;
    let Some((first, _)) = (0..size).find_map(|index| solved.unfinished_at(index)) else {
        return Ok([0; 3]);
    };
    let expected = Facts::of(solved.game, first).count;
    let first = format!("{first:?}");
    if expected > MAX_FACTS {
        let detail = format!("{first} has {expected} of them, and the most is {MAX_FACTS}");
        return Err(Error::wrong_index("facts", detail));
    }
    let pieces = job.each_piece(Stage::Learning, 0..size, |piece| {
        let mut counts = [0; 3];
        for (position, outcome) in piece.filter_map(|index| solved.unfinished_at(index)) {
            let found = Facts::of(solved.game, position).count;
            if found != expected {
                let detail = format!(
                    "{first} has {expected} of them and {position:?} has {found}, but within the table \
                     {name} their number must not vary"
                );
                return Err(Error::wrong_index("facts", detail));
            }
            counts[outcome as usize] += 1;
        }
        Ok(counts)
    })?;
    Ok(core::array::from_fn(|outcome| pieces.iter().map(|counts| counts[outcome]).sum()))
}

/// Up to [`MAX_SAMPLE`] of so many unfinished `positions`, shuffled. None if there is nothing to learn.
fn sample<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    spelling: &Spelling,
    positions: usize,
    job: &mut Job<'_>,
) -> Result<Vec<Example<FactValues>>, Error> {
    let extent = job.extent;
    let wanted = if spelling.has_choice(0) { positions.min(MAX_SAMPLE) } else { 0 };
    let memory = job.memory.clone();
    let mut examples = Vec::new();
    memory.grow(&mut examples, wanted)?;
    // Each example has a priority in training.
    memory.take(size_of::<f32>() * wanted + TRAINING_BYTES)?;
    for turns in threads::pieces(0..extent.turn_count(), 16 * PIECE) {
        if examples.len() == wanted {
            break;
        }
        let pieces = job.each_piece(Stage::Learning, turns, |turns| {
            let found =
                extent.shuffled(turns).filter_map(|index| solved.example_at(index, spelling));
            Ok::<_, Error>(Vec::from_iter(found))
        })?;
        examples.extend(pieces.into_iter().flatten().take(wanted - examples.len()));
    }
    Ok(examples)
}

impl OfFacts for Answers<'_, FactValues> {
    fn digits(&self) -> Vec<Digit> {
        digits::of_facts(self.examples.iter().map(|example| example.input))
    }

    fn loss(&self, model: &[u8], shuffled: Option<usize>) -> Result<f64, Error> {
        let mut jury = self.examples[..self.examples.len().min(JURY)].to_vec();
        // The examples are in no order, so the next one's fact is as good as a random one.
        if let Some(fact) = shuffled {
            for (example, next) in jury.iter_mut().zip(&self.examples[1..]) {
                example.input[fact] = next.input[fact];
            }
        }
        self.corrections_by(model, &jury)
    }
}

/// What a model guesses at every index.
struct OfTable<'a, G> {
    solved: &'a Solved<'a, G>,
    spelling: Spelling,
    padded: Vec<u8>,
}

impl<G: Indexed + Sync> Guesses for OfTable<'_, G> {
    fn chunk_count(&self) -> usize {
        if self.spelling.has_choice(0) {
            self.solved.outcomes.extent.size.div_ceil(PIECE)
        } else {
            0
        }
    }

    fn each_guess(&self, chunk: usize, mut visit: impl FnMut(Guess)) {
        let model = FactValues::model(&self.padded, QUESTIONS);
        for index in chunk * PIECE..(chunk + 1) * PIECE {
            if let Some(example) = self.solved.example_at(index, &self.spelling) {
                each_guess(&model, &self.spelling, example, index as u64, &mut visit);
            }
        }
    }
}

/// Whether the run-time reader gets every outcome from `member`. If not, it is a [`Error::WrongTable`].
pub(super) fn read_back<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    member: &Member<'_>,
    job: &mut Job<'_>,
) -> Result<(), Error> {
    let name = job.extent.name;
    let read = job.each_piece(Stage::Reading, 0..job.extent.size, |piece| {
        for index in piece {
            let Some((position, outcome)) = solved.unfinished_at(index) else { continue };
            if member.outcome(solved.game, position, index as u64) != Some(outcome) {
                let detail = format!("{position:?} is a {outcome}, but not in the table {name}");
                return Err(Error::wrong_table(detail));
            }
        }
        Ok(())
    });
    read.map(drop)
}
