//! How a study gets its duels: pairings, batches, the executor, the counts, and a cache of fights.

pub mod accumulator;
pub mod batch;
pub mod cache;
pub mod dispatch;
pub mod executor;
pub mod pair_table;
pub mod paired;
pub mod pairing;
pub mod progress;
pub mod runner;
pub mod sample;
pub mod seats;
pub mod stopping;
pub mod tally;
