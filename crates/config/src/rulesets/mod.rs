//! The rulesets that seatrial knows.

mod common;
mod house;
mod lints;
mod registry;
mod ruleset;
mod runegun;
mod vessel;

pub use registry::STOCK_GAMES;
pub(crate) use ruleset::Assumption;
pub use ruleset::Ruleset;
