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

#[doc(hidden)]
#[macro_export]
macro_rules! __include {
    (@refuse $($words:expr),+) => {
        ::core::panic!(::core::concat!($($words),+))
    };
    ($table:ident, $name:expr, $(#[$attribute:meta])*) => {
        const {
            const FOUND: &[u8] = {
                let bundle = ::core::include_bytes!(::core::concat!(
                    ::core::env!("OUT_DIR", "this crate needs a build.rs that emits the table"),
                    "/tables-that-build-rs-emits"
                ));
                // A script that no longer emits anything leaves its old file. Cargo then passes no
                // `cfg`, which says nothing under other build systems: they may never pass any.
                let is_stale = !::core::cfg!(wintable_emitted)
                    && ::core::option_env!("CARGO_CRATE_NAME").is_some();
                match $crate::__find_emitted(bundle, $name) {
                    ::core::option::Option::Some(bytes) if !is_stale => bytes,
                    _ => $crate::__include!(@refuse "build.rs emits no table called `", $name, "`"),
                }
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
                _ => $crate::__include!(@refuse "the table `", $name, "` is damaged"),
            }
        }
    };
}

/// The table called `name` in what `emit` writes: for each table its name, a zero, its size in eight
/// bytes, and its bytes.
#[doc(hidden)]
#[must_use]
pub const fn __find_emitted<'a>(mut bundle: &'a [u8], name: &str) -> Option<&'a [u8]> {
    loop {
        let (mut wanted, mut is_match) = (name.as_bytes(), true);
        while let [found @ 1..=255, rest @ ..] = bundle {
            match wanted {
                [next, later @ ..] if *next == *found => wanted = later,
                _ => is_match = false,
            }
            bundle = rest;
        }
        let &[0, a, b, c, d, e, f, g, h, ref rest @ ..] = bundle else { return None };
        let size = u64::from_le_bytes([a, b, c, d, e, f, g, h]) as usize;
        match rest.split_at_checked(size) {
            Some((table, _)) if is_match && wanted.is_empty() => return Some(table),
            Some((_, later)) => bundle = later,
            None => return None,
        }
    }
}
