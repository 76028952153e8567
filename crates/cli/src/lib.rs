//! What the `seatrial` program has that others may want: an executor that fights on every core.

mod threads;

pub use threads::Threads;
