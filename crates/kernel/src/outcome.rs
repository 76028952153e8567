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
}

/// The result of one duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who won, if anyone.
    pub outcome: Outcome,
    /// The number of the round in which it ended.
    pub rounds: u32,
}

/// Who is still in the fight.
#[derive(Clone, Copy, Default)]
pub(crate) struct Muster {
    ships: [u32; 2],
    fled: [bool; 2],
    over: bool,
}

impl Muster {
    pub fn new(ships: [u32; 2]) -> Self {
        Self { ships, fled: [false; 2], over: false }
    }

    pub fn ships(&self, side: usize) -> u32 {
        self.ships[side & 1]
    }

    pub fn strike_off(&mut self, side: usize, fled: bool) {
        let side = side & 1;
        self.ships[side] -= 1;
        self.fled[side] |= fled;
        self.over |= self.ships[side] == 0;
    }

    pub fn over(&self) -> bool {
        self.over
    }

    /// A table, not a `match`: who won is the one thing that a processor cannot guess.
    pub fn ending(&self, rounds: u32) -> Ending {
        use Outcome::*;
        const BY_FATE: [[Outcome; 3]; 3] =
            [[Timeout, AWins, BFled], [BWins, Draw, Draw], [AFled, Draw, Draw]];
        let fate = |side: usize| usize::from(self.ships[side] == 0) << usize::from(self.fled[side]);
        Ending { outcome: BY_FATE[fate(0)][fate(1)], rounds }
    }
}
