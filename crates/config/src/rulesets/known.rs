//! The list of the games.

use super::ruleset::Ruleset;
use super::{runegun, vessel};
use crate::tree::fold;

const RULESETS: [&Ruleset; 2] = [&runegun::RULESET, &vessel::RULESET];

/// The names of the built-in games. The first is the default.
pub const STOCK_GAMES: [&str; 2] = [RULESETS[0].name, RULESETS[1].name];

impl Ruleset {
    /// Every one, the default first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        RULESETS.into_iter()
    }

    /// In any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|ruleset| ruleset.name == fold(name))
    }

    /// The one that has a section, if this one lacks it.
    pub fn home_of(&self, section: &str) -> Option<&'static Self> {
        self.others()
            .find(|other| other.kind().key(section).is_some() && self.kind().key(section).is_none())
    }

    /// Every one but this.
    pub fn others(&self) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(|other| other.name != self.name)
    }
}
