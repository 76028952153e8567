//! How a study gets its duels: pairings, batches, the executor, the counts, and a cache of fights.

pub mod batch;
pub mod cache;
pub mod count;
pub mod dispatch;
pub mod executor;
pub mod paired;
pub mod pairing;
pub mod runner;
pub mod sample;
pub mod seats;
pub mod share;
pub mod square;
pub mod stopping;
pub mod tally;
