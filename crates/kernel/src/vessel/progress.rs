//! How far a Siege Weapon has got through Load, Aim and Fire.
//!
//! A weapon's progress is packed into one number, so that the weapon to work next is the one whose number
//! is the lowest. From the highest bit down, the number holds:
//!
//! 1. whether the weapon is destroyed;
//! 2. whether it is resting, which means that it can take no more actions in this turn;
//! 3. whether it has fired in this turn;
//! 4. the actions that are left until its next shot;
//! 5. its index among the ship's types of weapon, which have the biggest first;
//! 6. whether it lacks Target.

use crate::lanes::{Col, Lanes, Mask};

const LACKS_TARGET: i64 = 1;
const WEAPON_SHIFT: u32 = 1;

/// Says where each part of a progress lies, for one ship. The parts are as narrow as its weapons allow.
pub(super) struct ProgressFormat {
    actions_shift: u32,
    has_fired: i64,
    resting: i64,
    /// The whole progress of a destroyed weapon, which is higher than any other.
    pub destroyed: i64,
}

impl ProgressFormat {
    /// `max_actions` is the most that one shot takes, for any of the ship's types of weapon.
    pub fn new(weapon_types: usize, max_actions: u32) -> Self {
        let bits_for = |max: u32| u32::BITS - max.leading_zeros();
        let actions_shift = WEAPON_SHIFT + bits_for(weapon_types.saturating_sub(1) as u32);
        let has_fired = 1 << (actions_shift + bits_for(max_actions));
        Self { actions_shift, has_fired, resting: has_fired << 1, destroyed: has_fired << 2 }
    }

    /// The progress of a weapon that has not fired in this turn, and lacks Target.
    pub fn waiting(&self, weapon: usize, actions_left: u32) -> i64 {
        i64::from(actions_left) << self.actions_shift
            | (weapon as i64) << WEAPON_SHIFT
            | LACKS_TARGET
    }

    /// The progress of a weapon that has just fired.
    pub fn just_fired(&self, weapon: usize, actions_left: u32, rests: bool) -> i64 {
        self.waiting(weapon, actions_left) | self.has_fired | if rests { self.resting } else { 0 }
    }

    #[inline(always)]
    pub fn unpack<L: Lanes>(&self, packed: Col<L>) -> Progress<'_, L> {
        Progress { packed, format: self }
    }
}

/// The progress of one weapon in each lane.
#[derive(Clone, Copy)]
pub(super) struct Progress<'f, L: Lanes> {
    pub packed: Col<L>,
    format: &'f ProgressFormat,
}

impl<L: Lanes> Progress<'_, L> {
    /// The weapon's index among the ship's types of weapon.
    #[inline(always)]
    pub fn weapon(self) -> Col<L> {
        (self.packed & ((1_i64 << self.format.actions_shift) - 1)) >> WEAPON_SHIFT
    }

    #[inline(always)]
    pub fn actions_to_a_shot(self) -> Col<L> {
        (self.packed & (self.format.has_fired - 1)) >> self.format.actions_shift
    }

    /// The lanes in which the weapon is neither resting nor destroyed.
    #[inline(always)]
    pub fn can_be_worked(self) -> Mask<L> {
        self.packed.lt(self.format.resting)
    }

    /// The lanes in which a weapon that can be worked has fired in this turn.
    #[inline(always)]
    pub fn has_fired(self) -> Mask<L> {
        self.packed.ge(self.format.has_fired)
    }

    /// The lanes in which the weapon could be given Target, which a destroyed one cannot.
    #[inline(always)]
    pub fn lacks_target(self) -> Mask<L> {
        (self.packed & LACKS_TARGET).gt(0)
    }

    /// The packed progress after some actions, which leave the weapon resting in the lanes of `rests`.
    #[inline(always)]
    pub fn after_actions(self, actions: Col<L>, rests: Mask<L>) -> Col<L> {
        self.packed - (actions << self.format.actions_shift) + rests.then(self.format.resting)
    }

    /// The packed progress once the weapon has Target, in the lanes of `on`.
    #[inline(always)]
    pub fn with_target(self, on: Mask<L>) -> Col<L> {
        self.packed.and_not(on.then(LACKS_TARGET))
    }

    /// The packed progress at the start of a new turn, in the lanes of `on`.
    #[inline(always)]
    pub fn in_a_new_turn(self, on: Mask<L>) -> Col<L> {
        self.packed.and_not(on.then(self.format.has_fired | self.format.resting))
    }
}
