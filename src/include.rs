//! The macros that bring an emitted table into a crate.

/// The [`Table`](crate::Table) that this crate's build script emitted under `name`.
///
/// The header is read and checked at compile time, and the bytes are linked once however often
/// the table is copied.
///
/// ```
/// // After `solve(&game, starts)?.pack()?.emit("mojo")` in build.rs:
/// static TABLE: wintable::Table<'static> = wintable::include_table!("mojo");
///
/// assert_eq!(TABLE.layout(), wintable::Layout::Dense);
/// ```
///
/// A name that the latest run of the build script didn't emit fails the build, and so does a table
/// of another type.
///
/// Attributes after the name go on the static that holds the bytes. So firmware can place them with
/// `include_table!("mojo", #[unsafe(link_section = ".tables")])`.
#[macro_export]
macro_rules! include_table {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(Table, $name, $($(#[$attribute])*)?)
    };
}

/// Like [`include_table!`], for a [`KeylessTable`](crate::KeylessTable).
#[macro_export]
macro_rules! include_keyless_table {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(KeylessTable, $name, $($(#[$attribute])*)?)
    };
}

/// Like [`include_table!`], for a [`LearnedTable`](crate::LearnedTable).
#[macro_export]
macro_rules! include_learned_table {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(LearnedTable, $name, $($(#[$attribute])*)?)
    };
}

/// Like [`include_table!`], for a [`ScoreTable`](crate::ScoreTable).
#[macro_export]
macro_rules! include_score_table {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(ScoreTable, $name, $($(#[$attribute])*)?)
    };
}

/// Like [`include_table!`], for a [`HeapTable`](crate::HeapTable).
#[macro_export]
macro_rules! include_heap_table {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(HeapTable, $name, $($(#[$attribute])*)?)
    };
}

/// Like [`include_table!`], for a [`StrategyTable`](crate::StrategyTable).
#[macro_export]
macro_rules! include_strategy_table {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(StrategyTable, $name, $($(#[$attribute])*)?)
    };
}

/// Like [`include_table!`], for a [`Tablebase`](crate::Tablebase).
#[macro_export]
macro_rules! include_tablebase {
    ($name:expr $(, $(#[$attribute:meta])* $(,)?)?) => {
        $crate::__include!(Tablebase, $name, $($(#[$attribute])*)?)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __include {
    (@refuse $($words:expr),+) => {
        ::core::panic!(::core::concat!($($words),+))
    };
    (@file $($name:expr),+) => {
        ::core::include_bytes!(::core::concat!(
            ::core::env!("OUT_DIR", "this crate needs a build.rs that emits the table"),
            "/",
            $($name),+
        ))
    };
    ($table:ident, $name:expr, $(#[$attribute:meta])*) => {
        const {
            // A constant of its own, so that this is reported even if the table's file is missing.
            const _: () = {
                // A script that has stopped emitting leaves its old list, but sets no `cfg`. That
                // tells only under Cargo, since other build systems may never pass one on.
                let is_stale = !::core::cfg!(wintable_emitted)
                    && ::core::option_env!("CARGO_CRATE_NAME").is_some();
                let list = $crate::__include!(@file "tables-that-build-rs-emits");
                if is_stale || $crate::__find_emitted(list, $name).is_none() {
                    $crate::__include!(@refuse "build.rs emits no table called `", $name, "`")
                }
            };
            const FOUND: &[u8] =
                match $crate::__find_emitted($crate::__include!(@file "emitted-", $name, ".packed"), $name) {
                    ::core::option::Option::Some(bytes) => bytes,
                    _ => &[],
                };
            // A `const` would be duplicated in each crate that uses it.
            $(#[$attribute])*
            static BYTES: [u8; FOUND.len()] = *FOUND.first_chunk().unwrap();
            match ($crate::$table::from_bytes(&BYTES), FOUND) {
                (::core::result::Result::Ok(table), _) => table,
                (_, [1 | 2, ..]) => $crate::__include!(@refuse "the table `", $name, "` is exact: use include_table!"),
                (_, [3, ..]) => $crate::__include!(@refuse "the table `", $name, "` is keyless: use include_keyless_table!"),
                (_, [0x13, ..]) => $crate::__include!(@refuse "the table `", $name, "` is a strategy: use include_strategy_table!"),
                (_, [0x21 | 0x22, ..]) => $crate::__include!(@refuse "the table `", $name, "` holds margins: use include_score_table!"),
                (_, [0x31, ..]) => $crate::__include!(@refuse "the table `", $name, "` holds Grundy values: use include_heap_table!"),
                (_, [0x43, ..]) => $crate::__include!(@refuse "the table `", $name, "` is learned: use include_learned_table!"),
                (_, [0x53, ..]) => $crate::__include!(@refuse "the table `", $name, "` is a tablebase: use include_tablebase!"),
                _ => $crate::__include!(@refuse "the table `", $name, "` is damaged"),
            }
        }
    };
}

/// The bytes called `name` in a `file` that `emit` wrote: names and bytes in turn, each after its size.
#[doc(hidden)]
#[must_use]
pub const fn __find_emitted<'a>(mut file: &'a [u8], name: &str) -> Option<&'a [u8]> {
    while let Some((found, rest)) = split_field(file) {
        match split_field(rest) {
            Some((bytes, _)) if is_same(found, name.as_bytes()) => return Some(bytes),
            Some((_, later)) => file = later,
            None => break,
        }
    }
    None
}

const fn split_field(file: &[u8]) -> Option<(&[u8], &[u8])> {
    match file.split_first_chunk() {
        Some((size, rest)) => rest.split_at_checked(u64::from_le_bytes(*size) as usize),
        None => None,
    }
}

const fn is_same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([x, a @ ..], [y, b @ ..]) => *x == *y && is_same(a, b),
        _ => a.len() == b.len(),
    }
}
