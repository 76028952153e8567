//! The fields and turns that the ships of one squadron have.

use super::field::{Field, HP};
use crate::lanes::BLOCK;
use crate::policy::Target;
use crate::ruleset::CommonShipKeys;

/// One of a ship's places in the order of initiative.
pub(crate) struct Turn {
    pub initiative: i32,
    /// What a replay puts before the ship's name when it gives this initiative: "the crew of ".
    pub label: &'static str,
    /// The named character who takes the turn, if one does.
    pub officer: Option<usize>,
    /// Whether the turn seldom needs more than the first block of fields, so that only those are loaded.
    pub light: bool,
}

/// When a squadron joins a fight. Arrivals are ordered from the first to the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    pub wave: u32,
    /// The round at whose start it comes, unless its side has run out of ships sooner.
    pub round: u32,
}

impl Arrival {
    pub const AT_THE_START: Self = Self { wave: 0, round: 1 };

    /// A later wave ignores `arrives`, and comes only when its side has no ship in.
    pub fn new(wave: u32, arrives: u32) -> Self {
        Self { wave, round: if wave == 0 { arrives } else { u32::MAX } }
    }
}

/// What the shared code knows of a squadron's ships, in any ruleset.
pub(crate) struct ShipLayout {
    /// The starting value of each field that lasts from turn to turn.
    pub initial: Vec<i64>,
    /// How many more fields there are, which last for only one turn.
    scratch: usize,
    pub turns: Vec<Turn>,
    pub full_hp: i32,
    pub full_crew: u32,
    pub threshold: i32,
    /// Which enemy the ship's policy fires on.
    pub target: Target,
    /// The conditions that the ship never gains, with a bit for each.
    pub never_gains: u128,
    pub arrival: Arrival,
}

impl ShipLayout {
    pub fn new(initial: Vec<i64>, ship: &CommonShipKeys, target: Target) -> Self {
        Self {
            initial,
            scratch: 0,
            turns: Vec::new(),
            full_hp: ship.hp,
            full_crew: ship.crew,
            threshold: ship.threshold,
            target,
            never_gains: 0,
            arrival: Arrival::AT_THE_START,
        }
    }

    /// Adds a field that lasts from turn to turn.
    pub fn add_field(&mut self, initial: i64) -> Field {
        assert_eq!(self.scratch, 0, "fields that last come first");
        self.initial.push(initial);
        Field(self.initial.len() - 1)
    }

    /// Adds a field that no scheduler moves, so that the rules must clear it in each turn.
    pub fn add_scratch_field(&mut self) -> Field {
        self.scratch += 1;
        Field(self.field_count() - 1)
    }

    pub fn field_count(&self) -> usize {
        self.initial.len() + self.scratch
    }

    /// How many blocks the lasting fields fill.
    pub(super) fn block_count(&self) -> usize {
        self.initial.len().div_ceil(BLOCK)
    }

    pub(super) fn column_count(&self) -> usize {
        self.field_count().next_multiple_of(BLOCK)
    }

    /// Whether the ship is out before the duel begins, as one with nobody alive aboard is.
    pub fn starts_out(&self) -> bool {
        self.initial[HP.0] == 0
    }

    /// Whether the ship joins the fight after its start.
    pub(super) fn comes_later(&self) -> bool {
        self.arrival != Arrival::AT_THE_START && !self.starts_out()
    }
}
