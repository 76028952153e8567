//! The types in which a study can accumulate the results of its jobs.

use seatrial_kernel::Explanation;

use crate::run::batch::{Counts, CountsKind};
use crate::run::sample::Sample;
use crate::{PairedTally, Pairing, Tally};

const WRONG_KIND: &str = "an executor answers what it is asked";

/// Holds the counts of `N` pairings' duels, from duel 0 up to some number.
pub trait Accumulator<const N: usize> {
    /// Returns the kind of counts that jobs must produce for this accumulator.
    fn kind(pairings: [&Pairing; N]) -> CountsKind;
    /// Adds the result of one job.
    fn merge(&mut self, counts: Counts);
    /// Returns the outcomes and lengths of the first pairing.
    fn tally(&self) -> Tally;
}

impl Accumulator<1> for Tally {
    fn kind(_: [&Pairing; 1]) -> CountsKind {
        CountsKind::Tally
    }

    fn merge(&mut self, counts: Counts) {
        let Counts::Tally(more) = counts else { unreachable!("{WRONG_KIND}") };
        *self += more;
    }

    fn tally(&self) -> Tally {
        *self
    }
}

impl Accumulator<2> for PairedTally {
    /// Two pairings that give the same duels are fought only once.
    fn kind([old, new]: [&Pairing; 2]) -> CountsKind {
        if old.key() == new.key() { CountsKind::Tally } else { CountsKind::Paired }
    }

    fn merge(&mut self, counts: Counts) {
        match counts {
            Counts::Paired(more) => self.add_all(&more),
            once => {
                self.old.merge(once);
                (self.new, self.identical) = (self.old, true);
            }
        }
    }

    fn tally(&self) -> Tally {
        self.old
    }
}

impl Accumulator<1> for Explanation {
    fn kind(_: [&Pairing; 1]) -> CountsKind {
        CountsKind::Explanation
    }

    fn merge(&mut self, counts: Counts) {
        let Counts::Explanation(more) = counts else { unreachable!("{WRONG_KIND}") };
        self.merge(&more);
    }

    fn tally(&self) -> Tally {
        self.into()
    }
}

impl Accumulator<1> for Sample {
    fn kind(_: [&Pairing; 1]) -> CountsKind {
        CountsKind::Sample
    }

    fn merge(&mut self, counts: Counts) {
        let Counts::Sample(more) = counts else { unreachable!("{WRONG_KIND}") };
        self.tally += more.tally;
        self.groups.iter_mut().zip(&more.groups).for_each(|(own, more)| own.merge(more));
    }

    fn tally(&self) -> Tally {
        self.tally
    }
}
