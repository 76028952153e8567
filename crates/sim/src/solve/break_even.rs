//! The point at which two fleets break even, by winning as often as they lose, or the reason that there is none.

use seatrial_config::Side;

use super::equilibrium::Profile;
use crate::stats::jackknife::Jackknife;
use crate::stats::{Estimate, Z95};

/// Why two ships have no break-even count. A side is 0 for a, and 1 for b.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCount {
    /// One against one, neither ship ever wins.
    Undecided,
    /// The largest fleet of this side does not win more than it loses.
    OutOfReach(usize),
    /// This side's ships cannot take a single HP from the other's, and never win in another way.
    Harmless(usize),
    /// Over a wide range of this side's fleets, neither side is ahead, as when nearly every duel is a timeout.
    Stalemate(usize),
    /// Breaking even would take more ships than a side may have.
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

/// Roughly where two ships break even, and how they play there. Another search can start from it.
#[derive(Clone, Debug)]
pub(crate) struct BreakEvenPoint {
    /// How many of ship a there are for each ship b.
    pub count: f64,
    pub profile: Profile,
    pub mean_rounds: f64,
    /// The count and the profile at each end of a plateau, over which fleets of many sizes are about even.
    pub plateau: Option<[(f64, Profile); 2]>,
}

/// A break-even point that has been measured, with its error.
#[derive(Clone, Debug)]
pub(crate) struct Measurement {
    pub point: BreakEvenPoint,
    pub log_count: Jackknife,
    /// The part of the standard error of `log_count` that the jackknife cannot see.
    pub extra_error: f64,
    /// The whole fleets that come nearest to even.
    pub fleets: [Side; 2],
}

impl Measurement {
    /// Returns the count, with an interval that spans any plateau.
    pub fn count(&self) -> Estimate {
        let margin = libm::hypot(self.log_count.estimate().margin(), Z95 * self.extra_error);
        let count = Estimate::around(self.log_count.value(), margin).map(libm::exp);
        let ends = self.point.plateau.as_ref();
        let (low, high) = ends.map_or((count.value, count.value), |[low, high]| (low.0, high.0));
        Estimate { low: count.low.min(low), high: count.high.max(high), ..count }
    }
}
