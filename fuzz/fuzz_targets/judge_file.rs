//! No input makes the judge-file reader panic, and neither the fast path nor a cut changes what it
//! says. The first two bytes choose the game, the options and the cut.

#![no_main]

#[expect(dead_code, reason = "the rest of the command uses the rest")]
#[path = "../../src/bin/wintable"]
mod command {
    pub mod error;
    pub mod judge;
    pub mod query;
    pub mod spelling;
}

use std::io::Read;

use command::{
    error,
    judge::{Input, Source, queries::Queries, stream},
    query::{self, Query, Side},
    spelling,
};

fn fingerprint([a, b]: Query) -> Side {
    Side::first_if((a ^ (3 * b)).count_ones() % 2 == 0)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[choice, cut, ref input @ ..] = data else { return };
    let games = wintable::registry::entries();
    let game = &games[usize::from(choice / 4) % games.len()];
    let options = &Input { path: None, strict: choice & 1 != 0, has_count: choice & 2 != 0 };

    let read = |cut: u8, is_fast: bool| {
        let (head, tail) = input.split_at(input.len().min(cut.into()));
        let mut queries = Queries::new(game, &fingerprint, options, Source::File);
        queries.fast_path.take_if(|_| !is_fast);
        let mut out = Vec::new();
        let result = stream::run(&mut queries, options, head.chain(tail), &mut out);
        (out, format!("{result:?}"))
    };
    assert_eq!(read(cut, true), read(0, false));
});
