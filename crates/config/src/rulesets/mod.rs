//! The rulesets that seatrial knows.

mod ammunition;
mod common;
mod house;
mod idle_orders;
mod idle_rules;
mod lints;
mod registry;
mod ruleset;
mod runegun;
mod vessel;
mod walk;

pub use ammunition::is_ammunition;
pub use registry::STOCK_GAMES;
pub(crate) use ruleset::Assumption;
pub use ruleset::Ruleset;
pub(crate) use walk::{Step, walk};
