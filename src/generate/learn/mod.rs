//! Learned tables: trials choose a model, training fits it, and its mistakes are packed.
//!
//! The bytes must be the same on every machine with IEEE floats. So all arithmetic on floats is sums, products,
//! quotients and square roots, in an order that doesn't depend on the threads.

mod examples;
mod kept;
pub(super) mod learner;
mod mistakes;
mod network;
mod shape;
mod train;
mod trials;
