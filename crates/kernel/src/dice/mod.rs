//! Dice: their notation, the tables that roll a whole sum in one draw, and where draws come from.
//!
//! Dice have no state. A roll is a hash of a ship's key and of what the roll is for, so it never
//! depends on another lane, nor on how many rolls came before it.

mod check;
mod hash;
mod keyed;
mod lane_dice;
mod notation;
mod roll;
mod roll_mode;
mod sampler;
mod script;
mod stream;
mod table;
mod weights;

pub(crate) use check::Check;
pub(crate) use hash::Purpose;
pub use keyed::{DuelSeed, KeyScope};
pub(crate) use lane_dice::{Attack, D20, LaneDice, SharedRoll};
pub use notation::{Dice, DiceError};
pub(crate) use roll::Roll;
pub use roll_mode::RollMode;
pub(crate) use roll_mode::{Reason, RollModes};
pub use sampler::{Sampled, Sampler};
pub use script::{Draw, Script, ScriptedRoll};
pub use stream::Stream;
pub use weights::Weights;
