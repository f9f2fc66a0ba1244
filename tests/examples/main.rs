//! The examples' committed tables, and the manual's copies of their code. The published package
//! leaves those out, and so it leaves these tests out too.

mod connect_four;
mod dobutsu;
mod manual;
#[path = "../support/rules.rs"]
mod rules;
