//! Intervals, the jackknife, and the least-squares fit of prices.

mod intervals;
pub(crate) mod jackknife;
pub mod least_squares;

pub use intervals::{Estimate, RISK, Z95, chernoff, tango, wilson, z_for};
pub(crate) use intervals::{mean_interval, variance};
