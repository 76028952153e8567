//! Dice for every lane at once.

use std::ops::Mul;

use fearless_simd_macros::simd;

use super::check::Check;
use super::hash::{DRAW_STEP, Purpose, REPEAT_STEP, ROUND_STEP, TARGET_STEP, TURN_STEP, mix_bits};
use super::roll::Roll;
use super::roll_mode::{RollMode, RollModes};
use super::script::{Draw, Script};
use super::stream::{Stream, scale_below};
use super::table::{BUCKET_BITS, MIXED};
use crate::lanes::{Col, Lanes, Mask, Operand, WordCol};

/// This many bits of a word are read as a fraction. A d20 is the whole part of that fraction times 20,
/// and what is left over rolls the next die.
const FRACTION_BITS: u32 = 27;

/// A d20 roll against a DC or an AC.
#[derive(Clone, Copy)]
pub(crate) struct D20<L: Lanes> {
    /// The face of the die that is kept.
    pub face: Col<L>,
    pub bonus: Col<L>,
    pub dc: Col<L>,
    modes: RollModes<L>,
    higher_face: Col<L>,
    /// The bits that the two dice left unused, which roll either the damage or a reroll.
    leftover_bits: WordCol<L>,
    /// The word of the first lane, for a script to note. It is 0 where there are several lanes.
    word: u32,
}

/// The result of an attack roll.
#[derive(Clone, Copy)]
pub(crate) struct Attack<L: Lanes> {
    pub hit: Mask<L>,
    pub critical: Mask<L>,
}

/// One roll of damage for several attacks, held as how far it is above the lowest sum of its dice.
#[derive(Clone, Copy)]
pub(crate) struct SharedRoll<L: Lanes>(Col<L>);

impl<L: Lanes> Attack<L> {
    /// Whether the attack hit in one lane, and whether it was critical there.
    pub fn lane(self, lane: usize) -> [bool; 2] {
        [self.hit.contains(lane), self.critical.contains(lane)]
    }
}

impl<L: Lanes> D20<L> {
    /// Judges the roll as a check or a save, in which a natural 1 or 20 is nothing special.
    #[inline(always)]
    pub fn passed(&self) -> Mask<L> {
        (self.face + self.bonus).ge(self.dc)
    }

    /// The highest AC that the roll hits as an attack. A natural 1 hits none, and a natural 20 hits any.
    #[inline(always)]
    pub fn best_ac(&self) -> Col<L> {
        self.face.eq(20).select(L::MAX, self.face.eq(1).select(-L::MAX, self.face + self.bonus))
    }

    /// Judges the roll as an attack, in which a natural 20 is critical.
    #[inline(always)]
    pub fn attack(&self, on: Mask<L>) -> Attack<L> {
        self.attack_critical_on(on, 20)
    }

    /// Judges the roll as an attack, in which any natural roll from `crit_on` up hits and is critical.
    #[inline(always)]
    pub fn attack_critical_on(&self, on: Mask<L>, crit_on: impl Operand<L>) -> Attack<L> {
        let critical = on & self.face.ge(crit_on);
        Attack { hit: critical | (on & self.face.ne(1) & self.passed()), critical }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Check {
        let (face, bonus, dc) = (self.face.lane(lane), self.bonus.lane(lane), self.dc.lane(lane));
        Check { face, mode: self.modes.lane(lane), reasons: self.modes.reasons, bonus, dc }
    }
}

/// The dice of one ship in each lane, for one round or for one action within it. It holds only keys, so
/// rolling twice for the same purpose gives the same result.
#[derive(Clone, Copy)]
pub(crate) struct LaneDice<'a, L: Lanes> {
    keys: WordCol<L>,
    script: Option<&'a Script>,
}

impl<'a, L: Lanes> LaneDice<'a, L> {
    #[inline(always)]
    pub fn new(ship_keys: WordCol<L>, round: Col<L>, script: Option<&'a Script>) -> Self {
        Self {
            keys: mix_bits!(ship_keys + WordCol::from_column(round) * ROUND_STEP, Mul::mul),
            script,
        }
    }

    /// Only a single lane can follow a script, so the compiler drops scripts from wider copies of the rules.
    #[inline(always)]
    fn script(&self) -> Option<&'a Script> {
        self.script.filter(|_| L::COUNT == 1)
    }

    /// Returns any script, if the roll is made at all, once it has noted the roll's draw.
    #[inline(always)]
    fn script_for(&self, on: Mask<L>, draw: Draw) -> Option<&'a Script> {
        self.script().filter(|_| !on.is_empty()).map(|script| script.note(draw))
    }

    /// The dice for one action, such as a shot or a ram.
    #[inline(always)]
    pub fn for_purpose(&self, action: Purpose) -> Self {
        Self { keys: self.keys + action.step(), ..*self }
    }

    /// The dice for one of several such actions in a round.
    #[inline(always)]
    pub fn nth(&self, n: Col<L>) -> Self {
        Self { keys: self.keys + WordCol::from_column(n) * REPEAT_STEP, ..*self }
    }

    /// The dice for an action that any of a ship's turns in a round may have.
    #[inline(always)]
    pub fn in_turn(&self, turn: usize) -> Self {
        Self { keys: self.keys + (turn as u32).wrapping_mul(TURN_STEP), ..*self }
    }

    /// The dice for one of several targets of an action.
    #[inline(always)]
    pub fn for_target(&self, target: u32) -> Self {
        Self { keys: self.keys + target.wrapping_mul(TARGET_STEP), ..*self }
    }

    /// The dice of one lane, as a stream of rolls.
    #[inline(always)]
    pub fn stream(&self, lane: usize, purpose: Purpose) -> Stream<'a> {
        Stream::new(self.keys.lane(lane).wrapping_add(purpose.step()), self.script())
    }

    /// Turns the dice of one duel into dice with a lane for each of some attacks, given by their numbers.
    #[inline(always)]
    pub fn lane_per_attack(&self, mut dice: Stream, numbers: Col<L>) -> Self {
        Self { keys: WordCol::from_column(numbers) * DRAW_STEP + dice.next_word(), ..*self }
    }

    #[inline(always)]
    fn words(&self, purpose: Purpose) -> WordCol<L> {
        mix_bits!(self.keys + purpose.step(), Mul::mul)
    }

    /// Two dice are always drawn, so that Advantage and Disadvantage change none of the rolls that follow.
    #[inline(always)]
    pub fn d20(
        &self,
        on: Mask<L>,
        purpose: Purpose,
        modes: RollModes<L>,
        bonus: impl Operand<L>,
        dc: impl Operand<L>,
    ) -> D20<L> {
        let (lanes, mut bits) = (on.width(), self.words(purpose));
        let word = if L::COUNT == 1 { bits.lane(0) } else { 0 };
        let [mut first, mut second] = [next_d20(&mut bits), next_d20(&mut bits)];
        if let Some(faces) =
            self.script_for(on, Draw::Word(word)).and_then(|script| script.d20s(modes.lane(0)))
        {
            [first, second] = faces.map(|face| Col::splat(lanes, face));
        }
        let (face, higher_face) = (modes.kept_die(first, second), first.max(second));
        let (bonus, dc) = (Col::splat(lanes, bonus), Col::splat(lanes, dc));
        D20 { face, bonus, dc, modes, higher_face, leftover_bits: bits, word }
    }

    /// Rolls one die of a d20 roll again, which is the lower one if there were two. Returns what it shows.
    #[inline(always)]
    pub fn reroll(&self, on: Mask<L>, d20: &mut D20<L>) -> Col<L> {
        let mut again = next_d20(&mut { d20.leftover_bits });
        if let Some([face, _]) = self
            .script_for(on, Draw::Leftover(d20.word))
            .and_then(|script| script.d20s(RollMode::Plain))
        {
            again = Col::splat(on.width(), face);
        }
        d20.face.set(on, d20.modes.kept_die(again, d20.higher_face));
        again
    }

    /// Rolls the damage of an attack that was not rerolled. A critical doubles the dice.
    #[inline(always)]
    pub fn damage(&self, on: Mask<L>, d20: &D20<L>, roll: &Roll, critical: Mask<L>) -> Col<L> {
        self.script_for(on, Draw::Leftover(d20.word));
        self.sum(on, &(d20.leftover_bits * (1 << (32 - FRACTION_BITS))), roll, critical)
    }

    /// Rolls damage once for several attacks.
    #[inline(always)]
    pub fn shared_roll(&self, on: Mask<L>, roll: &Roll) -> SharedRoll<L> {
        SharedRoll(self.roll(on, &roll.above_least(), Mask::none(on.width())))
    }

    /// The damage of an attack that shares its roll with others. A critical rolls the dice again for itself.
    #[inline(always)]
    pub fn shared_damage(
        &self,
        Attack { hit, critical }: Attack<L>,
        d20: &D20<L>,
        roll: &Roll,
        SharedRoll(above_least): SharedRoll<L>,
    ) -> Col<L> {
        let again = self.damage(critical, d20, &roll.above_least(), Mask::none(hit.width()));
        let least = critical.select(roll.min_sum(true), roll.min_sum(false));
        hit.then((least + above_least + again).max(0))
    }

    /// Rolls a sum of dice that follows no attack roll. A critical doubles the dice.
    #[inline(always)]
    pub fn roll(&self, on: Mask<L>, roll: &Roll, critical: Mask<L>) -> Col<L> {
        let words = self.words(Purpose::Damage);
        self.script_for(on, Draw::Word(words.lane(0)));
        self.sum(on, &words, roll, critical)
    }

    /// However many dice there are, their sum is one lookup in a table. The result is 0 outside `on`.
    #[simd]
    fn sum(&self, on: Mask<L>, words: &WordCol<L>, roll: &Roll, critical: Mask<L>) -> Col<L> {
        let script = self.script().filter(|_| !on.is_empty());
        if let Some(sum) = script.and_then(|script| script.sum(roll, critical.contains(0))) {
            return Col::splat(on.width(), sum);
        }
        let buckets = (*words >> (32 - BUCKET_BITS)).to_column() + critical.then(1 << BUCKET_BITS);
        let above_min = buckets.look_up(on, roll.buckets());
        let mut sum = above_min + critical.select(roll.min_sum(true), roll.min_sum(false));
        for lane in (on & above_min.eq(i32::from(MIXED))).iter() {
            sum.set_lane(lane, roll.draw(critical.contains(lane), words.lane(lane)).into());
        }
        on.then(sum.max(0))
    }

    /// Picks a number from 0 to `count` - 1, each as likely as the others. No count may be above `max_count`.
    #[inline(always)]
    pub fn pick(&self, on: Mask<L>, purpose: Purpose, count: Col<L>, max_count: u32) -> Col<L> {
        let words = self.words(purpose);
        let script = self.script_for(on, Draw::Word(words.lane(0)));
        if let Some(picked) = script.and_then(|script| script.pick(count.lane(0) as u32)) {
            return Col::splat(on.width(), picked);
        } else if max_count > u16::MAX.into() {
            return Col::from_fn(on, |lane| {
                scale_below(words.lane(lane), count.lane(lane) as u32).into()
            });
        }
        // This is the top half of a 64-bit product, made from two products that fit 32 bits.
        let count = WordCol::from_column(count);
        (((words >> 16) * count + (((words & 0xffff) * count) >> 16)) >> 16).to_column()
    }
}

#[inline(always)]
fn next_d20<L: Lanes>(bits: &mut WordCol<L>) -> Col<L> {
    *bits = (*bits & ((1 << FRACTION_BITS) - 1)) * 20;
    (*bits >> FRACTION_BITS).to_column() + 1
}
