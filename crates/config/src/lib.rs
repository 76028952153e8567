//! Reads seatrial's game files and `--set` edits, and checks them in full.
//!
//! A [`Draft`] is a game as it was written. [`Draft::check`] turns it into a [`Game`], or into
//! [`Faults`] that point at every place that is wrong. The keys are the fields of the kernel's structs.
//!
//! ```
//! use seatrial_config::Draft;
//!
//! let mut draft = Draft::parse("mine.toml", "extends = 'runegun'")?;
//! draft.set("--set", "ships.raider.cost=12000");
//! let game = draft.check()?;
//! assert_eq!(game.cost(&game.side("Raider:4")?), 48_000);
//! # Ok::<(), seatrial_config::Faults>(())
//! ```

pub mod message;
pub mod source;
pub mod spelling;
pub mod tree;
pub mod values;

mod assumed;
mod brackets;
mod check;
mod compare;
mod draft;
mod edit;
mod fault;
mod files;
mod game;
mod goal;
mod invented;
mod json_schema;
mod layer;
mod lines;
mod mend;
mod metric;
mod money;
mod number_list;
mod parse;
mod parts;
mod patch;
mod paths;
mod plain;
mod replaces;
mod rulesets;
mod set;
mod shared;
mod side;
mod step;
mod suggest;
mod typed;

pub use assumed::Assumed;
pub use compare::KeyChange;
pub use draft::{Draft, Imported};
pub use edit::Edit;
pub use fault::{Fault, Faults};
pub use files::{Files, decode, decode_with_warning};
pub use game::{Game, Ruling};
pub use goal::Goal;
pub use json_schema::json_schema;
pub use metric::Metric;
pub use number_list::split_numbers;
pub use patch::Patch;
pub use paths::{Held, KeyPath, key_of, quoted};
pub use plain::Revision;
pub use replaces::REPLACES;
pub use rulesets::{Ruleset, STOCK_GAMES};
pub use set::split_outside;
pub use shared::Shared;
pub use side::{Names, Part, Side};
pub use step::Step;
pub use suggest::suggest;
pub use tree::Scalar;
