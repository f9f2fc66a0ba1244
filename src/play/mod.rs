//! Players: a game's rules, and what it takes to choose a move.

pub(crate) mod oracle;
