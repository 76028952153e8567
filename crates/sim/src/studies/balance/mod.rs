//! The fewest, smallest and roundest changes that make a game fair.

mod dials;
pub mod goals;
mod refit;

pub use dials::{Change, Dials, MOST_DIALS};
pub use refit::refit;
