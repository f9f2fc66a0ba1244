//! The fast path and the tolerant reader agree, wherever the input is cut.

#[path = "../../../../tests/support/seeded.rs"]
mod seeded;

use std::io::{self, Read};

use proptest::{collection::vec, prelude::*, sample::select};
use wintable::registry::{self, Entry};

use super::{Input, Source, plain::FastPath, queries::Queries, stream};
use crate::query::{Field, Query, Side};

/// Hands out its bytes in pieces of the given sizes, over and over.
struct Cut<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Cut<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..len])
    }
}

/// Depends on every bit of the query, so that a misread number shows.
fn fingerprint([first, second]: Query) -> Side {
    Side::first_if((first.count_ones() + (3 * second).count_ones()) % 2 == 0)
}

/// The output, and the error if there is one.
fn read(
    game: &'static Entry,
    options: &Input,
    input: &[u8],
    cuts: &[usize],
    is_fast: bool,
) -> (String, Option<String>) {
    let mut queries = Queries::new(game, &fingerprint, options, Source::File);
    queries.fast_path.take_if(|_| !is_fast);
    let mut out = Vec::new();
    let failure =
        stream::run(&mut queries, options, Cut(input, cuts.iter().cycle()), &mut out).err();
    (String::from_utf8(out).unwrap(), failure.map(|failure| format!("{failure:?}")))
}

fn number() -> impl Strategy<Value = i128> {
    let digits = prop_oneof![6 => 1..=3u32, 6 => 1..=10u32, 1 => 15..=18u32];
    digits.prop_flat_map(|digits| 1..10i128.pow(digits))
}

/// A valid file in one of several spellings, and the answers to it.
fn file() -> impl Strategy<Value = (&'static Entry, String, String)> {
    let gap = prop_oneof![40 => Just(" "), 1 => select(vec!["\t", "  ", "\u{a0}", ",", "; ", " +", " 00000"])];
    let lines = vec((number(), number(), any::<bool>(), gap), 0..120);
    let line_end = select(vec!["\n", "\n", "\r\n", "\r", "\n\n"]);
    (0..registry::entries().len(), lines, line_end).prop_map(|(game, lines, line_end)| {
        let game = &registry::entries()[game];
        let mut text = format!("{}{line_end}", lines.len());
        let mut answers = String::new();
        for (first, second, is_negated, gap) in lines {
            let may_negate = *game.arguments[0].accepted.start() < 0;
            let first = if is_negated && may_negate { -first } else { first };
            let (line, query) = match game.arguments.len() {
                1 => (first.to_string(), [first, first]),
                _ => (format!("{first}{gap}{second}"), [first, second]),
            };
            text += &(line + line_end);
            answers += &format!("{}\n", fingerprint(query).name(game));
        }
        (game, text, answers)
    })
}

fn cuts() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..4usize, 90..400usize, Just(usize::MAX)], 1..6)
}

proptest! {
    #![proptest_config(seeded::cases(600))]

    #[test]
    fn valid_files_get_the_right_answers((game, text, answers) in file(), cuts in cuts()) {
        let utf_16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let options = &Input { path: None, strict: false, has_count: true };
        for input in [text.clone().into_bytes(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
            for is_fast in [false, true] {
                prop_assert_eq!(read(game, options, &input, &cuts, is_fast), (answers.clone(), None));
            }
        }
    }

    #[test]
    fn damaged_files_get_the_same_answers_and_error(
        (game, text, _) in file(),
        edits in vec((any::<prop::sample::Index>(), 0..3usize, select(b"0 -+,.e\"`/:x\t\r\n\x1a\xb0\xc2".to_vec())), 0..3),
        cuts in cuts(),
        strict in prop::bool::weighted(0.2),
        has_count in prop::bool::weighted(0.8),
    ) {
        let mut input = text.into_bytes();
        for (at, removed, byte) in edits {
            let at = at.index(input.len());
            input.splice(at..input.len().min(at + removed), [byte]);
        }
        let options = &Input { path: None, strict, has_count };
        let expected = read(game, options, &input, &[usize::MAX], false);
        for is_fast in [false, true] {
            prop_assert_eq!(&read(game, options, &input, &cuts, is_fast), &expected);
        }
    }
}

/// Without this, the tests above would also pass if the fast path took no line.
#[test]
fn plain_lines_take_the_fast_path() {
    for (name, line) in
        [("mojo", "1000 1000000000\n"), ("kitty", "7\r\n"), ("jgames", "-12\t3\r\n")]
    {
        let arguments = registry::find(name).unwrap().arguments;
        let fields: Vec<_> = arguments.iter().map(|each| Field::of(each, true)).collect();
        let text = line.repeat(1000);
        let mut at = 6 * line.len();
        let mut winners = [Side::First; 1000];
        let taken = FastPath::new(&fields).answer_lines(
            text.as_bytes(),
            &mut at,
            &fingerprint,
            &mut winners,
        );
        assert!(taken > 950, "{name}");
    }
}
