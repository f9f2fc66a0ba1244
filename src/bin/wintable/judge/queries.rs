//! Groups words into a count and queries, and answers those.
//!
//! A missing number must not shift every later answer, so a query may span lines only in a file
//! that stands one number a line throughout.

use wintable::registry::Entry;

use crate::{
    judge::{
        Options, Source,
        answers::Answers,
        plain::FastPath,
        records::{Gap, MAX_HELD, NO_COUNT_HINT, Records, Stop},
        stream::MAX_UNFLUSHED,
    },
    query::{Field, Query, Side, counted, quote, signature},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Count {
    Awaited,
    Given {
        queries: u64,
        line: u64,
    },
    /// With `--no-count`.
    AtMost(u64),
}

/// How a two-number game's queries lie on the lines. The first one sets it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Unknown,
    WholeQueries,
    /// With the line on which the latest query began.
    NumberALine(u64),
}

/// What the current line has held so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Line {
    numbers: u64,
    queries: u64,
    has_comma: bool,
}

pub struct Queries<A> {
    game: &'static Entry,
    answer: A,
    source: Source,
    strict: bool,
    count_field: Field,
    fields: Vec<Field>,
    answers: Answers,
    /// Tests take it away, to compare with the tolerant reader alone.
    pub fast_path: Option<FastPath>,

    count: Count,
    form: Form,
    line_number: u64,
    line: Line,
    /// The first number of an unfinished query.
    first: Option<i128>,
    /// The queries read so far, the held ones included.
    read: u64,
    /// The answers to the line's queries. The rest of the line may yet show that its numbers were
    /// paired wrongly, or were pieces of one, as in `4 1 000`.
    held: Vec<Side>,
}

impl<A: Fn(Query) -> Side + Copy> Queries<A> {
    pub fn new(game: &'static Entry, answer: A, options: Options, source: Source) -> Self {
        let count_field = Field::count(game, options.strict);
        let max_queries = *count_field.range.end() as u64;
        let fields: Vec<_> =
            game.arguments.iter().map(|each| Field::of(each, options.strict)).collect();
        Self {
            game,
            answer,
            source,
            strict: options.strict,
            count_field,
            fast_path: Some(FastPath::new(&fields)),
            fields,
            answers: Answers::new(game.players, MAX_UNFLUSHED),
            count: if options.has_count { Count::Awaited } else { Count::AtMost(max_queries) },
            form: Form::Unknown,
            line_number: 1,
            line: Line::default(),
            first: None,
            read: 0,
            held: Vec::new(),
        }
    }

    fn complete(&mut self, query: Query) {
        if self.form == Form::Unknown {
            self.form = Form::WholeQueries;
        }
        self.read += 1;
        self.line.queries += 1;
        // The newest is always held, since its last number may be the start of a longer one.
        if self.line.queries > MAX_HELD as u64 {
            self.release();
        }
        self.held.push((self.answer)(query));
    }

    fn release(&mut self) {
        self.held.drain(..).for_each(|winner| self.answers.push(winner));
    }

    /// A bad or surplus word casts no doubt on a run of whole queries before it.
    fn release_shared_line(&mut self) {
        if self.line.queries > 1 {
            self.release();
        }
    }

    /// The number of queries that may still come.
    fn room(&self) -> u64 {
        match self.count {
            Count::Awaited => 0,
            Count::Given { queries, .. } | Count::AtMost(queries) => queries - self.read,
        }
    }

    fn is_count_line(&self) -> bool {
        matches!(self.count, Count::Given { line, .. } if line == self.line_number)
    }

    fn ends_with_count(&self) -> bool {
        self.source == Source::Terminal && matches!(self.count, Count::Given { .. })
    }

    fn stop_at_terminal(&self) -> Result<(), Stop> {
        if self.ends_with_count() && self.room() == 0 { Err(Stop::Done) } else { Ok(()) }
    }

    /// A comma is safe only where the line's numbers are just the count, or just one query.
    fn check_comma(&self, is_line_end: bool) -> Result<(), Stop> {
        let Line { numbers, has_comma, .. } = self.line;
        if !has_comma {
            return Ok(());
        }
        let whole = if self.is_count_line() { 1 } else { self.fields.len() as u64 };
        if numbers == whole || (numbers < whole && !is_line_end) {
            return Ok(());
        }
        let missing = if numbers < whole { "a number may be missing, and " } else { "" };
        let hint = if self.is_count_line() { format!("; {NO_COUNT_HINT}") } else { String::new() };
        Err(self.fault(format!(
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
        if self.ends_with_count() {
            self.release();
            return Stop::Done;
        }
        let (found, read) = (quote(word), counted(self.read, "query"));
        self.fault(match self.count {
            Count::Given { line, .. } => format!(
                "expected the end of the input after {read}, as the count on line {line} says, \
                 found {found}; {NO_COUNT_HINT}"
            ),
            _ => format!("expected at most {read}, the published limit, found {found} after them"),
        })
    }
}

impl<A: Fn(Query) -> Side + Copy> Records for Queries<A> {
    fn word(&mut self, word: &str, gap: Gap) -> Result<(), Stop> {
        self.line.numbers += 1;
        self.line.has_comma |= gap != Gap::Space;
        if self.count == Count::Awaited {
            let parsed = self.count_field.parse(word);
            let queries =
                parsed.map_err(|why| self.fault(format!("{why}; {NO_COUNT_HINT}")))? as u64;
            self.count = Count::Given { queries, line: self.line_number };
            return Ok(());
        }
        self.check_comma(false)?;
        if let (Form::NumberALine(began), 2..) = (self.form, self.line.numbers) {
            let why = format!("line {} shows that they don't stand one a line", self.line_number);
            return Err(self.missing_number(began, &why));
        }
        if self.room() == 0 {
            self.release_shared_line();
            return Err(self.surplus(word));
        }
        let field = &self.fields[usize::from(self.first.is_some())];
        let number = field.parse(word).map_err(|why| {
            self.release_shared_line();
            self.fault(why)
        })?;
        match (self.first.take(), self.fields.len()) {
            (Some(first), _) => self.complete([first, number]),
            (None, 1) => self.complete([number, number]),
            (None, _) => self.first = Some(number),
        }
        Ok(())
    }

    fn is_at_line_start(&self) -> bool {
        self.line == Line::default()
    }

    fn end_line(&mut self, has_empty_cells: bool) -> Result<(), Stop> {
        self.line.has_comma |= has_empty_cells && self.strict;
        self.check_comma(true)?;
        if self.first.is_some() && self.line.numbers > 0 {
            if self.is_count_line() && self.line.numbers == 2 {
                let why =
                    format!("expected the count of queries, found two numbers; {NO_COUNT_HINT}");
                return Err(self.fault(why));
            }
            // An empty cell is where the second number would stand.
            if self.form == Form::WholeQueries || self.line.numbers > 1 || has_empty_cells {
                let comma =
                    if has_empty_cells { "; thousands separators are not allowed" } else { "" };
                return Err(self.missing_number(self.line_number, &format!("the line ends{comma}")));
            }
            self.form = Form::NumberALine(self.line_number);
        }
        self.release();
        self.line = Line::default();
        self.line_number += 1;
        self.stop_at_terminal()
    }

    fn pause(&mut self) {
        let needs_line_end = self.line.has_comma || matches!(self.form, Form::NumberALine(_));
        if self.source != Source::File && !needs_line_end {
            self.release();
        }
    }

    fn finish(&mut self, has_only_titles: bool) -> Stop {
        if !self.is_at_line_start() || self.line_number == 1 {
            if let Err(stop) = self.end_line(false) {
                return stop;
            }
        }
        self.line_number -= 1;
        match (self.count, self.form) {
            (_, Form::NumberALine(began)) if self.first.is_some() => {
                self.missing_number(began, "the input ends")
            }
            _ if has_only_titles => self.fault("expected numbers, found only lines with no digit".into()),
            (Count::Awaited, _) => {
                self.fault("expected the count of queries, found that the input is empty".into())
            }
            (Count::Given { queries, line }, _) if self.read < queries => self.fault(format!(
                "expected {}, as the count on line {line} says, found the end of the input after {}{}",
                counted(queries, "query"),
                self.read,
                if self.fields.len() == 1 { format!("; {NO_COUNT_HINT}") } else { String::new() },
            )),
            _ => Stop::Done,
        }
    }

    fn read_plain_lines(&mut self, text: &[u8], at: &mut usize) -> Result<(), Stop> {
        if !self.is_at_line_start() || matches!(self.form, Form::NumberALine(_)) {
            return Ok(());
        }
        let room = self.room();
        let Some(fast) = &mut self.fast_path else { return Ok(()) };
        let lines = self.answers.extend_with(|winners| {
            let room = room.min(winners.len() as u64) as usize;
            fast.answer_lines(text, at, self.answer, &mut winners[..room])
        }) as u64;
        if lines > 0 {
            self.form = Form::WholeQueries;
            self.read += lines;
            self.line_number += lines;
        }
        self.stop_at_terminal()
    }

    fn fault(&self, message: String) -> Stop {
        Stop::at(self.line_number, message)
    }

    fn answers(&mut self) -> &mut Answers {
        &mut self.answers
    }
}
