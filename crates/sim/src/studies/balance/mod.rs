//! The fewest, smallest and roundest changes that make a game fair.

mod coordinate_descent;
pub mod goals;
mod parameters;

pub use coordinate_descent::match_stats_to_prices;
pub use parameters::{KeyChange, Parameters};
