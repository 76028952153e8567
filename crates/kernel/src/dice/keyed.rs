//! The dice keys of one duel, which are drawn from the seed and the duel's number alone.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::stream::Stream;

/// Multiplies to 128 bits and folds the halves together, after the mixer in Wang Yi's wyrand.
#[inline]
fn fold_multiply(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(word ^ 0xe703_7ed1_a0b4_28db);
    product as u64 ^ (product >> 64) as u64
}

#[inline]
fn step(key: u64, by: u64) -> u64 {
    fold_multiply(key.wrapping_add(by.wrapping_add(1).wrapping_mul(0xa076_1d64_78bd_642f)))
}

/// The parts of a duel that each have keys of their own, so that a change to one shifts no other's dice.
#[derive(Clone, Copy, Debug)]
pub enum KeyScope {
    /// The rolls that belong to no ship, such as the starting range.
    Table,
    /// The ships of side 0 or 1.
    Ships(usize),
    /// The policy that side 0 or 1 draws from a mix.
    Policy(usize),
}

/// The seed of one duel, from which all its dice keys come.
#[derive(Clone, Copy, Debug)]
pub struct DuelSeed(u64);

impl DuelSeed {
    /// The seed of the duel that has the number `duel` in a run with this `seed`.
    #[inline]
    pub fn new(seed: u64, duel: u64) -> Self {
        Self(step(step(0x9e37_79b9_7f4a_7c15, seed), duel))
    }

    /// Derives a seed whose duels are unrelated to those of `seed`, and to those of any other `branch`.
    pub fn branch(seed: u64, branch: u64) -> u64 {
        fold_multiply(!Self::new(seed, branch).0)
    }

    /// Draws a pair of random words for each ship, without end.
    #[inline]
    pub(crate) fn keys(self, part: KeyScope) -> impl Iterator<Item = [u32; 2]> {
        let part = match part {
            KeyScope::Table => 0,
            KeyScope::Ships(side) => 1 + side,
            KeyScope::Policy(side) => 3 + side,
        };
        let mut generator = Pcg64Mcg::new(step(self.0, part as u64).into());
        std::iter::repeat_with(move || generator.next_u64())
            .map(|word| [(word >> 32) as u32, word as u32])
    }

    /// The stream of rolls for one part of the duel.
    #[inline]
    pub fn stream(self, part: KeyScope) -> Stream<'static> {
        Stream::new(self.keys(part).next().map_or(0, |[key, _]| key), None)
    }
}
