//! All that can change about a ship is numbered fields, so that a scheduler can move it without
//! knowing them.

use std::ops::Not;

/// One number about a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field(pub(crate) usize);

/// 0 once the ship is out, for whatever reason.
pub(crate) const HP: Field = Field(0);
pub(crate) const SEAT: Field = Field(1);
/// How many live.
pub(crate) const HANDS: Field = Field(2);
/// Only in a game that has positions.
pub(crate) const POSITION: Field = Field(3);

/// The acting ship, or the enemy that it last picked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Party {
    Me,
    Foe,
}

impl Not for Party {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Me { Self::Foe } else { Self::Me }
    }
}
