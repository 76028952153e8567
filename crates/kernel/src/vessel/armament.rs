//! A vessel's Siege Weapons and their ammunition.

use std::ops::Range;

use super::conditions::CriticalEffect;
use super::language::Vessel;
use super::progress::ProgressFormat;
use super::spec::{Rules, Ship, Weapon};
use crate::dice::Roll;
use crate::fight::largest;
use crate::house::{AmmunitionStore, ConditionRef, HouseRules};
use crate::lanes::{Col, Lanes, Mask};
use crate::ruleset::Ruleset;
use crate::ships::{Field, ShipLayout};

/// One shot in each lane, which may be from a different type of weapon in each.
pub(super) struct Shot<'s, L: Lanes> {
    pub weapons: &'s [WeaponStats<'s>],
    /// An index into `weapons`.
    pub weapon: Col<L>,
    pub has_target: Mask<L>,
    /// The lanes in which Sheared rigging gives the shot Disadvantage.
    pub is_sheared: Mask<L>,
}

/// One type of weapon, as one ship fires it.
pub(super) struct WeaponStats<'g> {
    pub spec: &'g Weapon,
    pub damage: Roll<'g>,
    /// The sum of the attack bonuses of the weapon, the ship's role and its hull.
    pub attack: i32,
    pub critical_effects: Vec<ConditionRef<CriticalEffect>>,
    /// The weapon's index among those that have house rules, if it has any.
    pub lines: Option<usize>,
    /// The packed progress of such a weapon when it has just fired.
    pub just_fired: i64,
}

impl<'g> WeaponStats<'g> {
    pub fn new(spec: &'g Weapon, ship: &Ship, house: &HouseRules<Vessel>) -> Self {
        Self {
            spec,
            damage: spec.damage.prepare(0),
            attack: ship.attack + spec.attack,
            critical_effects: spec
                .critical_effects
                .iter()
                .filter_map(|effect| house.table_result(effect))
                .collect(),
            lines: house.weapon([Vessel::WEAPON_SECTION, &spec.name]),
            just_fired: 0,
        }
    }

    pub fn largest(&self) -> i64 {
        largest!(self.damage.largest(), self.damage.maximized(true), self.spec.harpoon)
    }
}

pub(super) struct Armament<'g> {
    /// The ship's types of weapon, with the biggest first.
    pub weapons: Vec<WeaponStats<'g>>,
    /// For each mounted weapon, the field of its progress and its index in `weapons`.
    pub mounts: Vec<(Field, usize)>,
    pub format: ProgressFormat,
    /// Each kind of ammunition that the ship has.
    pub ammunition: Vec<(WeaponStats<'g>, AmmunitionStore)>,
}

/// The weapons that an order to fire works, and what they fire.
pub(super) struct WeaponChoice {
    /// A range of the armament's mounts.
    pub mounts: Range<usize>,
    /// An index into the armament's ammunition, unless the weapons fire their own shot.
    pub ammunition: Option<usize>,
}

impl<'g> Armament<'g> {
    pub fn new(
        ship: &'g Ship,
        rules: &Rules,
        house: &HouseRules<Vessel>,
        layout: &mut ShipLayout,
    ) -> Self {
        let max_actions = ship.weapons.iter().map(|(spec, _)| spec.actions.total()).max();
        let format = ProgressFormat::new(ship.weapons.len(), max_actions.unwrap_or(0));
        let (mut weapons, mut mounts) = (Vec::new(), Vec::new());
        for (index, (spec, count)) in ship.weapons.iter().enumerate() {
            let actions = spec.actions.total();
            let rests = rules.one_shot_a_turn && actions == spec.actions.fire;
            let just_fired = format.just_fired(index, actions, rests);
            weapons.push(WeaponStats { just_fired, ..WeaponStats::new(spec, ship, house) });
            let done_at_first = if rules.weapons_start_loaded { spec.actions.load } else { 0 };
            let at_first = format.waiting(index, actions - done_at_first);
            mounts.extend((0..*count).map(|_| (layout.add_field(at_first), index)));
        }
        let ammunition = ship.ammunition.iter().map(|(spec, shots)| {
            let store = house.add_ammunition(layout, [Vessel::WEAPON_SECTION, &spec.name], *shots);
            (WeaponStats::new(spec, ship, house), store)
        });
        Self { weapons, mounts, format, ammunition: ammunition.collect() }
    }

    /// Finds what an order to fire chooses, given any `name` that follows it. Returns `None` if the ship has no
    /// weapon for that.
    pub fn choose(&self, name: Option<&str>) -> Option<WeaponChoice> {
        let Some(name) = name else {
            return Some(WeaponChoice { mounts: 0..self.mounts.len(), ammunition: None });
        };
        let is_named = |weapon: &WeaponStats| weapon.spec.name.to_lowercase() == name;
        let ammunition = self.ammunition.iter().position(|(kind, _)| is_named(kind));
        let fired_from =
            ammunition.and_then(|kind| self.ammunition[kind].0.spec.fired_from.as_ref());
        let weapon = (self.weapons.iter())
            .position(|weapon| is_named(weapon) || Some(&weapon.spec.name) == fired_from)?;
        let before = |weapon| self.mounts.partition_point(|&(_, each)| each < weapon);
        Some(WeaponChoice { mounts: before(weapon)..before(weapon + 1), ammunition })
    }

    pub fn largest(&self) -> i64 {
        let all = self.weapons.iter().chain(self.ammunition.iter().map(|(kind, _)| kind));
        all.map(WeaponStats::largest).fold(self.format.destroyed, i64::max)
    }
}
