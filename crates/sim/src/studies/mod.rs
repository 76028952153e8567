//! One module for each question that a designer asks.

pub mod audit;
pub mod balance;
pub mod baseline;
pub mod break_even;
pub mod build;
pub mod check;
pub mod diff;
pub mod matrix;
pub mod meta;
pub mod other_policies;
pub mod prices;
pub mod scale;
pub mod sweep;
pub mod tactics;
pub mod train;
pub mod tune;
pub mod upgrades;
pub mod worth;
