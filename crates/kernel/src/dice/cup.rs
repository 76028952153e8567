//! Dice for every lane at once.

use std::ops::Mul;

use fearless_simd_macros::simd;

use super::check::Check;
use super::edges::{Edge, Edges};
use super::hash::{EACH_DRAW, EACH_ROUND, EACH_TIME, EACH_TURN, Purpose, scramble};
use super::roll::Roll;
use super::script::Script;
use super::stream::{Stream, below};
use super::table::{BUCKET_BITS, MIXED};
use crate::lanes::{Col, Lanes, Mask, Operand, Words};

/// The bits of a word that are read as a fraction. A die is the whole part of that fraction times
/// its sides, and what is left over rolls the next.
const FRACTION_BITS: u32 = 27;

/// A d20 roll against a DC or an AC.
#[derive(Clone, Copy)]
pub(crate) struct D20<L: Lanes> {
    /// The die that is kept.
    pub face: Col<L>,
    pub bonus: Col<L>,
    pub dc: Col<L>,
    edges: Edges<L>,
    higher: Col<L>,
    /// What the two dice left of their word.
    luck: Words<L>,
}

/// What an attack roll came to.
#[derive(Clone, Copy)]
pub(crate) struct Attack<L: Lanes> {
    pub hit: Mask<L>,
    pub critical: Mask<L>,
}

impl<L: Lanes> D20<L> {
    /// As a check or a save, in which a natural 1 or 20 is nothing special.
    #[inline(always)]
    pub fn passed(&self) -> Mask<L> {
        (self.face + self.bonus).ge(self.dc)
    }

    /// The highest AC that it hits as an attack: none on a natural 1, and any on a natural 20.
    #[inline(always)]
    pub fn best_ac(&self) -> Col<L> {
        self.face.eq(20).pick(L::MOST, self.face.eq(1).pick(-L::MOST, self.face + self.bonus))
    }

    /// As an attack, in which a natural 20 is critical.
    #[inline(always)]
    pub fn attack(&self, on: Mask<L>) -> Attack<L> {
        self.attack_critical_on(on, 20)
    }

    /// The same, where any natural roll from `crit_on` up hits and is critical.
    #[inline(always)]
    pub fn attack_critical_on(&self, on: Mask<L>, crit_on: impl Operand<L>) -> Attack<L> {
        let critical = on & self.face.ge(crit_on);
        Attack { hit: critical | (on & self.face.ne(1) & self.passed()), critical }
    }

    #[inline(always)]
    pub fn at(&self, lane: usize) -> Check {
        let (face, bonus, dc) = (self.face.at(lane), self.bonus.at(lane), self.dc.at(lane));
        Check { face, edge: self.edges.at(lane), reasons: self.edges.reasons, bonus, dc }
    }
}

/// The dice of one ship in each lane, for one round or for one deed within it.
#[derive(Clone, Copy)]
pub(crate) struct Cup<'a, L: Lanes> {
    keys: Words<L>,
    script: Option<&'a Script>,
}

impl<'a, L: Lanes> Cup<'a, L> {
    #[inline(always)]
    pub fn new(keys: Words<L>, round: Col<L>, script: Option<&'a Script>) -> Self {
        Self { keys: scramble!(keys + Words::of(round) * EACH_ROUND, Mul::mul), script }
    }

    /// Only a single lane can follow a script.
    #[inline(always)]
    fn script(&self) -> Option<&'a Script> {
        self.script.filter(|_| L::COUNT == 1)
    }

    #[inline(always)]
    pub fn of(&self, deed: Purpose) -> Self {
        Self { keys: self.keys + deed.step(), ..*self }
    }

    /// For one of several such deeds in a round.
    #[inline(always)]
    pub fn nth(&self, nth: Col<L>) -> Self {
        Self { keys: self.keys + Words::of(nth) * EACH_TIME, ..*self }
    }

    /// For a deed that any of a ship's turns in a round may have.
    #[inline(always)]
    pub fn in_turn(&self, turn: usize) -> Self {
        Self { keys: self.keys + (turn as u32).wrapping_mul(EACH_TURN), ..*self }
    }

    /// One lane's own dice.
    #[inline(always)]
    pub fn stream(&self, lane: usize, purpose: Purpose) -> Stream<'a> {
        Stream::new(self.keys.at(lane).wrapping_add(purpose.step()), self.script())
    }

    /// Turns one duel's dice sideways, with a lane for each of many hands.
    #[inline(always)]
    pub fn sideways(&self, mut dice: Stream, hands: Col<L>) -> Self {
        Self { keys: Words::of(hands) * EACH_DRAW + dice.word(), ..*self }
    }

    #[inline(always)]
    fn words(&self, purpose: Purpose) -> Words<L> {
        scramble!(self.keys + purpose.step(), Mul::mul)
    }

    /// Both dice are always drawn, so that an edge changes none of the luck that follows.
    #[inline(always)]
    pub fn d20(
        &self,
        on: Mask<L>,
        purpose: Purpose,
        edges: Edges<L>,
        bonus: impl Operand<L>,
        dc: impl Operand<L>,
    ) -> D20<L> {
        let (lanes, mut luck) = (on.lanes(), self.words(purpose));
        let [mut first, mut second] = [next_d20(&mut luck), next_d20(&mut luck)];
        if let Some(script) = self.script().filter(|_| !on.is_empty()) {
            [first, second] = script.d20s(edges.at(0)).map(|face| Col::all(lanes, face));
        }
        let (face, higher) = (edges.keep(first, second), first.max(second));
        D20 { face, bonus: Col::all(lanes, bonus), dc: Col::all(lanes, dc), edges, higher, luck }
    }

    /// Rolls one die again: the lower, where there were two. Returns what it shows.
    #[inline(always)]
    pub fn reroll(&self, on: Mask<L>, d20: &mut D20<L>) -> Col<L> {
        let mut again = next_d20(&mut { d20.luck });
        if let Some(script) = self.script().filter(|_| !on.is_empty()) {
            again = Col::all(on.lanes(), script.d20s(Edge::Plain)[0]);
        }
        d20.face.set(on, d20.edges.keep(again, d20.higher));
        again
    }

    /// The damage of an attack that was not rerolled. A critical rolls the dice twice.
    #[inline(always)]
    pub fn damage(&self, on: Mask<L>, d20: &D20<L>, roll: &Roll, critical: Mask<L>) -> Col<L> {
        self.sum(on, &(d20.luck * (1 << (32 - FRACTION_BITS))), roll, critical)
    }

    #[inline(always)]
    pub fn roll(&self, on: Mask<L>, roll: &Roll, critical: Mask<L>) -> Col<L> {
        self.sum(on, &self.words(Purpose::Damage), roll, critical)
    }

    /// However many dice there are, their sum is one look in a table. It is 0 outside `on`.
    #[simd]
    fn sum(&self, on: Mask<L>, luck: &Words<L>, roll: &Roll, critical: Mask<L>) -> Col<L> {
        if let Some(script) = self.script() {
            return Col::by_lane(on, |lane| script.sum(roll, critical.has(lane)).into());
        }
        let buckets = (*luck >> (32 - BUCKET_BITS)).column() + critical.then(1 << BUCKET_BITS);
        let above_least = buckets.look_up(on, roll.buckets());
        let mut sum = above_least + critical.pick(roll.least(true), roll.least(false));
        for lane in (on & above_least.eq(i32::from(MIXED))).each() {
            sum.put(lane, roll.draw(critical.has(lane), luck.at(lane)).into());
        }
        on.then(sum.max(0))
    }

    /// A number from 0 to `count` - 1, each as likely as the others. `most` is the largest count.
    #[inline(always)]
    pub fn pick(&self, on: Mask<L>, purpose: Purpose, count: Col<L>, most: u32) -> Col<L> {
        let words = self.words(purpose);
        match self.script() {
            Some(script) => Col::by_lane(on, |lane| script.pick(count.at(lane) as u32).into()),
            None if most > u16::MAX.into() => {
                Col::by_lane(on, |lane| below(words.at(lane), count.at(lane) as u32).into())
            }
            // The top half of a 64-bit product, from two that fit 32 bits.
            None => {
                let count = Words::of(count);
                (((words >> 16) * count + (((words & 0xffff) * count) >> 16)) >> 16).column()
            }
        }
    }
}

#[inline(always)]
fn next_d20<L: Lanes>(luck: &mut Words<L>) -> Col<L> {
    *luck = (*luck & ((1 << FRACTION_BITS) - 1)) * 20;
    (*luck >> FRACTION_BITS).column() + 1
}
