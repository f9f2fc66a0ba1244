//! Groups words into a count and queries, and answers those.
//!
//! A missing number must not shift every later answer, so a query may span lines only in a file
//! that stands one number a line throughout.

use wintable::registry::Entry;

use super::input::{Input, Source};
use super::plain::{Answer, FastPath};
use super::records::{Gap, MAX_HELD, NO_COUNT_HINT, Records, Stop, Tally};
use crate::query::{Field, Query, counted, quote, signature};

/// How a two-number game's queries lie on the lines. The first one sets it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Unknown,
    WholeQueries,
    /// With the line on which the latest query began.
    NumberALine(u64),
}

/// What the current line has held so far.
#[derive(Default)]
struct Line {
    queries: u64,
    has_comma: bool,
}

pub struct Queries {
    game: &'static Entry,
    answer: &'static dyn Answer,
    strict: bool,
    fields: Vec<Field>,
    /// Tests take it away, to compare with the tolerant reader alone.
    pub fast_path: Option<FastPath>,

    tally: Tally,
    form: Form,
    line: Line,
    /// The first number of an unfinished query.
    first: Option<i128>,
}

impl Queries {
    pub fn new(
        game: &'static Entry,
        answer: &'static dyn Answer,
        input: &Input,
        source: Source,
    ) -> Self {
        let fields: Vec<_> =
            game.arguments.iter().map(|each| Field::of(each, input.strict)).collect();
        Self {
            game,
            answer,
            strict: input.strict,
            fast_path: Some(FastPath::new(&fields)),
            fields,
            tally: Tally::new(
                game.players,
                Field::count(game, input.strict),
                input.has_count,
                source,
            ),
            form: Form::Unknown,
            line: Line::default(),
            first: None,
        }
    }

    fn complete(&mut self, query: Query) {
        if self.form == Form::Unknown {
            self.form = Form::WholeQueries;
        }
        self.line.queries += 1;
        // The newest is always held, since its last number may be the start of a longer one.
        if self.line.queries > MAX_HELD as u64 {
            self.tally.release();
        }
        self.tally.hold(self.answer.winner(query));
    }

    /// A bad or surplus word casts no doubt on a run of whole queries before it.
    fn release_shared_line(&mut self) {
        if self.line.queries > 1 {
            self.tally.release();
        }
    }

    /// The number of queries that may still come.
    fn room(&self) -> u64 {
        let Tally { count_field, awaits_count, count, read, .. } = &self.tally;
        let most = count.map_or(*count_field.range.end() as u64, |(count, _)| count);
        if *awaits_count { 0 } else { most - read }
    }

    /// A comma is safe only where the line's numbers are just the count, or just one query.
    fn check_comma(&self, is_line_end: bool) -> Result<(), Stop> {
        let numbers = self.tally.on_line;
        let whole = if self.tally.is_count_line() { 1 } else { self.fields.len() as u64 };
        if !self.line.has_comma || numbers == whole || (numbers < whole && !is_line_end) {
            return Ok(());
        }
        let missing = if numbers < whole { "a number may be missing, and " } else { "" };
        let hint =
            if self.tally.is_count_line() { format!("; {NO_COUNT_HINT}") } else { String::new() };
        Err(self.tally.fault(format!(
            "expected just the count or one query on a line with `,`, `;` or a no-break space before three \
             digits, found {}; \
             {missing}thousands separators are not allowed{hint}",
            counted(numbers, "number"),
        )))
    }

    fn missing_number(&self, line: u64, evidence: &str) -> Stop {
        let signature = signature(self.game);
        let message =
            format!("a number is missing: expected two ({signature}), found one, and {evidence}");
        Stop::at(line, message)
    }

    fn surplus(&mut self, word: &str) -> Stop {
        if let Err(done) = self.tally.stop_at_terminal() {
            self.tally.release();
            return done;
        }
        let found = quote(word);
        let read = counted(self.tally.read, "query");
        self.tally.fault(match self.tally.count {
            Some((_, line)) => format!(
                "expected the end of the input after {read}, as the count on line {line} says, \
                 found {found}; {NO_COUNT_HINT}"
            ),
            _ => format!("expected at most {read}, the published limit, found {found} after them"),
        })
    }
}

impl Records for Queries {
    fn word(&mut self, word: &str, gap: Gap) -> Result<(), Stop> {
        self.line.has_comma |= gap != Gap::Space;
        if self.tally.awaits_count {
            return self.tally.read_count(word);
        }
        self.check_comma(false)?;
        if let (Form::NumberALine(began), 2..) = (self.form, self.tally.on_line) {
            let why =
                format!("line {} shows that they don't stand one a line", self.tally.line_number);
            return Err(self.missing_number(began, &why));
        }
        if self.room() == 0 {
            self.release_shared_line();
            return Err(self.surplus(word));
        }
        let field = &self.fields[usize::from(self.first.is_some())];
        let number = field.parse(word).map_err(|why| {
            self.release_shared_line();
            self.tally.fault(why)
        })?;
        match (self.first.take(), self.fields.len()) {
            (Some(first), _) => self.complete([first, number]),
            (None, 1) => self.complete([number, number]),
            (None, _) => self.first = Some(number),
        }
        Ok(())
    }

    fn end_line(&mut self, has_empty_cells: bool) -> Result<(), Stop> {
        self.line.has_comma |= has_empty_cells && self.strict;
        self.check_comma(true)?;
        if self.first.is_some() && self.tally.on_line > 0 {
            if self.tally.is_count_line() && self.tally.on_line == 2 {
                let why =
                    format!("expected the count of queries, found two numbers; {NO_COUNT_HINT}");
                return Err(self.tally.fault(why));
            }
            // An empty cell is where the second number would stand.
            if self.form == Form::WholeQueries || self.tally.on_line > 1 || has_empty_cells {
                let comma =
                    if has_empty_cells { "; thousands separators are not allowed" } else { "" };
                return Err(
                    self.missing_number(self.tally.line_number, &format!("the line ends{comma}"))
                );
            }
            self.form = Form::NumberALine(self.tally.line_number);
        }
        self.tally.release();
        self.line = Line::default();
        self.tally.next_line()
    }

    fn can_answer_early(&self) -> bool {
        !self.line.has_comma && !matches!(self.form, Form::NumberALine(_))
    }

    fn finish(&mut self) -> Stop {
        if let (Form::NumberALine(began), Some(_)) = (self.form, self.first) {
            return self.missing_number(began, "the input ends");
        } else if self.tally.count.is_none() || self.tally.has_them_all() {
            return Stop::Done;
        }
        let hint =
            if self.fields.len() == 1 { format!("; {NO_COUNT_HINT}") } else { String::new() };
        self.tally
            .wrong_count("query", &format!("the end of the input after {}{hint}", self.tally.read))
    }

    fn read_plain_lines(&mut self, text: &[u8], at: &mut usize) -> Result<(), Stop> {
        if self.tally.on_line > 0 || matches!(self.form, Form::NumberALine(_)) {
            return Ok(());
        }
        let room = self.room();
        let Some(fast) = &mut self.fast_path else { return Ok(()) };
        let lines = self.tally.answers.extend_with(|winners| {
            let room = room.min(winners.len() as u64) as usize;
            fast.answer_lines(text, at, self.answer, &mut winners[..room])
        }) as u64;
        if lines > 0 {
            self.form = Form::WholeQueries;
            self.tally.read += lines;
            self.tally.line_number += lines;
        }
        self.tally.stop_at_terminal()
    }

    fn tally(&mut self) -> &mut Tally {
        &mut self.tally
    }
}
