//! Counts of what happened in many duels, in a shape that is the same for every game.

use std::collections::BTreeMap;

use crate::dice::Strike;
use crate::engine::{Event, Observer, Rolled, Seating};
use crate::{Ending, Outcome};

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
    /// How often each of the catalog's policy lines ran.
    pub lines: Vec<[u128; 2]>,
}

impl Explanation {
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

/// Every game's first factor.
pub(crate) const FIRED_FIRST: &str = "fired first";

/// The observer that writes an [`Explanation`].
pub(crate) struct Ledger {
    pub explanation: Explanation,
    sides: Vec<usize>,
    /// For this duel, a bit for each factor.
    deeds: [u32; 2],
    last_cause: &'static str,
}

impl Observer for Ledger {
    #[inline(always)]
    fn see(&mut self, event: impl Event) {
        event.record(self);
    }
}

impl Ledger {
    pub fn new(legend: &'static Legend, seating: &Seating) -> Self {
        let explanation = Explanation {
            legend,
            endings: BTreeMap::new(),
            examples: BTreeMap::new(),
            lengths: Vec::new(),
            survivors: Default::default(),
            counts: vec![[0; 2]; legend.measures.len()],
            factors: vec![Factor::default(); legend.factors.len()],
            lines: vec![[0; 2]; seating.catalog.lines.len()],
        };
        let sides = seating.berths.iter().map(|berth| berth.side).collect();
        Self { explanation, sides, deeds: [0; 2], last_cause: "" }
    }

    pub fn count(&mut self, ship: usize, measure: usize, amount: u32) {
        self.explanation.counts[measure][self.sides[ship]] += u128::from(amount);
    }

    pub fn line(&mut self, ship: usize, line: u32) {
        self.explanation.lines[line as usize][self.sides[ship]] += 1;
    }

    pub fn deed(&mut self, ship: usize, factor: usize) {
        self.deeds[self.sides[ship]] |= 1 << factor;
    }

    /// `fired` is the first of three measures: shots, hits and critical hits.
    pub fn shot(&mut self, ship: usize, fired: usize, rolled: Rolled) {
        let strike = rolled.attack.strike;
        self.count(ship, fired, 1);
        self.count(ship, fired + 1, (strike != Strike::Miss).into());
        self.count(ship, fired + 2, (strike == Strike::Critical).into());
        if (self.deeds[0] | self.deeds[1]) & 1 == 0 {
            self.deed(ship, 0);
        }
    }

    pub fn out(&mut self, cause: &'static str) {
        self.last_cause = cause;
    }

    pub fn survivor(&mut self, side: usize, hp: i32, crew: u32) {
        let left = &mut self.explanation.survivors[side];
        left.ships += 1;
        left.hp += u128::from(hp.unsigned_abs());
        left.crew += u128::from(crew);
    }

    pub fn close(&mut self, duel: u64, Ending { outcome, rounds }: Ending) {
        let totals = &mut self.explanation;
        let how = if outcome == Outcome::Timeout { "round limit reached" } else { self.last_cause };
        *totals.endings.entry((outcome, how)).or_default() += 1;
        totals.note_example(outcome, duel);
        let rounds = rounds as usize;
        totals.lengths.resize(totals.lengths.len().max(rounds + 1), 0);
        totals.lengths[rounds] += 1;
        let deeds = std::mem::take(&mut self.deeds);
        for (bit, factor) in totals.factors.iter_mut().enumerate() {
            let [a, b] = deeds.map(|done| done >> bit & 1 == 1);
            factor.duels += u64::from(a != b);
            factor.wins += u64::from(a != b && outcome.winner() == Some(usize::from(b)));
        }
    }
}

/// Declares a game's measures: an enum to count with, and their labels in the same order.
macro_rules! measures {
    ($($topic:literal { $($name:ident = $label:literal),+ $(,)? })+) => {
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "the ledger finds hits and criticals from the shots fired")]
        enum Counted { $($($name),+),+ }

        const MEASURES: &[$crate::Measure] =
            &[$($($crate::Measure { topic: $topic, label: $label }),+),+];
    };
}
pub(crate) use measures;
