//! One d20 roll in one duel.

use super::roll_mode::{Reasons, RollMode};

/// A check or a save. A natural 1 or 20 is nothing special.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub face: i64,
    pub mode: RollMode,
    pub reasons: Reasons,
    pub bonus: i64,
    pub dc: i64,
}

impl Check {
    #[inline]
    pub fn passed(self) -> bool {
        self.face + self.bonus >= self.dc
    }

    #[inline]
    pub fn is_natural_20(self) -> bool {
        self.face == 20
    }

    /// Returns what is left of `damage` after this roll, as a save for half.
    #[inline]
    pub fn halve(self, damage: i32) -> i32 {
        damage >> u32::from(self.passed())
    }
}
