//! Three games from programming judges.
//!
//! | module | answered by | costs |
//! |---|---|---|
//! | [`mojo_jojo`] | a table solved at build time, or a closed form | 4 KB, or no table |
//! | [`kitty_katty`] | a parity rule | no table |
//! | [`jgames`] | a parity rule | no table |
//!
//! Each has `winner` for a judge's query, and `winner_from`, `moves`, `play` and `best_move` for
//! any position in the middle of a game. None of them panics or allocates.
//!
//! ```
//! use wintable::games::{jgames, kitty_katty, mojo_jojo};
//!
//! const A: mojo_jojo::Player = mojo_jojo::winner(4, 5);
//! const B: Option<kitty_katty::Player> = kitty_katty::winner(3);
//! const C: jgames::Player = jgames::winner(4, 3);
//!
//! assert_eq!(A.name(), "Jojo");
//! assert_eq!(B, Some(kitty_katty::Player::Katty));
//! assert_eq!(C.to_string(), "Jay");
//! ```

/// Defines a game's `Player`.
macro_rules! players {
    ($first:ident, $second:ident) => {
        /// One of the two players.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Player {
            /// Moves first.
            $first,
            /// Moves second.
            $second,
        }

        impl Player {
            /// The other player.
            #[inline]
            #[must_use]
            pub const fn opponent(self) -> Self {
                match self {
                    Self::$first => Self::$second,
                    Self::$second => Self::$first,
                }
            }

            /// The name as the judge spells it.
            #[inline]
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    Self::$first => stringify!($first),
                    Self::$second => stringify!($second),
                }
            }
        }

        impl core::fmt::Display for Player {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub mod jgames;
pub mod kitty_katty;
pub mod mojo_jojo;
