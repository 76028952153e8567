//! House rules: effects, and the lines that they, weapons and whole games run. They are the same in every game.
//!
//! This module reads them and prepares them for one matchup. The `fight` module runs them.

mod compiler;
mod line;
mod list;
mod prepare;
mod rules;
mod sources;
mod spec;
mod trigger;
mod trigger_lines;

pub(crate) use compiler::{
    CrewAction, CrewStep, EffectUse, GaugeBounds, LineCounter, PilotStep, PolicyCompiler, UsesLeft,
};
pub use line::{EACH, Group, HouseLine, RESERVED_WORDS, VERBS};
pub(crate) use line::{Recipient, Verb};
pub(crate) use list::{CompiledLine, ConditionRef, LineList, PerShip};
pub(crate) use rules::{
    ActiveEffect, AmmunitionStore, EffectCounter, HouseRules, ModeEffects, Timer,
};
pub use sources::{OfficerSource, WeaponSource};
pub(crate) use sources::{ShipSource, Sources};
pub use spec::{AttackMode, Effect, ShipHouseKeys, TableResult};
pub(crate) use spec::{Defence, RAM_DAMAGE_TYPE, STARTING_LEVELS, USES};
pub(crate) use trigger::{GAME_TRIGGER_KEYS, SPELL_TRIGGER_KEYS, WEAPON_TRIGGER_KEYS};
pub use trigger::{Scope, Trigger, TriggerSpec};
pub use trigger_lines::TriggerLines;
