//! A stratified sample of one pairing's duels, and the means that searches take from it.

use seatrial_config::Metric;
use seatrial_kernel::dice::{DuelSeed, KeyScope};
use seatrial_kernel::{Explanation, Outcome, SUBSAMPLES, Subsample};
use serde::{Deserialize, Serialize};

use crate::stats::jackknife::{Jackknife, STRATA};
use crate::{Pairing, Tally};

/// How many duel numbers are tried, to find one whose start range is in the right stratum.
const MAX_ATTEMPTS: u64 = 1 << 10;
/// A fight with more ships than this is less noisy in each duel, and so gets fewer duels.
const SMALL_FIGHT: u64 = 8;

/// Returns the size of a sample for a fight of so many ships, where a small fight gets `duels`.
pub(crate) fn scaled_duels(duels: u64, ships: u32) -> u64 {
    (duels * SMALL_FIGHT / u64::from(ships).max(SMALL_FIGHT))
        .max(1)
        .next_multiple_of(SUBSAMPLES as u64)
}

/// Returns the number of a sample's `nth` duel. The groups take turns, and the duel's draw for the start
/// range falls in its group's stratum. So every sample has each start range in its due proportion.
pub(crate) fn stratified_duel(seed: u64, nth: u64) -> u64 {
    let (row, group) = (nth / SUBSAMPLES as u64, nth % SUBSAMPLES as u64);
    let number = |attempt| (row * MAX_ATTEMPTS + attempt) * SUBSAMPLES as u64 + group;
    let stratum = |duel| DuelSeed::new(seed, duel).stream(KeyScope::Table).pick(STRATA as u32);
    let is_in_stratum = |&duel: &u64| u64::from(stratum(duel)) == group / 2;
    (0..MAX_ATTEMPTS).map(number).find(is_in_stratum).unwrap_or(number(0))
}

/// The counts of a stratified sample, in total and for each jackknife group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub(crate) tally: Tally,
    pub(crate) groups: [Subsample; SUBSAMPLES],
}

impl From<Explanation> for Sample {
    fn from(explanation: Explanation) -> Self {
        Self { tally: Tally::from(&explanation), groups: explanation.subsamples }
    }
}

impl Sample {
    pub(crate) fn means(&self, pairing: &Pairing, fleeing_loses: bool) -> Jackknife<Means> {
        let full_hp = pairing.sides().each_ref().map(|side| pairing.game.hit_points(side));
        let share = SUBSAMPLES as f64 / self.tally.duels() as f64;
        let groups = self.groups.map(|group| Means::new(&group, share, full_hp, fleeing_loses));
        let weight = 1.0 / SUBSAMPLES as f64;
        let overall = Means::weighted_sum(groups.map(|group| (weight, group)));
        Jackknife::from_fn(|at| match at.checked_sub(1) {
            None => overall,
            Some(stratum) => Means::weighted_sum([
                (1.0, overall),
                (weight, groups[2 * stratum]),
                (-weight, groups[2 * stratum + 1]),
            ]),
        })
    }
}

/// Side a's mean results over some duels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Means {
    rates: [f64; 6],
    rounds: f64,
    /// The share of its HP that side a had left when it won, less its foe's share when the foe won. Unlike
    /// the score, this still moves when one side wins every duel.
    pub victory_margin: f64,
}

impl Means {
    /// `share` is one over the number of duels in the group.
    fn new(group: &Subsample, share: f64, full_hp: [f64; 2], fleeing_loses: bool) -> Self {
        let mut rates = group.outcomes.map(|count| count as f64 * share);
        let mut victory_margin =
            (group.hp[0] as f64 / full_hp[0] - group.hp[1] as f64 / full_hp[1]) * share;
        if fleeing_loses {
            let a_fled = std::mem::take(&mut rates[Outcome::AFled as usize]);
            let b_fled = std::mem::take(&mut rates[Outcome::BFled as usize]);
            rates[Outcome::AWins as usize] += b_fled;
            rates[Outcome::BWins as usize] += a_fled;
            victory_margin += b_fled - a_fled;
        }
        Self { rates, rounds: group.rounds as f64 * share, victory_margin }
    }

    /// Returns the sum of some means, each times its weight.
    pub fn weighted_sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        terms.into_iter().fold(Self::default(), |sum, (weight, term)| Self {
            rates: std::array::from_fn(|at| sum.rates[at] + weight * term.rates[at]),
            rounds: sum.rounds + weight * term.rounds,
            victory_margin: sum.victory_margin + weight * term.victory_margin,
        })
    }

    pub fn metric(&self, metric: Metric) -> f64 {
        match metric {
            Metric::Rate(outcome) => self.rate(outcome),
            Metric::MeanRounds => self.rounds,
        }
    }

    pub fn rate(&self, outcome: Outcome) -> f64 {
        self.rates[outcome as usize]
    }

    pub fn win_rate(&self) -> f64 {
        self.rate(Outcome::AWins)
    }

    /// Returns side a's win rate less side b's.
    pub fn score(&self) -> f64 {
        self.win_rate() - self.rate(Outcome::BWins)
    }

    /// Returns the score plus a weighted margin of victory, which is a smoother guide for a search.
    pub fn utility(&self, margin_weight: f64) -> f64 {
        self.score() + margin_weight * self.victory_margin
    }
}
