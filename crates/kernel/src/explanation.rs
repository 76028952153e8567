//! Counts of what happened in many duels, in a shape that is the same for every game.

use std::collections::BTreeMap;

use crate::outcome::Outcome;

/// Something that a game counts for each side, such as damage taken from rams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    /// The heading that it stands under.
    pub topic: &'static str,
    /// What is counted.
    pub label: &'static str,
}

/// What a game counts, in its own words.
#[derive(Debug, PartialEq, Eq)]
pub struct Legend {
    /// Names [`Explanation::counts`].
    pub measures: &'static [Measure],
    /// Names [`Explanation::factors`], each as a deed of one side: "fired first".
    pub factors: &'static [&'static str],
}

/// The duels in which just one side did some deed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Factor {
    /// How many there were.
    pub duels: u64,
    /// How many of them that side won.
    pub wins: u64,
}

/// What a side had left, summed over the duels that it won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Survivors {
    /// Ships still in.
    pub ships: u128,
    /// Their HP.
    pub hp: u128,
    /// Their living hands.
    pub crew: u128,
}

/// Why a run of duels went as it did. Each pair is side a's, then side b's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The names of `counts` and `factors`.
    pub legend: &'static Legend,
    /// Duels by outcome, and by what put the last ship out.
    pub endings: BTreeMap<(Outcome, &'static str), u64>,
    /// The lowest-numbered duel with each outcome.
    pub examples: BTreeMap<Outcome, u64>,
    /// Duels by their length in rounds.
    pub lengths: Vec<u64>,
    /// What the winners had left.
    pub survivors: [Survivors; 2],
    /// The total of each measure.
    pub counts: Vec<[u128; 2]>,
    /// How each deed bore on the result.
    pub factors: Vec<Factor>,
    /// For each of the catalog's policy lines, a count that is 0 only if it never ran.
    pub lines: Vec<[u128; 2]>,
}

impl Explanation {
    /// Of no duels, in a game with this many policy lines.
    pub(crate) fn new(legend: &'static Legend, lines: usize) -> Self {
        Self {
            legend,
            endings: BTreeMap::new(),
            examples: BTreeMap::new(),
            lengths: Vec::new(),
            survivors: Default::default(),
            counts: vec![[0; 2]; legend.measures.len()],
            factors: vec![Factor::default(); legend.factors.len()],
            lines: vec![[0; 2]; lines],
        }
    }

    /// Adds the counts of other duels of the same game.
    pub fn merge(&mut self, other: &Self) {
        for (&ending, duels) in &other.endings {
            *self.endings.entry(ending).or_default() += duels;
        }
        for (&outcome, &duel) in &other.examples {
            self.note_example(outcome, duel);
        }
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        for (mine, theirs) in self.lengths.iter_mut().zip(&other.lengths) {
            *mine += theirs;
        }
        for (mine, theirs) in self.survivors.iter_mut().zip(other.survivors) {
            mine.ships += theirs.ships;
            mine.hp += theirs.hp;
            mine.crew += theirs.crew;
        }
        for (mine, theirs) in self.factors.iter_mut().zip(&other.factors) {
            mine.duels += theirs.duels;
            mine.wins += theirs.wins;
        }
        let pairs = self.counts.iter_mut().chain(&mut self.lines);
        for (mine, theirs) in pairs.zip(other.counts.iter().chain(&other.lines)) {
            *mine = [mine[0] + theirs[0], mine[1] + theirs[1]];
        }
    }

    /// The same counts with the sides named the other way round.
    pub fn mirrored(mut self) -> Self {
        let endings = self.endings.into_iter();
        self.endings = endings.map(|((outcome, how), n)| ((outcome.mirrored(), how), n)).collect();
        self.examples = self.examples.into_iter().map(|(o, duel)| (o.mirrored(), duel)).collect();
        self.survivors.reverse();
        self.counts.iter_mut().chain(&mut self.lines).for_each(|pair| pair.reverse());
        self
    }

    fn note_example(&mut self, outcome: Outcome, duel: u64) {
        let first = self.examples.entry(outcome).or_insert(duel);
        *first = duel.min(*first);
    }
}

/// Declares a game's measures: an enum to count with, and their labels in the same order.
macro_rules! measures {
    ($($topic:literal { $($name:ident = $label:literal),+ $(,)? })+) => {
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "some are counted by their place after another")]
        pub(super) enum Counted { $($($name),+),+ }

        impl From<Counted> for usize {
            fn from(counted: Counted) -> Self {
                counted as Self
            }
        }

        const MEASURES: &[$crate::Measure] =
            &[$($($crate::Measure { topic: $topic, label: $label }),+),+];
    };
}
pub(crate) use measures;
