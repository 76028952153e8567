//! Dice for one duel, for rules that work one lane at a time.

use super::check::Check;
use super::hash::{DRAW_STEP, mix_bits};
use super::roll::Roll;
use super::roll_mode::{Reasons, RollMode};
use super::script::{Draw, Script};

/// A sequence of rolls. Each takes one random word, and a higher word never gives a lower result.
#[derive(Clone, Copy, Debug)]
pub struct Stream<'a> {
    key: u32,
    script: Option<&'a Script>,
}

impl<'a> Stream<'a> {
    #[inline]
    pub(crate) fn new(key: u32, script: Option<&'a Script>) -> Self {
        Self { key, script }
    }

    #[inline]
    pub(crate) fn with_script(self, script: Option<&Script>) -> Stream<'_> {
        Stream { key: self.key, script }
    }

    #[inline]
    pub(super) fn next_word(&mut self) -> u32 {
        self.key = self.key.wrapping_add(DRAW_STEP);
        mix_bits!(self.key, u32::wrapping_mul)
    }

    /// Takes the next word for a roll. Returns it, and any script, which has noted it.
    #[inline(always)]
    fn draw(&mut self) -> (u32, Option<&'a Script>) {
        let word = self.next_word();
        (word, self.script.map(|script| script.note(Draw::Word(word))))
    }

    /// The word that would come after `n` others.
    #[inline(always)]
    pub(crate) fn nth_word(mut self, n: usize) -> u32 {
        self.key = self.key.wrapping_add((n as u32).wrapping_mul(DRAW_STEP));
        self.draw().0
    }

    /// Starts another stream, whose rolls shift none of this one's, however many it makes.
    #[inline]
    pub(crate) fn fork(&mut self) -> Self {
        Self { key: self.next_word(), ..*self }
    }

    /// Picks a number from 0 to `count` - 1, each as likely as the others.
    #[inline(always)]
    pub fn pick(&mut self, count: u32) -> u32 {
        let (word, script) = self.draw();
        script.and_then(|script| script.pick(count)).unwrap_or(scale_below(word, count))
    }

    /// Rolls a d20, and also returns the unused bits of its word, which are still random, to settle ties.
    #[inline(always)]
    pub(crate) fn d20_and_tie(&mut self) -> (i32, u32) {
        let (word, script) = self.draw();
        match script.and_then(|script| script.d20s(RollMode::Plain)) {
            None => (scale_below(word, 20) as i32 + 1, word.wrapping_mul(20)),
            Some([face, _]) => (face, 0),
        }
    }

    #[inline(always)]
    pub(crate) fn check(&mut self, bonus: i32, dc: impl Into<i64>) -> Check {
        let (face, bonus, dc) = (self.d20_and_tie().0.into(), bonus.into(), dc.into());
        Check { face, mode: RollMode::Plain, reasons: Reasons::default(), bonus, dc }
    }

    /// Rolls a sum of dice, with the dice doubled if it is `critical`. The result is never below 0.
    #[inline(always)]
    pub(crate) fn roll(&mut self, roll: &Roll, critical: bool) -> i32 {
        let (word, script) = self.draw();
        script
            .and_then(|script| script.sum(roll, critical))
            .unwrap_or_else(|| roll.draw(critical, word))
    }
}

/// Maps a random word evenly onto the numbers from 0 to `count` - 1, by Lemire's multiply and shift.
#[inline]
pub(super) fn scale_below(word: u32, count: u32) -> u32 {
    ((u64::from(word) * u64::from(count)) >> 32) as u32
}
