//! A vessel's Siege Weapons, and how near each is to a shot.

use super::VesselLanguage;
use super::spec::{CriticalEffect, Rules, Ship, Weapon};
use crate::dice::Roll;
use crate::fight::{Field, Outfit, largest};
use crate::house::{Gift, House};
use crate::lanes::{Col, Lanes, Mask};

/// What is fired in each lane.
pub(super) struct Shot<'s, L: Lanes> {
    pub weapons: &'s [Siege<'s>],
    /// A place in `weapons`.
    pub kind: Col<L>,
    pub targeted: Mask<L>,
    pub hindered: Mask<L>,
}

/// A kind of weapon, as one ship fires it.
pub(super) struct Siege<'g> {
    pub weapon: &'g Weapon,
    pub damage: Roll<'g>,
    /// The weapon's, the role's and the hull's attack bonuses.
    pub attack: i32,
    pub critical_effects: Vec<Gift<CriticalEffect>>,
    /// Its place among the weapons that have lines.
    pub lines: Option<usize>,
    /// The progress of one that has just fired.
    pub after_a_shot: i64,
}

impl<'g> Siege<'g> {
    pub fn new(weapon: &'g Weapon, ship: &Ship, house: &House<VesselLanguage>) -> Self {
        Self {
            weapon,
            damage: weapon.damage.ready(0),
            attack: ship.attack + weapon.attack,
            critical_effects: weapon
                .critical_effects
                .iter()
                .filter_map(|effect| house.listed(effect))
                .collect(),
            lines: house.weapon(&weapon.name),
            after_a_shot: 0,
        }
    }

    pub fn largest(&self) -> i64 {
        largest!(self.damage.largest(), self.damage.maximum(true), self.weapon.harpoon)
    }
}

/// Each weapon's progress is one field, packed so that the lowest is the one to work next. From
/// the top bit down: destroyed; can take no more actions this turn; has fired this turn; actions
/// left to a shot; its kind, the biggest first; and whether it lacks Target.
pub(super) struct Armament<'g> {
    pub kinds: Vec<Siege<'g>>,
    /// In mounting order, each with its kind.
    pub mounts: Vec<(Field, usize)>,
    pub left_shift: u32,
    pub fired: i64,
    pub resting: i64,
    pub destroyed: i64,
}

pub(super) const LACKS_TARGET: i64 = 1;

impl<'g> Armament<'g> {
    pub fn new(
        ship: &'g Ship,
        rules: &Rules,
        house: &House<VesselLanguage>,
        outfit: &mut Outfit,
    ) -> Self {
        let actions =
            |weapon: &Weapon| weapon.actions.load + weapon.actions.aim + weapon.actions.fire;
        let bits = |most: u32| u32::BITS - most.leading_zeros();
        let left_shift = 1 + bits(ship.weapons.len().saturating_sub(1) as u32);
        let fired = 1
            << (left_shift
                + bits(ship.weapons.iter().map(|(weapon, _)| actions(weapon)).max().unwrap_or(0)));
        let (resting, mut kinds, mut mounts) = (fired << 1, Vec::new(), Vec::new());
        for (kind, (weapon, count)) in ship.weapons.iter().enumerate() {
            let progress =
                |left: u32| i64::from(left) << left_shift | (kind as i64) << 1 | LACKS_TARGET;
            let rests = rules.one_shot_a_turn && actions(weapon) == weapon.actions.fire;
            let after_a_shot = progress(actions(weapon)) | fired | if rests { resting } else { 0 };
            kinds.push(Siege { after_a_shot, ..Siege::new(weapon, ship, house) });
            let at_first = progress(
                actions(weapon) - if rules.weapons_start_loaded { weapon.actions.load } else { 0 },
            );
            mounts.extend((0..*count).map(|_| (outfit.field(at_first), kind)));
        }
        Self { kinds, mounts, left_shift, fired, resting, destroyed: resting << 1 }
    }

    pub fn largest(&self) -> i64 {
        self.destroyed
    }

    #[inline(always)]
    pub fn actions_left<L: Lanes>(&self, progress: Col<L>) -> Col<L> {
        (progress & (self.fired - 1)) >> self.left_shift
    }
}
