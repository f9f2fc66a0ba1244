//! Packs the layout that `crate::store::sparse` describes.

use std::vec::Vec;

use super::entries::{Entries, Store};
use super::stream;
use crate::Layout;
use crate::generate::{Error, verify::stored::shared_key};
use crate::store::sparse::{GROUP, Shape};
use crate::store::{bits, hash};

pub(super) struct Packer {
    shape: Shape,
    stream_len: u64,
}

impl Packer {
    /// Splits the keys into buckets and low bits wherever that gives the fewest bits.
    pub(super) fn new(entries: &Entries<'_>) -> Self {
        let len = entries.keys.len as u32;
        let key_bits = bits::width_of(entries.max_key).max(1) as u8;
        let code_bits = bits::width_of(entries.max_code).max(1) as u8;
        (0..=key_bits)
            .filter_map(|low_bits| Shape::new(len, key_bits, low_bits, code_bits))
            .map(|shape| Self { shape, stream_len: shape.entry_at(len.into()) })
            .min_by_key(|packer| packer.stream_len)
            .expect("keys of every width can be split")
    }

    pub(super) fn size(&self) -> u64 {
        2 + bits::stream_size(self.stream_len)
    }

    /// A counting sort, straight into the stream. Within a bucket the keys stand last first.
    pub(super) fn pack(&self, Entries { keys, code, .. }: &Entries<'_>) -> Result<Store, Error> {
        let (shape, memory) = (&self.shape, &keys.memory);
        let mut body = stream::after(&[shape.key_bits, shape.low_bits], self.stream_len, memory)?;
        let (out, split) =
            (&mut body[2..], |key| shape.split(hash::permute(key, shape.key_bits as u32)));
        // For each bucket its size, and then where it ends within its group. Distinct keys are spread far too
        // evenly to overflow that.
        let mut ends = memory.filled(shape.bucket_count() as usize, || 0u16)?;
        keys.each_chunk(&mut |_, keys| {
            for &key in keys {
                let size = &mut ends.as_mut_slice()[split(key).0 as usize];
                *size = size.checked_add(1).ok_or_else(shared_key)?;
            }
            Ok(())
        })?;
        let mut total = 0;
        for (group, sizes) in (0..).zip(ends.chunks_mut(GROUP as usize)) {
            stream::put(out, shape.sample_at(group), total);
            let mut end = 0u16;
            for size in sizes {
                end = end.checked_add(*size).ok_or_else(shared_key)?;
                *size = end;
            }
            total += end as u64;
        }
        let mut placed = Vec::new();
        keys.each_chunk(&mut |first, keys| {
            // In short loops, so that the cache misses of each overlap.
            placed.clear();
            placed.extend(keys.iter().map(|&key| (split(key), 0)));
            for ((bucket, _), entry) in &mut placed {
                let end = &mut ends.as_mut_slice()[*bucket as usize];
                *end = end.checked_sub(1).ok_or_else(shared_key)?;
                *entry = *end as u64;
            }
            for &mut ((bucket, low), ref mut entry) in &mut placed {
                *entry +=
                    bits::field(out, shape.sample_at(bucket / GROUP), shape.sample_bits as u32);
                stream::put(out, shape.size_at(bucket, *entry), 1);
                stream::put(out, shape.entry_at(*entry), low);
            }
            for (number, &(_, entry)) in (first..).zip(&placed) {
                stream::put_wide(out, shape.entry_at(entry) + shape.low_bits as u64, code(number));
            }
            Ok(())
        })?;
        memory.free(&mut ends);
        Ok(Store { layout: Layout::Sparse, width: shape.code_bits, body })
    }
}
