//! What can change about a rune-gun ship during a fight.

use std::ops::Range;

use super::conditions::Mishap;
use crate::condition::fields;
use crate::keyword::keywords;
use crate::ships::{Field, POSITION, ShipLayout};

fields! {
    after POSITION;
    first_block {
        /// The ship's [`Stance`].
        STANCE,
    }
    conditions Mishap;
    rest {
        /// How many of the crew's next shots have a captain's Help.
        CAPTAINS_HELP,
        /// The distance within which the ship's lit lamps shine, plus one. It is 0 in the dark.
        LAMPLIGHT,
    }
}

keywords! {
    /// What the pilot's last order has left the ship doing.
    Stance { Steady = "steady", Evading = "evading", Fleeing = "fleeing", Escaping = "escaping" }
}

/// The fields that count what a ship has done so far in a round.
pub(super) struct RoundCounts {
    pub shots: Field,
    pub helps_given: Field,
    pub helps_unused: Field,
    pub repairs: Field,
    /// Against a fleet, the seat of each enemy that the ship has fired on, and its shots at that enemy.
    pub shots_by_target: Vec<[Field; 2]>,
    /// The numbers of all these fields, and of those for the guns that have fired.
    pub fields: Range<usize>,
    /// The round that the counts are of. Only a ship that acts in several turns of a round has this.
    pub round: Option<Field>,
}

impl RoundCounts {
    /// Also returns a field of the guns that have fired, for each of `mount_fields`.
    pub fn new(
        layout: &mut ShipLayout,
        mount_fields: usize,
        targets: usize,
        has_several_turns: bool,
    ) -> (Self, Vec<Field>) {
        let round = has_several_turns.then(|| layout.add_field(0));
        let first = layout.field_count();
        let mut add =
            || if has_several_turns { layout.add_field(0) } else { layout.add_scratch_field() };
        let fired = (0..mount_fields).map(|_| add()).collect();
        let [shots, helps_given, helps_unused, repairs] = [(); 4].map(|()| add());
        let shots_by_target = (0..targets).map(|_| [add(), add()]).collect();
        let fields = first..layout.field_count();
        (Self { shots, helps_given, helps_unused, repairs, shots_by_target, fields, round }, fired)
    }
}
