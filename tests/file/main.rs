//! Table files: the frozen ones, damaged ones, and ones built here from the specification.

mod corner;
mod learned;
mod orchard;
mod ridge;
mod scores;
mod sections;
#[path = "../support/seeded.rs"]
mod seeded;
mod stairs;
mod strategy;
mod tablebase;
mod thicket;

use proptest::{collection::vec, prelude::*, sample::Index};
use wintable::{
    Game, Indexed, KeylessTable, Layout, Outcome, Table, TableError,
    file::{self, AnyTable, Error, TableFile},
    games::mojo_jojo,
};

/// Never rewrite these: they stand for every file that a release of format version 1 wrote.
/// `data/format-1/README.md` says what they hold.
const DENSE: &[u8] = include_bytes!("../../data/format-1/dense.wintable");
const SPARSE: &[u8] = include_bytes!("../../data/format-1/sparse.wintable");
const KEYLESS: &[u8] = include_bytes!("../../data/format-1/keyless.wintable");
const FROZEN: [&[u8]; 3] = [DENSE, SPARSE, KEYLESS];
const STRATEGY: &[u8] = include_bytes!("../../data/format-1/strategy.wintable");
const SCORES: &[u8] = include_bytes!("../../data/format-1/scores.wintable");
const SCORED_STRATEGY: &[u8] = include_bytes!("../../data/format-1/scored-strategy.wintable");
const HEAPS: &[u8] = include_bytes!("../../data/format-1/heaps.wintable");
const LEARNED: &[u8] = include_bytes!("../../data/format-1/learned.wintable");
const TABLEBASE: &[u8] = include_bytes!("../../data/format-1/tablebase.wintable");
const SECTIONS: &[u8] = include_bytes!("../../data/format-1/sections.wintable");
const EVERY_KIND: [&[u8]; 8] =
    [DENSE, SPARSE, KEYLESS, STRATEGY, SCORES, HEAPS, LEARNED, TABLEBASE];

type Value = (Option<Outcome>, Option<u32>);

/// A heap of `last` or fewer plays "take one to three". The next ten heaps are draws.
fn heap_value(heap: u64, last: u64, is_misere: bool) -> Value {
    let (outcome, plies) = match heap.checked_sub(is_misere.into()) {
        _ if heap > last + 10 => return (None, None),
        _ if heap > last => return (Some(Outcome::Draw), None),
        None => return (Some(Outcome::Win), Some(0)),
        Some(rest) if rest % 4 == 0 => (Outcome::Loss, rest / 2),
        Some(rest) => (Outcome::Win, rest / 4 * 2 + 1),
    };
    (Some(outcome), Some(plies as u32 + u32::from(is_misere)))
}

#[test]
fn the_frozen_files_give_the_same_answers() {
    let dense = Table::from_file(DENSE, "dense").unwrap();
    let sparse = Table::from_file(SPARSE, "sparse").unwrap();
    assert_eq!((dense.layout(), sparse.layout()), (Layout::Dense, Layout::Sparse));
    let read = |table: Table<'_>, key| (table.outcome(key), table.distance(key));
    for heap in 0..200 {
        let key = 1000 + heap + heap / 10;
        assert_eq!(read(dense, key), heap_value(heap, 100, false));
        assert_eq!(read(sparse, heap.pow(8)), heap_value(heap, 100, true));
    }
    assert_eq!([999, 1010].map(|gap| dense.outcome(gap)), [None; 2]);

    let keyless = KeylessTable::from_file(KEYLESS, "keyless").unwrap();
    for heap in 1..=510 {
        assert_eq!(
            (Some(keyless.outcome(heap)), keyless.distance(heap)),
            heap_value(heap, 500, false)
        );
    }
}

#[test]
fn the_frozen_heaps_are_kayles_and_lie_where_specified() {
    let table = wintable::HeapTable::from_file(HEAPS, "heaps").unwrap();
    let mut values = vec![0];
    for heap in 1..400usize {
        let totals = heap.saturating_sub(2)..heap;
        let reached: Vec<_> = totals
            .flat_map(|total| (0..=total).map(move |a| (a, total - a)))
            .map(|(a, b)| values[a] ^ values[b])
            .collect();
        values.extend((0..).find(|value| !reached.contains(value)));
    }
    assert!((0..).zip(values).all(|(heap, value)| table.grundy(heap) == Some(value)));
    assert_eq!(table.as_bytes()[..12], [0x31, 0, 4, 0, 83, 0, 0, 0, 12, 0, 0, 0]);

    let with_period =
        |period: u8| [&table.as_bytes()[..8], &[period], &table.as_bytes()[9..]].concat();
    assert_eq!(wintable::HeapTable::from_bytes(&with_period(0)).unwrap().grundy(83), None);
    assert_eq!(
        wintable::HeapTable::from_bytes(&with_period(84)).err(),
        Some(TableError::BadHeader)
    );
}

#[test]
fn the_copy_of_the_built_in_table_is_current() {
    let written = TableFile::new("mojo", mojo_jojo::TABLE).unwrap().to_vec();
    assert!(written == include_bytes!("../../data/mojo.wintable"), "export it again");
}

/// A file as `docs/file-format.md` describes it, written without the library's help.
fn by_the_book(version: u16, kind: u8, name: &[u8], packed: &[u8]) -> Vec<u8> {
    let sized = |bytes: &[u8]| [&(bytes.len() as u64).to_le_bytes(), bytes].concat();
    framed(version, &[vec![kind], sized(name), sized(packed)].concat())
}

fn framed(version: u16, payload: &[u8]) -> Vec<u8> {
    let summed = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    let size = payload.len() as u64 + 26;
    let header = [&b"\x89wintab\n"[..], &version.to_le_bytes(), &size.to_le_bytes()].concat();
    [summed(&header), summed(payload)].concat()
}

fn packed(file: &[u8]) -> &[u8] {
    match TableFile::open(file).unwrap().table() {
        AnyTable::Exact(table) => table.as_bytes(),
        AnyTable::Keyless(table) => table.as_bytes(),
        AnyTable::Strategy(table) => table.as_bytes(),
        AnyTable::Scores(table) => table.as_bytes(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn files_are_written_as_specified_and_read_in_place_at_any_alignment() {
    for (frozen, offset) in FROZEN.into_iter().flat_map(|file| (0..8).map(move |at| (file, at))) {
        let table = TableFile::open(frozen).unwrap().table();
        let mut buffer = [0; 2048];
        let written =
            TableFile::new("a.b-c_1", table).unwrap().write(&mut buffer[offset..]).unwrap();
        assert_eq!(written, by_the_book(1, 1, b"a.b-c_1", packed(frozen)));
        assert!(written.as_ptr_range().contains(&packed(written).as_ptr()));
    }
}

#[test]
fn every_truncation_is_called_one() {
    for file in EVERY_KIND {
        for len in 0..file.len() {
            let error = TableFile::open(&file[..len]).unwrap_err();
            assert!(matches!(error, Error::Truncated { found, .. } if found == len), "{error}");
        }
    }
}

#[test]
fn every_flipped_bit_is_called_an_alteration() {
    for file in EVERY_KIND {
        for bit in 0..file.len() * 8 {
            let mut altered = file.to_vec();
            altered[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(TableFile::open(&altered).err(), Some(Error::Altered), "bit {bit}");
        }
    }
}

#[test]
fn each_other_refusal_names_its_cause() {
    let table = packed(DENSE);
    let padded = [DENSE, &[0xff; 9]].concat();
    let cases: [(&[u8], &str); 11] = [
        (b"PK", "not a table file"),
        (include_bytes!("../../LICENSE-MIT"), "not a table file"),
        (&padded, "other bytes follow"),
        (&framed(2, b"anything"), "format version 2"),
        (&by_the_book(1, 200, b"dense", b"anything"), "kind 200"),
        (&by_the_book(0, 1, b"dense", table), "malformed"),
        (&by_the_book(1, 1, b"\x1b[2J", table), "malformed"),
        (&framed(1, &[[1].as_slice(), &[0xff; 8]].concat()), "malformed"),
        (&by_the_book(1, 1, b"dense", &table[..table.len() - 1]), "size disagrees"),
        (SPARSE, "expected the table `dense`, found `sparse`"),
        (&by_the_book(1, 1, b"dense", packed(KEYLESS)), "found a keyless one"),
    ];
    for (bytes, cause) in cases {
        let error = Table::from_file(bytes, "dense").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let error = KeylessTable::from_file(DENSE, "dense").unwrap_err();
    assert!(matches!(error, Error::Table(TableError::WrongLayout { found: Layout::Dense, .. })));
    assert_eq!(file::stated_size(&padded), Ok(DENSE.len() as u64));
}

#[test]
fn a_refused_write_changes_nothing() {
    assert_eq!(TableFile::new("two words", mojo_jojo::TABLE).err(), Some(Error::BadName));
    let file = TableFile::open(DENSE).unwrap();
    let mut buffer = vec![7; DENSE.len() - 1];
    assert!(matches!(file.write(&mut buffer), Err(Error::BufferTooSmall { .. })));
    assert!(buffer.iter().all(|&byte| byte == 7));
}

/// Whether the bytes open. If they do, a distance must come with a win or a loss.
fn opens_soundly(packed: &[u8]) -> bool {
    let bytes = by_the_book(1, 1, b"any", packed);
    let Ok(file) = TableFile::open(&bytes) else { return false };
    for key in (0..1200).step_by(7).chain((0..110u64).map(|heap| heap.pow(8))).chain([u64::MAX]) {
        let (outcome, distance) = match file.table() {
            AnyTable::Exact(table) => (table.outcome(key), table.distance(key)),
            AnyTable::Keyless(table) => (Some(table.outcome(key)), table.distance(key)),
            other => panic!("{other:?}"),
        };
        assert!(distance.is_none() || matches!(outcome, Some(Outcome::Win | Outcome::Loss)));
    }
    true
}

/// How many of the 255 changes to each of a table's first 24 bytes leave a table that the format
/// allows. In each, the form of distances can change to one other, and the layout to none.
fn allowed_changes(layout: Layout) -> Vec<usize> {
    let fields: &[&[usize]] = match layout {
        // Draws or none; any number of keys up to the 122 cells; any first key; any cells.
        Layout::Dense => &[&[0, 1, 0, 1], &[122, 0, 0, 0], &[255; 8], &[0; 4], &[255; 4]],
        // Draws or none; any stream. The other fields decide the size.
        Layout::Sparse => &[&[0, 1, 0, 1], &[0; 4], &[0; 2], &[255; 14]],
        // 32 widths; 27 lists of outcomes; any number of keys; any offsets but the last.
        Layout::Keyless => &[&[0, 1, 31, 26], &[255; 4], &[0; 4], &[255; 8], &[0; 4]],
        other => panic!("{other:?}"),
    };
    fields.concat()
}

#[test]
fn impossible_contents_under_a_good_checksum_are_refused_or_read_soundly() {
    let layouts = [Layout::Dense, Layout::Sparse, Layout::Keyless];
    for (table, layout) in FROZEN.map(packed).into_iter().zip(layouts) {
        let opened = (0..24).map(|at| {
            let changes = (0..=255).filter(|&byte| byte != table[at]);
            changes
                .filter(|&byte| opens_soundly(&[&table[..at], &[byte], &table[at + 1..]].concat()))
                .count()
        });
        assert_eq!(opened.collect::<Vec<_>>(), allowed_changes(layout), "{layout}");
    }
    for filler in [0, 0xff] {
        let mut sparse = packed(SPARSE).to_vec();
        sparse[10..].fill(filler);
        assert!(opens_soundly(&sparse));
    }
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn noise_in_a_tables_body_never_panics_or_loops(
        which in 0..FROZEN.len(),
        noise in vec((any::<Index>(), any::<u8>()), 1..200),
    ) {
        let mut table = packed(FROZEN[which]).to_vec();
        let body = &mut table[24..];
        for (at, byte) in noise {
            *at.get_mut(body) = byte;
        }
        prop_assert!(opens_soundly(&table));
    }
}
