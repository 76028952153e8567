//! What can change about a rune-gun ship.

use std::ops::Range;

use crate::fight::{Field, Outfit};

pub(super) const STANCE: Field = Field(4);
pub(super) const TORN_SAILS: Field = Field(5);
pub(super) const HELM_STOPPED: Field = Field(6);
pub(super) const BREACHES: Field = Field(7);
// A pilot's turn seldom needs any from here on.
pub(super) const FIRES: Field = Field(8);
/// The crew's next shots that have a captain's Help.
pub(super) const CAPTAINS_HELP: Field = Field(9);
/// The distance within which its lit lamps shine, plus one. It is 0 in the dark.
pub(super) const LAMPLIGHT: Field = Field(10);
pub(super) const COMMON_FIELDS: usize = 11;

pub(super) const STEADY: i32 = 0;
pub(super) const EVADING: i32 = 1;
pub(super) const FLEEING: i32 = 2;
pub(super) const ESCAPING: i32 = 3;

/// What a ship has done so far in a round.
pub(super) struct SoFar {
    pub shots: Field,
    pub helps_given: Field,
    pub helps_unused: Field,
    pub repairs: Field,
    /// In a fleet: a seat, and the shots at it, for each enemy that it has fired on.
    pub faced: Vec<[Field; 2]>,
    /// Every such field, with the guns that have fired.
    pub fields: Range<usize>,
    /// The round that they are of, if the ship has more than one turn to spend them in.
    pub round: Option<Field>,
}

impl SoFar {
    /// With a set of the guns that have fired, for each rack.
    pub fn new(
        outfit: &mut Outfit,
        racks: usize,
        enemies: usize,
        several_turns: bool,
    ) -> (Self, Vec<Field>) {
        let round = several_turns.then(|| outfit.field(0));
        let first = outfit.fields();
        let mut count = || outfit.scratch(several_turns);
        let fired = (0..racks).map(|_| count()).collect();
        let [shots, helps_given, helps_unused, repairs] = [(); 4].map(|()| count());
        let faced = (0..enemies).map(|_| [count(), count()]).collect();
        let fields = first..outfit.fields();
        (Self { shots, helps_given, helps_unused, repairs, faced, fields, round }, fired)
    }
}
