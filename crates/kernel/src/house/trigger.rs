//! Triggers: the moments at which the lines of a house rule run. Each is a key in a game file.

use crate::keys::{Key, Kind};
use crate::keyword::{Keyword, keywords};
use crate::limits;
use crate::line_context::{LineContext, LineOwner};

keywords! {
    /// A moment at which lines run. Its key, its checks and its counters all follow from its row here.
    Trigger: TriggerSpec {
        OnHit = "on_hit" => TriggerSpec::new(Scope::Weapon, "Lines that run when it hits a ship")
            .reads_damage().reads_roll().hashed_when_empty(),
        OnCrit = "on_crit" => TriggerSpec::new(Scope::Weapon, "Lines that run when that hit is critical")
            .reads_damage().reads_roll().hashed_when_empty(),
        OnMiss = "on_miss" => TriggerSpec::new(Scope::Weapon, "Lines that run when it misses a ship")
            .reads_roll(),
        ExtraDamage = "extra_damage" => TriggerSpec::new(
            Scope::Weapon,
            "Amounts that are added to its hit on a ship, such as \"2d6 if roll >= 15\"",
        ).reads_roll().of_amounts(),
        OnGain = "on_gain" => TriggerSpec::new(Scope::OneEffect, "Lines that run each time that the ship gains it")
            .hashed_when_empty(),
        OnTurn = "on_turn" => TriggerSpec::new(Scope::HeldEffects, "Lines that run as the pilot's turn starts")
            .stands_alone().hashed_when_empty(),
        OnRoundEnd = "on_round_end" => TriggerSpec::new(Scope::HeldEffects, "Lines that run last in each round")
            .stands_alone().hashed_when_empty(),
        OnStruck = "on_struck" => TriggerSpec::new(
            Scope::HeldEffects,
            "Lines that run when an enemy's shot, ram or spell has taken HP from the ship",
        ).reads_damage().hashed_when_empty(),
        OnWreck = "on_wreck" => TriggerSpec::new(Scope::HeldEffects, "Lines that run when the ship reaches 0 HP")
            .owned_by(LineOwner::Wreck),
        OnStart = "on_start" => TriggerSpec::new(Scope::Game, "Lines about everyone, which run as the fight starts")
            .owned_by(LineOwner::Nobody),
        OnRoundStart = "on_round_start" => TriggerSpec::new(
            Scope::Game,
            "Lines about everyone, which run first in each round",
        ).owned_by(LineOwner::Nobody),
    }
}

/// Whose lines a trigger runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The trigger runs the lines of one gun, weapon or spell.
    Weapon,
    /// The trigger runs the lines of one effect, whether or not the ship has a level of it.
    OneEffect,
    /// The trigger runs the lines of every effect that the ship has a level of.
    HeldEffects,
    /// The trigger runs the lines under `[rules]`.
    Game,
}

/// One row of the table of triggers.
pub struct TriggerSpec {
    /// Whose lines the trigger runs.
    pub scope: Scope,
    /// What the lines may say and read.
    pub context: LineContext,
    /// Whether each list is a step of the fight by itself, so that the wrecks that it makes wait only for it.
    pub(crate) stands_alone: bool,
    /// Whether the list is a part of a game's hash even while it is empty. A new trigger's must not be, since the
    /// hashes in stored baselines would no longer match their games.
    is_hashed_when_empty: bool,
    about: &'static str,
}

impl TriggerSpec {
    const fn new(scope: Scope, about: &'static str) -> Self {
        let context = LineContext::of(LineOwner::Ship);
        Self { scope, context, stands_alone: false, is_hashed_when_empty: false, about }
    }

    const fn reads_damage(self) -> Self {
        Self { context: LineContext { reads_damage: true, ..self.context }, ..self }
    }

    const fn reads_roll(self) -> Self {
        Self { context: LineContext { reads_roll: true, ..self.context }, ..self }
    }

    const fn of_amounts(self) -> Self {
        Self { context: LineContext { is_amount: true, ..self.context }, ..self }
    }

    const fn owned_by(self, owner: LineOwner) -> Self {
        Self { context: LineContext { owner, ..self.context }, ..self }
    }

    const fn stands_alone(self) -> Self {
        Self { stands_alone: true, ..self }
    }

    const fn hashed_when_empty(self) -> Self {
        Self { is_hashed_when_empty: true, ..self }
    }

    /// Whether the lines run within an attack, and so have the other ship in it as their `foe`.
    pub(crate) const fn is_within_an_attack(&self) -> bool {
        self.context.reads_damage || self.context.reads_roll
    }
}

const COUNT: usize = Trigger::ALL.len();

/// The kind of one line of each trigger.
const LINE_KINDS: &[Kind; COUNT] = &{
    let (mut kinds, mut index) = ([Kind::Text; COUNT], 0);
    while index < COUNT {
        kinds[index] = Kind::HouseLine(Trigger::ROWS[index].context);
        index += 1;
    }
    kinds
};

/// Lists the keys of the triggers that have either of two scopes. Returns them, and their count.
const fn keys([one, other]: [Scope; 2]) -> ([Key; COUNT], usize) {
    let (mut keys, mut count, mut index) = ([Key::new("", Kind::Text, ""); _], 0, 0);
    while index < COUNT {
        let row = &Trigger::ROWS[index];
        if row.scope as u8 == one as u8 || row.scope as u8 == other as u8 {
            let lines = Kind::List(&LINE_KINDS[index], 0, limits::HOUSE_LINES);
            let key = Key::new(Trigger::NAMES[index], lines, row.about).or("[]");
            keys[count] = if row.is_hashed_when_empty { key } else { key.unhashed_at_default() };
            count += 1;
        }
        index += 1;
    }
    (keys, count)
}

const fn listed((keys, count): &'static ([Key; COUNT], usize)) -> &'static [Key] {
    keys.split_at(*count).0
}

pub(crate) const WEAPON_TRIGGER_KEYS: &[Key] = listed(&keys([Scope::Weapon; 2]));
pub(super) const EFFECT_TRIGGER_KEYS: &[Key] =
    listed(&keys([Scope::OneEffect, Scope::HeldEffects]));
pub(crate) const GAME_TRIGGER_KEYS: &[Key] = listed(&keys([Scope::Game; 2]));

/// A spell may have made no attack roll, so its lines cannot read one.
const SPELL_LINE: &Kind =
    &Kind::HouseLine(LineContext { reads_roll: false, ..Trigger::OnHit.row().context });

pub(crate) const SPELL_TRIGGER_KEYS: &[Key] = &[Key::new(
    Trigger::NAMES[Trigger::OnHit as usize],
    Kind::List(SPELL_LINE, 0, limits::HOUSE_LINES),
    "Lines that run when its attack hits a ship, or the ship fails its save",
)
.or("[]")
.unhashed_at_default()];
