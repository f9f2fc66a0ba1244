//! One lookup in a small learned table.

#![no_std]
#![no_main]

static TABLE: wintable::LearnedTable<'static> = wintable::include_learned_table!("learned");

footprint::probe!(|key, _| TABLE.outcome(key.into()) as u32);
