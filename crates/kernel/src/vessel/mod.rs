//! The vessel game: stances in place of positions, siege weapons, and criticals that cascade.

mod activation;
mod analysis;
mod armament;
mod conditions;
mod counters;
mod crew;
mod critical;
mod damage;
mod escape;
mod event;
mod fields;
mod hands;
mod helm;
mod language;
mod matchup;
mod narrate;
mod pilot;
mod progress;
mod ram;
mod record;
mod siege;
mod spec;
mod stats;
mod task;
mod template;
mod towing;
mod weapons;
mod wiring;

pub use conditions::{Condition, CriticalEffect};
pub use language::{CrewOrder, Gauge, PilotOrder, Vessel};
use matchup::Fight;
pub use spec::{
    Ability, AbilityKind, Actions, Crew, CriticalLevels, FATAL_EXHAUSTION, Hull, Officer, Place,
    Ram, RamKind, Role, Rules, Ship, Weapon,
};
pub use towing::{SpeedLoss, TooLarge};
