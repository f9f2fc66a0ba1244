//! Groups a judge file's words into a count and positions of heaps, and answers those.
//!
//! Unless the user says whether positions are sized, the sizes are followed as if they were there,
//! until a line shows that they aren't. A file in which none does is ambiguous.

use super::sum::{Sum, Values};
use crate::judge::Source;
use crate::judge::records::{Gap, MAX_HELD, NO_COUNT_HINT, Records, Stop, Tally};
use crate::query::{Field, counted, quote};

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
    last: u64,
    /// How many heaps the line has, and how many positions it completes, if the file is read as sized.
    heaps: u64,
    positions: u64,
    may_have_thousands: bool,
}

pub struct Positions<'a> {
    values: Values<'a>,
    sizes: Sizes,
    /// What a heap may be, and what a size may be.
    fields: [Field; 2],

    tally: Tally,
    line: Line,
    sum: Sum,
    /// The size of the open position, and how many of its heaps are still to come.
    size: Option<(u64, u64)>,
    /// The whole positions so far if they are sized, and whether any size was above 0.
    sized_positions: u64,
    has_sized_heaps: bool,
    /// Whether some line has had several numbers, and whether some position's heaps have spanned lines.
    has_long_lines: bool,
    has_split_heaps: bool,
    /// Whether some comma was surely no thousands separator.
    has_commas: bool,
    has_semicolons: bool,
}

impl<'a> Positions<'a> {
    pub fn new(values: Values<'a>, sizes: Sizes, has_count: bool, source: Source) -> Self {
        let field = |label| Field::named(label, 0..=u64::MAX.into());
        Self {
            values,
            sizes,
            fields: ["a heap", "the number of heaps"].map(field),
            tally: Tally::new(
                ["first", "second"],
                field("the count of positions"),
                has_count,
                source,
            ),
            line: Line::default(),
            sum: Sum::default(),
            size: None,
            sized_positions: 0,
            has_sized_heaps: false,
            has_long_lines: false,
            has_split_heaps: false,
            has_commas: false,
            has_semicolons: false,
        }
    }

    fn is_sized(&self) -> bool {
        self.sizes == Sizes::Present
    }

    fn complete(&mut self) {
        if self.tally.held.len() >= MAX_HELD {
            self.tally.release();
        }
        self.tally.hold(self.values.winner(std::mem::take(&mut self.sum)));
    }

    fn wrong_count(&self, found: &str) -> Stop {
        let sized = if self.is_sized() { String::new() } else { format!("{SIZED_HINT}, and ") };
        self.tally.wrong_count("position", &format!("{found}; {sized}{NO_COUNT_HINT}"))
    }

    /// The file can't be a sized one, which is an error only if it was said to be.
    fn rule_out_sizes(&mut self, why: String) -> Result<(), Stop> {
        if self.is_sized() {
            return Err(self.refuse(why));
        }
        self.sizes = Sizes::Absent;
        Ok(())
    }

    fn miss_heaps(&mut self, (size, left): (u64, u64), evidence: &str) -> Result<(), Stop> {
        let expected = counted(size, "heap");
        self.rule_out_sizes(format!("expected {expected}, found {}, and {evidence}", size - left))
    }

    /// Whether the input so far is also a whole sized file.
    fn is_whole_if_sized(&self) -> bool {
        self.size.is_none()
            && self.tally.count.is_none_or(|(count, _)| count == self.sized_positions)
    }

    /// Refuses a file that fits sizes though none were stated. Sizes that are all 0 are no evidence.
    fn refuse_unstated_sizes(&self) -> Result<(), Stop> {
        if self.sizes != Sizes::Unstated || !self.has_sized_heaps {
            return Ok(());
        }
        let why = format!("every position so far looks sized: {SIZED_HINT}, and if not, --unsized");
        Err(self.tally.fault(why))
    }

    fn follow_sizes(&mut self, number: u64) -> Result<(), Stop> {
        if self.has_split_heaps && self.tally.on_line > 1 {
            let why = "a heap is missing: those before stood one a line, but these don't";
            return self.rule_out_sizes(why.into());
        }
        self.line.heaps += u64::from(self.size.is_some());
        let (size, left) = self.size.map_or((number, number), |(size, left)| (size, left - 1));
        self.size = (left > 0).then_some((size, left));
        self.has_sized_heaps |= size > 0;
        if left == 0 {
            self.line.positions += 1;
            self.sized_positions += 1;
        }
        Ok(())
    }

    /// A missing number must not shift every later answer. So a position's heaps may span lines only in a
    /// file that stands one number a line throughout.
    fn end_sized_line(&mut self) -> Result<(), Stop> {
        let Some(size) = self.size.filter(|_| self.sizes != Sizes::Absent) else { return Ok(()) };
        if self.line.positions > 0 {
            let why = "a position has more heaps than its size says, or the next has too few";
            return self.rule_out_sizes(why.into());
        } else if self.line.heaps > 0 && self.has_long_lines {
            return self.miss_heaps(size, "the line ends");
        }
        self.has_split_heaps |= self.line.heaps > 0;
        Ok(())
    }

    fn end_unsized_line(&mut self) -> Result<(), Stop> {
        if self.line.may_have_thousands && !self.has_commas {
            let message = "a comma or a no-break space before three digits may part thousands or heaps; \
                           thousands separators are not allowed, so put plain spaces or `;` between heaps";
            return Err(self.refuse(message.into()));
        } else if self.has_commas && self.has_semicolons {
            let message = "some lines have `;` between heaps and some `,`, which may be a decimal comma; \
                           use one of them throughout";
            return Err(self.refuse(message.into()));
        }
        self.complete();
        // This many lines don't all fit sizes by chance, unless each is one number: those always fit.
        let is_sure = self.has_long_lines && self.tally.read >= MAX_HELD as u64;
        if is_sure || (self.tally.has_them_all() && self.is_whole_if_sized()) {
            self.refuse_unstated_sizes()?;
        }
        Ok(())
    }
}

impl Records for Positions<'_> {
    fn word(&mut self, word: &str, gap: Gap) -> Result<(), Stop> {
        if self.tally.awaits_count {
            return self.tally.read_count(word);
        } else if self.tally.is_count_line() && (!self.is_sized() || gap != Gap::Space) {
            return Err(self.tally.fault(format!(
                "expected the count of positions alone on its line, found {} after it; thousands \
                 separators are not allowed; {NO_COUNT_HINT}",
                quote(word)
            )));
        } else if self.tally.has_them_all() {
            return Err(self.wrong_count(&format!("{} after them", quote(word))));
        }
        let is_size = self.is_sized() && self.size.is_none();
        let parsed = self.fields[usize::from(is_size)].parse(word);
        let number = parsed.map_err(|why| self.refuse(why))? as u64;
        match gap {
            Gap::Thousands { is_comma } if self.line.last < 1000 => {
                self.line.may_have_thousands = true;
                self.has_commas = self.has_commas && is_comma;
            }
            Gap::Comma | Gap::Thousands { is_comma: true } => self.has_commas = true,
            Gap::Semicolon => self.has_semicolons = true,
            _ => {}
        }
        self.line.last = number;
        if !is_size {
            self.values.add(&mut self.sum, number).map_err(|why| self.refuse(why))?;
        }
        if self.sizes != Sizes::Absent {
            self.follow_sizes(number)?;
        }
        if self.is_sized() && self.size.is_none() {
            self.complete();
        }
        Ok(())
    }

    fn end_line(&mut self, _has_empty_cells: bool) -> Result<(), Stop> {
        self.has_long_lines |= self.tally.on_line > 1;
        self.end_sized_line()?;
        if !(self.is_sized() || self.tally.on_line == 0 || self.tally.is_count_line()) {
            self.end_unsized_line()?;
        }
        if self.sizes != Sizes::Unstated || self.tally.source == Source::Terminal {
            self.tally.release();
        }
        self.line = Line::default();
        self.tally.next_line()
    }

    fn can_answer_early(&self) -> bool {
        self.is_sized() || self.tally.on_line == 0
    }

    fn finish(&mut self) -> Stop {
        let sizes = match self.size {
            Some(size) => self.miss_heaps(size, "the input ends"),
            None if self.is_whole_if_sized() => self.refuse_unstated_sizes(),
            None => Ok(()),
        };
        if let Err(stop) = sizes {
            return stop;
        }
        self.tally.release();
        if self.tally.count.is_none() || self.tally.has_them_all() {
            return Stop::Done;
        }
        self.wrong_count(&format!("the end of the input after {}", self.tally.read))
    }

    fn refuse(&mut self, message: String) -> Stop {
        let doubted = if self.is_sized() { self.line.positions as usize } else { 0 };
        self.tally.held.truncate(self.tally.held.len().saturating_sub(doubted));
        self.tally.release();
        self.tally.fault(message)
    }

    fn tally(&mut self) -> &mut Tally {
        &mut self.tally
    }
}
