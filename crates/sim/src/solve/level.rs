//! Where two fleets draw level, or why they never do.

use seatrial_config::Side;

use super::equilibrium::Play;
use crate::stats::jackknife::Jackknife;
use crate::stats::{Estimate, Z95};

/// Why two ships have no break-even count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCount {
    /// One against one, neither ever wins.
    Undecided,
    /// The largest fleet of this side (0 for a, 1 for b) does not win more than it loses.
    OutOfReach(usize),
    /// This side's ships cannot take a single HP from the other's, and never win in another way.
    Harmless(usize),
    /// Over a wide range of this side's fleets, neither side is ahead, as when nearly every duel is a timeout.
    Stalemate(usize),
    /// It would take more ships than a side may have.
    TooMany,
}

impl NoCount {
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::OutOfReach(side) => Self::OutOfReach(1 - side),
            Self::Harmless(side) => Self::Harmless(1 - side),
            Self::Stalemate(side) => Self::Stalemate(1 - side),
            Self::Undecided | Self::TooMany => self,
        }
    }
}

/// About where two ships draw level, and how they play there.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    /// How many of a there are for each b.
    pub count: f64,
    pub play: Play,
    /// The mean length of a duel there.
    pub rounds: f64,
    /// The count and the play at each end of a plateau, where fleets of many sizes are all about level.
    pub plateau: Option<[(f64, Play); 2]>,
}

/// A measured level.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// What was found, for another search to start from.
    pub guess: Guess,
    /// The logarithm of the count.
    pub log: Jackknife,
    /// The standard error of that logarithm from what the replicates cannot show.
    pub unseen_error: f64,
    /// The whole fleets that come nearest to even.
    pub fleets: [Side; 2],
}

impl Level {
    /// The count, with an interval that spans any plateau.
    pub fn count(&self) -> Estimate {
        let margin = libm::hypot(self.log.estimate().margin(), Z95 * self.unseen_error);
        let count = Estimate::around(self.log.value(), margin).map(libm::exp);
        let ends =
            self.guess.plateau.as_ref().map_or([count.value; 2], |[low, high]| [low.0, high.0]);
        Estimate { low: count.low.min(ends[0]), high: count.high.max(ends[1]), ..count }
    }
}
