//! Turns input that starts with a UTF-16 byte-order mark into UTF-8. Other input passes untouched.

#[derive(Default)]
pub struct Decoder {
    encoding: Encoding,
    /// Bytes that mean nothing without the next ones.
    pending: Vec<u8>,
    decoded: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
enum Encoding {
    #[default]
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Decoder {
    pub fn decode<'a>(&'a mut self, chunk: &'a [u8]) -> &'a [u8] {
        if matches!(self.encoding, Encoding::Utf8) {
            return chunk;
        }
        self.pending.extend(chunk);
        self.decoded.clear();
        if matches!(self.encoding, Encoding::Unknown) {
            self.encoding = match self.pending[..] {
                [] | [0xfe | 0xff] => Encoding::Unknown,
                [0xff, 0xfe, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xfe, 0xff, ..] => Encoding::Utf16(u16::from_be_bytes),
                _ => Encoding::Utf8,
            };
        }
        match self.encoding {
            Encoding::Unknown => {}
            Encoding::Utf8 => self.decoded.append(&mut self.pending),
            Encoding::Utf16(unit) => {
                for pair in self.pending.chunks_exact(2) {
                    // A character of two units can only be in a title, so pairs are not joined.
                    let c = char::from_u32(unit([pair[0], pair[1]]).into());
                    let c = c.unwrap_or(char::REPLACEMENT_CHARACTER);
                    self.decoded.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
                }
                self.pending.drain(..self.pending.len() & !1);
            }
        }
        &self.decoded
    }

    pub fn is_mid_character(&self) -> bool {
        !self.pending.is_empty()
    }
}
