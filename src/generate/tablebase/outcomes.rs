//! Learns the outcomes of a table, packs the mistakes at every index, and reads every position back.
//!
//! A small table gets one model, which trials choose. A large one is cut into as many sections as a forecast says
//! that models would pay, and each of those is learned by itself.

use core::ops::Range;
use std::{format, vec::Vec};

use super::job::{Job, PIECE};
use super::puzzles::{Brief, MAX_SPAN, Puzzle};
use super::{extent::Extent, order::Solved, packed};
use crate::generate::learn::answers::{Answers, each_guess};
use crate::generate::learn::digits::{self, Digit, Input, padded};
use crate::generate::learn::examples::Example;
use crate::generate::learn::forecast::{self, Forecast};
use crate::generate::learn::mistakes::{self, Guess, Guesses};
use crate::generate::learn::of_facts::{self, OfFacts};
use crate::generate::learn::trials::{EMPTY_MODEL, Training};
use crate::generate::{Error, Stage, pack, threads};
use crate::rules::indexed::FactValues;
use crate::table::learned::{CONTEXTS, Spelling};
use crate::table::member::{Member, QUESTIONS};
use crate::table::part::MAX_PARTS;
use crate::{Indexed, Outcome};

/// The most puzzles of a small table. In unit tests they are few, so that those meet large ones.
const SMALL_TABLE: usize = if cfg!(test) { 15_000 } else { 12_000_000 };
/// The puzzles that a forecast is made from.
const FORECAST_SAMPLE: usize = SMALL_TABLE / 3;
/// The examples that judge the worth of a fact.
const JURY: usize = 1 << 16;
/// What training takes for each weight: six numbers in each of two copies of the model, and their mean.
/// This is enough for a model of 64 KB.
pub(super) const TRAINING_BYTES: usize = 8 << 20;
/// Each example has a priority in training.
const BYTES_PER_PRIORITY: usize = size_of::<f32>();

/// The order of a table's outcomes, and the parts that tell them apart.
#[derive(Clone)]
pub(super) struct Learned {
    pub(super) order: [Outcome; 3],
    pub(super) parts: Vec<u8>,
}

pub(super) fn learn<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    training: Training,
    job: &mut Job<'_>,
) -> Result<Learned, Error> {
    let counts = solved.census(job)?;
    let puzzles: usize = counts.iter().sum();
    let spelling = Spelling::of_outcomes(pack::by_frequency(counts));
    let course = Course { solved, spelling, training };
    let whole = 0..job.extent.size;
    let parts = if !spelling.has_choice(0) || training.effort == 0.0 {
        course.part(&EMPTY_MODEL, whole, job)?
    } else if puzzles <= SMALL_TABLE {
        let model = course.model_by_trials(puzzles, job)?;
        course.part(&model, whole, job)?
    } else {
        let span = course.span(puzzles, job)?;
        let sections = Vec::from_iter(threads::pieces(whole, span));
        let mut parts = Vec::new();
        while parts.len() < sections.len() {
            for model in course.models_by_forecast(&sections[parts.len()..], job)? {
                parts.push(course.part(&model, sections[parts.len()].clone(), job)?);
            }
        }
        packed::joined(span, &parts)
    };
    Ok(Learned { order: spelling.outcomes, parts })
}

/// What the model of one section is to learn.
struct Lesson {
    first_index: usize,
    briefs: Vec<Brief>,
    /// The first of those, spelled out.
    examples: Vec<Example<FactValues>>,
    forecast: Forecast,
}

struct Course<'a, G> {
    solved: &'a Solved<'a, G>,
    spelling: Spelling,
    training: Training,
}

impl<G: Indexed + Sync> Course<'_, G> {
    fn model_by_trials(&self, puzzles: usize, job: &mut Job<'_>) -> Result<Vec<u8>, Error> {
        let before = job.memory.clone();
        let examples = self.solved.sample(puzzles, &self.spelling, job)?;
        job.memory.take(BYTES_PER_PRIORITY * puzzles + TRAINING_BYTES)?;
        let answers = Answers::new(&examples, self.spelling, puzzles, job.threads);
        let report = &mut |done| job.report(Stage::Learning, 0, Some(done));
        let model = of_facts::best_model(&answers, self.training, report)?;
        job.memory = before;
        Ok(model)
    }

    /// The indices of a section.
    fn span(&self, puzzles: usize, job: &mut Job<'_>) -> Result<usize, Error> {
        let before = job.memory.clone();
        let examples = self.solved.sample(FORECAST_SAMPLE, &self.spelling, job)?;
        job.memory.take(BYTES_PER_PRIORITY * examples.len() + TRAINING_BYTES)?;
        let sample = Answers::new(&examples, self.spelling, puzzles, job.threads);
        let forecast = Forecast::new(&sample, &mut |_| job.report(Stage::Learning, 0, None))?;
        job.memory = before;
        Ok(span_for(&job.extent, forecast.models(QUESTIONS as usize)))
    }

    /// Models for the first few `sections`: one for each thread, as far as the memory goes. They train side by side.
    fn models_by_forecast(
        &self,
        sections: &[Range<usize>],
        job: &mut Job<'_>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let before = job.memory.clone();
        let mut lessons = Vec::new();
        for section in sections.iter().take(job.threads) {
            match self.lesson(section.clone(), job) {
                Ok(lesson) => lessons.push(lesson),
                Err(Error::OutOfMemory { .. }) if !lessons.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        let training = Training { threads: job.threads / lessons.len(), ..self.training };
        let first = sections[0].start as f64;
        let len = sections[lessons.len() - 1].end as f64 - first;
        let size = job.extent.size as f64;
        let report = &mut |done| job.report(Stage::Learning, 0, Some((first + done * len) / size));
        let models = threads::try_map_watched(lessons.len(), &lessons, report, |lesson, report| {
            let Lesson { first_index, briefs, examples, forecast } = lesson;
            let spell_out = |brief| self.solved.spell_out(brief, *first_index, &self.spelling);
            let sample = Answers::new(examples, self.spelling, briefs.len(), training.threads);
            forecast.model(&sample, briefs, &spell_out, training, report)
        });
        job.memory = before;
        models
    }

    /// It takes the memory of the training too.
    fn lesson(&self, section: Range<usize>, job: &mut Job<'_>) -> Result<Lesson, Error> {
        let first_index = section.start;
        let briefs = self.solved.briefs(section, job)?;
        let example = |at| Ok(self.solved.spell_out(briefs[at], first_index, &self.spelling));
        let examples =
            job.each_item(Stage::Learning, briefs.len().min(FORECAST_SAMPLE), 1, example)?;
        job.memory.take(BYTES_PER_PRIORITY * briefs.len() + forecast::TRAINING_BYTES)?;
        let sample = Answers::new(&examples, self.spelling, briefs.len(), job.threads);
        let forecast = Forecast::new(&sample, &mut |_| job.report(Stage::Learning, 0, None))?;
        Ok(Lesson { first_index, briefs, examples, forecast })
    }

    /// The `model`, with its corrections in this `section`.
    fn part(
        &self,
        model: &[u8],
        section: Range<usize>,
        job: &mut Job<'_>,
    ) -> Result<Vec<u8>, Error> {
        let before = job.memory.clone();
        let padded = padded(model);
        let reader = FactValues::model(&padded, QUESTIONS);
        let indices = if self.spelling.has_choice(0) { section.clone() } else { 0..0 };
        let marks = job.each_index(Stage::Packing, indices, |index| {
            let mut marks = [NOT_ASKED; QUESTIONS as usize];
            if let Some(puzzle) = self.solved.puzzle(index) {
                let example = self.solved.example(puzzle, &self.spelling);
                each_guess(&reader, &self.spelling, example, 0, &mut |guess| {
                    marks[guess.number as usize] =
                        2 * guess.context as u8 + u8::from(guess.is_wrong);
                });
            }
            Ok(marks)
        })?;
        let guesses = Marked { first_index: section.start, marks };
        let memory = job.memory.clone();
        let threads = job.threads;
        let report = &mut |_| job.report(Stage::Packing, 0, None);
        let (widths, store) = mistakes::pack(&guesses, &memory, threads, report)?;
        job.memory = before;
        Ok([&widths[..], model, &store].concat())
    }
}

/// The indices of a section, for up to so many `models`: one large model does better than two of half its size. It
/// is a slice times or over a power of two, since positions that are alike tend to share their indices' high digits.
fn span_for(extent: &Extent, models: f64) -> usize {
    let most = (models as usize).min(MAX_PARTS);
    let mut span = extent.slice_size * extent.slice_count().next_power_of_two();
    while span.min(extent.size) > MAX_SPAN || extent.size.div_ceil(span.div_ceil(2)) <= most {
        span = span.div_ceil(2);
    }
    span.min(extent.size)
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

/// In place of a mark.
const NOT_ASKED: u8 = 2 * CONTEXTS as u8;

/// What a model has guessed in a section. Packing goes over the guesses three times, and the model is slow.
struct Marked {
    first_index: usize,
    /// For each index and question: twice the context, plus 1 if the guess is wrong.
    marks: Vec<[u8; QUESTIONS as usize]>,
}

impl Guesses for Marked {
    fn chunk_count(&self) -> usize {
        self.marks.len().div_ceil(8 * PIECE)
    }

    fn each_guess(&self, chunk: usize, mut visit: impl FnMut(Guess)) {
        let first = chunk * 8 * PIECE;
        for (marks, key) in
            self.marks[first..].iter().take(8 * PIECE).zip((self.first_index + first) as u64..)
        {
            for (number, &mark) in (0..).zip(marks).filter(|&(_, &mark)| mark != NOT_ASKED) {
                visit(Guess {
                    key,
                    number,
                    context: usize::from(mark / 2),
                    is_wrong: mark % 2 == 1,
                });
            }
        }
    }
}

/// Whether the run-time reader gets every outcome from `member`. If not, it is a [`Error::WrongTable`].
///
/// Captures are looked up in the solved tables, which agree with any packed ones that have been read back.
pub(super) fn read_back<G: Indexed + Sync>(
    solved: &Solved<'_, G>,
    member: &Member<'_>,
    job: &mut Job<'_>,
) -> Result<(), Error> {
    let name = job.extent.name;
    let read = job.each_piece(Stage::Reading, 0..job.extent.size, |piece| {
        for index in piece {
            let Some(Puzzle { position, outcome, best_capture }) = solved.with_captures(index)?
            else {
                continue;
            };
            if member.outcome(solved.game, position, index as u64, best_capture) != Some(outcome) {
                let detail = format!("{position:?} is a {outcome}, but not in the table {name}");
                return Err(Error::wrong_table(detail));
            }
        }
        Ok(())
    });
    read.map(drop)
}
