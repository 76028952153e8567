//! All that can change about a ship is numbered fields, so that a scheduler can move it without
//! knowing them.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Field(pub usize);

/// 0 once the ship is out, for whatever reason.
pub(crate) const HP: Field = Field(0);
pub(crate) const SEAT: Field = Field(1);
/// How many live.
pub(crate) const HANDS: Field = Field(2);
/// Only in a game that has positions.
pub(crate) const POSITION: Field = Field(3);

/// The acting ship, or the enemy that it last picked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    Me,
    Foe,
}
