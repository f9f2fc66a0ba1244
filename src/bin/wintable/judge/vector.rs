//! Reads plain lines with AVX2, and stops at the first line that is anything else.
//!
//! A plain line is one query within its limits: numbers of at most 16 digits, perhaps a minus sign
//! before the first, one space or tab between them, and LF or CR LF within 32 bytes.

use std::arch::x86_64::{__m128i, __m256i};

use pulp::{cast, x86::V3};

use crate::{
    judge::answers::Answers,
    query::{Field, Query, Side},
};

/// The bytes that reading one line may touch.
const WINDOW: usize = 64;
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

    /// Answers at most `room` lines. Returns the rest of `text`, and the number of lines.
    pub fn read_lines<'a>(
        self,
        text: &'a [u8],
        fields: &[Field],
        room: u64,
        answer: impl Fn(Query) -> Side,
        answers: &mut Answers,
    ) -> (&'a [u8], u64) {
        let narrow = |bound: &i128| i64::try_from(*bound).unwrap_or(i64::MAX);
        let limits = |field: &Field| (narrow(field.range.start()), narrow(field.range.end()));
        self.0.vectorize(
            #[inline(always)]
            || match fields {
                [first] => self.run::<false>(text, [limits(first), (0, 0)], room, answer, answers),
                [first, second] => {
                    self.run::<true>(text, [limits(first), limits(second)], room, answer, answers)
                }
                _ => (text, 0),
            },
        )
    }

    #[inline(always)]
    fn run<'a, const IS_PAIR: bool>(
        self,
        mut text: &'a [u8],
        limits: [(i64, i64); 2],
        room: u64,
        answer: impl Fn(Query) -> Side,
        answers: &mut Answers,
    ) -> (&'a [u8], u64) {
        let (names, out, out_len) = answers.parts();
        let (mut written, mut left) = (*out_len, room);
        while let (Some(window), 1..) = (text.first_chunk(), left) {
            let Some((numbers, len)) = self.read_line::<IS_PAIR>(window) else { break };
            let is_within = |at: usize| (limits[at].0..=limits[at].1).contains(&numbers[at]);
            if !(is_within(0) && is_within(1)) {
                break;
            }
            written = names.write(answer(numbers.map(i128::from)), out, written);
            (text, left) = (&text[len..], left - 1);
        }
        *out_len = written;
        (text, room - left)
    }

    /// The numbers of a plain line, and its length.
    #[inline(always)]
    fn read_line<const IS_PAIR: bool>(self, line: &[u8; WINDOW]) -> Option<([i64; 2], usize)> {
        let V3 { avx, avx2, .. } = self.0;
        let bytes: __m256i = cast(*line.first_chunk::<32>()?);
        // Shifted so that the digits are the ten lowest signed bytes.
        let shifted = avx2._mm256_add_epi8(bytes, avx._mm256_set1_epi8((0x80 - b'0') as i8));
        let is_other = avx2._mm256_cmpgt_epi8(shifted, avx._mm256_set1_epi8(i8::MIN + 9));
        let sign = usize::from(line[0] == b'-');
        let others = avx2._mm256_movemask_epi8(is_other) as u32 & !(sign as u32);

        let gap = others.trailing_zeros() as usize;
        let end =
            if IS_PAIR { (others & others.wrapping_sub(1)).trailing_zeros() as usize } else { gap };
        let (first_len, second_len) = (gap.wrapping_sub(sign), end.wrapping_sub(gap + 1));
        let is_number = |len: usize| (1..=MAX_DIGITS).contains(&len);
        if !is_number(first_len)
            || (IS_PAIR && !(is_number(second_len) && matches!(line[gap], b' ' | b'\t')))
        {
            return None;
        }
        let len = match line[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            _ => return None,
        };
        let second = if IS_PAIR { (&line[gap + 1..], second_len) } else { (&line[..], 0) };
        let [first, second] = self.convert([(&line[sign..], first_len), second])?;
        Some(([if sign == 1 { -first } else { first }, second], len))
    }

    /// The values of two runs of digits, each given as the text that it starts, and its length.
    #[inline(always)]
    fn convert(self, [first, second]: [(&[u8], usize); 2]) -> Option<[i64; 2]> {
        let V3 { avx, avx2, .. } = self.0;
        let load = |bytes: &[u8]| bytes.first_chunk::<16>().map(|&chunk| cast::<_, __m128i>(chunk));
        let text = avx._mm256_set_m128i(load(second.0)?, load(first.0)?);
        let align =
            avx._mm256_set_m128i(load(&RIGHT_ALIGN[second.1..])?, load(&RIGHT_ALIGN[first.1..])?);

        // Neighbours are joined into numbers of 2, 4, 8 and 16 digits.
        let ones = avx2
            ._mm256_and_si256(avx2._mm256_shuffle_epi8(text, align), avx._mm256_set1_epi8(0x0f));
        let twos = avx2._mm256_maddubs_epi16(ones, cast([[10u8, 1]; 16]));
        let fours = avx2._mm256_madd_epi16(twos, cast([[100u16, 1]; 8]));
        let fours = avx2._mm256_packus_epi32(fours, fours);
        let eights = avx2._mm256_madd_epi16(fours, cast([[10_000u16, 1]; 8]));
        let high = avx2._mm256_mul_epu32(eights, avx._mm256_set1_epi64x(100_000_000));
        let whole: [i64; 4] =
            cast(avx2._mm256_add_epi64(high, avx2._mm256_srli_epi64::<32>(eights)));
        Some([whole[0], whole[2]])
    }
}
