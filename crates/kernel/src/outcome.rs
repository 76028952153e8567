//! How a duel ends.

use std::hint::select_unpredictable;

use crate::keyword::keywords;

keywords! {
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
    /// Returns this outcome with the sides named the other way round.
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

    /// The outcome in which a side wins: 0 for a, 1 for b.
    pub fn won_by(side: usize) -> Self {
        [Self::AWins, Self::BWins][side]
    }
}

/// The result of one duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who won, if anyone.
    pub outcome: Outcome,
    /// The number of the round in which the duel ended.
    pub rounds: u32,
}

/// Why a ship is out.
#[derive(Debug)]
pub(crate) struct Fate {
    /// The words that complete "the ship is ...".
    pub description: &'static str,
    pub fled: bool,
    pub is_wreck: bool,
}

impl Fate {
    pub const UNMANNED: &Self = &Self::lost("left with no one alive");

    pub const fn lost(description: &'static str) -> Self {
        Self { description, fled: false, is_wreck: false }
    }

    pub const fn wrecked(description: &'static str) -> Self {
        Self { is_wreck: true, ..Self::lost(description) }
    }

    pub const fn fled(description: &'static str) -> Self {
        Self { fled: true, ..Self::lost(description) }
    }
}

/// How one side stands when a duel ends.
#[derive(Clone, Copy)]
pub(crate) enum SideState {
    StillIn,
    Lost,
    /// Every ship of the side is out, and at least one of them fled.
    Fled,
}

impl SideState {
    #[inline]
    pub fn new(is_out: bool, any_fled: bool) -> Self {
        let if_out = select_unpredictable(any_fled, Self::Fled, Self::Lost);
        select_unpredictable(is_out, if_out, Self::StillIn)
    }
}

impl Outcome {
    /// This is a table and not a `match`, since the processor cannot predict who won.
    #[inline]
    pub(crate) fn of(a: SideState, b: SideState) -> Self {
        use Outcome::*;
        const A_STILL_IN: [Outcome; 3] = [Timeout, AWins, BFled];
        const A_LOST: [Outcome; 3] = [BWins, Draw, Draw];
        const A_FLED: [Outcome; 3] = [AFled, Draw, Draw];
        const TABLE: &[[Outcome; 3]; 3] = &[A_STILL_IN, A_LOST, A_FLED];
        TABLE[a as usize][b as usize]
    }
}
