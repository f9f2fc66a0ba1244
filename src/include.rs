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
                let is_fresh = ::core::cfg!(wintable_emitted)
                    || ::core::option_env!("CARGO_CRATE_NAME").is_none();
                let voucher = ::core::option_env!(::core::concat!("WINTABLE_TABLE_", $name));
                match $crate::__find_emitted(bundle, $name, is_fresh, voucher) {
                    ::core::option::Option::Some(bytes) => bytes,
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

/// The table called `name` in the `bundle` that `emit` writes, unless an earlier build left it.
///
/// For each table that holds whether the last process emitted it, the size of its name, the name,
/// its own size in eight bytes, and its bytes.
#[doc(hidden)]
#[must_use]
pub const fn __find_emitted<'a>(
    mut bundle: &'a [u8],
    name: &str,
    is_fresh: bool,
    voucher: Option<&str>,
) -> Option<&'a [u8]> {
    let name = name.as_bytes();
    let is_vouched = matches!(voucher, Some(voucher) if is_same(voucher.as_bytes(), name));
    while let [by_last_process, name_size, rest @ ..] = bundle {
        let Some((found, rest)) = rest.split_at_checked(*name_size as usize) else { break };
        let Some((size, rest)) = rest.split_first_chunk() else { break };
        let size = u64::from_le_bytes(*size) as usize;
        let Some((table, later)) = rest.split_at_checked(size) else { break };
        if is_same(found, name) && (is_vouched || is_fresh && *by_last_process == 1) {
            return Some(table);
        }
        bundle = later;
    }
    None
}

const fn is_same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([x, a @ ..], [y, b @ ..]) => *x == *y && is_same(a, b),
        _ => a.len() == b.len(),
    }
}
