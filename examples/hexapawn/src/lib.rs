#![no_std]

pub mod rules;

use wintable::{Oracle, Table};

pub static TABLE: Table<'static> = wintable::include_table!("hexapawn");

/// A player that never errs.
pub static ORACLE: Oracle<rules::Hexapawn, Table<'static>> = Oracle::new(rules::Hexapawn, TABLE);
