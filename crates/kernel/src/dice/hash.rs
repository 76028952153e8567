//! Hashes a dice key into a random word. The same code serves one word and a column of them.

/// Makes every bit of a word depend on every other, with the constants of Chris Wellons's
/// lowbias32. AVX2 has no 64-bit multiply, so PCG itself cannot run in lanes.
macro_rules! mix_bits {
    ($word:expr, $times:path) => {{
        let word = $word;
        let word = $times(word ^ (word >> 16), 0x7feb_352d_u32);
        let word = $times(word ^ (word >> 15), 0x846c_a68b_u32);
        word ^ (word >> 16)
    }};
}
pub(super) use mix_bits;

// A key moves by a different large odd step for each of these, so that no two rolls share a key.
pub(super) const ROUND_STEP: u32 = 0x9e37_79b9;
pub(super) const REPEAT_STEP: u32 = 0xc13f_a9a9;
pub(super) const DRAW_STEP: u32 = 0x91e1_0da5;
pub(super) const TURN_STEP: u32 = 0xb5ad_4ecb;
pub(super) const TARGET_STEP: u32 = 0xa54f_f53b;
const PURPOSE_STEP: u32 = 0xd1b5_4a33;

/// What a roll is for, among those of one ship in one round. No name or stat goes into a key, so an edited
/// game meets the same dice. These common random numbers are what makes paired runs cheap.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Attack = 1,
    Victim,
    Table,
    /// Any roll that a result on a table calls for.
    Result,
    Save,
    Damage,
    Target,
    // Each of the rest is a whole action, which can have any of the purposes above within it.
    Shot = 1 << 4,
    Ram = 2 << 4,
    Recoil = 3 << 4,
    Boarding = 4 << 4,
    Fire = 5 << 4,
    Repair = 6 << 4,
    Spell = 7 << 4,
    Manoeuvre = 8 << 4,
    Discord = 9 << 4,
    HouseLine = 10 << 4,
    RoundStart = 11 << 4,
    RoundEnd = 12 << 4,
}

impl Purpose {
    pub(super) const fn step(self) -> u32 {
        (self as u32).wrapping_mul(PURPOSE_STEP)
    }
}
