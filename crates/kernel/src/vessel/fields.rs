//! What can change about a vessel during a fight.

use super::conditions::Condition;
use crate::condition::fields;
use crate::keyword::keywords;
use crate::ships::HANDS;

fields! {
    after HANDS;
    first_block {
        /// The ship's [`Stance`].
        STANCE,
        /// This is 1 while the ship is cloaked.
        CLOAKED,
        BREAK_LEVELS,
    }
    conditions Condition;
    rest {
        /// The seat of the ship that last grappled this one, plus one.
        GRAPPLED_BY,
        /// Who is at the helm: 0 for nobody, or else [`FIRST_PILOT`] or [`SPARE_PILOT`].
        PILOT,
        /// This is 1 while the pilot has Heroic Inspiration.
        INSPIRED,
        /// How many living hands are on deck.
        DECK_HANDS,
        /// How many actions the ordinary hands have between them.
        ACTIONS,
        /// This is 1 if any hand may be stunned.
        STUNNED,
    }
}

pub(super) const FIRST_PILOT: i32 = 1;
pub(super) const SPARE_PILOT: i32 = 2;

keywords! {
    /// A ship's stance, with the name that replays and counters give it.
    Stance { Steady = "Steady", Offensive = "Offensive", Defensive = "Defensive", Break = "Break" }
}
