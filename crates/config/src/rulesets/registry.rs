//! The registry of rulesets.

use super::ruleset::Ruleset;
use super::{runegun, vessel};
use crate::tree::fold_name;

const RULESETS: [&Ruleset; 2] = [&runegun::RULESET, &vessel::RULESET];

/// The names of the built-in games. The first is the default.
pub const STOCK_GAMES: [&str; 2] = [RULESETS[0].name, RULESETS[1].name];

impl Ruleset {
    /// Returns every ruleset, the default first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        RULESETS.into_iter()
    }

    /// Finds a ruleset by its name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|ruleset| ruleset.name == fold_name(name))
    }

    /// If this ruleset lacks a section, returns another ruleset that has it.
    pub fn other_with_section(&self, section: &str) -> Option<&'static Self> {
        self.others()
            .find(|other| other.kind().key(section).is_some() && self.kind().key(section).is_none())
    }

    /// Returns every ruleset but this one.
    pub fn others(&self) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(|other| other.name != self.name)
    }
}
