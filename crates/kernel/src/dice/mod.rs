//! Dice: their notation, the tables that roll a whole sum in one draw, and where draws come from.
//!
//! Dice have no state. A roll is a hash of a ship's key and of what the roll is for, so it never
//! depends on another lane, nor on how many rolls came before it.

mod check;
mod cup;
mod edges;
mod hash;
mod keyed;
mod notation;
mod roll;
mod sampler;
mod script;
mod stream;
mod table;
mod weights;

pub(crate) use check::Check;
pub(crate) use cup::{Attack, Cup, D20};
pub use edges::Edge;
pub(crate) use edges::{Edges, Reason};
pub(crate) use hash::Purpose;
pub use keyed::{Keyed, Part};
pub use notation::{Dice, DiceError};
pub(crate) use roll::Roll;
pub use sampler::{Sampled, Sampler};
pub use script::{Script, Throw};
pub use stream::Stream;
pub use weights::Weights;
