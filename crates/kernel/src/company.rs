//! A ship's named characters, spells and abilities, and what became of them in many duels.

use serde::{Deserialize, Serialize};

/// Who and what is aboard one kind of ship.
#[derive(Clone, Debug, Default)]
pub struct Company {
    /// The names of its named characters.
    pub characters: Vec<String>,
    /// Its spells, or its ability.
    pub powers: Vec<Power>,
}

/// A spell or an ability.
#[derive(Clone, Debug)]
pub struct Power {
    /// What it is called.
    pub name: String,
    /// The named character who has it, unless the ship does.
    pub owner: Option<String>,
    /// The order that uses it.
    pub order: &'static str,
    /// In a fight, if there is a limit.
    pub uses: Option<u32>,
}

/// What came of a power's chance to be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chance {
    /// It was used.
    Taken,
    /// One that comes before it was.
    Outranked,
    /// The foe was out of its range.
    TooFar,
    /// It could not harm the foe.
    Harmless,
}

/// Counts for all of a side's ships of one kind. A list stops after its last count that is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fortunes {
    /// How many of the ships were lost. One that fled was not.
    pub lost: u64,
    /// By named character.
    falls: Vec<u64>,
    /// By power, and then by [`Chance`].
    chances: Vec<u64>,
}

const CHANCES: usize = 4;

/// Adds to a list that holds no trailing 0.
#[inline]
fn add_at(counts: &mut Vec<u64>, at: usize, by: u64) {
    if by > 0 {
        counts.resize(counts.len().max(at + 1), 0);
        counts[at] += by;
    }
}

impl Fortunes {
    /// How often a named character fell to 0 HP.
    pub fn falls(&self, character: usize) -> u64 {
        self.falls.get(character).copied().unwrap_or(0)
    }

    /// How often a power's chance came to this.
    pub fn chances(&self, power: usize, chance: Chance) -> u64 {
        self.chances.get(CHANCES * power + chance as usize).copied().unwrap_or(0)
    }

    pub(crate) fn add_fall(&mut self, character: usize) {
        add_at(&mut self.falls, character, 1);
    }

    #[inline]
    pub(crate) fn add_chances(&mut self, power: usize, outcome: Chance, times: u64) {
        add_at(&mut self.chances, CHANCES * power + outcome as usize, times);
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.lost += other.lost;
        for (mine, theirs) in [(&mut self.falls, &other.falls), (&mut self.chances, &other.chances)]
        {
            theirs.iter().enumerate().for_each(|(at, &count)| add_at(mine, at, count));
        }
    }
}
