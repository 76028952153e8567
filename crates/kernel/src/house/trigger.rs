//! Triggers: the moments at which the lines of a house rule run. Each is a key in a game file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::line::HouseLine;
use crate::keys::{Key, Kind};
use crate::keyword::{Keyword, keywords};
use crate::limits;

keywords! {
    /// A moment at which lines run. Its key, its checks and its counters all follow from its row here.
    Trigger: TriggerSpec {
        OnHit = "on_hit" => TriggerSpec::new(Scope::Weapon, "Lines that run when it hits a ship").after_a_hit(),
        OnCrit = "on_crit" => TriggerSpec::new(Scope::Weapon, "Lines that run when that hit is critical").after_a_hit(),
        OnGain = "on_gain" => TriggerSpec::new(Scope::OneEffect, "Lines that run each time that the ship gains it"),
        OnTurn = "on_turn" => TriggerSpec::new(Scope::HeldEffects, "Lines that run as the pilot's turn starts"),
        OnRoundEnd = "on_round_end" => TriggerSpec::new(Scope::HeldEffects, "Lines that run last in each round"),
        OnStruck = "on_struck" => TriggerSpec::new(
            Scope::HeldEffects,
            "Lines that run when an enemy's shot, ram or spell has taken HP from the ship",
        ).after_a_hit(),
    }
}

/// Whose lines a trigger runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The trigger runs the lines of one gun or weapon.
    Weapon,
    /// The trigger runs the lines of one effect, whether or not the ship has a level of it.
    OneEffect,
    /// The trigger runs the lines of every effect that the ship has a level of.
    HeldEffects,
}

/// One row of the table of triggers.
pub struct TriggerSpec {
    /// Whose lines the trigger runs.
    pub scope: Scope,
    /// Whether the lines can read `damage`, and have the other ship in the hit as their `foe`.
    pub follows_a_hit: bool,
    about: &'static str,
}

impl TriggerSpec {
    const fn new(scope: Scope, about: &'static str) -> Self {
        Self { scope, follows_a_hit: false, about }
    }

    const fn after_a_hit(self) -> Self {
        Self { follows_a_hit: true, ..self }
    }
}

type Keys = ([Key; Trigger::ALL.len()], usize);

/// Lists the keys of the weapons' triggers, or else those of the effects'. Returns them, and their count.
const fn keys(of_weapons: bool) -> Keys {
    let (mut keys, mut count, mut index) = ([Key::new("", Kind::Text, ""); _], 0, 0);
    while index < Trigger::ALL.len() {
        let row = &Trigger::ROWS[index];
        if matches!(row.scope, Scope::Weapon) == of_weapons {
            let line =
                if row.follows_a_hit { &Kind::HouseLine(true) } else { &Kind::HouseLine(false) };
            let lines = Kind::List(line, 0, limits::HOUSE_LINES);
            keys[count] = Key::new(Trigger::NAMES[index], lines, row.about).or("[]");
            count += 1;
        }
        index += 1;
    }
    (keys, count)
}

const WEAPON_KEYS: &Keys = &keys(true);
const EFFECT_KEYS: &Keys = &keys(false);
pub(crate) const WEAPON_TRIGGER_KEYS: &[Key] = WEAPON_KEYS.0.split_at(WEAPON_KEYS.1).0;
pub(super) const EFFECT_TRIGGER_KEYS: &[Key] = EFFECT_KEYS.0.split_at(EFFECT_KEYS.1).0;

/// The lines that an effect, a gun or a weapon has for each of its triggers.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(transparent)]
pub struct TriggerLines(pub(super) BTreeMap<Trigger, Vec<HouseLine>>);

impl TriggerLines {
    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &HouseLine> {
        self.0.values().flatten()
    }
}
