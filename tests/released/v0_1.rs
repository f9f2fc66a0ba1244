//! The public API of release 0.1. Never edit this file.
//!
//! Most of it only has to compile. A function pointer pins a signature, a call in a constant pins
//! `const`, and a `match` without a wildcard or a struct literal pins exhaustiveness.

use std::{
    cell::Cell,
    error::Error as StdError,
    fmt::{Debug, Display},
    hash::Hash,
    marker::PhantomData,
    panic::{RefUnwindSafe, UnwindSafe},
};

use wintable::{Game, KeylessTable, Layout, Lookup, Oracle, Outcome, Table, TableError};

trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// Pins an enum's variants and discriminants. `..` allows more variants.
macro_rules! variants {
    ($enum:ty: $($variant:ident = $number:literal),+; ..) => {
        const _: () = { $(assert!(<$enum>::$variant as isize == $number);)+ };
    };
    ($enum:ty: $($variant:ident = $number:literal),+) => {
        variants!($enum: $($variant = $number),+; ..);
        const _: fn($enum) = |value| {
            type Enum = $enum;
            match value { $(Enum::$variant => {})+ }
        };
    };
}

/// `is::<T>(&value)` allows no coercion, where `let _: T = value` would.
fn is<T>(_: &impl Same<T>) {}
trait Same<T> {}
impl<T> Same<T> for T {}

/// Neither `Send`, `Sync` nor unwind-safe.
type Local = PhantomData<*const &'static mut Cell<u8>>;

/// A position with the required traits and no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Heap(u32, Local);

/// A move with the required traits and no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Take(u32, Local);

fn heap(matches: u32) -> Heap {
    Heap(matches, PhantomData)
}

/// A game with the required items and no other trait. It is not `Send`, `Sync` or `'static`.
struct Matches<'a> {
    calls: &'a Cell<u32>,
}

impl Game for Matches<'_> {
    type Position = Heap;
    type Move = Take;

    fn moves(&self, from: Heap, mut visit: impl FnMut(Take, Heap)) {
        self.calls.set(self.calls.get() + 1);
        for take in 1..=from.0.min(3) {
            visit(Take(take, PhantomData), heap(from.0 - take));
        }
    }

    fn key(&self, position: Heap) -> u64 {
        position.0.into()
    }
}

/// The built-in table's game, on stacks and their height.
#[derive(Clone, Copy, Debug)]
struct Stacks;

impl Game for Stacks {
    type Position = (u64, u64);
    type Move = u8;

    fn moves(&self, (stacks, height): (u64, u64), mut visit: impl FnMut(u8, (u64, u64))) {
        visit(0, (stacks, height - 1));
        (1..=stacks.min(2)).for_each(|take| visit(take as u8, (stacks - take, height)));
    }

    fn key(&self, (stacks, height): (u64, u64)) -> u64 {
        32 * stacks + height
    }

    fn ended(&self, (stacks, height): (u64, u64)) -> Option<Outcome> {
        (stacks == 0 || height == 0).then_some(Outcome::Loss)
    }
}

#[cfg(feature = "default")]
const _: () = assert!(cfg!(feature = "cli"));
#[cfg(feature = "cli")]
const _: () = assert!(cfg!(all(feature = "registry", feature = "file", feature = "generate")));

mod rules {
    use super::*;

    implements!(Outcome: Auto + Copy + Debug + Display + Ord + Hash);
    variants!(Outcome: Loss = 0, Draw = 1, Win = 2);
    const _: fn(Outcome) -> Outcome = Outcome::flip;
    const _: Outcome = Outcome::Win.flip();

    fn game<G: Game + ?Sized>(game: &G, from: G::Position) {
        fn position<P: Copy + Eq + Hash + Debug>() {}
        fn a_move<M: Copy + Eq + Debug>() {}
        fn lent<G: Game + ?Sized, L: Game<Position = G::Position, Move = G::Move>>(_: L) {}
        position::<G::Position>();
        a_move::<G::Move>();
        lent::<G, &G>(game);

        let _: fn(&G, G::Position) -> u64 = G::key;
        let _: fn(&G, G::Position) -> Option<Outcome> = G::ended;
        let mut seen = Vec::<(G::Move, G::Position)>::new();
        let () = G::moves(game, from, |a_move, next| seen.push((a_move, next)));
    }

    /// A new blanket impl would overlap these.
    macro_rules! forward {
        ($($pointer:ty),+) => {$(
            impl Game for $pointer {
                type Position = ();
                type Move = ();

                fn moves(&self, _: (), _: impl FnMut((), ())) {}

                fn key(&self, _: ()) -> u64 {
                    0
                }
            }
        )+};
    }
    forward!(Box<Stacks>, &mut Stacks);

    #[test]
    fn a_game_has_not_ended_unless_it_says_so() {
        assert_eq!(Matches { calls: &Cell::new(0) }.ended(heap(0)), None);
    }
}

mod tables {
    use wintable::{include_keyless_table, include_table};

    use super::*;

    implements!(Layout: Auto + Copy + Debug + Display + Eq + Hash);
    variants!(Layout: Dense = 1, Sparse = 2, Keyless = 3; ..);

    implements!(TableError: Auto + Copy + Eq + StdError);
    const _: [TableError; 2] = [TableError::BadHeader, TableError::WrongSize];

    fn error(error: TableError) {
        if let TableError::WrongLayout { found, .. } = error {
            is::<Layout>(&found);
        }
    }

    macro_rules! table {
        ($name:ident, $table:ident, $outcome:ty) => {
            implements!($table<'_>: Auto + Copy + Debug + Lookup);

            const fn $name<'long: 'a, 'a>(table: $table<'long>) -> $table<'a> {
                let _: fn(&'a [u8]) -> Result<$table<'a>, TableError> = $table::from_bytes;
                let _: fn(&$table<'a>, u64) -> $outcome = $table::outcome;
                let _: fn(&$table<'a>, u64) -> Option<u32> = $table::distance;
                let _: fn(&$table<'a>) -> u32 = $table::key_count;
                let _: fn(&$table<'a>) -> usize = $table::size;
                let _: fn(&$table<'a>) -> Layout = $table::layout;
                let _: fn(&$table<'a>) -> bool = $table::has_distances;
                let _: fn(&$table<'a>) -> &'a [u8] = $table::as_bytes;

                let _ = ($table::from_bytes(table.as_bytes()), table.outcome(0), table.distance(0));
                let _ = (table.key_count(), table.size(), table.layout(), table.has_distances());
                table
            }
        };
    }
    table!(exact, Table, Option<Outcome>);
    table!(keyless, KeylessTable, Outcome);

    #[test]
    fn the_macro_fills_a_static_a_const_and_a_local() {
        static STATIC: Table<'static> = include_table!("mojo");
        const CONST: Table<'static> = include_table!("mojo",);
        let local = include_table!(concat!("mo", "jo"));
        for table in [STATIC, CONST, local] {
            assert!(table.as_bytes() == wintable::games::mojo_jojo::TABLE.as_bytes());
        }
    }
}

mod oracle {
    use super::*;

    const fn signatures<G: Game, T: Lookup>(game: G, table: T) -> Oracle<G, T> {
        let _: fn(G, T) -> Oracle<G, T> = Oracle::<G, T>::new;
        let _: fn(&Oracle<G, T>, G::Position) -> Option<Outcome> = Oracle::outcome;
        let _: fn(&Oracle<G, T>, G::Position) -> Option<u32> = Oracle::distance;
        let _: fn(&Oracle<G, T>, G::Position) -> Option<G::Move> = Oracle::best_move;
        let _: fn(&Oracle<G, T>, G::Position, G::Move) -> Option<G::Position> = Oracle::play;
        Oracle::new(game, table)
    }

    fn rated<G: Game, T: Lookup>(game: &G, table: &T, from: G::Position) {
        let mut seen = Vec::<(G::Move, Option<Outcome>)>::new();
        let () =
            Oracle::new(game, *table).moves(from, |a_move, rating| seen.push((a_move, rating)));
    }

    /// Each trait asks only the same of the parameters, and the type itself has no bounds.
    macro_rules! inherits {
        ($($trait:path),+) => {$(
            const _: () = {
                fn check<G: $trait, T: $trait>(oracle: Oracle<G, T>) -> impl $trait {
                    oracle
                }
            };
        )+};
    }
    inherits!(Clone, Copy, Debug, Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);

    fn covariant<'a>(
        oracle: Oracle<&'static Stacks, Table<'static>>,
    ) -> Oracle<&'a Stacks, Table<'a>> {
        oracle
    }

    #[test]
    fn new_needs_no_annotations() {
        use wintable::games::mojo_jojo::TABLE;
        static PLAYER: Oracle<Stacks, Table<'static>> = Oracle::new(Stacks, TABLE);

        let new = Oracle::new;
        assert_eq!(new(Stacks, TABLE).outcome((4, 3)), Some(Outcome::Loss));
        assert_eq!(Oracle::new(&Stacks, TABLE).play((4, 3), 2), Some((2, 3)));
        assert_eq!(PLAYER.best_move((2, 3)), Some(2));
    }
}

/// A new method of `Game`, of `Lookup`, of a supertrait or of an exported blanket trait would make
/// a user's own method of that name ambiguous, or hide it.
mod own_methods {
    use wintable::*;

    use super::Stacks;

    macro_rules! extend {
        ($test:ident, $trait:ident, $value:expr; $($method:ident),+) => {
            #[test]
            fn $test() {
                trait Extension {
                    $(fn $method(&self) -> &'static str { stringify!($method) })+
                }
                impl<T: $trait> Extension for T {}

                fn generic<T: $trait>(value: T) {
                    $(assert_eq!(value.$method(), stringify!($method));)+
                    $(assert_eq!(T::$method(&value), stringify!($method));)+
                }
                generic($value);
            }
        };
    }
    extend!(
        on_a_game, Game, Stacks;
        play, apply, best_move, choose, legal_moves, successors, is_over, winner, outcome, distance,
        score, evaluate, solve, start, name
    );
    extend!(
        on_a_lookup, Lookup, games::mojo_jojo::TABLE;
        outcome, distance, key_count, size, layout, has_distances, as_bytes
    );

    #[test]
    fn on_a_concrete_game() {
        trait Play: Game {
            fn play(&self, from: Self::Position, wanted: Self::Move) -> Option<Self::Position> {
                let mut reached = None;
                self.moves(from, |a_move, next| {
                    reached = reached.or((a_move == wanted).then_some(next))
                });
                reached
            }
        }
        impl Play for Stacks {}

        assert_eq!(Stacks.play((4, 3), 1), Some((3, 3)));
        assert_eq!((&&Stacks).play((4, 3), 1), Some((3, 3)));
        assert_eq!((Stacks.key((1, 1)), Stacks.ended((1, 1))), (33, None));
    }
}

mod games {
    use super::*;

    macro_rules! player {
        ($first:ident, $second:ident) => {
            implements!(Player: Auto + Copy + Debug + Display + Eq + Hash);
            variants!(Player: $first = 0, $second = 1);
            const _: fn(Player) -> Player = Player::opponent;
            const _: fn(Player) -> &'static str = Player::name;
            const _: &str = Player::$first.opponent().name();
        };
    }

    /// What the two games with a `Position` have in common.
    macro_rules! position {
        () => {
            implements!(Position, Move: Auto + Copy + Debug + Eq + Hash);
            const _: fn(Position) -> Player = winner_from;
            const _: fn(Position, Move) -> Option<Position> = play;
            const _: fn(Position) -> Option<Move> = best_move;
            const _: Player = match best_move(Position::start(4, 5)) {
                Some(best) => winner_from(play(Position::start(4, 5), best).unwrap()),
                None => panic!(),
            };

            fn legal(from: Position) -> impl Iterator<Item = Move> + Clone + Auto + 'static {
                moves(from)
            }
        };
    }

    mod mojo_jojo {
        use wintable::games::mojo_jojo::{
            Move, Player, Position, TABLE, best_move, key, moves, play, winner, winner_by_formula,
            winner_from,
        };

        use super::*;

        player!(Mojo, Jojo);
        position!();
        variants!(Move: TakeOne = 0, TakeTwo = 1, Halve = 2);
        const _: Position = Position { stacks: 0u64, coins: 0u64, to_move: Player::Mojo };
        const _: fn(u64, u64) -> Position = Position::start;
        const _: [fn(u64, u64) -> Player; 2] = [winner, winner_by_formula];
        const _: fn(u64, u64) -> u64 = key;
        const _: [Player; 2] = [winner(4, 5), winner_by_formula(4, 5)];
        const _: Option<Outcome> = TABLE.outcome(key(4, 5));
        const _: fn() -> &'static Table<'static> = || &TABLE;
    }

    mod kitty_katty {
        use wintable::games::kitty_katty::{
            Move, Player, best_move, moves, play, winner, winner_from,
        };

        use super::*;

        player!(Kitty, Katty);
        implements!(Move: Auto + Copy + Debug + Eq + Hash);
        const _: Move = Move { minuend: 0usize, subtrahend: 0usize };
        const _: fn(u64) -> Option<Player> = winner;
        const _: fn(&[i64], Player) -> Option<Player> = winner_from;
        const _: fn(&mut [i64], Move) -> Option<&mut [i64]> = play;
        const _: fn(&[i64], Player) -> Option<Move> = best_move;
        const _: [Option<Player>; 2] = [winner(3), winner_from(&[1], Player::Kitty)];

        fn legal(labels: &[i64]) -> impl Iterator<Item = Move> + Clone + Auto {
            moves(labels)
        }
    }

    mod jgames {
        use wintable::games::jgames::{
            Move, Player, Position, best_move, moves, play, winner, winner_from,
        };

        use super::*;

        player!(Janmansh, Jay);
        position!();
        variants!(Move: Add = 0, Subtract = 1);
        const _: Position = Position { number: 0i64, moves_left: 0u64, to_move: Player::Jay };
        const _: fn(i64, u64) -> Position = Position::start;
        const _: fn(i64, u64) -> Player = winner;
        const _: Player = winner(4, 3);
    }
}

#[cfg(feature = "registry")]
mod registry {
    use std::ops::RangeInclusive;

    use wintable::registry::{Argument, Entry, GameId, entries, find};

    use super::*;

    implements!(GameId: Auto + Copy + Debug + Eq + Hash);
    variants!(GameId: MojoJojo = 0, KittyKatty = 1, Jgames = 2; ..);
    implements!(Entry, Argument: Auto + Debug + Eq);
    const _: fn(&str) -> Option<&'static Entry> = find;
    const _: fn() -> &'static [Entry] = entries;

    fn fields(entry: &Entry, argument: &Argument) {
        is::<GameId>(&entry.id);
        is::<&'static str>(&entry.name);
        is::<&'static str>(&entry.title);
        is::<&'static [&'static str]>(&entry.aliases);
        is::<[&'static str; 2]>(&entry.players);
        is::<Option<u64>>(&entry.max_queries);
        is::<&'static [Argument]>(&entry.arguments);

        is::<&'static str>(&argument.name);
        is::<&'static str>(&argument.meaning);
        is::<RangeInclusive<i128>>(&argument.accepted);
        is::<Option<RangeInclusive<i128>>>(&argument.published);
    }

    #[test]
    fn every_name_finds_its_game() {
        for (id, names) in [
            (GameId::MojoJojo, "mojo mojo-jojo jojo"),
            (GameId::KittyKatty, "kitty kitty-katty katty p21973"),
            (GameId::Jgames, "jgames janmansh jay"),
        ] {
            for name in names.split(' ') {
                assert_eq!(find(name).map(|entry| entry.id), Some(id), "{name}");
            }
        }
    }
}

#[cfg(feature = "file")]
mod file {
    use wintable::file::{AnyTable, Error, HEADER_SIZE, Name, TableFile, stated_size};

    use super::*;

    const _: [u8; 22] = [0; HEADER_SIZE];
    const _: fn(&[u8]) -> Result<u64, Error> = stated_size;

    implements!(Name: Auto + Copy + Debug + Display + Eq);
    const _: fn(&Name) -> &str = Name::as_str;

    implements!(AnyTable<'_>, TableFile<'_>: Auto + Copy + Debug);

    fn signatures<'a>(
        name: &str,
        exact: Table<'a>,
        keyless: KeylessTable<'a>,
        own: impl Into<AnyTable<'a>>,
    ) {
        let _: [fn(Table<'a>) -> AnyTable<'a>; 2] = [AnyTable::Exact, AnyTable::from];
        let _: [fn(KeylessTable<'a>) -> AnyTable<'a>; 2] = [AnyTable::Keyless, AnyTable::from];
        let _: [Result<TableFile<'a>, Error>; 3] =
            [TableFile::new(name, exact), TableFile::new(name, keyless), TableFile::new(name, own)];

        let _: fn(&str, AnyTable<'a>) -> Result<TableFile<'a>, Error> = TableFile::new;
        let _: fn(&'a [u8]) -> Result<TableFile<'a>, Error> = TableFile::open;
        let _: fn(&TableFile<'a>) -> u16 = TableFile::version;
        let _: for<'b> fn(&'b TableFile<'a>) -> &'b str = TableFile::name;
        let _: fn(&TableFile<'a>) -> AnyTable<'a> = TableFile::table;
        let _: fn(&TableFile<'a>) -> usize = TableFile::size;
        let _: for<'b> fn(&TableFile<'a>, &'b mut [u8]) -> Result<&'b [u8], Error> =
            TableFile::write;
        #[cfg(feature = "generate")]
        let _: fn(&TableFile<'a>) -> Vec<u8> = TableFile::to_vec;

        let _: fn(&'a [u8], &str) -> Result<Table<'a>, Error> = Table::from_file;
        let _: fn(&'a [u8], &str) -> Result<KeylessTable<'a>, Error> = KeylessTable::from_file;
    }

    fn covariant<'a>(
        both: (TableFile<'static>, AnyTable<'static>),
    ) -> (TableFile<'a>, AnyTable<'a>) {
        both
    }

    implements!(Error: Auto + Copy + Eq + StdError + From<TableError>);
    const _: [Error; 4] = [Error::Foreign, Error::Altered, Error::Malformed, Error::BadName];
    const _: fn(TableError) -> Error = Error::Table;

    fn error(error: Error) {
        match error {
            Error::Truncated { expected, found, .. } => is::<(u64, usize)>(&(expected, found)),
            Error::TooLong { expected, .. } => is::<u64>(&expected),
            Error::Newer { version, .. } => is::<u16>(&version),
            Error::UnknownKind { kind, .. } => is::<u8>(&kind),
            Error::WrongName { expected, found, .. } => is::<(Name, Name)>(&(expected, found)),
            Error::BufferTooSmall { expected, found, .. } => {
                is::<(usize, usize)>(&(expected, found))
            }
            _ => {}
        }
    }
}

#[cfg(feature = "generate")]
mod generate {
    use std::{io, path::PathBuf};

    use wintable::generate::{Error, Packed, PackedKeyless, Solution, Solver, Summary, solve};

    use super::*;

    fn solver<G: Game>(games: [G; 2], starts: [impl IntoIterator<Item = G::Position>; 2]) {
        let _: fn(G) -> Solver<G> = Solver::<G>::new;
        let _: fn(Solver<G>, usize) -> Solver<G> = Solver::limit;
        let _: fn(Solver<G>) -> Solver<G> = Solver::trust_key;

        let ([game, other_game], [starts, other_starts]) = (games, starts);
        is::<Result<Solution<G>, Error>>(&solve::<G>(game, starts));
        is::<Result<Solution<G>, Error>>(&Solver::solve(Solver::new(other_game), other_starts));
    }

    fn solution<G: Game>(
        solution: &Solution<G>,
    ) -> impl ExactSizeIterator<Item = (G::Position, Outcome)> {
        let _: fn(&Solution<G>) -> usize = Solution::len;
        let _: fn(&Solution<G>, G::Position) -> Option<Outcome> = Solution::outcome;
        let _: fn(&Solution<G>, G::Position) -> Option<u32> = Solution::distance;
        let _: fn(Solution<G>, bool) -> Solution<G> = Solution::with_distances;
        let _: fn(&Solution<G>) -> Result<Packed, Error> = Solution::pack;
        let _: fn(&Solution<G>) -> Result<PackedKeyless, Error> = Solution::pack_keyless;
        let _: &dyn Debug = solution;
        solution.iter()
    }

    fn iterator(solution: &Solution<Stacks>) -> impl Auto {
        solution.iter()
    }

    /// A solver asks each trait only of the game, and the type itself has no bounds.
    macro_rules! solver_inherits {
        ($($trait:path),+) => {$(
            const _: () = {
                fn check<G: $trait>(solver: Solver<G>) -> impl $trait {
                    solver
                }
            };
        )+};
    }
    solver_inherits!(Clone, Copy, Debug, Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);

    /// A solution asks it of the game and the position, but not of the move.
    macro_rules! solution_inherits {
        ($($trait:path),+) => {$(
            const _: () = {
                fn check<G: Game<Position: $trait> + $trait>(solution: Solution<G>) -> impl $trait {
                    solution
                }
            };
        )+};
    }
    solution_inherits!(Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);

    fn covariant<'a>(solver: Solver<&'static Stacks>) -> Solver<&'a Stacks> {
        solver
    }

    implements!(Packed, PackedKeyless: Auto + Clone + Debug);
    const _: fn(&Packed) -> Table<'_> = Packed::table;
    const _: fn(&Packed) -> Summary = Packed::summary;
    const _: fn(&Packed, &str) -> Result<(), Error> = Packed::emit;
    const _: fn(&PackedKeyless) -> KeylessTable<'_> = PackedKeyless::table;
    const _: fn(&PackedKeyless) -> Summary = PackedKeyless::summary;
    const _: fn(&PackedKeyless, &str) -> Result<(), Error> = PackedKeyless::emit;

    implements!(Summary: Auto + Copy + Debug + Display + Eq);

    fn summary(
        Summary { positions, wins, draws, losses, layout, has_distances, size, .. }: Summary,
    ) {
        is::<[usize; 5]>(&[positions, wins, draws, losses, size]);
        is::<(Layout, bool)>(&(layout, has_distances));
    }

    implements!(Error: Send + Sync + Unpin + StdError + 'static);
    const _: [Error; 2] = [Error::NoStarts, Error::NoOutDir];

    fn error(error: Error) {
        match error {
            Error::TooManyPositions { limit, merged, .. } => is::<[usize; 2]>(&[limit, merged]),
            Error::TooManyMoves { limit, max_moves, .. } => is::<[usize; 2]>(&[limit, max_moves]),
            Error::WrongKey { key, positions, difference, .. } => {
                is::<(u64, [String; 2], String)>(&(key, positions, difference));
            }
            Error::Disagreement { detail, .. } => is::<String>(&detail),
            Error::BadName { name, .. } | Error::NameTaken { name, .. } => is::<String>(&name),
            Error::Write { path, cause, .. } => is::<(PathBuf, io::Error)>(&(path, cause)),
            _ => {}
        }
    }

    #[test]
    fn a_game_that_stays_on_its_thread_is_solved_packed_and_played() -> Result<(), Box<dyn StdError>>
    {
        let calls = Cell::new(0);
        let game = Matches { calls: &calls };
        let solver: Solver<&Matches<'_>> = Solver::new(&game).limit(100).trust_key();
        assert_eq!(solver.solve([heap(21)])?.len(), 22);

        let solution = solve(&game, [heap(21)])?.with_distances(true);
        let (exact, keyless) = (solution.pack()?, solution.pack_keyless()?);
        assert_eq!(Oracle::new(&game, keyless.table()).distance(heap(21)), Some(11));
        // The game moves while `solution` is in scope, which a destructor could forbid.
        let oracle = Oracle::new(game, exact.table());
        assert_eq!(oracle.best_move(heap(21)), Some(Take(1, PhantomData)));
        assert!(calls.get() > 0);
        Ok(())
    }
}
