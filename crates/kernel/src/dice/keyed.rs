//! Dice keyed by who rolls, when and why.
//!
//! An edit to a game leaves every label as it was, so the same duel under the old and the new
//! game meets the same luck for as long as possible. That is what makes paired runs cheap.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::{Aim, Attack, Edge, Roll, Roller, Stream};

/// Names a stream of dice. Its parts are summed with large odd weights, so that a fight can work
/// most of the sum out beforehand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label(u64);

impl Label {
    /// For rolls that belong to no ship.
    pub const TABLE: Self = Self(0);

    /// Added once at the start of each round.
    pub const ONE_ROUND_ON: Self = Self(0xaef1_7502_108e_f2d9);

    /// The ship at `place` on `side`.
    pub fn seat(side: usize, place: usize) -> Self {
        Self::TABLE.plus((1 + side + 2 * place) as u32, 0xd1b5_4a32_d192_ed03)
    }

    /// For this purpose, as the game numbers them.
    #[inline(always)]
    pub fn purpose(self, purpose: u32) -> Self {
        self.plus(purpose, 0xdb4f_0b91_75ae_2165)
    }

    /// The `nth` of several rolls with one purpose.
    #[inline(always)]
    pub fn nth(self, nth: u32) -> Self {
        self.plus(nth, 0x8cb9_2ba7_2f3d_8dd7)
    }

    #[inline(always)]
    fn plus(self, part: u32, weight: u64) -> Self {
        Self(self.0.wrapping_add(u64::from(part).wrapping_mul(weight)))
    }
}

/// Multiplies to 128 bits and folds the halves together, after the mixer in Wang Yi's wyrand.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(word ^ 0xe703_7ed1_a0b4_28db);
    product as u64 ^ (product >> 64) as u64
}

/// One duel's dice.
#[derive(Clone, Copy, Debug)]
pub struct Keyed(u64);

impl Keyed {
    /// The dice of duel number `duel` under `seed`.
    #[inline(always)]
    pub fn new(seed: u64, duel: u64) -> Self {
        let step = |key: u64, by: u64| {
            scramble(key.wrapping_add(by.wrapping_add(1).wrapping_mul(0xa076_1d64_78bd_642f)))
        };
        Self(step(step(0x9e37_79b9_7f4a_7c15, seed), duel))
    }

    /// A seed whose duels are unrelated to those of `seed`, and to those of any other `branch`.
    pub fn branch(seed: u64, branch: u64) -> u64 {
        scramble(!Self::new(seed, branch).0)
    }
}

impl Roller for Keyed {
    type Stream = Pcg64Mcg;

    #[inline(always)]
    fn stream(self, label: Label) -> Pcg64Mcg {
        Pcg64Mcg::new(scramble(self.under(label).0).into())
    }

    #[inline(always)]
    fn under(self, label: Label) -> Self {
        Self(self.0.wrapping_add(label.0))
    }

    #[inline(always)]
    fn attack(self, label: Label, nth: u32, aim: &Aim, damage: &Roll) -> Attack {
        aim.attack(damage, halves(&mut self.stream(label.nth(nth / 2)))[nth as usize % 2])
    }

    #[inline(always)]
    fn keyed(self) -> Option<Keyed> {
        Some(self)
    }
}

#[inline(always)]
fn halves(generator: &mut Pcg64Mcg) -> [u32; 2] {
    let word = generator.next_u64();
    [(word >> 32) as u32, word as u32]
}

#[inline(always)]
fn face(word: u32) -> i32 {
    ((u64::from(word) * 20) >> 32) as i32 + 1
}

/// Each roll takes exactly one word, and a higher word never gives a lower result.
impl Stream for Pcg64Mcg {
    #[inline(always)]
    fn d20s(&mut self, _: Edge) -> [i32; 2] {
        let [first, second] = halves(self);
        [face(first), face(second)]
    }

    #[inline(always)]
    fn initiative<const N: usize>(&mut self) -> [(i32, u32); N] {
        let words = halves(self);
        // What the face leaves of its word is as random as the word was.
        std::array::from_fn(|roller| (face(words[roller]), words[roller].wrapping_mul(20)))
    }

    #[inline(always)]
    fn attack(&mut self, aim: &Aim, damage: &Roll) -> Attack {
        aim.attack(damage, halves(self)[0])
    }

    #[inline(always)]
    fn roll(&mut self, roll: &Roll, critical: bool) -> i32 {
        roll.draw(critical, halves(self)[0])
    }

    #[inline(always)]
    fn pick(&mut self, count: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(count)) >> 64) as u32
    }
}
