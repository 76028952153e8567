//! The fewest, smallest and roundest changes that make a game fair.

mod dials;
pub mod goals;
pub mod money;

pub use dials::{Change, Dials, MOST_DIALS};
