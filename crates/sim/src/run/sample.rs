//! A stratified sample of one pairing's duels, and how side a stands after them.

use seatrial_config::Metric;
use seatrial_kernel::dice::{Keyed, Part};
use seatrial_kernel::{Explanation, HEATS, Heat, Outcome};
use serde::{Deserialize, Serialize};

use crate::stats::jackknife::{Jackknife, STRATA};
use crate::{Pairing, Tally};

/// How many duel numbers each duel of a sample may choose from.
const CHOICES: u64 = 1 << 10;
/// A larger fight than this has less luck in each duel, and gets fewer.
const SMALL_FIGHT: u64 = 8;

/// Returns the duels of a sample for a fight of so many ships, where a small fight gets `duels`.
pub(crate) fn scaled_duels(duels: u64, ships: u32) -> u64 {
    (duels * SMALL_FIGHT / u64::from(ships).max(SMALL_FIGHT)).max(1).next_multiple_of(HEATS as u64)
}

/// Returns the number of a sample's `nth` duel. It is in heat `nth % HEATS`, and its draw for the start
/// range falls in that heat's stratum. So every sample has each start range in its due share.
pub(crate) fn stratified_duel(seed: u64, nth: u64) -> u64 {
    let (row, heat) = (nth / HEATS as u64, nth % HEATS as u64);
    let number = |choice| (row * CHOICES + choice) * HEATS as u64 + heat;
    let stratum = |duel| Keyed::new(seed, duel).stream(Part::Table).pick(STRATA as u32);
    (0..CHOICES).map(number).find(|&duel| u64::from(stratum(duel)) == heat / 2).unwrap_or(number(0))
}

/// The counts of a stratified sample, heat by heat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub(crate) tally: Tally,
    heats: [Heat; HEATS],
}

impl From<Explanation> for Sample {
    fn from(explanation: Explanation) -> Self {
        Self { tally: Tally::from(&explanation), heats: explanation.heats }
    }
}

impl Sample {
    pub(crate) fn add(&mut self, more: &Self) {
        self.tally += more.tally;
        self.heats.iter_mut().zip(&more.heats).for_each(|(own, more)| own.merge(more));
    }

    pub(crate) fn standing(&self, pairing: &Pairing, flight_loses: bool) -> Jackknife<Standing> {
        let full_hp = pairing.sides().each_ref().map(|side| pairing.game().hit_points(side));
        let share = HEATS as f64 / self.tally.duels() as f64;
        let heats = self.heats.map(|heat| Standing::new(&heat, share, full_hp, flight_loses));
        let weight = 1.0 / HEATS as f64;
        let whole = Standing::weighted(heats.map(|heat| (weight, heat)));
        Jackknife::of(|at| match at.checked_sub(1) {
            None => whole,
            Some(stratum) => Standing::weighted([
                (1.0, whole),
                (weight, heats[2 * stratum]),
                (-weight, heats[2 * stratum + 1]),
            ]),
        })
    }
}

/// Side a's mean results over some duels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Standing {
    rates: [f64; 6],
    rounds: f64,
    /// The margin of victory: the share of its HP that side a had left when it won, less its foe's share
    /// when the foe won. The margin still moves when one side wins every duel.
    pub margin: f64,
}

impl Standing {
    /// `share` is one over the number of duels in the heat.
    fn new(heat: &Heat, share: f64, full_hp: [f64; 2], flight_loses: bool) -> Self {
        let mut rates = heat.outcomes.map(|count| count as f64 * share);
        let mut margin = (heat.hp[0] as f64 / full_hp[0] - heat.hp[1] as f64 / full_hp[1]) * share;
        if flight_loses {
            let [a_fled, b_fled] = [Outcome::AFled, Outcome::BFled]
                .map(|fled| std::mem::take(&mut rates[fled as usize]));
            rates[Outcome::AWins as usize] += b_fled;
            rates[Outcome::BWins as usize] += a_fled;
            margin += b_fled - a_fled;
        }
        Self { rates, rounds: heat.rounds as f64 * share, margin }
    }

    /// Adds up some standings, each times its weight.
    pub fn weighted(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        terms.into_iter().fold(Self::default(), |sum, (weight, term)| Self {
            rates: std::array::from_fn(|at| sum.rates[at] + weight * term.rates[at]),
            rounds: sum.rounds + weight * term.rounds,
            margin: sum.margin + weight * term.margin,
        })
    }

    pub fn figure(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Rate(outcome) => self.rate(outcome),
            Metric::MeanRounds => self.rounds,
        }
    }

    pub fn rate(&self, outcome: Outcome) -> f64 {
        self.rates[outcome as usize]
    }

    pub fn wins(&self) -> f64 {
        self.rate(Outcome::AWins)
    }

    /// Wins less losses.
    pub fn score(&self) -> f64 {
        self.wins() - self.rate(Outcome::BWins)
    }

    /// The score, plus the margin times its weight.
    pub fn lead(&self, margin_weight: f64) -> f64 {
        self.score() + margin_weight * self.margin
    }
}
