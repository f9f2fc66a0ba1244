//! The ways in which people, spreadsheets and scripts spell a whole number.

/// Beyond any number that is accepted, and within an `i128`.
const MAX_DIGITS: usize = 30;

/// Why text gives no number, as a clause after "which".
pub type Flaw = &'static str;

/// Full-width digits as ASCII, and the true minus sign that problem statements are typeset with.
pub fn plain(c: char, strict: bool) -> char {
    match c {
        '\u{2212}' => '-',
        '\u{ff10}'..='\u{ff19}' if !strict => char::from(b'0' + (c as u32 - 0xff10) as u8),
        _ => c,
    }
}

/// Marks that pasting leaves behind: soft hyphens, zero widths, direction marks, byte-order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// No-break and thin spaces, which many countries write between thousands.
pub fn is_group_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2006}'..='\u{200a}' | '\u{202f}')
}

/// The number that `text` spells, or one as far out of every range if it has too many digits.
/// Unless `strict`, it may have a point or an exponent.
pub fn whole_number(text: &str, strict: bool) -> Result<i128, Flaw> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let unquoted =
        text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| !strict);
    let text: String = unquoted.unwrap_or(text).chars().map(|c| plain(c, strict)).collect();
    let (sign, unsigned) = split_sign(&text);
    let (mantissa, exponent) =
        unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let (exponent_sign, power) = split_sign(exponent.unwrap_or("0"));

    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number(&digits) || !is_number(power) || (strict && whole != unsigned) {
        let is_grouped = text.contains([',', '_', '\''])
            || text.contains(is_group_space)
            || fraction.contains('.');
        return Err(if is_grouped {
            "is not a whole number without thousands separators"
        } else {
            "is not a whole number"
        });
    }
    if fraction.len() == 3 && exponent.is_none() {
        return Err("may be a fraction, or have split its digits with thousands separators");
    }
    // The value is `digits`, and then this many zeros.
    let zeros =
        exponent_sign * i64::from(power.parse().unwrap_or(u32::MAX)) - fraction.len() as i64;
    let digits = digits.trim_start_matches('0');
    let (kept, dropped) = digits.split_at((digits.len() as i64 + zeros.min(0)).max(0) as usize);
    if dropped.bytes().any(|digit| digit != b'0') {
        return Err("is not a whole number");
    } else if zeros > 0 && digits.len() > 1 {
        return Err("may have lost digits, as when a spreadsheet rounds: write it out in full");
    }
    let spelled = kept.bytes().map(|digit| digit - b'0').chain((0..zeros).map(|_| 0));
    let size = spelled.take(MAX_DIGITS).fold(0, |size, digit| 10 * size + i128::from(digit));
    Ok(i128::from(sign) * size)
}

fn split_sign(text: &str) -> (i64, &str) {
    text.strip_prefix('-').map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| (-1, rest))
}
