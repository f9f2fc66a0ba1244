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
/// A name that the latest run of the build script didn't emit fails the build.
#[macro_export]
macro_rules! include_table {
    ($name:expr $(,)?) => {
        $crate::__include!($name, Table)
    };
}

/// The [`KeylessTable`](crate::KeylessTable) that this crate's build script emitted under `name`.
///
/// It works like [`include_table!`]. Asking for the wrong type of table fails the build.
#[macro_export]
macro_rules! include_keyless_table {
    ($name:expr $(,)?) => {
        $crate::__include!($name, KeylessTable)
    };
}

/// The [`StrategyTable`](crate::StrategyTable) that this crate's build script emitted under `name`.
///
/// It works like [`include_table!`].
#[macro_export]
macro_rules! include_strategy_table {
    ($name:expr $(,)?) => {
        $crate::__include!($name, StrategyTable)
    };
}

/// The [`ScoreTable`](crate::ScoreTable) that this crate's build script emitted under `name`.
///
/// It works like [`include_table!`].
#[macro_export]
macro_rules! include_score_table {
    ($name:expr $(,)?) => {
        $crate::__include!($name, ScoreTable)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __include {
    (@bytes $name:expr) => {
        ::core::include_bytes!(::core::concat!(
            ::core::env!("OUT_DIR", "this crate needs a build.rs that emits the table"),
            "/",
            ::core::env!(
                ::core::concat!("WINTABLE_TABLE_", $name),
                ::core::concat!("build.rs emits no table called `", $name, "`")
            )
        ))
    };
    (@refuse $name:expr, $why:literal) => {
        ::core::panic!(::core::concat!("the table `", $name, "` ", $why))
    };
    ($name:expr, $table:ident) => {
        const {
            // A `const` would be duplicated in each crate that uses it.
    static BYTES: [u8; $crate::__include!(@bytes $name).len()] =
        *$crate::__include!(@bytes $name);
            match $crate::$table::from_bytes(&BYTES) {
                ::core::result::Result::Ok(table) => table,
                ::core::result::Result::Err(_) => match BYTES.first() {
                    ::core::option::Option::Some(1 | 2) => $crate::__include!(@refuse $name, "is exact: use include_table!"),
                    ::core::option::Option::Some(3) => $crate::__include!(@refuse $name, "is keyless: use include_keyless_table!"),
                    ::core::option::Option::Some(0x13) => $crate::__include!(@refuse $name, "is a strategy: use include_strategy_table!"),
                    ::core::option::Option::Some(0x21 | 0x22) => $crate::__include!(@refuse $name, "holds margins: use include_score_table!"),
                    _ => $crate::__include!(@refuse $name, "is damaged"),
                },
            }
        }
    };
}
