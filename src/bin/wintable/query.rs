//! A game's numbers, and the side that wins with them.

use std::ops::RangeInclusive;

use wintable::registry::{Argument, Entry};

use crate::spelling::whole_number;

/// Numbers within their arguments' accepted ranges. A game with one argument ignores the second.
pub type Query = [i128; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

impl Side {
    #[inline(always)]
    pub fn first_if(is_first: bool) -> Self {
        if is_first { Self::First } else { Self::Second }
    }

    pub fn name(self, game: &Entry) -> &'static str {
        game.players[self as usize]
    }
}

/// What one number may be.
#[derive(Clone)]
pub struct Field {
    label: String,
    pub range: RangeInclusive<i128>,
    is_published: bool,
    strict: bool,
}

impl Field {
    pub fn of(argument: &Argument, strict: bool) -> Self {
        let published = argument.published.clone().filter(|_| strict);
        Self::new(label(argument), argument.accepted.clone(), published, strict)
    }

    pub fn named(label: &str, range: RangeInclusive<i128>) -> Self {
        Self::new(label.into(), range, None, false)
    }

    pub fn count(game: &Entry, strict: bool) -> Self {
        let published = game.max_queries.filter(|_| strict).map(|max| 1..=max.into());
        Self::new("the count of queries".into(), 0..=u64::MAX.into(), published, strict)
    }

    fn new(
        label: String,
        accepted: RangeInclusive<i128>,
        published: Option<RangeInclusive<i128>>,
        strict: bool,
    ) -> Self {
        Self {
            label,
            is_published: published.is_some(),
            range: published.unwrap_or(accepted),
            strict,
        }
    }

    /// The number that `text` spells, or a message that says what was expected.
    #[inline]
    pub fn parse(&self, text: &str) -> Result<i128, String> {
        // Most numbers fit an `i64`, which parses several times faster.
        match text.parse::<i64>().map(i128::from) {
            Ok(number) if self.range.contains(&number) => Ok(number),
            _ => self.parse_otherwise(text),
        }
    }

    /// `FROM..TO` with both ends, or one number.
    pub fn parse_range(&self, text: &str) -> Result<RangeInclusive<i128>, String> {
        let (from, to) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        let range = self.parse(from)?..=self.parse(to)?;
        if range.is_empty() {
            return Err(format!("expected a rising range such as 1..20, found {}", quote(text)));
        }
        Ok(range)
    }

    fn parse_otherwise(&self, text: &str) -> Result<i128, String> {
        let why = match whole_number(text, self.strict) {
            Ok(number) if self.range.contains(&number) => return Ok(number),
            Err(flaw) => flaw,
            Ok(_) if self.is_published => "is outside the published limits",
            Ok(number) if number > *self.range.end() => "is too large",
            Ok(..0) if *self.range.start() >= 0 => "is negative",
            Ok(_) => "is too small",
        };
        let label = &self.label;
        let range = describe_range(&self.range);
        Err(format!("expected {label}, {range}, found {}, which {why}", quote(text)))
    }
}

/// As in "N (stacks)".
pub fn label(argument: &Argument) -> String {
    format!("{} ({})", argument.name, argument.meaning)
}

/// As in "N X".
pub fn signature(game: &Entry) -> String {
    game.arguments.iter().map(|argument| argument.name).collect::<Vec<_>>().join(" ")
}

pub fn describe_range(range: &RangeInclusive<i128>) -> String {
    format!("{} to {}", range.start(), range.end())
}

/// Shows what the user wrote, with control characters spelled out so that they can't act.
pub fn quote(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    format!("`{}`", text.chars().map(escape).collect::<String>())
}

/// As in "1 stack" and "2 stacks".
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    match (count.into(), noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ies"),
        (count, None) => format!("{count} {noun}s"),
    }
}
