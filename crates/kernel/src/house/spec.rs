//! The keys of house rules, which every game has.

use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::line::HouseLine;
use crate::keys::Kind::{self, Choice, Condition, Counts, DamageType, List, Name, Switch, Whole};
use crate::keys::{BONUS, NUMBER, POSITIVE, PRICE, Unfought, list_of, record};
use crate::words::{Word, words};
use crate::{limits, policy};

const LEVELS: Kind = Whole(0, limits::LEVELS as i64);
const EITHER_WAY: Kind = Whole(-(limits::NUMBER as i64), limits::NUMBER as i64);
const LINES: Kind = List(&Kind::HouseLine(false), 0, limits::HOUSE_LINES);
const LINES_OF_A_HIT: Kind = List(&Kind::HouseLine(true), 0, limits::HOUSE_LINES);
pub(crate) const STARTING_LEVELS: Kind = Counts(&Condition, &LEVELS);

/// The damage type of a ram and of its recoil.
pub(crate) const RAM_DAMAGE: &str = "bludgeoning";

words! {
    /// Which way an effect tips an attack roll.
    Hindrance { Advantage = "advantage", Disadvantage = "disadvantage" }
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
        /// What the ship's gun or siege attacks have
        attacks: Option<Hindrance> = Choice(Hindrance::NAMES) => optional(),
        /// What attack rolls at the ship itself have
        attacked: Option<Hindrance> = Choice(Hindrance::NAMES) => optional(),
        /// Who aboard can do nothing
        stops: Vec<policy::List> = list_of(&Choice(policy::List::NAMES)) => or("[]"),
        /// Whether the order `mend` can remove it
        mend: bool = Switch => or("false"),
        /// Added to a ship's price for each level in its own `effects`
        cost: Unfought<u64> = PRICE => or("0"),
        /// Lines that run each time that the ship gains it
        on_gain: Vec<HouseLine> = LINES => or("[]"),
        /// Lines that run as the pilot's turn starts
        on_turn: Vec<HouseLine> = LINES => or("[]"),
        /// Lines that run last in each round
        on_round_end: Vec<HouseLine> = LINES => or("[]"),
        /// Lines that run when an enemy's shot, ram or spell has taken HP from the ship
        on_struck: Vec<HouseLine> = LINES_OF_A_HIT => or("[]"),
    } }
    and {
        /// That of its entry.
        name: String,
    }
}

record! {
    /// What house rules add to a ship's keys.
    Traits { KEYS {
        /// Its HP when the fight starts; `hp` if left out
        start_hp: Option<i32> = POSITIVE => optional().headers(&["starting hp"]),
        /// Whether its whole side is lost with it
        vital: bool = Switch => or("false"),
        /// Damage types that do nothing to it
        immunities: Vec<String> = list_of(&DamageType) => or("[]").headers(&["damage immunities"]),
        /// Damage types that do half to it
        resistances: Vec<String> = list_of(&DamageType) => or("[]").headers(&["damage resistances"]),
        /// Damage types that do double to it
        vulnerabilities: Vec<String> = list_of(&DamageType) => or("[]").headers(&["damage vulnerabilities"]),
        /// The levels of each effect that it starts with
        effects: Vec<(String, u32)> = STARTING_LEVELS => or("{}"),
        /// How often in a fight it can `use` each effect
        uses: Vec<(String, u32)> = Counts(&Name("effects"), &NUMBER) => or("{}"),
    } }
}

record! {
    /// What house rules add to the keys of a gun or a weapon.
    Triggers { KEYS {
        /// A natural roll of this or more hits, and is critical
        crit_on: i32 = Whole(2, 20) => or("20"),
        /// Lines that run when it hits a ship
        on_hit: Vec<HouseLine> = LINES_OF_A_HIT => or("[]"),
        /// Lines that run when that hit is critical
        on_crit: Vec<HouseLine> = LINES_OF_A_HIT => or("[]"),
    } }
}

/// How a ship meets one type of damage.
#[derive(Clone, Copy)]
pub(crate) enum Defence {
    Immune,
    Resistant,
    Vulnerable,
}

impl Traits {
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

    pub(crate) fn most_uses(&self) -> u32 {
        self.uses.iter().map(|(_, uses)| *uses).max().unwrap_or(0)
    }

    /// What its starting effects add to a ship's price.
    pub(crate) fn price(&self, effects: &[Arc<Effect>]) -> u64 {
        let cost = |name: &String| {
            effects.iter().find(|effect| effect.name == *name).map_or(0, |effect| *effect.cost)
        };
        self.effects.iter().map(|(name, levels)| cost(name) * u64::from(*levels)).sum()
    }
}

impl Triggers {
    pub(crate) fn has_lines(&self) -> bool {
        !(self.on_hit.is_empty() && self.on_crit.is_empty())
    }
}

/// A result that a table or a weapon lists: one of the game's own, or an effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Listed<W> {
    /// One of the game's own.
    Stock(W),
    /// By its name.
    Effect(String),
}

impl<W> Listed<W> {
    pub(crate) fn effect(&self) -> Option<&str> {
        if let Self::Effect(name) = self { Some(name) } else { None }
    }
}

impl<'de, W: Word> Deserialize<'de> for Listed<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)
            .map(|name| W::named(&name).map_or(Self::Effect(name), Self::Stock))
    }
}
