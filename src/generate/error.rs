//! What can go wrong between the rules and the emitted table.

use core::fmt;
use std::{format, io, path::PathBuf, string::String};

/// The ceilings on a limit. They keep distances below the ratings' horizon, and the numbers of
/// positions and moves within 32 bits.
pub(crate) const MAX_POSITIONS: usize = 1_000_000_000;
pub(crate) const MAX_MOVES: usize = u32::MAX as usize - 256;
pub(crate) const MAX_HEAPS: usize = 100_000_000;

/// Why a game could not be solved, packed or emitted.
///
/// Its `Debug` form is the same sentence as its `Display` form, because that is what Rust prints
/// when a build script's `main` returns an error.
///
/// ```
/// # mod rules { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/doc_game.rs")); }
/// # use rules::Matches;
/// let error = wintable::generate::solve(&Matches, []).unwrap_err();
/// assert_eq!(format!("{error:?}"), "there is nothing to solve: the list of starts is empty");
/// ```
#[non_exhaustive]
pub enum Error {
    /// The list of starts is empty.
    NoStarts,
    /// The solver's [tables](super::Solver::table) answer every start.
    AlreadySolved,
    /// Distances are to be packed or checked, but a table of an earlier stage has none.
    NoDistances,
    /// The game has more positions than the [limit](super::Solver::limit) allows.
    #[non_exhaustive]
    TooManyPositions {
        /// The limit in force.
        limit: usize,
        /// How many of the positions found have the key of another.
        merged: usize,
        /// Whether the planner could not search the game, as with cycles, and had to solve it whole.
        is_unsearchable: bool,
        /// Whether the limit is the planner's.
        is_planning: bool,
    },
    /// The work doesn't fit the solver's [memory](super::Solver::memory), or the system gave no more.
    #[non_exhaustive]
    OutOfMemory {
        /// The cap in bytes, if it was that which was met.
        cap: Option<usize>,
        /// How many positions had been found.
        positions: usize,
        /// Whether the game has no more than those.
        are_all: bool,
    },
    /// The caller [cancelled](super::Solver::progress_or_cancel) the work.
    Cancelled,
    /// The game has more moves than the [limit](super::Solver::limit) allows.
    #[non_exhaustive]
    TooManyMoves {
        /// The limit in force.
        limit: usize,
        /// The number of moves that it allows.
        max_moves: usize,
    },
    /// Two positions share a key but don't play alike.
    #[non_exhaustive]
    WrongKey {
        /// The key that they share.
        key: u64,
        /// Both positions, in their `Debug` form.
        positions: [String; 2],
        /// How they differ.
        difference: String,
    },
    /// Two positions share a key but have different estimates.
    #[non_exhaustive]
    WrongEstimate {
        /// The key that they share.
        key: u64,
        /// Both positions, in their `Debug` form.
        positions: [String; 2],
        /// The estimate of each.
        estimates: [i32; 2],
    },
    /// A game of points can return to a position.
    #[non_exhaustive]
    Cycle {
        /// A position on the cycle, in its `Debug` form.
        position: String,
    },
    /// A margin, or its negative, doesn't fit an `i64`.
    #[non_exhaustive]
    Overflow {
        /// The position that has it, in its `Debug` form.
        position: String,
    },
    /// A game's margins are too large for a strategy's look-ahead.
    #[non_exhaustive]
    MarginTooLarge {
        /// The largest that the planner is sure to handle.
        max: i64,
    },
    /// The rules of a heap game are impossible.
    #[non_exhaustive]
    BadHeapRules {
        /// How.
        detail: String,
    },
    /// The [limit](super::Solver::limit) for a heap game is too high.
    #[non_exhaustive]
    TooManyHeaps {
        /// A limit that is allowed, and that there was memory for.
        max: usize,
    },
    /// The packed table disagrees with the rules.
    #[non_exhaustive]
    Disagreement {
        /// Where, and how.
        detail: String,
    },
    /// A table that was [checked](super::check) is not right for the rules.
    #[non_exhaustive]
    WrongTable {
        /// Where, and how.
        detail: String,
        /// Whether a table of its kind can be one stage of a game, and so be right for only a part of it.
        may_be_stage: bool,
    },
    /// What a table of an [earlier stage](super::Solver::table) says of a position doesn't follow from the rules.
    #[non_exhaustive]
    WrongStage {
        /// The position, in its `Debug` form.
        position: String,
        /// The table's value for it.
        stated: String,
        /// The value that its ending or its moves give.
        derived: String,
    },
    /// A method of an [`Indexed`](crate::Indexed) game is at fault.
    #[non_exhaustive]
    WrongIndex {
        /// Its name, such as `locate` or `unmoves`.
        method: &'static str,
        /// Where, and how.
        detail: String,
    },
    /// Making a table of a tablebase doesn't fit the maker's [memory](super::TablebaseMaker::memory),
    /// or the system gave no more.
    #[non_exhaustive]
    TableTooLarge {
        /// The table's name.
        table: String,
        /// The cap in bytes, if it was that which was met.
        cap: Option<usize>,
        /// The least that the table takes, if that was known before the work began.
        needed: Option<usize>,
    },
    /// A table of a tablebase could not be [loaded](super::TablebaseMaker::load).
    #[non_exhaustive]
    Load {
        /// Its file.
        path: PathBuf,
        /// Why not.
        detail: String,
    },
    /// A table can't have this name.
    #[non_exhaustive]
    BadName {
        /// The name that was given.
        name: String,
    },
    /// The build script has already emitted another table under this name.
    #[non_exhaustive]
    NameTaken {
        /// The name that was given.
        name: String,
    },
    /// This is no build script: `OUT_DIR` is not set, or Cargo set it for a program that it runs.
    NoOutDir,
    /// The table could not be written.
    #[non_exhaustive]
    Write {
        /// Where it was to go.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
}

impl Error {
    /// The `cap` has been met, or else the system has refused. [`after`](Self::after) says when.
    pub(crate) const fn out_of_memory(cap: Option<usize>) -> Self {
        Self::OutOfMemory { cap, positions: 0, are_all: false }
    }

    pub(crate) fn wrong_index(method: &'static str, detail: impl fmt::Display) -> Self {
        Self::WrongIndex { method, detail: format!("{detail}") }
    }

    /// For a table that knows what it holds.
    pub(crate) const fn wrong_table(detail: String) -> Self {
        Self::WrongTable { detail, may_be_stage: false }
    }

    /// The same error, met when so many `positions` had been found.
    pub(crate) fn after(self, positions: usize, are_all: bool) -> Self {
        match self {
            Self::OutOfMemory { cap, .. } => Self::OutOfMemory { cap, positions, are_all },
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let raise = |is_at_ceiling, setting: &str| match is_at_ceiling {
            true => "no limit allows more, so make the game smaller".into(),
            false => format!("bound the game if it never stops growing, or raise {setting}"),
        };
        const TOO_LARGE: &str = "If it is too large to solve, `Engine` plays it as it is";
        const OR_PLAN: &str = ", and without cycles `plan` may make a perfect opponent";
        match self {
            Self::NoStarts => write!(f, "there is nothing to solve: the list of starts is empty"),
            Self::AlreadySolved => {
                write!(f, "there is nothing to solve: the tables answer every start")
            }
            Self::NoDistances => write!(
                f,
                "the solution has no distances, since a table that it builds on has none: pack that one \
                 after `with_distances(true)`, or do without them here by `with_distances(false)`"
            ),
            Self::TooManyPositions { limit, is_unsearchable: false, is_planning: true, .. } => {
                write!(
                    f,
                    "the planner has passed its limit of {limit} positions, of which each counts once for \
                 each side that the strategy may play there: plan for one `side`, look further ahead, \
                 {}. `Engine` plays the game without a plan",
                    raise(*limit >= MAX_POSITIONS, "`Planner::limit`")
                )
            }
            Self::TooManyPositions { limit, merged, is_planning, .. } => {
                let (tool, or_plan) =
                    if *is_planning { ("Planner", "") } else { ("Solver", OR_PLAN) };
                if *is_planning {
                    write!(
                        f,
                        "a cycle or a very long line, or else huge margins or lists of moves, keep the search \
                         from this game, so every position must be solved, but "
                    )?;
                }
                let remedy = raise(*limit >= MAX_POSITIONS, &format!("`{tool}::limit`"));
                write!(f, "the game has more than the limit of {limit} positions: {remedy}. ")?;
                if *merged > 0 {
                    write!(
                        f,
                        "{merged} of them share another's key, as mirror images do, and count only because \
                         the key is being checked. `{tool}::trust_key` skips those, but a wrong key then \
                         gives a wrong table with no error, so check the key on a smaller game first. "
                    )?;
                }
                write!(f, "{TOO_LARGE}{or_plan}")
            }
            Self::TooManyMoves { limit, max_moves } => write!(
                f,
                "the game has more than the {max_moves} moves that the limit of {limit} positions \
                 allows: {}",
                raise(
                    *max_moves >= MAX_MOVES || *limit >= MAX_POSITIONS,
                    "`Solver::limit` or `Planner::limit`"
                )
            ),
            Self::OutOfMemory { cap, positions, are_all } => {
                let when = match are_all {
                    true => format!("after all {positions} positions had been found"),
                    false => {
                        format!("when {positions} positions had been found, with more to come")
                    }
                };
                match cap {
                    Some(cap) => {
                        write!(f, "the cap of {cap} bytes was met {when}: raise `Solver::memory`")?
                    }
                    None => write!(
                        f,
                        "the system gave no more memory {when}: set `Solver::memory` to what it has"
                    )?,
                }
                write!(
                    f,
                    ", make `Position` smaller, or fold a symmetry and `trust_key`. {TOO_LARGE}{OR_PLAN}"
                )
            }
            Self::Cancelled => write!(f, "the work was cancelled"),
            Self::WrongKey { key, positions: [first, second], difference } => write!(
                f,
                "the positions {first} and {second} share the key {key} but don't play alike: \
                 {difference}; does `key` leave out the side to move, or assume a false symmetry?"
            ),
            Self::WrongEstimate { key, positions: [first, second], estimates: [a, b] } => write!(
                f,
                "the positions {first} and {second} share the key {key} but have the estimates {a} \
                 and {b}; does `estimate` lack a symmetry that `key` has?"
            ),
            Self::Cycle { position } => write!(
                f,
                "the position {position} is on a cycle, so it has no margin: a game of points must \
                 end, perhaps by a count of moves in the position"
            ),
            Self::Overflow { position } => {
                write!(f, "the margin of the position {position} overflows 64 bits")
            }
            Self::MarginTooLarge { max } => write!(
                f,
                "the game has margins beyond ±{max}, the largest that a strategy is sure to handle: scale \
                 the points and endings down, or use `solve_scored`"
            ),
            Self::BadHeapRules { detail } => {
                write!(f, "these are not the rules of a heap game: {detail}")
            }
            Self::TooManyHeaps { max: MAX_HEAPS } => {
                write!(f, "no limit may be above {MAX_HEAPS} heaps")
            }
            Self::TooManyHeaps { max } => {
                write!(f, "the limit is too large for memory: try at most {max} heaps")
            }
            Self::Disagreement { detail } => write!(
                f,
                "the table disagrees with the rules: {detail}; do `moves`, `key` and `ended` give \
                 the same answer every time?"
            ),
            Self::WrongTable { detail, may_be_stage } => {
                write!(f, "the table is not right for these rules: {detail}; ")?;
                if *may_be_stage {
                    write!(
                        f,
                        "if it is a later stage, give the earlier tables too, as in \
                         `Solver::new(game).table(earlier).solve(starts)?.check(table)`; if not, "
                    )?;
                }
                write!(f, "was it made from older rules, other starts, or another `cfg`?")
            }
            Self::WrongStage { position, stated, derived } => write!(
                f,
                "the table of an earlier stage is wrong at {position}: it gives {stated}, where the \
                 rules and the values one move on give {derived}; was it solved by other rules, does \
                 `table_for` name it for a position that it doesn't hold, or does `key` give \
                 positions of two stages one key?"
            ),
            Self::WrongIndex { method, detail } => write!(f, "check `{method}`: {detail}"),
            Self::TableTooLarge { table, cap, needed } => {
                write!(f, "making the table {table} takes more memory than ")?;
                match cap {
                    Some(cap) => write!(f, "the cap of {cap} bytes")?,
                    None => write!(f, "the system gives")?,
                }
                if let Some(needed) = needed {
                    write!(f, ", namely at least {needed}")?;
                }
                let or_raise =
                    if cap.is_some() { ", or raise `TablebaseMaker::memory`" } else { "" };
                write!(
                    f,
                    ": leave fewer gaps in its index, or cut it into several tables{or_raise}"
                )
            }
            Self::Load { path, detail } => write!(f, "can't load {}: {detail}", path.display()),
            Self::BadName { name } => {
                write!(f, "a table's name is {}, which {name:?} is not", crate::name::RULE)
            }
            Self::NameTaken { name } => {
                write!(f, "another table was already emitted as {name:?}: give each its own name")
            }
            Self::NoOutDir => write!(
                f,
                "no build script's OUT_DIR is set: call `emit` from build.rs, or save a `TableFile`"
            ),
            Self::Write { path, cause } => write!(f, "can't write {}: {cause}", path.display()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
