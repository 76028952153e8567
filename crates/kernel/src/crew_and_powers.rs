//! A ship's named characters, spells and abilities, and what became of them in many duels.

use serde::{Deserialize, Serialize};

/// The named characters, spells and abilities of one ship.
#[derive(Clone, Debug, Default)]
pub struct CrewAndPowers {
    /// The names of the ship's named characters.
    pub characters: Vec<String>,
    /// The ship's spells, or its ability.
    pub powers: Vec<Power>,
}

/// A spell or an ability.
#[derive(Clone, Debug)]
pub struct Power {
    /// The power's name.
    pub name: String,
    /// The named character who has the power, unless the ship itself has it.
    pub owner: Option<String>,
    /// The order that uses the power.
    pub order: &'static str,
    /// How often the power can be used in a fight, if there is a limit.
    pub uses: Option<u32>,
}

/// What came of one chance to use a power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerOutcome {
    /// The power was used.
    Taken,
    /// A power that is listed before this one was used instead.
    Outranked,
    /// The foe was out of the power's range.
    TooFar,
    /// The power could not harm the foe.
    Harmless,
}

/// Counts for all of a side's ships of one design. Each list stops after its last count that is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShipCounts {
    /// How many of the ships were lost. A ship that fled was not lost.
    pub lost: u64,
    /// How often each named character fell.
    falls: Vec<u64>,
    /// For each power in turn, how often each outcome came about.
    power_outcomes: Vec<u64>,
}

const CHANCES: usize = 4;

/// Adds to one count in a list, and keeps the list free of trailing zeros.
#[inline]
fn add_at(counts: &mut Vec<u64>, at: usize, by: u64) {
    if by > 0 {
        counts.resize(counts.len().max(at + 1), 0);
        counts[at] += by;
    }
}

impl ShipCounts {
    /// How often a named character fell to 0 HP.
    pub fn falls(&self, character: usize) -> u64 {
        self.falls.get(character).copied().unwrap_or(0)
    }

    /// How often a chance to use a power had this outcome.
    pub fn power_outcomes(&self, power: usize, chance: PowerOutcome) -> u64 {
        self.power_outcomes.get(CHANCES * power + chance as usize).copied().unwrap_or(0)
    }

    pub(crate) fn add_fall(&mut self, character: usize) {
        add_at(&mut self.falls, character, 1);
    }

    #[inline]
    pub(crate) fn add_chances(&mut self, power: usize, outcome: PowerOutcome, times: u64) {
        add_at(&mut self.power_outcomes, CHANCES * power + outcome as usize, times);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.lost += other.lost;
        for (mine, theirs) in
            [(&mut self.falls, &other.falls), (&mut self.power_outcomes, &other.power_outcomes)]
        {
            theirs.iter().enumerate().for_each(|(at, &count)| add_at(mine, at, count));
        }
    }
}
