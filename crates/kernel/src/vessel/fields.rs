//! What can change about a vessel.

use crate::fight::Field;

pub(super) const STANCE: Field = Field(3);
pub(super) const SHEARED: Field = Field(4);
pub(super) const CLOAKED: Field = Field(5);
pub(super) const BREAK_LEVELS: Field = Field(6);
pub(super) const HARPOONED: Field = Field(7);
// An attacker seldom needs any from here on.
pub(super) const DISCORD: Field = Field(8);
pub(super) const FIRE: Field = Field(9);
/// The seat of the ship that last grappled it, plus one.
pub(super) const GRAPPLED_BY: Field = Field(10);
/// Who is at the helm: no one, [`FIRST_PILOT`] or [`SPARE_PILOT`].
pub(super) const PILOT: Field = Field(11);
pub(super) const INSPIRED: Field = Field(12);
pub(super) const DECK_HANDS: Field = Field(13);
/// What the ordinary hands have between them.
pub(super) const ACTIONS: Field = Field(14);
/// Whether anyone may be.
pub(super) const STUNNED: Field = Field(15);
pub(super) const COMMON_FIELDS: usize = 16;

pub(super) const FIRST_PILOT: i32 = 1;
pub(super) const SPARE_PILOT: i32 = 2;

pub(super) const STEADY: i32 = 0;
pub(super) const OFFENSIVE: i32 = 1;
pub(super) const DEFENSIVE: i32 = 2;
pub(super) const BREAK: i32 = 3;
