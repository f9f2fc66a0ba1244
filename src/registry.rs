//! The built-in games by name. Needs the `registry` feature.
//!
//! ```
//! use wintable::registry::{self, GameId};
//!
//! let game = registry::find("Kitty-Katty").unwrap();
//! assert_eq!(game.id, GameId::KittyKatty);
//! assert_eq!(game.arguments[0].published, Some(1..=100_000));
//! ```

use core::ops::RangeInclusive;

include!(concat!(env!("OUT_DIR"), "/registry.rs"));

/// Which module of [`games`](crate::games) plays a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameId {
    /// [`mojo_jojo`](crate::games::mojo_jojo)
    MojoJojo,
    /// [`kitty_katty`](crate::games::kitty_katty)
    KittyKatty,
    /// [`jgames`](crate::games::jgames)
    Jgames,
}

/// A built-in game, as its judge poses it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Which game this is.
    pub id: GameId,
    /// Its main name, in lower case.
    pub name: &'static str,
    /// Its title at the judge.
    pub title: &'static str,
    /// Its other names, in lower case.
    pub aliases: &'static [&'static str],
    /// The player who moves first, and the other.
    pub players: [&'static str; 2],
    /// The judge's published limit on the queries in one file.
    pub max_queries: Option<u64>,
    /// The numbers of a query, in order.
    pub arguments: &'static [Argument],
}

/// One number of a query. Its ranges are of `i128`, which holds every `u64` and every `i64`.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// Its letter in the problem statement.
    pub name: &'static str,
    /// What it counts.
    pub meaning: &'static str,
    /// The values that the game's `winner` answers.
    pub accepted: RangeInclusive<i128>,
    /// The judge's published limits.
    pub published: Option<RangeInclusive<i128>>,
}

/// The game with this name or alias, in any letter case.
///
/// ```
/// assert_eq!(wintable::registry::find("JOJO").unwrap().name, "mojo");
/// assert_eq!(wintable::registry::find("chess"), None);
/// ```
#[must_use]
pub fn find(name: &str) -> Option<&'static Entry> {
    let mut buffer = [0; LONGEST_NAME];
    let lower_case = buffer.get_mut(..name.len())?;
    lower_case.copy_from_slice(name.as_bytes());
    lower_case.make_ascii_lowercase();
    BY_NAME.get(core::str::from_utf8(lower_case).ok()?).copied()
}

/// Every built-in game.
///
/// ```
/// assert!(wintable::registry::entries().iter().any(|game| game.name == "jgames"));
/// ```
#[must_use]
pub fn entries() -> &'static [Entry] {
    &ENTRIES
}
