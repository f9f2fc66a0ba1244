//! Lists of takes and octal codes, as books and other programs write them.

use super::{kind::Kind, range::Range};
use crate::query::{Field, quote};

const MAX_TAKES: usize = 10_000_000;

const FORMS: &str = "take:1,3,4, take:1..3, take:squares, take:primes, an octal code such as 0.77, \
                     nim, kayles, dawsons-chess, dawsons-kayles or grundys-game";

pub fn takes(list: &str) -> Result<Kind, String> {
    let list = match list.trim().strip_prefix('{') {
        Some(rest) => rest
            .strip_suffix('}')
            .ok_or("expected a closing `}`; put rules with spaces in quotes")?,
        None => list,
    };
    let field = Field::named("a number to take", 1..=u64::MAX.into());
    let mut takes = Vec::new();
    let mut follows_needless_range = None;
    for item in list.split(',') {
        // No one writes 050 or 1..1, so a comma there is inside a number.
        let is_group = item.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if follows_needless_range
            .is_some_and(|follows| is_group && (follows || item.starts_with('0')))
        {
            return Err(format!(
                "thousands separators are not allowed, and the comma before {} is one",
                quote(item)
            ));
        }
        let range = field.parse_range(item)?;
        if item == list {
            return Ok(Kind::Range(Range {
                least: *range.start() as u64,
                most: *range.end() as u64,
            }));
        }
        follows_needless_range = Some(item.contains("..") && range.start() == range.end());
        if range.end() - range.start() + takes.len() as i128 >= MAX_TAKES as i128 {
            return Err(format!("the limit is {MAX_TAKES} numbers to take, except in one range"));
        }
        takes
            .try_reserve((range.end() - range.start()) as usize + 1)
            .map_err(|_| "they are too many for memory")?;
        takes.extend(range.map(|take| take as u64));
    }
    Ok(Kind::Take(takes))
}

pub fn octal(code: &str) -> Result<Kind, String> {
    let (whole, fraction) = code.split_once('.').unwrap_or(("", ""));
    let bracketed = |open, close| fraction.strip_suffix(close)?.split_once(open);
    let (digits, repeated) = match fraction.strip_suffix("...") {
        // The last two digits, so that 0.70... is not taken for 0.7.
        Some(digits) => (digits, digits.get(digits.len().saturating_sub(2)..).unwrap_or("")),
        None => bracketed('[', ']').or(bracketed('(', ')')).unwrap_or((fraction, "")),
    };
    let all = [digits, repeated].concat();
    if all.is_empty() || !whole.bytes().chain(all.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Err(format!("expected {FORMS}"));
    } else if !matches!(whole, "" | "0" | "4") || all.contains(['8', '9']) {
        return Err(
            "an octal code has 0 or 4 before its point, and digits from 0 to 7 after it".into()
        );
    }
    let is_all = |text: &str, digit| text.chars().all(|each| each == digit);
    if is_all(repeated, '0') {
        let first = if whole == "4" { 4 } else { 0 };
        Ok(Kind::Octal(
            [first].into_iter().chain(digits.bytes().map(|digit| digit - b'0')).collect(),
        ))
    } else if whole != "4" && is_all(&all, '3') {
        Ok(Kind::Range(Range::NIM))
    } else {
        Err("of the repeating codes, only 0.333..., which is Nim, can be solved; \
             its first N digits give a code's values for heaps up to N"
            .into())
    }
}
