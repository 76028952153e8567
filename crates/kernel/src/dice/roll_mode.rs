//! Advantage and Disadvantage, and the reasons for them.

use crate::keyword::{Keyword, keywords};
use crate::lanes::{Col, Lanes, Mask};

/// Which of two d20s is kept, if two are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollMode {
    /// One die is rolled.
    Plain,
    /// The higher of two dice is kept.
    Advantage,
    /// The lower of two dice is kept.
    Disadvantage,
}

keywords! {
    /// Why a roll has Advantage or Disadvantage, as a replay says it.
    Reason {
        Help = "Help",
        Evade = "Evade",
        LongRange = "long range",
        Lamplight = "lamplight",
        Discord = "Discord",
        Sheared = "Sheared rigging",
        Speed = "their speeds",
        Stance = "the target's stance",
        Cloak = "the target's cloak",
        AtTheCrew = "aiming at the crew",
        Stunned = "a stunned target",
        OwnEffect = "its effects",
        FoesEffect = "the target's effects",
    }
}

/// A bit for each reason for Advantage, and for each for Disadvantage. Only a single lane keeps reasons.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reasons([u16; 2]);

impl Reasons {
    /// Lists the reasons for Advantage, if `way` is 0, or for Disadvantage, if it is 1.
    pub fn iter(self, way: usize) -> impl Iterator<Item = Reason> {
        Reason::ALL.iter().copied().filter(move |&reason| self.0[way] >> reason as u16 & 1 == 1)
    }
}

/// The lanes that have Advantage, and those that have Disadvantage. A lane that has both has neither.
#[derive(Clone, Copy)]
pub(crate) struct RollModes<L: Lanes> {
    advantage: Mask<L>,
    disadvantage: Mask<L>,
    pub(super) reasons: Reasons,
}

impl<L: Lanes> RollModes<L> {
    #[inline(always)]
    pub fn normal(lanes: L) -> Self {
        Self {
            advantage: Mask::none(lanes),
            disadvantage: Mask::none(lanes),
            reasons: Reasons::default(),
        }
    }

    #[inline(always)]
    pub fn with_advantage(self, lanes: Mask<L>, reason: Reason) -> Self {
        Self { advantage: self.advantage | lanes, ..self.with_reason(0, lanes, reason) }
    }

    #[inline(always)]
    pub fn with_disadvantage(self, lanes: Mask<L>, reason: Reason) -> Self {
        Self { disadvantage: self.disadvantage | lanes, ..self.with_reason(1, lanes, reason) }
    }

    #[inline(always)]
    fn with_reason(mut self, way: usize, lanes: Mask<L>, reason: Reason) -> Self {
        if L::COUNT == 1 {
            self.reasons.0[way] |= u16::from(lanes.contains(0)) << reason as u16;
        }
        self
    }

    #[inline(always)]
    pub(super) fn kept_die(self, first: Col<L>, second: Col<L>) -> Col<L> {
        let Self { advantage, disadvantage, .. } = self;
        let of_two = advantage.select(first.max(second), first.min(second));
        ((advantage & !disadvantage) | (disadvantage & !advantage)).select(of_two, first)
    }

    #[inline(always)]
    pub(super) fn lane(self, lane: usize) -> RollMode {
        match (self.advantage.contains(lane), self.disadvantage.contains(lane)) {
            (true, false) => RollMode::Advantage,
            (false, true) => RollMode::Disadvantage,
            _ => RollMode::Plain,
        }
    }
}
