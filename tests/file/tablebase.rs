//! The frozen tablebase, read and played as `docs/file-format.md` describes, without the library's help.

use wintable::{Game, Indexed, Oracle, Outcome, Tablebase};
use wintable::{file::TableFile, generate::TablebaseMaker};

use crate::TABLEBASE;
use crate::learned::{is_corrected, layer_scores};
use crate::stairs::{STAIRS, STEPS, Stairs};
use crate::strategy::number;

type Position = (u32, u32);

fn positions() -> impl Iterator<Item = Position> {
    (0..STAIRS).flat_map(|stair| (0..STEPS).map(move |step| (stair, step)))
}

/// The bytes of one table. The tables' numbers are their places in the directory.
pub fn table(base: &[u8], table: u32) -> &[u8] {
    let end = |table: u64| (8 + 8 * number(base, 4, 4) + number(base, 12 + 8 * table, 4)) as usize;
    let start =
        if table == 0 { 8 + 8 * number(base, 4, 4) as usize } else { end(u64::from(table) - 1) };
    &base[start..end(table.into())]
}

/// A part's scores of these `facts`, and its corrections.
pub fn scores_of<'a>(part: &'a [u8], facts: &[u8]) -> (Vec<i64>, &'a [u8]) {
    let model = &part[16..];
    let mut picked = Vec::new();
    let mut rows = 0;
    for input in model[3..].chunks(4).take((model[0] % 128).into()) {
        let last_row = number(input, 2, 2) as usize;
        picked.push(
            last_row.min(rows + usize::from(facts[usize::from(input[0])].wrapping_sub(input[1]))),
        );
        rows = last_row + 1;
    }
    let weights = &model[3 + 4 * picked.len()..];
    if model[0] < 128 {
        return layer_scores(model, weights, rows, &picked, 2);
    }
    let [units, features] = [model[1], model[2]].map(|half| 2 * usize::from(half));
    let bank_size = units * features / 2 + features + 2 * (1 + features);
    let (first_layer, banks) = weights.split_at(rows * units / 2);
    let with_its_bank = [first_layer, &banks[picked[0] * bank_size..][..bank_size]].concat();
    let (scores, _) = layer_scores(model, &with_its_bank, rows, &picked, 2);
    (scores, &banks[(usize::from(model[5]) + 1) * bank_size..])
}

fn scores(part: &[u8], position: Position) -> (Vec<i64>, &[u8]) {
    let mut facts = Vec::new();
    Stairs.facts(position, |fact| facts.push(fact));
    scores_of(part, &facts)
}

/// What a `part` of a table's outcomes says of the `facts` at an `index`.
pub fn stored(member: &[u8], part: &[u8], facts: &[u8], index: u64) -> Outcome {
    let (scores, corrections) = scores_of(part, facts);
    let answer = |q: usize| {
        let width = part[(scores[q].abs() / 512).min(15) as usize];
        (scores[q] > 0) != is_corrected(corrections, index, q as u64, width)
    };
    let outcome = match [member[22] % 4, member[22] / 4 % 4, member[22] / 16] {
        [first, second, _] if first == second || !answer(0) => first,
        [_, second, third] if second == third || !answer(1) => second,
        [.., third] => third,
    };
    [Outcome::Loss, Outcome::Draw, Outcome::Win][usize::from(outcome)]
}

fn outcome(base: &[u8], position: Position) -> Outcome {
    let (member, index) = Stairs.locate(position);
    let member = table(base, member);
    let mut facts = Vec::new();
    Stairs.facts(position, |fact| facts.push(fact));
    Stairs.ended(position).unwrap_or(stored(member, &member[27..], &facts, index))
}

fn successors(position: Position) -> Vec<Position> {
    let mut successors = Vec::new();
    if Stairs.ended(position).is_none() {
        Stairs.moves(position, |_, next| successors.push(next));
    }
    successors
}

/// The move of a won position, and its rank.
fn guided_move(base: &[u8], position: Position) -> (Position, u64) {
    let (own_table, index) = Stairs.locate(position);
    let member = table(base, own_table);
    let guide = &member[27 + number(member, 23, 4) as usize + 4..];
    let rank = |next: Position| {
        let replies = successors(next);
        let takes =
            replies.iter().filter(|&&reply| Stairs.locate(reply).0 != Stairs.locate(next).0);
        let gift = takes
            .map(|&reply| Stairs.estimate(position) - Stairs.estimate(reply))
            .fold(0, i32::max);
        let stays = !replies.is_empty() && next.0 == position.0;
        let score = if stays { scores(guide, next).0[0] } else { Stairs.estimate(next).into() };
        (!replies.is_empty(), gift, stays, score, Stairs.locate(next), next)
    };
    let winning =
        successors(position).into_iter().filter(|&next| outcome(base, next) == Outcome::Loss);
    let mut ranked = Vec::from_iter(winning.map(rank));
    ranked.sort();
    for (r, pair) in (0u64..).zip(ranked.windows(2)) {
        let [(_, gift, stays, score, _, next), (_, next_gift, next_stays, next_score, ..)] =
            [pair[0], pair[1]];
        let bits = |n: u64| u64::BITS - n.leading_zeros();
        let context = match r {
            0 if next_stays && next_gift == gift => bits((next_score - score) as u64 / 32).min(9),
            _ => 10 + bits(r).min(5),
        };
        if !stays || !is_corrected(scores(guide, position).1, index, r, guide[context as usize]) {
            return (next, r);
        }
    }
    (ranked[ranked.len() - 1].5, ranked.len() as u64 - 1)
}

#[test]
fn the_frozen_file_reads_and_plays_as_specified_and_is_right_for_its_game() {
    let base = Tablebase::from_file(TABLEBASE, "tablebase").unwrap();
    assert!(base.is_for(&Stairs));
    TablebaseMaker::new(Stairs).check(base).unwrap();

    let oracle = Oracle::new(Stairs, base);
    let mut corrected = 0;
    for position in positions() {
        assert_eq!(oracle.outcome(position), Some(outcome(base.as_bytes(), position)));
        if oracle.outcome(position) == Some(Outcome::Win) {
            let (next, rank) = guided_move(base.as_bytes(), position);
            assert_eq!(oracle.best_move(position), Some(next));
            corrected += usize::from(rank > 0);
        }
    }
    let inputs = |member: &[u8]| member[27 + 16];
    assert!(corrected > 20 && inputs(table(base.as_bytes(), 0)) > 0, "{corrected}");
}

#[test]
fn the_frozen_tables_still_load_from_a_folder() {
    let base = Tablebase::from_file(TABLEBASE, "tablebase").unwrap();
    let folder = tempfile::tempdir().unwrap();
    for name in ["0", "1"] {
        let file = TableFile::new(name, base).unwrap().to_vec();
        std::fs::write(folder.path().join(format!("{name}.wintable")), file).unwrap();
    }
    let loaded = TablebaseMaker::new(Stairs).load(&folder, [0, 1]).unwrap();
    assert_eq!(loaded.table().as_bytes(), base.as_bytes());
}

#[test]
fn damage_under_a_good_checksum_is_refused_or_read_without_a_panic_or_a_loop() {
    let sound = Tablebase::from_file(TABLEBASE, "tablebase").unwrap().as_bytes();
    assert!((0..sound.len()).all(|len| Tablebase::from_bytes(&sound[..len]).is_err()));
    let mut opened = 0;
    for (at, byte) in
        (0..sound.len()).flat_map(|at| [0, 0xff, sound[at] ^ 1].map(|byte| (at, byte)))
    {
        let bytes = [&sound[..at], &[byte], &sound[at + 1..]].concat();
        let Ok(base) = Tablebase::from_bytes(&bytes) else { continue };
        // The kind, the layout and the number of tables can't be any other.
        assert!(at >= 8 || byte == sound[at], "byte {at}");
        let oracle = Oracle::new(Stairs, base);
        for position in positions().step_by(397) {
            assert!(
                oracle.best_move(position).is_none_or(|next| successors(position).contains(&next))
            );
        }
        opened += 1;
    }
    assert!((sound.len()..3 * sound.len()).contains(&opened));
}
