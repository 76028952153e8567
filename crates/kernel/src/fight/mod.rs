//! What the two games' rules are written against: many duels, in lanes, at one ship's turn.
//!
//! A rule is a method of [`Fight`]. It takes `on`, the lanes that it applies to, and changes
//! nothing in the others. A rare and ragged one takes a single `lane`. No rule knows how duels
//! come to share a turn.

mod access;
mod battle;
mod berths;
mod chart;
mod effects;
mod field;
mod fleets;
mod harm;
mod hooks;
mod house_lines;
mod line;
mod orders;
mod rolls;
mod rules;
mod state;
mod swing;
mod targets;
mod values;
mod witness;

pub(crate) use battle::{Battle, Outfit, Turn, largest};
pub use field::Field;
pub(crate) use field::{HANDS, HP, POSITION, Party, SEAT};
pub(crate) use fleets::Fleets;
pub(crate) use hooks::Hooks;
pub(crate) use rules::Rules;
pub(crate) use state::Fight;
pub(crate) use witness::{Event, Tallies};
