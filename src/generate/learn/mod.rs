//! Learned tables: trials choose a model, training fits it, and its mistakes are packed.
//!
//! The model is a multilayer perceptron over embeddings: each digit of its input picks a row of weights, the
//! rows are summed, and one dense layer follows.
//!
//! | module | job | method |
//! |---|---|---|
//! | `examples`, `answers` | what is to be learned, and how well a model has learned it | |
//! | `digits` | which row of weights each part of a key or each fact picks | |
//! | `shape` | the size of a model, and its bytes | |
//! | `network` | a model's scores, and the gradient of its errors | backpropagation |
//! | `adam` | a step down the gradient | Adam, with decoupled weight decay |
//! | `quiz` | which examples to look at | importance sampling |
//! | `train` | the course of one training | local SGD, and incremental quantisation |
//! | `of_keys`, `of_facts` | which digits a model reads | a grid search; permutation importance |
//! | `trials` | how large a model to train | hill climbing |
//! | `forecast` | the same where trials would take too long, and how many models | a rule of proportion |
//! | `mistakes` | the corrections to a trained model | |
//!
//! The bytes must be the same on every machine with IEEE floats. So all arithmetic on floats is sums, products,
//! quotients and square roots, in an order that doesn't depend on the threads.

mod adam;
pub(super) mod answers;
pub(super) mod digits;
pub(super) mod examples;
pub(super) mod forecast;
pub(super) mod kept;
pub(super) mod learner;
pub(super) mod mistakes;
pub(super) mod network;
pub(super) mod of_facts;
mod of_keys;
mod quiz;
pub(super) mod random;
pub(super) mod shape;
pub(super) mod train;
pub(super) mod trials;
