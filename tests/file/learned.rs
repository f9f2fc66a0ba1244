//! Learned tables, read as `docs/file-format.md` describes, without the library's help.

use wintable::{Game, KeylessTable, LearnedTable, Outcome, file::TableFile, generate::solve};

use crate::{
    KEYLESS, LEARNED, by_the_book,
    corner::{Corner, START},
    packed,
    strategy::{G, mix, number, stored_bit},
};

/// The score of each question at `key`, and the bytes after the model.
fn scores(model: &[u8], questions: usize, key: u64) -> (Vec<i64>, &[u8]) {
    let mut rest = &model[3..];
    let (mut picked, mut rows) = (Vec::new(), 0);
    for _ in 0..model[0] {
        let &[shift, width, last_row] = take(&mut rest, 3) else { unreachable!() };
        let used = take(&mut rest, (1usize << width).div_ceil(8));
        let value = (key >> shift) as usize % (1 << width);
        picked.push(rows + (0..value).filter(|bit| (used[bit / 8] >> (bit % 8)) & 1 == 1).count());
        rows += last_row as usize + 1;
    }
    layer_scores(model, rest, rows, &picked, questions)
}

fn take<'a>(bytes: &mut &'a [u8], len: usize) -> &'a [u8] {
    let taken;
    (taken, *bytes) = bytes.split_at(len);
    taken
}

/// The same for any model, whose weights start at `rest`, once some of its `rows` are `picked`.
pub fn layer_scores<'a>(
    model: &[u8],
    mut rest: &'a [u8],
    rows: usize,
    picked: &[usize],
    questions: usize,
) -> (Vec<i64>, &'a [u8]) {
    let [units, features] = [model[1], model[2]].map(|half| 2 * usize::from(half));
    let mut take = |len| take(&mut rest, len);
    let narrow = |bytes: &[u8], n: usize| i64::from((bytes[n / 2] >> (4 * (n % 2))) % 16) - 8;
    let signed = |byte: u8| i64::from(byte as i8);
    let (first, second, biases) =
        (take(rows * units / 2), take(units * features / 2), take(features));
    let unit =
        |u: usize| picked.iter().map(|row| narrow(first, row * units + u)).sum::<i64>().max(0);
    let unit: Vec<_> = (0..units).map(unit).collect();
    let feature = |f: usize| {
        let sum: i64 = (0..units).map(|u| unit[u] * narrow(second, u * features + f)).sum();
        (4 * signed(biases[f]) + sum).max(0)
    };
    let feature: Vec<_> = (0..features).map(feature).collect();
    let score = |_| match take(if features == 0 { 0 } else { features + 1 }) {
        [] => 0,
        [bias, weights @ ..] => {
            64 * signed(*bias)
                + weights.iter().zip(&feature).map(|(&w, f)| signed(w) * f).sum::<i64>()
        }
    };
    ((0..questions).map(score).collect(), rest)
}

/// Whether the corrections that start with this `filter` have question `q` of the `key`.
pub fn is_corrected(filter: &[u8], key: u64, q: u64, width: u8) -> bool {
    let exceptions = &filter[number(filter, 4 + 4 * number(filter, 0, 4), 4) as usize..];
    let mark = mix(key ^ q.wrapping_mul(G));
    let is_marked = |i| stored_bit(filter, key, 32 * q + i) == (mark >> i) & 1;
    width < 32 && (0..width.into()).all(is_marked) && stored_bit(exceptions, key, q) == 1
}

fn read(table: &[u8], key: u64) -> (Outcome, Option<u32>) {
    let [a, width, b, losses, wins] = [1, 2, 3, 24, 25].map(|at| u64::from(table[at]));
    let (scores, filter) = scores(&table[26..], (2 + width + losses + wins) as usize, key);
    let answer = |q: u64| {
        let score = scores[q as usize];
        (score > 0) != is_corrected(filter, key, q, table[8 + (score.abs() / 512).min(15) as usize])
    };
    let outcome = match [b % 4, b / 4 % 4, b / 16] {
        [first, second, _] if first == second || !answer(0) => first,
        [_, second, third] if second == third || !answer(1) => second,
        [.., third] => third,
    };
    if outcome == 1 {
        return (Outcome::Draw, None);
    }
    let (mut low, mut high, base) = if outcome == 0 { (0, losses, 0) } else { (0, wins, losses) };
    while low < high {
        let m = (low + high).div_ceil(2);
        (low, high) = if answer(1 + width + base + m) { (m, high) } else { (low, m - 1) };
    }
    let half = (low << width) + (0..width).map(|i| u64::from(answer(2 + i)) << i).sum::<u64>();
    let number = (2 * half + outcome / 2) as u32;
    let distance = [None, Some(number), Some(number / 2)][a as usize];
    (if outcome == 0 { Outcome::Loss } else { Outcome::Win }, distance)
}

#[test]
fn the_frozen_file_reads_as_specified_and_is_right_for_its_game() {
    let (table, truth) =
        (LearnedTable::from_file(LEARNED, "learned").unwrap(), solve(Corner, [START]).unwrap());
    assert!(table.model_size() > 100 && table.has_distances(), "{table:?}");
    // It was packed without its finished positions.
    let truth = truth.with_finished(false);
    truth.check(table).unwrap();
    for (position, outcome) in
        truth.iter().filter(|&(at, _)| Corner.ended(at).is_none() && at != (0, 0))
    {
        assert_eq!(
            read(table.as_bytes(), Corner.key(position)),
            (outcome, truth.distance(position))
        );
    }
    assert_eq!(
        TableFile::new("a", table).unwrap().to_vec(),
        by_the_book(1, 5, b"a", table.as_bytes())
    );
    let error = KeylessTable::from_file(LEARNED, "learned").unwrap_err();
    assert!(error.to_string().contains("another kind of values"), "{error}");
}

/// The trainer makes only a few of the shapes that the format allows.
#[test]
fn models_of_every_shape_read_as_specified_even_at_their_extremes() {
    let (mut random, ribbon) = (fastrand::Rng::with_seed(1), &packed(KEYLESS)[8..]);
    for case in 0..200 {
        let (width, losses, wins) = (random.u8(..32), random.u8(..9), random.u8(..9));
        let mut table =
            vec![0x43, random.u8(1..3), width, [0x21, 0x12, 0x28][case % 3], 9, 0, 0, 0];
        table.extend((0..16).map(|_| [0, 1, 2, 31, 255][random.usize(..5)]));
        let is_extreme = case < 4;
        let [digits, units, features] =
            [32, 128, 16].map(|most| if is_extreme { most } else { random.u8(..=most) });
        table.extend([losses, wins, digits, units, features]);
        let (key, mut rows) = (random.u64(..), 0);
        for _ in 0..digits {
            let (shift, width) = (random.u8(..64), random.u8(..=8));
            let mut used = vec![0u8; (1usize << width).div_ceil(8)];
            let own = (key >> shift) as usize % (1 << width);
            for value in
                (0..1 << width).filter(|&value| value == own || case % 2 == 0 || random.bool())
            {
                used[value / 8] |= 1 << (value % 8);
            }
            let count = used.iter().map(|byte| byte.count_ones() as usize).sum::<usize>();
            table.extend([&[shift, width, (count - 1) as u8], &used[..]].concat());
            rows += count;
        }
        let (units, features) = (usize::from(units), usize::from(features));
        let questions = if features == 0 { 0 } else { usize::from(2 + width + losses + wins) };
        let mut weight =
            |extremes: [u8; 4]| if is_extreme { extremes[case] } else { random.u8(..) };
        table.extend(
            (0..rows * units + 2 * units * features).map(|_| weight([0xff, 0xff, 0, 0x0f])),
        );
        table.extend(
            (0..2 * features + questions * (2 * features + 1))
                .map(|_| weight([127, 128, 127, 128])),
        );
        table.extend([ribbon, ribbon].concat());
        let view = LearnedTable::from_bytes(&table).unwrap();
        assert_eq!((view.outcome(key), view.distance(key)), read(&table, key), "case {case}");
    }
}

#[test]
fn a_damaged_table_is_refused_or_read_soundly() {
    let sound = LearnedTable::from_file(LEARNED, "learned").unwrap().as_bytes();
    assert!((0..sound.len()).all(|len| LearnedTable::from_bytes(&sound[..len]).is_err()));
    let mut opened = 0;
    for (at, byte) in (0..80).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
        let bytes = [&sound[..at], &[byte], &sound[at + 1..]].concat();
        let Ok(table) = LearnedTable::from_bytes(&bytes) else { continue };
        for key in [0, Corner.key(START), u64::MAX] {
            assert!(table.distance(key).is_none() || table.outcome(key) != Outcome::Draw);
        }
        opened += 1;
    }
    assert!((10_000..79 * 256).contains(&opened), "{opened}");
}
