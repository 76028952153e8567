//! Intervals, the jackknife, and the least-squares fit of prices.

pub mod fit;
mod intervals;
pub(crate) mod jackknife;

pub use intervals::{Estimate, RISK, Z95, chernoff, mean, tango, variance, wilson, z_for};
