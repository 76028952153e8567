//! House rules: effects, and the lines that give them their teeth. They are the same in every game.
//!
//! Here they are read, and made ready for one matchup. The `fight` module runs them.

mod line;
mod lists;
mod orders;
mod play;
mod spec;

pub(crate) use line::Verb;
pub use line::{HouseLine, KEYWORDS, VERBS};
pub(crate) use lists::{Act, Gift, Ready};
pub(crate) use play::{Aboard, House, InPlay, Terms};
pub(crate) use spec::{Defence, RAM_DAMAGE, STARTING_LEVELS};
pub use spec::{Effect, Hindrance, Listed, Traits, Triggers};
