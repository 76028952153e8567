//! One duel's dice, for work that is too ragged to do in columns.

use super::check::Check;
use super::edges::{Edge, Reasons};
use super::hash::{EACH_DRAW, scramble};
use super::roll::Roll;
use super::script::Script;

/// A run of rolls. Each takes one word, and a higher word never gives a lower result.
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
    pub(crate) fn following(self, script: Option<&Script>) -> Stream<'_> {
        Stream { key: self.key, script }
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        self.key = self.key.wrapping_add(EACH_DRAW);
        scramble!(self.key, u32::wrapping_mul)
    }

    /// The word that would come after this many others.
    #[inline]
    pub(crate) fn word_after(mut self, others: usize) -> u32 {
        self.key = self.key.wrapping_add((others as u32).wrapping_mul(EACH_DRAW));
        self.word()
    }

    /// Another run, which shifts none of this one's rolls however long it is.
    #[inline]
    pub(crate) fn fork(&mut self) -> Self {
        Self { key: self.word(), ..*self }
    }

    /// A number from 0 to `count` - 1, each as likely as the others.
    #[inline]
    pub fn pick(&mut self, count: u32) -> u32 {
        self.script.map_or_else(|| below(self.word(), count), |script| script.pick(count))
    }

    /// A d20, and a word to settle ties with. What the face leaves of a word is still random.
    #[inline]
    pub(crate) fn d20_and_tie(&mut self) -> (i32, u32) {
        let word = self.word();
        match self.script {
            None => (below(word, 20) as i32 + 1, word.wrapping_mul(20)),
            Some(script) => (script.d20s(Edge::Plain)[0], 0),
        }
    }

    #[inline]
    pub(crate) fn check(&mut self, bonus: i32, dc: impl Into<i64>) -> Check {
        let face = self.d20_and_tie().0.into();
        Check {
            face,
            edge: Edge::Plain,
            reasons: Reasons::default(),
            bonus: bonus.into(),
            dc: dc.into(),
        }
    }

    /// A sum of dice, with the dice doubled if it is `critical`. It is never below 0.
    #[inline]
    pub(crate) fn roll(&mut self, roll: &Roll, critical: bool) -> i32 {
        match self.script {
            None => roll.draw(critical, self.word()),
            Some(script) => script.sum(roll, critical),
        }
    }
}

#[inline]
pub(super) fn below(word: u32, count: u32) -> u32 {
    ((u64::from(word) * u64::from(count)) >> 32) as u32
}
