//! The keys of house rules, which every game has.

use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::trigger::EFFECT_TRIGGER_KEYS;
use super::trigger_lines::TriggerLines;
use crate::keys::Kind::{
    self, AnyCondition, Bool, Choice, Condition, Counts, DamageType, Group, Integer, Name,
};
use crate::keys::{BONUS, NUMBER, POSITIVE, PRICE, Unhashed, list_of, record};
use crate::keyword::{Keyword, keywords};
use crate::{limits, policy};

const LEVELS: Kind = Integer(0, limits::LEVELS as i64);
const EITHER_WAY: Kind = Integer(-(limits::NUMBER as i64), limits::NUMBER as i64);
pub(crate) const STARTING_LEVELS: Kind = Counts(&Condition, &LEVELS);
pub(crate) const USES: Kind = Counts(&Name("effects"), &NUMBER);

/// The damage type of a ram and of its recoil.
pub(crate) const RAM_DAMAGE_TYPE: &str = "bludgeoning";

keywords! {
    /// Whether an effect gives an attack roll Advantage or Disadvantage.
    AttackMode { Advantage = "advantage", Disadvantage = "disadvantage" }
}

record! {
    /// An entry of `[effects]`: something that a ship has levels of.
    Effect { KEYS {
        /// The most levels that a ship can have. With 0 it never stays, but `on_gain` still runs
        max: u32 = LEVELS => or("100"),
        /// Added to the ship's AC for each level
        ac: i32 = BONUS => or("0"),
        /// Added to the ship's threshold for each level
        threshold: i32 = EITHER_WAY => or("0"),
        /// Added to the ship's speed for each level
        speed: i32 = EITHER_WAY => or("0"),
        /// Added to the ship's gun or siege attacks for each level
        attack: i32 = BONUS => or("0"),
        /// Added to the ship's gun or siege hits on a ship for each level
        damage: i32 = EITHER_WAY => or("0").unhashed_at_default(),
        /// Added to the crew's actions for each level
        actions: i32 = Integer(-(limits::HANDS as i64), limits::HANDS as i64) => or("0").unhashed_at_default(),
        /// What the ship's gun or siege attacks have
        attacks: Option<AttackMode> = Choice(AttackMode::NAMES) => optional(),
        /// What attack rolls at the ship itself have
        attacked: Option<AttackMode> = Choice(AttackMode::NAMES) => optional(),
        /// Who aboard can do nothing
        stops: Vec<policy::PolicyList> = list_of(&Choice(policy::PolicyList::NAMES)) => or("[]"),
        /// Whether each level takes 1 HP of any damage to the ship, and is then lost
        absorbs: bool = Bool => or("false").unhashed_at_default(),
        /// How many more turns of its own the ship keeps it for; it stays if left out
        lasts: Option<u32> = Integer(1, limits::LASTS as i64) => optional(),
        /// Whether the order `mend` can remove it
        mend: bool = Bool => or("false"),
        /// Added to a ship's price for each level in its own `effects`
        cost: Unhashed<u64> = PRICE => or("0"),
        /// The lines for each of its triggers
        lines: TriggerLines = Group(EFFECT_TRIGGER_KEYS),
    } }
    and {
        /// The name of its entry.
        name: String,
    }
}

record! {
    /// The keys that house rules add to a ship.
    ShipHouseKeys { KEYS {
        /// Its HP when the fight starts; `hp` if left out
        start_hp: Option<i32> = POSITIVE => optional().headers(&["starting hp"]),
        /// Whether its whole side is lost with it
        vital: bool = Bool => or("false"),
        /// Damage types that do nothing to it
        immunities: Vec<String> = list_of(&DamageType) => or("[]").headers(&["damage immunities"]),
        /// Damage types that do half to it
        resistances: Vec<String> = list_of(&DamageType) => or("[]").headers(&["damage resistances"]),
        /// Damage types that do double to it
        vulnerabilities: Vec<String> = list_of(&DamageType) => or("[]").headers(&["damage vulnerabilities"]),
        /// The levels of each effect that it starts with
        effects: Vec<(String, u32)> = STARTING_LEVELS => or("{}"),
        /// How often in a fight it can `use` each effect
        uses: Vec<(String, u32)> = USES => or("{}"),
        /// Effects and conditions whose gain does nothing to it
        never_gains: Vec<String> = list_of(&AnyCondition) => or("[]").unhashed_at_default(),
        /// The round at whose start it joins the fight
        arrives: u32 = Integer(1, limits::ROUNDS as i64) => or("1").unhashed_at_default(),
    } }
}

/// A ship's defence against one type of damage, or its weakness to it.
#[derive(Clone, Copy)]
pub(crate) enum Defence {
    Immune,
    Resistant,
    Vulnerable,
}

impl ShipHouseKeys {
    pub(crate) fn has(&self, defence: Defence, damage_type: &str) -> bool {
        [&self.immunities, &self.resistances, &self.vulnerabilities][defence as usize]
            .iter()
            .any(|each| each == damage_type)
    }

    pub(crate) fn has_defences(&self) -> bool {
        !(self.immunities.is_empty()
            && self.resistances.is_empty()
            && self.vulnerabilities.is_empty())
    }

    /// What a ship's starting effects add to its price.
    pub(crate) fn price(&self, effects: &[Arc<Effect>]) -> u64 {
        let cost = |name: &String| {
            effects.iter().find(|effect| effect.name == *name).map_or(0, |effect| *effect.cost)
        };
        self.effects.iter().map(|(name, levels)| cost(name) * u64::from(*levels)).sum()
    }
}

/// A result that a table or a weapon lists: one of the game's own, or an effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TableResult<W> {
    /// One of the game's own results.
    Stock(W),
    /// The name of an effect.
    Effect(String),
}

impl<W> TableResult<W> {
    pub(crate) fn effect(&self) -> Option<&str> {
        if let Self::Effect(name) = self { Some(name) } else { None }
    }
}

impl<'de, W: Keyword> Deserialize<'de> for TableResult<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)
            .map(|name| W::named(&name).map_or(Self::Effect(name), Self::Stock))
    }
}
