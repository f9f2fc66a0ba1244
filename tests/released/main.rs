//! What releases have promised: their public API.
//!
//! A file named after a release is never edited, and `frozen.sha256` holds its checksum. If one
//! stops compiling or passing, so does somebody's program. New API goes in a new file.

// A later rustfmt or a new lint must not force an edit.
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
mod v0_1;
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
mod v0_1_1;

/// Type-checks the macro, though this package emits no keyless table. It is not frozen, because it
/// relies on the compiler not evaluating the constants of a generic function that is never called.
#[expect(dead_code, clippy::extra_unused_type_parameters)]
fn keyless_macro<Never>() -> [wintable::KeylessTable<'static>; 2] {
    [
        wintable::include_keyless_table!("mojo"),
        wintable::include_keyless_table!(concat!("mo", "jo"),),
    ]
}
