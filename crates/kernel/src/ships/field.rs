//! Everything that can change about a ship is a numbered field, so that a scheduler can move a ship
//! without knowing what its fields mean.

use std::ops::Not;

/// The index of one of the numbers that describe a ship during a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field(pub(crate) usize);

/// Declares fields that are numbered in turn from `$next`, and `$end`, the number after the last.
macro_rules! numbered_fields {
    ($next:expr, $($end:ident)?:) => { $(pub(super) const $end: usize = $next;)? };
    ($next:expr, $($end:ident)?: $(#[$about:meta])* $name:ident, $($rest:tt)*) => {
        $(#[$about])*
        pub(crate) const $name: $crate::ships::Field = $crate::ships::Field($next);
        $crate::ships::numbered_fields!($name.0 + 1, $($end)?: $($rest)*);
    };
}
pub(crate) use numbered_fields;

numbered_fields!(0, :
    /// The ship's HP. It is 0 once the ship is out, for whatever reason.
    HP,
    /// The ship's number within its duel.
    SEAT,
    /// How many hands are alive.
    HANDS,
    /// The ship's position in feet. A game with no positions uses this field for something else.
    POSITION,
);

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
