//! Packs the layout that `crate::store::sparse` describes.

use super::entries::{Entries, Store};
use super::stream;
use crate::Layout;
use crate::generate::Error;
use crate::store::{bits, sparse::GROUP, sparse::Shape};

/// So many of a bucket's top bits name its *region*.
const REGION_BITS: u32 = 8;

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

    /// A counting sort, straight into the stream, a region at a time so that it stays in the cache.
    pub(super) fn pack(&self, Entries { keys, code, .. }: &Entries<'_>) -> Result<Store, Error> {
        let shape = &self.shape;
        let memory = &keys.memory;
        let mut body = stream::after(&[shape.key_bits, shape.low_bits], self.stream_len, memory)?;
        let shift = shape.bucket_count().ilog2().saturating_sub(REGION_BITS);
        let mut places = memory.filled(1 << shift, || 0)?;
        let mut buckets = 0;
        let mut placed = 0;
        let region_of = |key| (shape.place(key).0 >> shift) as usize;
        let code = |number| Some(code(number));
        keys.each_group((shape.bucket_count() >> shift) as usize, region_of, code, |regions| {
            for region in regions {
                self.put_region(&mut body[2..], (buckets, placed), region, &mut places);
                buckets += places.len() as u64;
                placed += region.len() as u32;
            }
            Ok(())
        })?;
        memory.free(&mut places);
        Ok(Store { layout: Layout::Sparse, width: shape.code_bits, body })
    }

    /// Writes the keys and codes of a `region`, after so many `buckets` and `keys`. `places` has a cell for each
    /// of its buckets.
    fn put_region(
        &self,
        out: &mut [u8],
        (buckets, mut keys): (u64, u32),
        region: &[(u64, u64)],
        places: &mut [u32],
    ) {
        let shape = &self.shape;
        places.fill(0);
        for &(key, _) in region {
            places[(shape.place(key).0 - buckets) as usize] += 1;
        }
        for at in 0..places.len() {
            let bucket = buckets + at as u64;
            if bucket % GROUP == 0 {
                stream::put(out, shape.sample_at(bucket / GROUP), keys as u64);
            }
            keys += places[at];
            places[at] = keys;
        }
        // Each bucket is filled from its end.
        for &(key, code) in region {
            let (bucket, low) = shape.place(key);
            let place = &mut places[(bucket - buckets) as usize];
            *place -= 1;
            let start = shape.entry_at(*place as u64);
            stream::put(out, shape.size_at(bucket, *place as u64), 1);
            stream::put(out, start, low);
            stream::put_wide(out, start + shape.low_bits as u64, code);
        }
    }
}
