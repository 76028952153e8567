//! The rune-gun game: ships on an endless line, with guns, rams and boarders.

mod analysis;
mod battery;
mod boarding;
mod casualties;
mod characters;
mod conditions;
mod counters;
mod crew;
mod damage;
mod event;
mod fields;
mod gunnery;
mod hands;
mod lamp;
mod language;
mod matchup;
mod narrate;
mod officers;
mod orders;
mod pilot;
mod record;
mod reload;
mod round;
mod spec;
mod spells;
mod stats;
mod task;
mod template;
mod wiring;

pub use conditions::Mishap;
pub use language::{CrewOrder, Gauge, PilotOrder, RuneGun};
use matchup::Fight;
pub use spec::{Crew, Gun, Officer, Role, Rules, Ship, Spell, SpellRoll};
