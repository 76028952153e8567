//! The kinds of count that a study can ask for.

use seatrial_kernel::Explanation;

use crate::run::batch::{Ask, Counts};
use crate::run::sample::Sample;
use crate::{Paired, Pairing, Tally};

const ANSWERED: &str = "an executor answers what it is asked";

/// Counts of the first so many duels of `N` pairings.
pub trait Count<const N: usize> {
    /// What a job must count for it.
    fn ask(pairings: [&Pairing; N]) -> Ask;
    /// Adds what such a job counted.
    fn merge(&mut self, counts: Counts);
    /// That of the first pairing.
    fn tally(&self) -> Tally;
}

impl Count<1> for Tally {
    fn ask(_: [&Pairing; 1]) -> Ask {
        Ask::Tally
    }

    fn merge(&mut self, counts: Counts) {
        let Counts::Tally(more) = counts else { unreachable!("{ANSWERED}") };
        *self += more;
    }

    fn tally(&self) -> Tally {
        *self
    }
}

impl Count<2> for Paired {
    /// Pairings that fight alike need fighting only once.
    fn ask([old, new]: [&Pairing; 2]) -> Ask {
        if old.fights_like(new) { Ask::Tally } else { Ask::Paired }
    }

    fn merge(&mut self, counts: Counts) {
        match counts {
            Counts::Paired(more) => *self += *more,
            once => {
                self.old.merge(once);
                *self = Self::unchanged(self.old);
            }
        }
    }

    fn tally(&self) -> Tally {
        self.old
    }
}

impl Count<1> for Explanation {
    fn ask(_: [&Pairing; 1]) -> Ask {
        Ask::Explanation
    }

    fn merge(&mut self, counts: Counts) {
        let Counts::Explanation(more) = counts else { unreachable!("{ANSWERED}") };
        self.merge(&more);
    }

    fn tally(&self) -> Tally {
        self.into()
    }
}

impl Count<1> for Sample {
    fn ask(_: [&Pairing; 1]) -> Ask {
        Ask::Sample
    }

    fn merge(&mut self, counts: Counts) {
        let Counts::Sample(more) = counts else { unreachable!("{ANSWERED}") };
        self.add(&more);
    }

    fn tally(&self) -> Tally {
        self.tally
    }
}
