//! A ship's guns and lamps as sets of bits, the biggest gun lowest and the lamps last.

use std::ops::Range;

use super::foresight::Foresight;
use super::spec::{Crew, Gun, Rules, Ship};
use crate::dice::Roll;
use crate::fight::{Field, largest};

/// So many mounts share a word, which then fits the narrowest lanes.
pub(super) const MOUNTS_IN_A_RACK: usize = 15;
/// Past this, a shot's share of a crystal is rounded down, by far too little to gain a shot.
const FINEST_CRYSTAL: u64 = 1 << 40;

/// The sets that some neighbouring mounts can be in.
#[derive(Clone, Copy)]
pub(super) struct Rack {
    pub broken: Field,
    pub unloaded: Field,
    /// This round.
    pub fired: Field,
    /// By living named gunners, if the ship has any.
    pub kept: Option<Field>,
    /// If its lamps can ever be lit.
    pub lit: Option<Field>,
}

/// Some mounts of one rack.
#[derive(Clone, Copy)]
pub(super) struct Bank {
    pub rack: Rack,
    pub mounts: i32,
}

/// The banks that a run of mounts falls into.
pub(super) fn banks(racks: &[Rack], mounts: Range<usize>) -> impl Iterator<Item = Bank> {
    let each = racks.iter().zip((0..).step_by(MOUNTS_IN_A_RACK)).map(move |(&rack, first)| {
        let below = |mount: usize| (1 << mount.saturating_sub(first).min(MOUNTS_IN_A_RACK)) - 1;
        Bank { rack, mounts: below(mounts.end) - below(mounts.start) }
    });
    each.filter(|bank| bank.mounts != 0)
}

/// Guns of one kind, as one kind of hand fires them.
pub(super) struct Battery<'g> {
    pub gun: &'g Gun,
    pub mounts: Range<usize>,
    pub attack: i32,
    pub damage: Roll<'g>,
    /// What a shot takes from the [`Store`].
    pub power: i64,
    /// Its place among the weapons that have lines.
    pub lines: Option<usize>,
    pub harmless_to_ships: bool,
    pub shuns_lamplight: bool,
}

impl<'g> Battery<'g> {
    pub fn new(
        gun: &'g Gun,
        mounts: Range<usize>,
        (gunner, attack): (&Crew, i32),
        store: Option<Store>,
        foresight: &Foresight,
    ) -> Self {
        let rules = &foresight.game.rules;
        Self {
            gun,
            mounts,
            attack: attack + gun.attack,
            lines: foresight.house.weapon(&gun.name),
            damage: gun.damage.ready(if rules.dex_adds_to_damage { gunner.dex } else { 0 }),
            power: store.map_or(0, |store| store.drawn_by(gun)),
            harmless_to_ships: rules.ships_ignore(&gun.damage_type),
            shuns_lamplight: gunner.shuns_lamplight(rules),
        }
    }

    pub fn largest(&self) -> i64 {
        largest!(
            self.gun.min_range,
            self.gun.range[0],
            self.gun.range[1],
            self.gun.reload,
            self.damage.largest(),
            self.power
        )
    }
}

/// A ship's crystals, in parts so fine that each of its guns draws a whole number of them.
#[derive(Clone, Copy)]
pub(super) struct Store {
    parts_of_a_crystal: u64,
    pub full: i64,
}

impl Store {
    /// `None` if it cannot run out within a fight.
    pub fn of(ship: &Ship, rules: &Rules) -> Option<Self> {
        let shots = ship.guns.iter().filter_map(|(gun, _)| gun.shots_per_crystal).map(u64::from);
        let parts_of_a_crystal =
            shots.fold(1, |parts, shots| (parts / gcd(parts, shots) * shots).min(FINEST_CRYSTAL));
        let store = Self {
            parts_of_a_crystal,
            full: parts_of_a_crystal as i64 * i64::from(ship.crystals?),
        };
        let in_a_round: i64 =
            ship.guns.iter().map(|(gun, count)| store.drawn_by(gun) * i64::from(*count)).sum();
        (in_a_round.saturating_mul(rules.round_limit.into()) > store.full).then_some(store)
    }

    fn drawn_by(self, gun: &Gun) -> i64 {
        gun.shots_per_crystal.map_or(0, |shots| (self.parts_of_a_crystal / u64::from(shots)) as i64)
    }
}

fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
