//! Reads seatrial's game files and `--set` edits, and checks them in full.
//!
//! An [`UncheckedGame`] is a game as it was written. Its `check` turns it into a [`Game`], or into
//! [`Faults`] that point at every place that is wrong. The keys are the fields of the kernel's structs.
//!
//! ```
//! use seatrial_config::UncheckedGame;
//!
//! let mut unchecked = UncheckedGame::parse("mine.toml", "extends = 'runegun'")?;
//! unchecked.set("--set", "ships.raider.cost=12000");
//! let game = unchecked.check()?;
//! assert_eq!(game.cost(&game.side("Raider:4")?), 48_000);
//! # Ok::<(), seatrial_config::Faults>(())
//! ```

pub mod message;
pub mod source;
pub mod spelling;
pub mod tree;
pub mod values;

mod assumptions;
mod brackets;
mod check;
mod compare;
mod deserialize;
mod edit;
mod fault;
mod file_keys;
mod files;
mod game;
mod goal;
mod json_schema;
mod key_hints;
mod key_path;
mod merge;
mod metric;
mod parse;
mod parts;
mod prices;
mod rulesets;
mod samples;
mod serialize;
mod set;
mod shared;
mod side;
mod split;
mod step;
mod suggest;
mod unchecked;
mod variations;
mod writer;

pub use assumptions::AssumptionSet;
pub use compare::KeyChange;
pub use edit::Edit;
pub use fault::{Fault, Faults};
pub use file_keys::{BASE, INHERITANCE_KEYS, REPLACES};
pub use files::{Files, decode_with_warning};
pub use game::Game;
pub use goal::Goal;
pub use json_schema::json_schema;
pub use key_path::{KeyPath, KeyValue};
pub use metric::Metric;
pub use rulesets::{Ruleset, STOCK_GAMES, is_ammunition};
pub use serialize::GameDelta;
pub use shared::Shared;
pub use side::{NameIndex, ShipGroup, Side};
pub use split::{split_numbers, split_top_level};
pub use step::UpgradeStep;
pub use suggest::suggest;
pub use tree::{Scalar, dotted_key, quote_string};
pub use unchecked::{SheetImport, UncheckedGame};
pub use variations::Variation;
pub use writer::{Patch, TomlEditor, cleared_value};
