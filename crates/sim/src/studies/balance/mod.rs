//! The fewest, smallest and roundest changes that make a game fair.

mod coordinate_descent;
pub mod goals;
mod parameters;

pub use coordinate_descent::refit;
pub use parameters::{Change, Dials};
