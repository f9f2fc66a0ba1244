//! Packs the layout that `crate::store::dense` describes.

use super::entries::{Entries, Store};
use super::stream;
use crate::generate::Error;
use crate::{Layout, store::bits, store::dense::PARAMETER_SIZE};

pub(crate) struct Packer {
    cell_count: u32,
    has_gaps: bool,
    width: u8,
}

impl Packer {
    /// `None` if the keys lie too far apart for this layout.
    pub(crate) fn new(entries: &Entries<'_>) -> Option<Self> {
        let cell_count = u32::try_from(entries.max_key - entries.min_key).ok()?.checked_add(1)?;
        let has_gaps = cell_count as usize > entries.keys.len;
        let width = bits::width_of(entries.max_code + u64::from(has_gaps)).max(1);
        Some(Self { cell_count, has_gaps, width: width as u8 })
    }

    pub(crate) fn size(&self) -> u64 {
        PARAMETER_SIZE as u64 + bits::stream_size(self.stream_len())
    }

    pub(crate) fn pack(&self, entries: &Entries<'_>) -> Result<Store, Error> {
        let parameters =
            [&entries.min_key.to_le_bytes()[..], &self.cell_count.to_le_bytes()].concat();
        let mut body = stream::after(&parameters, self.stream_len(), &entries.keys.memory)?;
        let cells = &mut body[PARAMETER_SIZE..];
        entries.keys.each_chunk(&mut |first, keys| {
            for (number, key) in (first..).zip(keys) {
                let at = (key - entries.min_key) * self.width as u64;
                stream::put_wide(cells, at, (entries.code)(number) + self.has_gaps as u64);
            }
            Ok(())
        })?;
        Ok(Store { layout: Layout::Dense, width: self.width, body })
    }

    fn stream_len(&self) -> u64 {
        u64::from(self.cell_count) * u64::from(self.width)
    }
}
