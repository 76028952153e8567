//! The games that seatrial knows.

mod common;
mod doubts;
mod house;
mod known;
mod ruleset;
mod runegun;
mod vessel;

pub use known::STOCK_GAMES;
pub use ruleset::Ruleset;
