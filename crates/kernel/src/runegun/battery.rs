//! A ship's guns and lamps. Each stands on a mount, and a set of mounts is a bit for each.
//!
//! Mounts are numbered with the biggest gun first and the lamps last, so the lowest bit is the biggest gun.

use std::ops::Range;

use super::language::RuneGun;
use super::spec::{Crew, Gun, Rules, Ship};
use crate::dice::Roll;
use crate::fight::largest;
use crate::house::AmmunitionStore;
use crate::ruleset::Ruleset;
use crate::setup::SideContext;
use crate::ships::{Field, ShipLayout};

/// This many mounts share one field, so that it fits the narrowest lanes.
pub(super) const MOUNTS_PER_FIELD: usize = 15;
/// With more parts to a crystal than this, a shot's share is rounded down, by far too little to gain a shot.
const MAX_PARTS_OF_A_CRYSTAL: u64 = 1 << 40;

/// The fields that hold the state of up to 15 neighbouring mounts. Each is a set of those mounts.
#[derive(Clone, Copy)]
pub(super) struct MountFields {
    pub broken: Field,
    pub unloaded: Field,
    /// The guns that have fired in this round.
    pub fired: Field,
    /// The guns that living named gunners keep. Only a ship with named gunners has this field.
    pub reserved: Option<Field>,
    /// The lamps that are lit. Only a ship that can ever light one has this field.
    pub lit: Option<Field>,
}

/// Some mounts that share their fields.
#[derive(Clone, Copy)]
pub(super) struct MountSet {
    pub fields: MountFields,
    pub bits: i32,
}

impl MountSet {
    /// Splits a range of mounts into a set for each group of fields that it reaches.
    pub fn split(all_fields: &[MountFields], mounts: Range<usize>) -> impl Iterator<Item = Self> {
        let sets =
            all_fields.iter().zip((0..).step_by(MOUNTS_PER_FIELD)).map(move |(&fields, first)| {
                let below =
                    |mount: usize| (1 << mount.saturating_sub(first).min(MOUNTS_PER_FIELD)) - 1;
                Self { fields, bits: below(mounts.end) - below(mounts.start) }
            });
        sets.filter(|set| set.bits != 0)
    }

    /// These mounts, less those in the value of one of their fields.
    #[inline(always)]
    pub fn without(self, field_value: i64) -> Self {
        Self { bits: self.bits & !field_value as i32, ..self }
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.bits.count_ones()
    }

    /// The set of just the mount that has `n` others below it, found by a binary search with no branch.
    #[inline(always)]
    pub fn nth(self, n: u32) -> Self {
        let count_below = |bit: u32| (self.bits & ((1 << bit) - 1)).count_ones();
        let advance = |bit: u32, step: u32| bit + step * u32::from(count_below(bit + step) <= n);
        Self { bits: 1 << [8, 4, 2, 1].into_iter().fold(0, advance), ..self }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.fields.broken == other.fields.broken && self.bits & other.bits != 0
    }
}

/// A ship's guns of one type, as the ordinary crew or one named gunner fires them with one kind of shot.
pub(super) struct Battery<'g> {
    /// The mounted gun, whose keys settle its reloading and its power.
    pub gun: &'g Gun,
    /// The gun's own shot or some ammunition, whose keys settle all else.
    pub shot: &'g Gun,
    pub mounts: Range<usize>,
    pub attack: i32,
    pub damage: Roll<'g>,
    /// What one shot takes from the ship's [`CrystalStore`].
    pub power: i64,
    /// Where the shots come from, if they are ammunition.
    pub store: Option<AmmunitionStore>,
    /// The shot's index among the weapons that have house rules, if it has any.
    pub lines: Option<usize>,
    pub harmless_to_ships: bool,
    /// Whether lamplight gives whoever fires these guns Disadvantage.
    pub is_affected_by_lamps: bool,
    /// The same guns, with each kind of ammunition that the ship has for them.
    pub with_ammunition: Vec<Battery<'g>>,
}

/// What a ship's guns draw on.
pub(super) struct Stores<'g> {
    pub crystals: Option<CrystalStore>,
    pub ammunition: Vec<(&'g Gun, AmmunitionStore)>,
}

impl<'g> Stores<'g> {
    pub fn new(ship: &'g Ship, layout: &mut ShipLayout, side: &SideContext<RuneGun>) -> Self {
        let ammunition = ship.ammunition.iter().map(|(kind, shots)| {
            (kind, side.house.add_ammunition(layout, [RuneGun::WEAPON_SECTION, &kind.name], *shots))
        });
        Self {
            crystals: CrystalStore::of(ship, &side.game.rules),
            ammunition: ammunition.collect(),
        }
    }
}

impl<'g> Battery<'g> {
    /// `attack` is the gunner's own bonus to hit.
    pub fn new(
        gun: &'g Gun,
        mounts: Range<usize>,
        (gunner, attack): (&Crew, i32),
        stores: &Stores<'g>,
        side: &SideContext<RuneGun>,
    ) -> Self {
        let rules = &side.game.rules;
        let with_shot = |shot: &'g Gun, store| Self {
            gun,
            shot,
            mounts: mounts.clone(),
            attack: attack + shot.attack,
            lines: side.house.weapon([RuneGun::WEAPON_SECTION, &shot.name]),
            damage: shot.damage.prepare(if rules.dex_adds_to_damage { gunner.dex } else { 0 }),
            power: stores.crystals.map_or(0, |crystals| crystals.drawn_by(gun)),
            store,
            harmless_to_ships: rules.ships_ignore(&shot.damage_type),
            is_affected_by_lamps: gunner.is_affected_by_lamps(rules),
            with_ammunition: Vec::new(),
        };
        let ammunition = stores.ammunition.iter();
        let fitting = ammunition.filter(|(kind, _)| kind.fired_from.as_ref() == Some(&gun.name));
        let with_ammunition = fitting.map(|&(kind, store)| with_shot(kind, Some(store))).collect();
        Self { with_ammunition, ..with_shot(gun, None) }
    }

    /// Finds the shot that an order to fire chooses, given any `name` that follows it. Returns `None` if the order
    /// is not for these guns.
    pub fn shot_named(&self, name: Option<&str>) -> Option<ShotChoice> {
        let is_named = |it: &Self| name.is_none_or(|name| it.shot.name.to_lowercase() == name);
        if is_named(self) {
            return Some(ShotChoice::PLAIN);
        }
        self.with_ammunition.iter().position(is_named).map(|kind| ShotChoice(Some(kind)))
    }

    #[inline]
    pub fn with(&self, ShotChoice(ammunition): ShotChoice) -> &Self {
        ammunition.map_or(self, |kind| &self.with_ammunition[kind])
    }

    pub fn largest(&self) -> i64 {
        let Gun { min_range, range, .. } = *self.shot;
        let own = largest!(min_range, range[0], range[1], self.damage.largest(), self.power);
        self.with_ammunition
            .iter()
            .map(Self::largest)
            .fold(own.max(self.gun.reload.into()), i64::max)
    }
}

/// A gun's own shot, or the index of one of the kinds of ammunition for it.
#[derive(Clone, Copy)]
pub(super) struct ShotChoice(Option<usize>);

impl ShotChoice {
    pub const PLAIN: Self = Self(None);
}

/// A ship's crystals, divided into parts so that each of its guns draws a whole number of them.
#[derive(Clone, Copy)]
pub(super) struct CrystalStore {
    parts_of_a_crystal: u64,
    /// The parts in the store at the start of a fight.
    pub full: i64,
}

impl CrystalStore {
    /// Returns `None` for a ship whose crystals cannot run out within a fight.
    fn of(ship: &Ship, rules: &Rules) -> Option<Self> {
        let shots = ship.guns.iter().filter_map(|(gun, _)| gun.shots_per_crystal).map(u64::from);
        let parts_of_a_crystal = shots.fold(1, |parts, shots| {
            (parts / gcd(parts, shots) * shots).min(MAX_PARTS_OF_A_CRYSTAL)
        });
        let full = parts_of_a_crystal as i64 * i64::from(ship.crystals?);
        let store = Self { parts_of_a_crystal, full };
        let in_a_round: i64 =
            ship.guns.iter().map(|(gun, count)| store.drawn_by(gun) * i64::from(*count)).sum();
        (in_a_round.saturating_mul(rules.round_limit.into()) > full).then_some(store)
    }

    fn drawn_by(self, gun: &Gun) -> i64 {
        gun.shots_per_crystal.map_or(0, |shots| (self.parts_of_a_crystal / u64::from(shots)) as i64)
    }
}

fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
