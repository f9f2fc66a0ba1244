//! The fast path: answers plain lines, and stops at the first line that is anything else.
//!
//! A plain line is one query: numbers of at most 16 digits, perhaps a minus sign before the first,
//! one space or tab between them, and LF or CR LF. The vectors are those that every x86-64 and
//! 64-bit ARM processor has, SSE2 or NEON, and plain arithmetic elsewhere.

use bytemuck::cast;
use wide::{CmpGt, i8x16, i16x8, u16x8};

use crate::query::{Field, Query, Side};

const MAX_DIGITS: usize = 16;
/// The bytes that are scanned at once. A window also has those that reading its lines may touch.
const BLOCK: usize = 64;
const WINDOW: usize = MAX_DIGITS + BLOCK + 2;
/// So many lines within Mojo/Jojo's published limits always fit a block. A fixed count keeps the
/// loop's branch predictable.
const LINES_PER_BLOCK: usize = 4;
/// Lines are read and answered in separate loops, each so short that many lines overlap.
const BATCH: usize = 256;

/// From index `len`: the mask that leaves the values of the last `len` of 16 digits.
const LAST_DIGITS: [[u8; 16]; 2] = [[0; 16], [0x0f; 16]];

/// A line's two numbers, or its only number twice, and where the next line starts.
type Line = ([i64; 2], usize);

/// Who wins a game's queries. Only this is compiled for each game, so that the loop over the lines
/// has the game's rule inlined.
pub trait Answer {
    fn winner(&self, query: Query) -> Side;

    /// Answers `lines` up to the first that is outside the `limits`, and returns how many.
    fn winners(&self, lines: &[Line], limits: [(i64, i64); 2], winners: &mut [Side]) -> usize;
}

impl<F: Fn(Query) -> Side> Answer for F {
    fn winner(&self, query: Query) -> Side {
        self(query)
    }

    fn winners(&self, lines: &[Line], limits: [(i64, i64); 2], winners: &mut [Side]) -> usize {
        let [fits_first, fits_second] = limits.map(|(min, max)| {
            move |number: i64| number.wrapping_sub(min) as u64 <= max.abs_diff(min)
        });
        let mut answered = 0;
        for (&([a, b], _), winner) in lines.iter().zip(winners) {
            if !fits_first(a) || !fits_second(b) {
                break;
            }
            *winner = self([a.into(), b.into()]);
            answered += 1;
        }
        answered
    }
}

pub struct FastPath {
    read_lines: fn(&[u8], usize, &mut [Line]) -> usize,
    /// Each number's lowest and highest value.
    limits: [(i64, i64); 2],
    batch: [Line; BATCH],
}

impl FastPath {
    pub fn new(fields: &[Field]) -> Self {
        let narrow = |bound: &i128| (*bound).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let limits = [0, fields.len() - 1]
            .map(|at| (narrow(fields[at].range.start()), narrow(fields[at].range.end())));
        let read_lines = match (fields.len(), limits[0].0) {
            (1, _) => read_lines::<false, false>,
            (_, 0..) => read_lines::<true, false>,
            _ => read_lines::<true, true>,
        };
        Self { read_lines, limits, batch: [([0; 2], 0); BATCH] }
    }

    /// Answers the lines from `at` into `winners` while there is room, and moves `at` past them.
    /// Returns how many. A line outside the limits is left for the tolerant reader to refuse.
    pub fn answer_lines(
        &mut self,
        text: &[u8],
        at: &mut usize,
        answer: &dyn Answer,
        winners: &mut [Side],
    ) -> usize {
        let mut count = 0;
        loop {
            let room = BATCH.min(winners.len() - count);
            let read = (self.read_lines)(text, *at, &mut self.batch[..room]);
            let answered = answer.winners(&self.batch[..read], self.limits, &mut winners[count..]);
            let Some(&(_, end)) = self.batch[..answered].last() else { return count };
            *at = end;
            count += answered;
        }
    }
}

/// Reads the plain lines from `at` while there is room, but none near either end of `text`.
fn read_lines<const IS_PAIR: bool, const IS_SIGNED: bool>(
    text: &[u8],
    mut at: usize,
    lines: &mut [Line],
) -> usize {
    let mut count = 0;
    // A block is scanned once for all its lines, so a line doesn't wait for the one before.
    while let (Some(window), Some(slots)) = (
        text.get(at.wrapping_sub(MAX_DIGITS)..).and_then(<[u8]>::first_chunk),
        lines[count..].first_chunk_mut::<LINES_PER_BLOCK>(),
    ) {
        let mut others = non_digits(window);
        let mut start = 0;
        for slot in slots {
            let Some((numbers, end)) = read_line::<IS_PAIR, IS_SIGNED>(window, start, &mut others)
            else {
                break;
            };
            *slot = (numbers, at + end);
            start = end;
            count += 1;
        }
        if start == 0 {
            break;
        }
        at += start;
    }
    count
}

/// A bit for each byte of the block that is no digit.
#[inline(always)]
fn non_digits(window: &[u8; WINDOW]) -> u64 {
    (0..BLOCK).step_by(16).fold(0, |others, at| {
        // Shifted so that the digits are the ten lowest signed bytes.
        let shifted = load(&window[MAX_DIGITS + at..]) + i8x16::splat((0x80 - b'0') as i8);
        others | (shifted.cmp_gt(i8x16::splat(i8::MIN + 9)).move_mask() as u64) << at
    })
}

/// The plain line at `start` in the block. Takes the line's bits out of `others`.
#[inline(always)]
fn read_line<const IS_PAIR: bool, const IS_SIGNED: bool>(
    window: &[u8; WINDOW],
    start: usize,
    others: &mut u64,
) -> Option<Line> {
    let byte = |at: usize| window[MAX_DIGITS + at];
    let is_negative = IS_SIGNED && byte(start) == b'-';
    *others &= others.wrapping_sub(is_negative.into());
    let mut next_other = || {
        let at = others.trailing_zeros() as usize;
        *others &= others.wrapping_sub(1);
        at
    };
    let first = start + usize::from(is_negative)..next_other();
    let second = if IS_PAIR { first.end + 1..next_other() } else { first.clone() };

    let lens = [&first, &second].map(|digits| digits.end.wrapping_sub(digits.start));
    let are_numbers = lens[0].wrapping_sub(1) | lens[1].wrapping_sub(1) < MAX_DIGITS;
    if !are_numbers || second.end >= BLOCK || (IS_PAIR && !matches!(byte(first.end), b' ' | b'\t'))
    {
        return None;
    }
    let line_feed = match byte(second.end) {
        b'\n' => second.end,
        b'\r' if byte(second.end + 1) == b'\n' => {
            next_other();
            second.end + 1
        }
        _ => return None,
    };
    // Neighbours are joined into numbers of 2, 4, 8 and 16 digits.
    let fours = |end: usize, len: usize| {
        let ones: u16x8 = cast(load(&window[end..]) & load(&LAST_DIGITS.as_flattened()[len..]));
        let twos = match cfg!(target_endian = "little") {
            true => (ones * u16x8::splat(10 << 8 | 1)) >> 8,
            false => (ones >> 8) * u16x8::splat(10) + (ones & u16x8::splat(0xff)),
        };
        cast::<u16x8, i16x8>(twos).dot(cast([[100i16, 1]; 4]))
    };
    let fours =
        i16x8::from_i32x8_saturate(cast([fours(first.end, lens[0]), fours(second.end, lens[1])]));
    let [a, b, c, d] =
        fours.dot(cast([[10_000i16, 1]; 4])).to_array().map(|eight| i64::from(eight as u32));
    let (first, second) = (100_000_000 * a + b, 100_000_000 * c + d);
    Some(([if is_negative { -first } else { first }, second], line_feed + 1))
}

#[inline(always)]
fn load(bytes: &[u8]) -> i8x16 {
    bytemuck::pod_read_unaligned(&bytes[..16])
}
