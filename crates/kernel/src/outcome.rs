//! How a duel ends.

use crate::words::words;

words! {
    /// The six ways that a duel can end, named as their CSV columns are.
    Outcome {
        AWins = "a_wins",
        BWins = "b_wins",
        AFled = "a_fled",
        BFled = "b_fled",
        Draw = "draws",
        Timeout = "timeouts",
    }
}

impl Outcome {
    /// The same outcome with the sides named the other way round.
    pub fn mirrored(self) -> Self {
        match self {
            Self::AWins => Self::BWins,
            Self::BWins => Self::AWins,
            Self::AFled => Self::BFled,
            Self::BFled => Self::AFled,
            even => even,
        }
    }

    /// The winning side: 0 for a, 1 for b.
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::AWins => Some(0),
            Self::BWins => Some(1),
            _ => None,
        }
    }

    /// The win of side a, for 0, or of side b, for 1.
    pub fn won_by(side: usize) -> Self {
        [Self::AWins, Self::BWins][side]
    }
}

/// The result of one duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who won, if anyone.
    pub outcome: Outcome,
    /// The number of the round in which it ended.
    pub rounds: u32,
}

/// Why a ship is out.
#[derive(Debug)]
pub(crate) struct Fate {
    /// As in "the ship is ...".
    pub told: &'static str,
    pub fled: bool,
}

impl Fate {
    pub const UNMANNED: &Self = &Self::lost("left with no one alive");

    pub const fn lost(told: &'static str) -> Self {
        Self { told, fled: false }
    }

    pub const fn fled(told: &'static str) -> Self {
        Self { told, fled: true }
    }
}

impl Outcome {
    /// From whether each side is out, and whether any of its ships fled. It is a table, since
    /// who won is the one thing that a processor cannot guess.
    pub(crate) fn of(out: [bool; 2], fled: [bool; 2]) -> Self {
        use Outcome::*;
        const BY_STATE: [[Outcome; 3]; 3] =
            [[Timeout, AWins, BFled], [BWins, Draw, Draw], [AFled, Draw, Draw]];
        let state = |side: usize| usize::from(out[side]) << usize::from(fled[side]);
        BY_STATE[state(0)][state(1)]
    }
}
