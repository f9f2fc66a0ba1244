//! No bytes make the file reader or a lookup panic or loop, even under good checksums.

#![no_main]

use std::hint::black_box;

use wintable::file::{AnyTable, TableFile};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read(data);
    // A fuzzer can't guess checksums or sizes, so they are mended for it.
    let mut file = data.to_vec();
    if let Some(end) = file.len().checked_sub(4).filter(|&end| end >= 22) {
        file[10..18].copy_from_slice(&(data.len() as u64).to_le_bytes());
        for (start, end) in [(0, 18), (22, end)] {
            let checksum = crc32fast::hash(&file[start..end]);
            file[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
        }
        read(&file);
    }
});

fn read(bytes: &[u8]) {
    let Ok(file) = TableFile::open(bytes) else { return };
    assert_eq!(file.write(&mut vec![0; file.size()]), Ok(bytes));
    for key in (0..64).flat_map(|n| [n, 1000 + n, u64::MAX >> n]) {
        black_box(match file.table() {
            AnyTable::Exact(table) => (table.outcome(key), table.distance(key)),
            AnyTable::Keyless(table) => (Some(table.outcome(key)), table.distance(key)),
            other => panic!("{other:?} is not fuzzed"),
        });
    }
}
