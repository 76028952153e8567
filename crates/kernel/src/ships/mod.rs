//! Where the numbers of a fight's ships are kept, and how an enemy is picked out among them.
//!
//! With one ship a side, both ships stay in columns. A fleet's ships are kept in rows, and are loaded
//! into columns for each turn. [`ShipStore`] hides that difference from the rules, and knows no rule.

mod arrivals;
mod field;
mod layout;
mod loading;
mod out;
mod rows;
mod store;
mod target_index;
mod targets;

pub use field::Field;
pub(crate) use field::{HANDS, HP, POSITION, Party, SEAT, numbered_fields};
pub(crate) use layout::{Arrival, ShipLayout, Turn};
pub(crate) use loading::SavedParties;
pub(crate) use store::ShipStore;
