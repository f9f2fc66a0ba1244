//! Packs the layout that `crate::store::sparse` describes.

use super::entries::{Entries, Store};
use super::stream;
use crate::Layout;
use crate::generate::Error;
use crate::store::sparse::{GROUP, REGIONS, Shape};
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

    /// A counting sort, straight into the stream, one region at a time so that it stays in the cache.
    /// Within a bucket the keys stand last first.
    pub(super) fn pack(&self, entries: &Entries<'_>) -> Result<Store, Error> {
        let (shape, memory) = (&self.shape, &entries.keys.memory);
        let mut body = stream::after(&[shape.key_bits, shape.low_bits], self.stream_len, memory)?;
        let mut places =
            memory.filled(shape.bucket_count().div_ceil(REGIONS as u64) as usize, || 0)?;
        let (mut first_bucket, mut total) = (0, 0);
        let split = |key| shape.split(hash::permute(key, shape.key_bits as u32));
        let mut pack_region = |members: &[(u64, u64)]| {
            let (out, places) = (&mut body[2..], places.as_mut_slice());
            places.fill(0);
            for &(key, _) in members {
                places[(split(key).0 - first_bucket) as usize] += 1;
            }
            for (bucket, place) in (first_bucket..).zip(&mut *places) {
                if bucket % GROUP == 0 {
                    stream::put(out, shape.sample_at(bucket / GROUP), total);
                }
                (*place, total) = (total, total + *place);
            }
            for &(key, code) in members.iter().rev() {
                let (bucket, low) = split(key);
                let entry = &mut places[(bucket - first_bucket) as usize];
                let start = shape.entry_at(*entry);
                stream::put(out, shape.size_at(bucket, *entry), 1);
                stream::put(out, start, low);
                stream::put_wide(out, start + shape.low_bits as u64, code);
                *entry += 1;
            }
            first_bucket += places.len() as u64;
        };
        let (regions, code) =
            (REGIONS.min(shape.bucket_count() as usize), |n| Some((entries.code)(n)));
        entries.keys.each_group(
            regions,
            |key| shape.region(key),
            code,
            |regions| {
                regions.iter().for_each(|members| pack_region(members));
                Ok(())
            },
        )?;
        memory.free(&mut places);
        Ok(Store { layout: Layout::Sparse, width: shape.code_bits, body })
    }
}
