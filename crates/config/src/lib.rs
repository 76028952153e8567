//! Reads seatrial's game files, `--set` edits, ship sheets and baselines, and checks them in full.
//!
//! A [`Draft`] is a game as it was written. [`Draft::check`] turns it into a [`Game`], or into
//! [`Faults`] that point at every place that is wrong.
//!
//! ```
//! use seatrial_config::Draft;
//!
//! let mut draft = Draft::open("runegun")?;
//! draft.set("--set", "ships.raider.cost=12000");
//! let game = draft.check()?;
//! assert_eq!(game.cost(&game.side("Raider:4")?), 48_000);
//! # Ok::<(), seatrial_config::Faults>(())
//! ```

mod check;
mod draft;
mod fault;
mod game;
mod goal;
mod json_schema;
mod rulesets;
mod schema;
mod set;
mod sheets;
mod side;
mod source;
mod suggest;
mod tree;

pub use draft::Draft;
pub use fault::{Fault, Faults};
pub use game::{Game, KeyChange, Ruling};
pub use goal::{Goal, Metric};
pub use json_schema::json_schema;
pub use rulesets::{STOCK_GAMES, stock_text};
pub use set::split_outside;
pub use sheets::{Baseline, BaselineRow, ShipSheet};
pub use side::{Part, Side};
pub use tree::Scalar;
