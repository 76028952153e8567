//! What the two games' rules are written against: many duels, in lanes, at one ship's turn.
//!
//! A rule is a method of [`Fight`]. It takes `on`, the lanes that it applies to, and changes
//! nothing in the others. A rare and ragged one takes a single `lane`. No rule knows how duels
//! come to share a turn.

mod access;
mod battle;
mod berths;
mod chart;
mod field;
mod fleets;
mod harm;
mod line;
mod orders;
mod rules;
mod state;
mod targets;
mod witness;

pub(crate) use battle::{Battle, Outfit, Turn, largest};
pub(crate) use field::{Field, HANDS, HP, POSITION, Party, SEAT};
pub(crate) use fleets::Fleets;
pub(crate) use rules::Rules;
pub(crate) use state::Fight;
pub(crate) use witness::{Event, Tallies};
