//! Reads plain lines with AVX2, and stops at the first line that is anything else.
//!
//! A plain line is one query: numbers of at most 16 digits, perhaps a minus sign before the first,
//! one space or tab between them, and LF or CR LF.

use std::arch::x86_64::{__m128i, __m256i};

use pulp::{cast, x86::V3};

use crate::judge::plain::{PlainLine, Shape};

/// The bytes that are scanned at once, and those that reading their lines may touch.
const BLOCK: usize = 64;
const WINDOW: usize = 96;
/// As many as always fit within Mojo/Jojo's published limits. A steady count is well predicted.
const LINES_PER_BLOCK: usize = 4;
const MAX_DIGITS: usize = 16;

/// From index `len`: the shuffle that moves `len` digits to the end of 16 bytes, behind zeros.
const RIGHT_ALIGN: [u8; 32] = {
    let (mut shuffle, mut at) = ([0x80; 32], 0);
    while at < MAX_DIGITS {
        shuffle[MAX_DIGITS + at] = at as u8;
        at += 1;
    }
    shuffle
};

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Vector(V3);

impl Vector {
    pub fn detect() -> Option<Self> {
        V3::try_new().map(Self)
    }

    /// Reads the plain lines at the start of `text`, but not the last few, into `lines` while there
    /// is room. Returns how many.
    pub fn read_lines(self, text: &[u8], shape: Shape, lines: &mut [PlainLine]) -> usize {
        self.0.vectorize(
            #[inline(always)]
            || match shape {
                Shape::Single => self.read_blocks::<false, false>(text, lines),
                Shape::Pair => self.read_blocks::<true, false>(text, lines),
                Shape::SignedPair => self.read_blocks::<true, true>(text, lines),
            },
        )
    }

    #[inline(always)]
    fn read_blocks<const IS_PAIR: bool, const IS_SIGNED: bool>(
        self,
        text: &[u8],
        lines: &mut [PlainLine],
    ) -> usize {
        let (mut offset, mut count) = (0, 0);
        // A block is scanned once for all its lines, so a line doesn't wait for the one before.
        while let (Some(window), Some(slots)) =
            (text[offset..].first_chunk(), lines[count..].first_chunk_mut::<LINES_PER_BLOCK>())
        {
            let (mut others, mut start) = (self.non_digits(window), 0);
            for slot in slots {
                let line = self.read_line::<IS_PAIR, IS_SIGNED>(window, start, &mut others);
                let Some((numbers, end)) = line else { break };
                *slot = PlainLine { numbers, end: offset + end };
                (start, count) = (end, count + 1);
            }
            if start == 0 {
                break;
            }
            offset += start;
        }
        count
    }

    /// A bit for each byte of the block that is no digit.
    #[inline(always)]
    fn non_digits(self, window: &[u8; WINDOW]) -> u64 {
        let V3 { avx, avx2, .. } = self.0;
        let [low, high, _]: [__m256i; 3] = cast(*window);
        // Shifted so that the digits are the ten lowest signed bytes.
        let shift = avx._mm256_set1_epi8((0x80 - b'0') as i8);
        let nine = avx._mm256_set1_epi8(i8::MIN + 9);
        let low = avx2._mm256_cmpgt_epi8(avx2._mm256_add_epi8(low, shift), nine);
        let high = avx2._mm256_cmpgt_epi8(avx2._mm256_add_epi8(high, shift), nine);
        cast([avx2._mm256_movemask_epi8(low), avx2._mm256_movemask_epi8(high)])
    }

    /// The numbers of the plain line at `start`, and where the next line starts. Takes the line's
    /// bits out of `others`.
    #[inline(always)]
    fn read_line<const IS_PAIR: bool, const IS_SIGNED: bool>(
        self,
        window: &[u8; WINDOW],
        start: usize,
        others: &mut u64,
    ) -> Option<([i64; 2], usize)> {
        let is_negative = IS_SIGNED && window[start] == b'-';
        *others &= others.wrapping_sub(is_negative.into());
        let mut next_other = || {
            let at = others.trailing_zeros() as usize;
            *others &= others.wrapping_sub(1);
            at
        };
        let first = start + usize::from(is_negative)..next_other();
        let second = if IS_PAIR { first.end + 1..next_other() } else { first.clone() };

        let lens = [first.end.wrapping_sub(first.start), second.end.wrapping_sub(second.start)];
        let is_number = |len| (1..=MAX_DIGITS).contains(len);
        if !lens.iter().all(is_number)
            || second.end >= BLOCK
            || (IS_PAIR && !matches!(window[first.end], b' ' | b'\t'))
        {
            return None;
        }
        let line_feed = match window[second.end] {
            b'\n' => second.end,
            b'\r' if window[second.end + 1] == b'\n' => {
                next_other();
                second.end + 1
            }
            _ => return None,
        };
        let mut numbers = self.convert([&window[first.start..], &window[second.start..]], lens)?;
        if is_negative {
            numbers[0] = -numbers[0];
        }
        Some((numbers, line_feed + 1))
    }

    /// The values of the runs of digits, of lengths `lens`, at the start of two texts.
    #[inline(always)]
    fn convert(self, texts: [&[u8]; 2], lens: [usize; 2]) -> Option<[i64; 2]> {
        let V3 { avx, avx2, .. } = self.0;
        let load = |bytes: &[u8]| bytes.first_chunk::<16>().map(|&chunk| cast::<_, __m128i>(chunk));
        let text = avx._mm256_set_m128i(load(texts[1])?, load(texts[0])?);
        let align =
            avx._mm256_set_m128i(load(&RIGHT_ALIGN[lens[1]..])?, load(&RIGHT_ALIGN[lens[0]..])?);

        // Neighbours are joined into numbers of 2, 4, 8 and 16 digits.
        let ones = avx2
            ._mm256_and_si256(avx2._mm256_shuffle_epi8(text, align), avx._mm256_set1_epi8(0x0f));
        let twos = avx2._mm256_maddubs_epi16(ones, cast([[10u8, 1]; 16]));
        let fours = avx2._mm256_madd_epi16(twos, cast([[100u16, 1]; 8]));
        let fours = avx2._mm256_packus_epi32(fours, fours);
        let eights = avx2._mm256_madd_epi16(fours, cast([[10_000u16, 1]; 8]));
        let high = avx2._mm256_mul_epu32(eights, avx._mm256_set1_epi64x(100_000_000));
        let whole = avx2._mm256_add_epi64(high, avx2._mm256_srli_epi64::<32>(eights));
        let [first, second, ..]: [i64; 4] = cast(avx2._mm256_permute4x64_epi64::<0b1000>(whole));
        Some([first, second])
    }
}
