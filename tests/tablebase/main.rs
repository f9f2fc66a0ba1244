//! Tablebases, through the public API.

mod folder;
mod guides;
mod maze;
mod mistakes;
mod morris;
mod values;
mod watching;
