//! No bytes make the file reader or a lookup panic or loop, even under good checksums.

#![no_main]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/file/stairs.rs"]
mod stairs;

use std::hint::black_box;

use wintable::{
    Game, Oracle, Strategy,
    file::{AnyTable, TableFile},
};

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
        match file.table() {
            AnyTable::Exact(table) => _ = black_box((table.outcome(key), table.distance(key))),
            AnyTable::Keyless(table) => _ = black_box((table.outcome(key), table.distance(key))),
            AnyTable::Learned(table) => _ = black_box((table.outcome(key), table.distance(key))),
            AnyTable::Scores(table) => _ = black_box(table.margin(key)),
            AnyTable::Heaps(table) => _ = black_box(table.grundy(key)),
            AnyTable::Strategy(table) => {
                assert!(Strategy::new(Fan, table).best_move((key, true)).is_some_and(|to| to < 10));
            }
            AnyTable::Tablebase(base) => {
                let position = ((key % 8) as u32, (key % 1000) as u32);
                let oracle = Oracle::new(stairs::Stairs, base);
                _ = black_box((oracle.best_move(position), oracle.is_consistent(position)));
            }
            other => panic!("{other:?} is not fuzzed"),
        }
    }
}

/// Ten moves, and then one for ever: any look-ahead is quick, and none spares asking the table.
struct Fan;

impl Game for Fan {
    type Position = (u64, bool);
    type Move = u64;

    fn moves(&self, (key, is_first): (u64, bool), mut visit: impl FnMut(u64, (u64, bool))) {
        (0..if is_first { 10 } else { 1 }).for_each(|to| visit(to, (key ^ to, false)));
    }

    fn key(&self, (key, _): (u64, bool)) -> u64 {
        key
    }

    fn estimate(&self, (key, _): (u64, bool)) -> i32 {
        (key % 7).pow(2) as i32
    }
}
