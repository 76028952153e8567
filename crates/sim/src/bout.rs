//! The duels of one pairing in heats, and how side a stands after them.

use seatrial_config::Metric;
use seatrial_kernel::{Explanation, HEATS, Heat, Outcome};

use crate::batch::{Ask, Counts};
use crate::{Count, Estimate, Pairing, Tally};

/// Student's t for a 95% interval, with one degree of freedom fewer than [`HEATS`].
const T95: f64 = 2.131;

/// Something that is worked out from all the heats, and then again with each one left out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jackknife<T = f64>(pub [T; HEATS + 1]);

impl Jackknife {
    pub fn of(figure: impl FnMut(usize) -> f64) -> Self {
        Self(std::array::from_fn(figure))
    }

    pub fn value(&self) -> f64 {
        self.0[0]
    }

    /// Its standard error.
    pub fn error(&self) -> f64 {
        let (without, heats) = (&self.0[1..], HEATS as f64);
        let mean = without.iter().sum::<f64>() / heats;
        ((heats - 1.0) / heats * without.iter().map(|figure| (figure - mean).powi(2)).sum::<f64>())
            .sqrt()
    }

    /// Heat by heat, so that the luck that the two share drops out.
    pub fn less(&self, other: &Self) -> Self {
        Self::of(|at| self.0[at] - other.0[at])
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::around(self.value(), T95 * self.error())
    }
}

/// How side a did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    rates: [f64; 6],
    rounds: f64,
    /// The share of its HP that it had left when it won, less its foe's when that won. It still moves
    /// when one side wins every duel.
    pub margin: f64,
}

impl Standing {
    fn new(heat: &Heat, full_hp: [f64; 2], flight_loses: bool) -> Self {
        let duels = heat.outcomes.iter().sum::<u64>().max(1) as f64;
        let mut rates = heat.outcomes.map(|count| count as f64 / duels);
        let mut margin = (heat.hp[0] as f64 / full_hp[0] - heat.hp[1] as f64 / full_hp[1]) / duels;
        if flight_loses {
            let [a_fled, b_fled] = [Outcome::AFled, Outcome::BFled]
                .map(|fled| std::mem::take(&mut rates[fled as usize]));
            rates[Outcome::AWins as usize] += b_fled;
            rates[Outcome::BWins as usize] += a_fled;
            margin += b_fled - a_fled;
        }
        Self { rates, rounds: heat.rounds as f64 / duels, margin }
    }

    pub fn figure(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Rate(outcome) => self.rates[outcome as usize],
            Metric::MeanRounds => self.rounds,
        }
    }

    pub fn wins(&self) -> f64 {
        self.rates[Outcome::AWins as usize]
    }

    /// Wins less losses.
    pub fn score(&self) -> f64 {
        self.wins() - self.rates[Outcome::BWins as usize]
    }

    /// The score, with this much of the margin to steer by.
    pub fn lead(&self, steer: f64) -> f64 {
        self.score() + steer * self.margin
    }
}

/// Counts of the first so many duels.
#[derive(Clone, Default)]
pub(crate) struct Bout {
    tally: Tally,
    heats: [Heat; HEATS],
}

impl Bout {
    pub fn standings(&self, pairing: &Pairing, flight_loses: bool) -> Jackknife<Standing> {
        let full_hp = pairing.sides().each_ref().map(|side| pairing.game().hit_points(side));
        Jackknife(std::array::from_fn(|left_out| {
            let mut rest = Heat::default();
            (1..)
                .zip(&self.heats)
                .filter(|(at, _)| *at != left_out)
                .for_each(|(_, heat)| rest.merge(heat));
            Standing::new(&rest, full_hp, flight_loses)
        }))
    }
}

impl Count<1> for Bout {
    fn ask(_: [&Pairing; 1]) -> Ask {
        Ask::Explanation
    }

    fn merge(&mut self, counts: Counts) {
        let mut more = Explanation::default();
        Count::merge(&mut more, counts);
        self.tally += Tally::from(&more);
        self.heats.iter_mut().zip(&more.heats).for_each(|(own, more)| own.merge(more));
    }

    fn tally(&self) -> Tally {
        self.tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_of_a_mean_is_the_textbook_one() {
        // The heats are 1 to 16, whose variance is 16 × 17 / 12.
        let mean = Jackknife::of(|at| if at == 0 { 8.5 } else { (136 - at) as f64 / 15.0 });
        assert!((mean.error() - (17.0_f64 / 12.0).sqrt()).abs() < 1e-12);
    }
}
