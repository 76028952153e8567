//! The part of the `seatrial` program that benchmarks use too: an executor that fights on every
//! core.

mod threads;

pub use threads::ThreadExecutor;
