//! The code that both games' rules are written against: many duels, in lanes, during one ship's turn.
//!
//! A rule is a method of [`Fight`]. It takes `on`, the lanes that it applies to, and changes nothing
//! in the others. A rule that is rare, or differs too much between duels, takes a single `lane`.
//! Nothing here knows which scheduler brought these duels together.

mod access;
mod acting;
mod added_damage;
mod conditions;
mod damage;
mod expressions;
mod gauges;
mod group_lines;
mod hit_points;
mod house_lines;
mod initiative;
mod lists;
mod matchup;
mod modifiers;
mod narration;
mod orders;
mod recording;
mod rules;
mod state;
mod targets;
mod timers;
mod triggers;
mod turns;
mod uses;
mod wrecks;

pub(crate) use damage::HitResult;
pub(crate) use matchup::{MatchupData, ShipTemplate, largest};
pub(crate) use recording::{LaneRecorder, Report};
pub(crate) use rules::{Rules, impl_rules};
pub(crate) use state::Fight;
