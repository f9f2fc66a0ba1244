//! Reading little-endian bit streams at any alignment. Past the end, they read as zeros.

/// The widest field that one [`word`] covers at any bit offset.
pub(crate) const MAX_FIELD_BITS: u32 = 56;

/// The bytes that follow a stream, so that its last field can be read as a whole [`word`].
pub(crate) const PADDING: usize = 7;

/// The size in bytes of a padded stream of `bits` bits.
pub(crate) const fn stream_size(bits: u64) -> u64 {
    bits.div_ceil(8) + PADDING as u64
}

/// The number of bits that `value` needs.
#[inline(always)]
pub(crate) const fn width_of(value: u64) -> u32 {
    u64::BITS - value.leading_zeros()
}

/// `width` ones, for a width below 64.
#[inline(always)]
pub(crate) const fn mask(width: u32) -> u64 {
    1u64.wrapping_shl(width) - 1
}

/// The eight bytes from byte `at`.
#[inline(always)]
pub(crate) const fn word(bytes: &[u8], at: u64) -> u64 {
    // Compared before the cast, which would wrap where `usize` is narrow.
    if bytes.len() < 8 || at > (bytes.len() - 8) as u64 {
        return 0;
    }
    match bytes.split_at_checked(at as usize) {
        Some((_, &[a, b, c, d, e, f, g, h, ..])) => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => 0,
    }
}

/// The bytes from `start` up to `end`. There are none unless all of them are there.
#[inline(always)]
pub(crate) const fn run(bytes: &[u8], start: u32, end: u32) -> &[u8] {
    // Compared before the casts, which would wrap where `usize` is narrow.
    if start > end || end as u64 > bytes.len() as u64 {
        return &[];
    }
    match bytes.split_at_checked(end as usize) {
        Some((up_to_end, _)) => match up_to_end.split_at_checked(start as usize) {
            Some((_, run)) => run,
            None => &[],
        },
        None => &[],
    }
}

/// The `width` bits from bit `at`, for a width up to [`MAX_FIELD_BITS`].
#[inline(always)]
pub(crate) const fn field(bytes: &[u8], at: u64, width: u32) -> u64 {
    (word(bytes, at / 8) >> (at % 8)) & mask(width)
}

/// Like [`field`], for a width up to 64.
#[inline(always)]
pub(crate) const fn wide_field(bytes: &[u8], at: u64, width: u32) -> u64 {
    if width <= MAX_FIELD_BITS {
        return field(bytes, at, width);
    }
    field(bytes, at, 32) | (field(bytes, at + 32, width - 32) << 32)
}

/// Where a key's code lies, if it has one.
pub(crate) struct Cell<'a> {
    pub(crate) stream: &'a [u8],
    pub(crate) at: u64,
    pub(crate) width: u8,
    /// If so, 0 means no code, and the codes are stored one higher.
    pub(crate) may_be_empty: bool,
}

impl Cell<'_> {
    /// For a width up to 32, which spares a small processor the wider arithmetic.
    #[inline(always)]
    pub(crate) const fn code(&self) -> Option<u32> {
        (field(self.stream, self.at, self.width as u32) as u32)
            .checked_sub(self.may_be_empty as u32)
    }

    #[inline(always)]
    pub(crate) const fn wide_code(&self) -> Option<u64> {
        wide_field(self.stream, self.at, self.width as u32).checked_sub(self.may_be_empty as u64)
    }
}

/// One byte for each byte of `word`: the number of ones in it and in the bytes below it.
#[inline(always)]
pub(crate) const fn running_ones(word: u64) -> u64 {
    let pairs = word - ((word >> 1) & (EACH_BYTE * 0x55));
    let nibbles = (pairs & (EACH_BYTE * 0x33)) + ((pairs >> 2) & (EACH_BYTE * 0x33));
    ((nibbles + (nibbles >> 4)) & (EACH_BYTE * 0x0f)).wrapping_mul(EACH_BYTE)
}

/// The place of the one in `word` that has `rank` ones below it. There must be such a one.
#[inline(always)]
pub(crate) const fn select(word: u64, rank: u32) -> u32 {
    let running = running_ones(word);
    let byte_start = bytes_up_to(running, rank) * 8;
    let rank_in_byte = rank - ((running << 8).wrapping_shr(byte_start) as u8) as u32;
    // The same search again, with the byte's bits spread one to a byte.
    let copies = (word.wrapping_shr(byte_start) & 0xff) * EACH_BYTE;
    let spread = (((copies & 0x8040_2010_0804_0201) + EACH_BYTE * 0x7f) >> 7) & EACH_BYTE;
    byte_start + bytes_up_to(spread.wrapping_mul(EACH_BYTE), rank_in_byte)
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// How many of the ascending bytes of `counts` are at most `limit`. All are below 128.
#[inline(always)]
const fn bytes_up_to(counts: u64, limit: u32) -> u32 {
    let top_bits = EACH_BYTE * 0x80;
    let within = (((limit as u64 * EACH_BYTE) | top_bits) - counts) & top_bits;
    ((within >> 7).wrapping_mul(EACH_BYTE) >> 56) as u32
}
