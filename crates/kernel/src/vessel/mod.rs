//! The vessel game: stances in place of positions, siege weapons, and criticals that cascade.

mod activation;
mod armament;
mod battle;
mod crew;
mod critical;
mod damage;
mod event;
mod explain;
mod fields;
mod game;
mod gauges;
mod hands;
mod helm;
mod language;
mod measures;
mod narrate;
mod pilot;
mod plan;
mod ram;
mod siege;
mod spec;
mod towing;
mod weapons;
mod wiring;

use battle::Fight;
pub use game::Vessel;
pub use language::{Condition, CrewOrder, Gauge, PilotOrder, VesselLanguage};
pub use spec::{
    Ability, AbilityKind, Actions, Crew, CriticalEffect, CriticalLevels, FATAL_EXHAUSTION, Hull,
    Officer, Place, Ram, RamKind, Role, Rules, Ship, Weapon,
};
pub use towing::{SpeedLoss, TooLarge};
