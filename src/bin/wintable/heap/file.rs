//! Groups a judge file's words into a count and positions of heaps, and answers those.

use crate::{
    heap::sum::{Sum, Values},
    judge::{
        Source,
        answers::Answers,
        records::{Gap, MAX_HELD, NO_COUNT_HINT, Records, Stop},
        stream::MAX_UNFLUSHED,
    },
    query::{Field, Side, counted, quote},
};

const SIZED_HINT: &str = "if each position starts with its number of heaps, use --sized";

/// Whether each position starts with its number of heaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Present,
    Absent,
    /// Absent, unless the file looks otherwise, which is an error.
    Unstated,
}

#[derive(Clone, Copy, Default)]
struct Line {
    numbers: u64,
    first: u64,
    last: u64,
    /// The heaps and the whole positions among its numbers.
    heaps: u64,
    positions: u64,
    may_have_thousands: bool,
}

/// The ways in which all lines so far could be sized positions.
struct Suspicion {
    on_one_line: bool,
    on_two_lines: bool,
    /// The size that the line before would give.
    size: Option<u64>,
    /// Lines of single numbers show nothing.
    has_evidence: bool,
}

pub struct Positions<'a> {
    values: Values<'a>,
    source: Source,
    is_sized: bool,
    fields: [Field; 3],
    answers: Answers,

    awaits_count: bool,
    /// The count, and its line.
    count: Option<(u64, u64)>,
    read: u64,
    line_number: u64,
    line: Line,
    sum: Sum,
    /// The size of the open position, and how many of its heaps are still to come.
    size: Option<(u64, u64)>,
    /// Whether some line has had several numbers, and whether some position's heaps have spanned lines.
    has_long_lines: bool,
    has_split_heaps: bool,
    /// Whether some comma was surely no thousands separator.
    has_commas: bool,
    suspicion: Option<Suspicion>,
    held: Vec<Side>,
}

impl<'a> Positions<'a> {
    pub fn new(values: Values<'a>, sizes: Sizes, has_count: bool, source: Source) -> Self {
        let labels = ["the count of positions", "the number of heaps", "a heap"];
        let suspicion =
            Suspicion { on_one_line: true, on_two_lines: true, size: None, has_evidence: false };
        Self {
            values,
            source,
            is_sized: sizes == Sizes::Present,
            fields: labels.map(|label| Field::named(label, 0..=u64::MAX.into())),
            answers: Answers::new(["first", "second"], MAX_UNFLUSHED),
            awaits_count: has_count,
            count: None,
            read: 0,
            line_number: 1,
            line: Line::default(),
            sum: Sum::default(),
            size: None,
            has_long_lines: false,
            has_split_heaps: false,
            has_commas: false,
            suspicion: (sizes == Sizes::Unstated).then_some(suspicion),
            held: Vec::new(),
        }
    }

    fn is_count_line(&self) -> bool {
        self.count.is_some_and(|(_, line)| line == self.line_number)
    }

    fn has_them_all(&self) -> bool {
        self.count.is_some_and(|(count, _)| count == self.read)
    }

    fn complete(&mut self) {
        if self.held.len() >= MAX_HELD {
            self.release();
        }
        self.held.push(self.values.winner(std::mem::take(&mut self.sum)));
        (self.read, self.size) = (self.read + 1, None);
        self.line.positions += 1;
    }

    fn release(&mut self) {
        self.held.drain(..).for_each(|winner| self.answers.push(winner));
    }

    /// An error that casts no doubt on the lines before this one.
    fn refuse(&mut self, message: String) -> Stop {
        self.held.truncate(self.held.len().saturating_sub(self.line.positions as usize));
        self.release();
        self.fault(message)
    }

    fn wrong_count(&self, found: &str) -> Stop {
        let (count, line) = self.count.unwrap_or_default();
        let sized = if self.is_sized { String::new() } else { format!("{SIZED_HINT}, and ") };
        let expected = counted(count, "position");
        self.fault(format!("expected {expected}, as the count on line {line} says, found {found}; {sized}{NO_COUNT_HINT}"))
    }

    fn missing_heaps(&mut self, (size, left): (u64, u64), evidence: &str) -> Stop {
        self.refuse(format!(
            "expected {}, found {}, and {evidence}",
            counted(size, "heap"),
            size - left
        ))
    }

    fn looks_sized(&self) -> Stop {
        self.fault(format!(
            "every position so far looks sized: {SIZED_HINT}, and if not, --unsized"
        ))
    }

    /// A missing number must not shift every later answer. So a position's heaps may span lines only in a
    /// file that stands one number a line throughout.
    fn end_sized_line(&mut self) -> Result<(), Stop> {
        let Line { numbers, heaps, positions, .. } = self.line;
        let Some(size) = self.size else { return Ok(()) };
        if positions > 0 {
            return Err(self.refuse(
                "a position has more heaps than its size says, or the next has too few".into(),
            ));
        } else if heaps > 0 && (numbers > 1 || self.has_long_lines) {
            return Err(self.missing_heaps(size, "the line ends"));
        }
        self.has_split_heaps |= heaps > 0;
        Ok(())
    }

    fn end_unsized_line(&mut self) -> Result<(), Stop> {
        let Line { numbers, first, may_have_thousands, .. } = self.line;
        if may_have_thousands && !self.has_commas {
            let message = "a comma or a no-break space before three digits may part thousands or heaps; \
                           thousands separators are not allowed, so put plain spaces or `;` between heaps";
            return Err(self.refuse(message.into()));
        }
        self.complete();
        let has_them_all = self.has_them_all();
        let Some(suspicion) = &mut self.suspicion else { return Ok(()) };
        suspicion.on_one_line &= first == numbers - 1;
        suspicion.on_two_lines &= numbers == suspicion.size.unwrap_or(1);
        suspicion.size = (suspicion.size.is_none() && first > 0).then_some(first);
        suspicion.has_evidence |= numbers > 1;
        let is_long = self.read >= MAX_HELD as u64;
        let is_sure = (suspicion.on_one_line && (has_them_all || is_long))
            || (suspicion.on_two_lines && is_long);
        if is_sure && suspicion.has_evidence {
            return Err(self.looks_sized());
        }
        self.suspicion
            .take_if(|suspicion| is_long || !(suspicion.on_one_line || suspicion.on_two_lines));
        Ok(())
    }
}

impl Records for Positions<'_> {
    fn word(&mut self, word: &str, gap: Gap) -> Result<(), Stop> {
        self.line.numbers += 1;
        if std::mem::take(&mut self.awaits_count) {
            let count = self.fields[0]
                .parse(word)
                .map_err(|why| self.fault(format!("{why}; {NO_COUNT_HINT}")))?;
            self.count = Some((count as u64, self.line_number));
            return Ok(());
        } else if self.is_count_line() && (!self.is_sized || gap != Gap::Space) {
            return Err(self.fault(format!(
                "expected the count of positions alone on its line, found {} after it; thousands \
                 separators are not allowed; {NO_COUNT_HINT}",
                quote(word)
            )));
        } else if self.has_split_heaps && self.line.numbers > 1 {
            return Err(self.refuse(
                "a heap is missing: those before stood one a line, but these don't".into(),
            ));
        } else if self.has_them_all() {
            return Err(self.wrong_count(&format!("{} after them", quote(word))));
        }
        let is_size = self.is_sized && self.size.is_none();
        let number = self.fields[2 - usize::from(is_size)]
            .parse(word)
            .map_err(|why| self.refuse(why))? as u64;
        match gap {
            Gap::Thousands { is_comma } if self.line.last < 1000 => {
                (self.line.may_have_thousands, self.has_commas) =
                    (true, self.has_commas && is_comma);
            }
            Gap::Comma | Gap::Thousands { is_comma: true } => self.has_commas = true,
            _ => {}
        }
        self.line.first = if self.line.numbers == 1 { number } else { self.line.first };
        self.line.last = number;
        if is_size {
            self.size = Some((number, number));
        } else {
            self.values.add(&mut self.sum, number).map_err(|why| match &self.suspicion {
                Some(_) => self.fault(format!("{why}; {SIZED_HINT}")),
                None => self.refuse(why),
            })?;
            self.line.heaps += 1;
            self.size = self.size.map(|(size, left)| (size, left - 1));
        }
        if let Some((_, 0)) = self.size {
            self.complete();
        }
        Ok(())
    }

    fn is_at_line_start(&self) -> bool {
        self.line.numbers == 0
    }

    fn end_line(&mut self, _has_empty_cells: bool) -> Result<(), Stop> {
        if self.is_sized {
            self.end_sized_line()?;
        } else if self.line.heaps > 0 {
            self.end_unsized_line()?;
        }
        if self.suspicion.is_none() || self.source == Source::Terminal {
            self.release();
        }
        self.has_long_lines |= self.line.numbers > 1;
        (self.line, self.line_number) = (Line::default(), self.line_number + 1);
        if self.source == Source::Terminal && self.has_them_all() {
            Err(Stop::Done)
        } else {
            Ok(())
        }
    }

    fn pause(&mut self) {
        if self.source != Source::File && (self.is_sized || self.is_at_line_start()) {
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
        let is_sized = |suspicion: &Suspicion| {
            let is_whole =
                suspicion.on_two_lines && suspicion.size.is_none() && self.count.is_none();
            suspicion.has_evidence && (suspicion.on_one_line || is_whole)
        };
        match self.size {
            Some(size) => self.missing_heaps(size, "the input ends"),
            None if has_only_titles => {
                self.fault("expected numbers, found only lines with no digit".into())
            }
            None if self.awaits_count => {
                self.fault("expected the count of positions, found that the input is empty".into())
            }
            None if self.count.is_some() && !self.has_them_all() => {
                self.release();
                self.wrong_count(&format!("the end of the input after {}", self.read))
            }
            None if self.suspicion.as_ref().is_some_and(is_sized) => self.looks_sized(),
            None => {
                self.release();
                Stop::Done
            }
        }
    }

    fn fault(&self, message: String) -> Stop {
        Stop::at(self.line_number, message)
    }

    fn answers(&mut self) -> &mut Answers {
        &mut self.answers
    }
}
