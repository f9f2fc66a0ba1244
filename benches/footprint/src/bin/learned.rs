//! One lookup in the learned table of king and pawn against king.

#![no_std]
#![no_main]

static TABLE: wintable::LearnedTable<'static> = wintable::include_learned_table!("KPvK");

footprint::probe!(|key, _| TABLE.outcome(key.into()) as u32);
