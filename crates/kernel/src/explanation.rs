//! Counts of what happened in many duels, in a shape that is the same for every game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::crew_and_powers::ShipCounts;
use crate::keyword::Keyword;
use crate::outcome::Outcome;

/// The label of a counter, which a game keeps for each side, such as the damage taken from rams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CounterLabel {
    /// The heading that the counter is shown under.
    pub topic: &'static str,
    /// What is counted.
    pub label: &'static str,
}

/// The labels of everything that a game counts.
#[derive(Debug, PartialEq, Eq)]
pub struct Legend {
    /// The label of each of [`Explanation::counts`].
    pub measures: &'static [CounterLabel],
    /// The label of each of [`Explanation::factors`], as something that a side did: "fired first".
    pub factors: &'static [&'static str],
}

/// The duels in which something was true of only one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factor {
    /// How many such duels there were.
    pub duels: u64,
    /// How many of them that side won.
    pub wins: u64,
}

/// Counts duels by the side that something was true of, and then by who won: a, b or nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split([[u64; 3]; 2]);

impl Split {
    /// The duels in which the thing was true of `side`, and how many of them `winner` won.
    pub fn of(&self, side: usize, winner: usize) -> Factor {
        Factor { duels: self.0[side].iter().sum(), wins: self.0[side][winner] }
    }

    #[inline]
    pub(crate) fn count(&mut self, side: usize, outcome: Outcome) {
        self.0[side][outcome.winner().unwrap_or(2)] += 1;
    }

    fn merge(&mut self, other: Self) {
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
            .for_each(|(mine, theirs)| *mine += theirs);
    }

    fn mirrored(self) -> Self {
        Self([self.0[1], self.0[0]].map(|[a, b, nobody]| [b, a, nobody]))
    }
}

/// What a side had left, summed over the duels that it won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survivors {
    /// The ships that were still in.
    pub ships: u128,
    /// The HP of those ships.
    pub hp: u128,
    /// The living hands aboard those ships.
    pub crew: u128,
}

/// How many subsamples the duels are split into, by the remainder of their numbers.
pub const SUBSAMPLES: usize = 16;

/// The counts of one subsample. The spread among subsamples gives the error of a figure that is made from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subsample {
    /// How many duels had each [`Outcome`].
    pub outcomes: [u64; 6],
    /// The total rounds of those duels.
    pub rounds: u128,
    /// The HP that each side had left, summed over the duels that it won.
    pub hp: [u128; 2],
}

impl Subsample {
    /// Adds the counts of other duels.
    pub fn merge(&mut self, other: &Self) {
        self.outcomes = std::array::from_fn(|at| self.outcomes[at] + other.outcomes[at]);
        self.rounds += other.rounds;
        self.hp = [0, 1].map(|side| self.hp[side] + other.hp[side]);
    }

    fn mirrored(self) -> Self {
        let outcomes =
            std::array::from_fn(|at| self.outcomes[Outcome::ALL[at].mirrored() as usize]);
        Self { outcomes, hp: [self.hp[1], self.hp[0]], ..self }
    }
}

/// A count of something that a house rule did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseCounter {
    /// What is counted.
    pub what: String,
    /// Whether the count is of the runs of a line.
    pub is_line: bool,
    /// The count for each side's ships that had the rule. A line of `[rules]` counts for the ships that it is about.
    pub counts: [u128; 2],
}

/// Why a run of duels went as it did. Each pair is side a's, then side b's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// How many duels had each outcome, by the fate of the last ship to go out.
    pub endings: BTreeMap<Outcome, BTreeMap<String, u64>>,
    /// The lowest-numbered duel with each outcome.
    pub examples: BTreeMap<Outcome, u64>,
    /// How many duels lasted each number of rounds.
    pub lengths: Vec<u64>,
    /// For a side that comes in waves, the duels in which its enemy outlasted each number of them, from 0 up.
    pub waves_beaten: [Vec<u64>; 2],
    /// What the winners had left.
    pub survivors: [Survivors; 2],
    /// The counts of each subsample.
    pub subsamples: [Subsample; SUBSAMPLES],
    /// The total of each counter in the catalog's legend.
    pub counts: Vec<[u128; 2]>,
    /// The counters of each house rule in play, by its entry in the game file, such as `effects.acid`.
    pub house: BTreeMap<String, Vec<HouseCounter>>,
    /// How often each factor in the legend went with a win.
    pub factors: Vec<Factor>,
    /// The results, by the side that took the first turn.
    pub initiative: Split,
    /// The results, by the side that had the smaller share of its HP left half way through the duel.
    pub behind: Split,
    /// The counts of each side's ships, by their index in the catalog.
    pub ship_counts: [BTreeMap<usize, ShipCounts>; 2],
    /// For each side and each policy, a count for each line. It is 0 or missing only if the line never ran.
    pub lines: [BTreeMap<usize, Vec<u128>>; 2],
}

/// Adds one list of counts to another, which may be shorter.
pub(crate) fn merge_lists<T: Default + Clone>(
    mine: &mut Vec<T>,
    theirs: &[T],
    add: impl Fn(&mut T, &T),
) {
    mine.resize(mine.len().max(theirs.len()), T::default());
    mine.iter_mut().zip(theirs).for_each(|(mine, theirs)| add(mine, theirs));
}

impl Explanation {
    /// Adds the counts of other duels of the same game.
    pub fn merge(&mut self, other: &Self) {
        for (&outcome, endings) in &other.endings {
            for (how, duels) in endings {
                *self.endings.entry(outcome).or_default().entry(how.clone()).or_default() += duels;
            }
        }
        for (&outcome, &duel) in &other.examples {
            let first = self.examples.entry(outcome).or_insert(duel);
            *first = duel.min(*first);
        }
        merge_lists(&mut self.lengths, &other.lengths, |mine, theirs| *mine += theirs);
        merge_lists(&mut self.counts, &other.counts, |mine, theirs| {
            *mine = [mine[0] + theirs[0], mine[1] + theirs[1]]
        });
        merge_lists(&mut self.factors, &other.factors, |mine, theirs| {
            *mine = Factor { duels: mine.duels + theirs.duels, wins: mine.wins + theirs.wins };
        });
        for (entry, counters) in &other.house {
            merge_lists(self.house.entry(entry.clone()).or_default(), counters, |mine, theirs| {
                *mine = HouseCounter {
                    counts: [0, 1].map(|side| mine.counts[side] + theirs.counts[side]),
                    ..theirs.clone()
                };
            });
        }
        self.subsamples
            .iter_mut()
            .zip(&other.subsamples)
            .for_each(|(mine, theirs)| mine.merge(theirs));
        self.initiative.merge(other.initiative);
        self.behind.merge(other.behind);
        for side in 0..2 {
            merge_lists(&mut self.waves_beaten[side], &other.waves_beaten[side], |mine, theirs| {
                *mine += theirs
            });
            let (mine, theirs) = (&mut self.survivors[side], other.survivors[side]);
            *mine = Survivors {
                ships: mine.ships + theirs.ships,
                hp: mine.hp + theirs.hp,
                crew: mine.crew + theirs.crew,
            };
            for (&ship, ship_counts) in &other.ship_counts[side] {
                self.ship_counts[side].entry(ship).or_default().merge(ship_counts);
            }
            for (&policy, lines) in &other.lines[side] {
                merge_lists(self.lines[side].entry(policy).or_default(), lines, |mine, theirs| {
                    *mine += theirs
                });
            }
        }
    }

    /// Drops the counters of the house rules that never acted, so that games which differ only in those are equal.
    pub fn without_idle_rules(mut self) -> Self {
        self.house.values_mut().for_each(|all| all.retain(|counter| counter.counts != [0; 2]));
        self.house.retain(|_, counters| !counters.is_empty());
        self
    }

    /// Returns these counts with the sides named the other way round.
    pub fn mirrored(mut self) -> Self {
        self.endings =
            self.endings.into_iter().map(|(outcome, how)| (outcome.mirrored(), how)).collect();
        self.examples =
            self.examples.into_iter().map(|(outcome, duel)| (outcome.mirrored(), duel)).collect();
        self.waves_beaten.reverse();
        self.survivors.reverse();
        self.subsamples = self.subsamples.map(Subsample::mirrored);
        self.ship_counts.reverse();
        (self.initiative, self.behind) = (self.initiative.mirrored(), self.behind.mirrored());
        self.lines.reverse();
        self.house.values_mut().flatten().for_each(|counter| counter.counts.reverse());
        self.counts.iter_mut().for_each(|pair| pair.reverse());
        self
    }
}
