//! Packs the layout that `crate::table::dense` describes.

use std::vec::Vec;

use crate::{
    generate::pack::{Entries, header_bytes, stream},
    table::{Layout, bits, dense::PARAMETER_SIZE},
};

pub(super) struct Plan {
    first_key: u64,
    cell_count: u32,
    has_gaps: bool,
    width: u8,
}

impl Plan {
    /// `None` if the keys lie too far apart for this layout.
    pub(super) fn new(entries: &Entries<'_>) -> Option<Self> {
        let first_key = *entries.keys.iter().min()?;
        let cell_count = u32::try_from(entries.max_key - first_key).ok()?.checked_add(1)?;
        let has_gaps = cell_count as usize > entries.keys.len();
        let width = bits::width_of(u64::from(entries.max_code) + u64::from(has_gaps)).max(1);
        Some(Self { first_key, cell_count, has_gaps, width: width as u8 })
    }

    /// The bytes after the header.
    pub(super) fn size(&self) -> u64 {
        PARAMETER_SIZE as u64 + bits::stream_size(self.stream_len())
    }

    pub(super) fn pack(&self, entries: &Entries<'_>) -> Vec<u8> {
        let mut bytes = header_bytes(entries.header(Layout::Dense, self.width));
        bytes.extend(self.first_key.to_le_bytes());
        bytes.extend(self.cell_count.to_le_bytes());
        let cells = stream::append(&mut bytes, self.stream_len());
        for (key, &code) in entries.keys.iter().zip(entries.codes) {
            let at = (key - self.first_key) * self.width as u64;
            stream::put(cells, at, code as u64 + self.has_gaps as u64);
        }
        bytes
    }

    fn stream_len(&self) -> u64 {
        u64::from(self.cell_count) * u64::from(self.width)
    }
}
