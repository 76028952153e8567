//! The rune-gun game: ships on an endless line, with guns, rams and boarders.

mod battery;
mod battle;
mod boarding;
mod casualties;
mod crew;
mod damage;
mod event;
mod explain;
mod fields;
mod foresight;
mod game;
mod gauges;
mod gunnery;
mod hands;
mod lamp;
mod language;
mod measures;
mod narrate;
mod officers;
mod pilot;
mod plan;
mod posts;
mod reload;
mod round;
mod spec;
mod spells;
mod task;
mod wiring;

use battle::Fight;
pub use game::RuneGun;
pub use language::{CrewOrder, Gauge, PilotOrder, RuneGunLanguage};
pub use spec::{Crew, Gun, Mishap, Officer, Role, Rules, Ship, Spell, SpellRoll};
