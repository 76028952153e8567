//! House rules: effects, and the lines that they and weapons run. They are the same in every game.
//!
//! This module reads them and prepares them for one matchup. The `fight` module runs them.

mod compiler;
mod line;
mod list;
mod rules;
mod spec;
mod trigger;

pub(crate) use compiler::{
    CrewAction, CrewStep, EffectUse, GaugeBounds, PilotStep, PolicyCompiler,
};
pub(crate) use line::Verb;
pub use line::{HouseLine, RESERVED_WORDS, VERBS};
pub(crate) use list::{CompiledLine, ConditionRef, LineList};
pub(crate) use rules::{EffectCounter, HouseRules, ModeEffects, Sources};
pub use spec::{AttackMode, Effect, ShipHouseKeys, TableResult};
pub(crate) use spec::{Defence, RAM_DAMAGE_TYPE, STARTING_LEVELS};
pub(crate) use trigger::WEAPON_TRIGGER_KEYS;
pub use trigger::{Scope, Trigger, TriggerLines, TriggerSpec};
