//! Packs the layout that `crate::table::sparse` describes.

use std::vec::Vec;

use crate::{
    generate::{
        lists::Lists,
        pack::{Entries, header_bytes, stream},
    },
    table::{
        Layout, bits, hash,
        sparse::{GROUP, Shape},
    },
};

pub(super) struct Plan {
    shape: Shape,
    stream_len: u64,
}

impl Plan {
    /// Splits the keys into buckets and low bits wherever that gives the fewest bits.
    pub(super) fn new(entries: &Entries<'_>) -> Self {
        let len = entries.keys.len() as u32;
        let key_bits = bits::width_of(entries.max_key).max(1) as u8;
        let code_bits = bits::width_of(entries.max_code.into()).max(1) as u8;
        (0..=key_bits)
            .filter_map(|low_bits| Shape::new(len, key_bits, low_bits, code_bits))
            .map(|shape| Self { shape, stream_len: shape.entry_at(len.into()) })
            .min_by_key(|plan| plan.stream_len)
            .expect("keys of every width can be split")
    }

    /// The bytes after the header.
    pub(super) fn size(&self) -> u64 {
        2 + bits::stream_size(self.stream_len)
    }

    pub(super) fn pack(&self, entries: &Entries<'_>) -> Vec<u8> {
        let shape = &self.shape;
        let mut bytes = header_bytes(entries.header(Layout::Sparse, shape.code_bits));
        bytes.extend([shape.key_bits, shape.low_bits]);
        let out = stream::append(&mut bytes, self.stream_len);

        let split = |n: usize| shape.split(hash::permute(entries.keys[n], shape.key_bits as u32));
        let bucket_count = 1 << (shape.key_bits - shape.low_bits);
        let buckets = Lists::group(entries.keys.len(), bucket_count, |n| split(n).0 as usize);
        for bucket in (0..bucket_count).step_by(GROUP as usize) {
            stream::put(out, shape.sample_at(bucket as u64 / GROUP), buckets.starts[bucket].into());
        }
        for (entry, &number) in buckets.items.iter().enumerate() {
            let (bucket, low) = split(number as usize);
            let at = shape.entry_at(entry as u64);
            stream::put(out, shape.size_at(bucket, entry as u64), 1);
            stream::put(out, at, low);
            stream::put(out, at + shape.low_bits as u64, entries.codes[number as usize] as u64);
        }
        bytes
    }
}
