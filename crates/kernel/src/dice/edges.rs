//! Advantage and Disadvantage, and the reasons for them.

use crate::lanes::{Col, Lanes, Mask};
use crate::words::{Word, words};

/// Which of two d20s is kept, if two are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// One die.
    Plain,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

words! {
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

/// A bit for each reason for Advantage, and for Disadvantage. Only a single lane keeps them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reasons([u16; 2]);

impl Reasons {
    /// `way` is 0 for Advantage, and 1 for Disadvantage.
    pub fn each(self, way: usize) -> impl Iterator<Item = Reason> {
        Reason::ALL.iter().copied().filter(move |&reason| self.0[way] >> reason as u16 & 1 == 1)
    }
}

/// The lanes that have Advantage, and those that have Disadvantage. Both together are neither.
#[derive(Clone, Copy)]
pub(crate) struct Edges<L: Lanes> {
    advantage: Mask<L>,
    disadvantage: Mask<L>,
    pub(super) reasons: Reasons,
}

impl<L: Lanes> Edges<L> {
    #[inline(always)]
    pub fn plain(lanes: L) -> Self {
        Self {
            advantage: Mask::none(lanes),
            disadvantage: Mask::none(lanes),
            reasons: Reasons::default(),
        }
    }

    #[inline(always)]
    pub fn helped(self, holds: Mask<L>, reason: Reason) -> Self {
        Self { advantage: self.advantage | holds, ..self.noting(0, holds, reason) }
    }

    #[inline(always)]
    pub fn hindered(self, holds: Mask<L>, reason: Reason) -> Self {
        Self { disadvantage: self.disadvantage | holds, ..self.noting(1, holds, reason) }
    }

    #[inline(always)]
    fn noting(mut self, way: usize, holds: Mask<L>, reason: Reason) -> Self {
        if L::COUNT == 1 {
            self.reasons.0[way] |= u16::from(holds.has(0)) << reason as u16;
        }
        self
    }

    #[inline(always)]
    pub(super) fn keep(self, first: Col<L>, second: Col<L>) -> Col<L> {
        let Self { advantage, disadvantage, .. } = self;
        let of_two = advantage.pick(first.max(second), first.min(second));
        ((advantage & !disadvantage) | (disadvantage & !advantage)).pick(of_two, first)
    }

    #[inline(always)]
    pub(super) fn at(self, lane: usize) -> Edge {
        match (self.advantage.has(lane), self.disadvantage.has(lane)) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::Plain,
        }
    }
}
