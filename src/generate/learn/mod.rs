//! Learned tables: trials choose a model, training fits it, and its mistakes are packed.
//!
//! The model is a multilayer perceptron over embeddings: each digit of a key picks a row of weights, the
//! rows are summed, and one dense layer follows.
//!
//! | module | job | method |
//! |---|---|---|
//! | `examples` | the keys, and the answers that spell their values | |
//! | `shape` | the size of a model, and its bytes | |
//! | `network` | a model's scores, and the gradient of its errors | backpropagation |
//! | `adam` | a step down the gradient | Adam, with decoupled weight decay |
//! | `quiz` | which examples to look at | importance sampling |
//! | `train` | the course of one training | local SGD, and incremental quantisation |
//! | `trials` | which model to train | a grid search, and then hill climbing |
//! | `mistakes` | the corrections to a trained model | |
//!
//! The bytes must be the same on every machine with IEEE floats. So all arithmetic on floats is sums, products,
//! quotients and square roots, in an order that doesn't depend on the threads.

mod adam;
mod examples;
pub(super) mod kept;
pub(super) mod learner;
mod mistakes;
mod network;
mod quiz;
mod random;
mod shape;
mod train;
mod trials;
