//! The frozen tablebase that has sections, banks and captures, read as `docs/file-format.md` describes.

use wintable::{Game, Indexed, Oracle, Outcome, Tablebase, generate::TablebaseMaker};

use crate::SECTIONS;
use crate::ridge::{Ridge, Stone};
use crate::strategy::number;
use crate::tablebase::{stored, table};

fn positions() -> impl Iterator<Item = Stone> {
    (0..Ridge.size(1)).filter_map(|index| Ridge.position(1, index))
}

fn part_at(parts: &[u8], index: u64) -> &[u8] {
    let [254, count, ..] = *parts else { return parts };
    let end = |section: u64| number(parts, 6 + 4 * section, 4) as usize;
    match index / number(parts, 2, 4) {
        0 => &parts[6 + 4 * usize::from(count)..end(0)],
        section => &parts[end(section - 1)..end(section)],
    }
}

fn outcome(base: &[u8], stone: Stone) -> Outcome {
    if let Some(outcome) = Ridge.ended(stone) {
        return outcome;
    }
    let mut best = None;
    Ridge.captures(stone, |next| best = best.max(Some(outcome(base, next).flip())));
    let mut facts = Vec::new();
    Ridge.facts(stone, |fact| facts.push(fact));
    facts.resize(31, 0);
    facts.push(match best {
        None => 0,
        Some(Outcome::Loss) => 1,
        Some(Outcome::Draw) => 2,
        Some(Outcome::Win) => return Outcome::Win,
    });
    let (member, index) = Ridge.locate(stone);
    let member = table(base, member);
    stored(member, part_at(&member[27..], index), &facts, index)
}

#[test]
fn the_frozen_file_reads_as_specified_and_is_right_for_its_game() {
    let base = Tablebase::from_file(SECTIONS, "sections").unwrap();
    assert!(base.is_for(&Ridge));
    TablebaseMaker::new(Ridge).check(base).unwrap();

    let oracle = Oracle::new(Ridge, base);
    assert!(
        positions().all(|stone| oracle.outcome(stone) == Some(outcome(base.as_bytes(), stone)))
    );
    let outcomes = &table(base.as_bytes(), 1)[27..];
    assert!(outcomes[0] == 254 && part_at(outcomes, 0)[16] > 128);
}

#[test]
fn damage_under_a_good_checksum_is_refused_or_read_without_a_panic_or_a_loop() {
    let sound = Tablebase::from_file(SECTIONS, "sections").unwrap().as_bytes();
    let sample = Vec::from_iter(positions().step_by(2477));
    let mut refused = 0;
    for (at, byte) in
        (0..sound.len()).flat_map(|at| [0, 254, sound[at] ^ 128].map(|byte| (at, byte)))
    {
        let bytes = [&sound[..at], &[byte], &sound[at + 1..]].concat();
        let Ok(base) = Tablebase::from_bytes(&bytes) else {
            refused += 1;
            continue;
        };
        let oracle = Oracle::new(Ridge, base);
        for &stone in &sample {
            assert!(oracle.best_move(stone).is_none_or(|next| next.field <= stone.field));
        }
    }
    assert!(refused > 200, "{refused}");
}
