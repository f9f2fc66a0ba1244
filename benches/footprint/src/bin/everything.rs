//! Every function that promises not to panic, on arguments that the compiler can't see.

#![no_std]
#![no_main]

use core::hint::black_box as unknown;

use footprint::connect_four::START;
use wintable::{
    KeylessTable, Lookahead, Oracle, ScoreTable, Strategy, StrategyTable, Table,
    file::{self, TableFile},
    games::{jgames, kitty_katty, mojo_jojo},
};

footprint::probe!(|_, _| {
    unknown(mojo_jojo::winner(unknown(0), unknown(0)));
    unknown(mojo_jojo::winner_by_formula(unknown(0), unknown(0)));
    unknown(kitty_katty::winner(unknown(0)));
    unknown(jgames::winner(unknown(0), unknown(0)));

    let (bytes, name): (&[u8], &str) = unknown((&[], ""));
    unknown(&file::stated_size(bytes));
    unknown(TableFile::open(bytes).as_ref().map(TableFile::name).ok());
    if let Ok(table) = unknown(Table::from_file(bytes, name)) {
        unknown((table.outcome(unknown(0)), table.distance(unknown(0))));
    }
    if let Ok(table) = unknown(KeylessTable::from_file(bytes, name)) {
        unknown((table.outcome(unknown(0)), table.distance(unknown(0))));
    }
    if let Ok(table) = unknown(wintable::LearnedTable::from_file(bytes, name)) {
        unknown((table.outcome(unknown(0)), table.distance(unknown(0))));
    }
    let base = unknown(wintable::Tablebase::from_file(bytes, name));
    if let (Ok(base), Some(position)) = (base, unknown(None)) {
        let game = wintable_chess::Chess;
        let oracle = Oracle::new(game, unknown(core::slice::from_ref(&base)));
        unknown((
            oracle.outcome(position),
            oracle.is_consistent(position),
            oracle.choose(position, unknown(0)),
        ));
        unknown((base.is_for(&game), base.longest_stay(unknown(0))));
        let mut engine = wintable::Engine::new(game, unknown(&mut [])).table(base);
        unknown(engine.choose(position, unknown(0)));
        engine.hints(position, |hint| _ = unknown(hint.outcome()));
    }
    if let Ok(table) = unknown(ScoreTable::from_file(bytes, name)) {
        unknown(table.margin(unknown(0)));
    }
    if let Ok(table) = unknown(wintable::HeapTable::from_file(bytes, name)) {
        let oracle = wintable::HeapOracle::new(unknown(wintable::HeapRules::UnequalSplit), table);
        unknown((oracle.outcome(unknown(&[])), oracle.winning_move(unknown(&[]))));
    }
    let (game, board) =
        (footprint::connect_four::ConnectFour::<7, 6> { symmetry: true }, unknown(START));
    if let Ok(table) = unknown(StrategyTable::from_file(bytes, name)) {
        unknown(Strategy::new(game, table).best_move(board));
    }
    let mut engine = wintable::Engine::new(game, unknown(&mut [])).table(unknown(mojo_jojo::TABLE));
    engine = engine.variety(unknown(0));
    engine.set_history(unknown(&[board][..]).iter().copied());
    unknown(engine.choose(board, unknown(0)));
    engine.hints(board, |hint| _ = unknown((hint.outcome(), hint.distance(), hint.margin())));
    unknown(Lookahead::new(game, unknown(0)).choose(board, unknown(0)));
    unknown(Oracle::new(game, unknown(mojo_jojo::TABLE)).choose(board, unknown(0)));
    0
});
