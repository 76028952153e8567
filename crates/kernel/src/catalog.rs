//! The names in a game, and the sides that are made of them.

use serde::{Deserialize, Serialize};

use crate::explanation::Legend;
use crate::policy::PolicyLine;

/// The names in a game. All other code refers to a ship or a policy by its index here.
#[derive(Clone, Debug)]
pub struct Catalog {
    /// Every ship, in the game file's order.
    pub ships: Vec<CatalogShip>,
    /// Every policy's name, in the game file's order.
    pub policies: Vec<String>,
    /// The name of every effect that the game's house rules define.
    pub effects: Vec<String>,
    /// The labels of what the game's explanations count.
    pub legend: &'static Legend,
    /// The most rounds that a duel can last.
    pub round_limit: u32,
}

impl Catalog {
    /// Whether a line is a `mend` in a game that has no effects, so that it is bound to do nothing.
    pub fn has_no_effect(&self, line: &PolicyLine) -> bool {
        line.order == "mend" && self.effects.is_empty()
    }
}

/// A ship as the roster shows it.
#[derive(Clone, Debug)]
pub struct CatalogShip {
    /// The ship's name, as the designer spelled it.
    pub name: String,
    /// The ship's whole price, with its guns and crew.
    pub cost: u64,
    /// The ship's price without its parts, of which a part's `cost_percent` is taken.
    pub cost_without_parts: u64,
    /// The ship's own `cost` key, if it has one.
    pub hull_cost: Option<u64>,
    /// The part of the price that pays for everything but fighting.
    pub other_worth: u64,
    /// The index of the policy that the ship follows, unless a side names another.
    pub policy: usize,
    /// Whether the ship names that policy itself, rather than taking the game's default.
    pub names_policy: bool,
}

/// Some ships of one design that follow one policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Squadron {
    /// An index into [`Catalog::ships`].
    pub ship: usize,
    /// How many ships the squadron has.
    pub count: u32,
    /// An index into [`Catalog::policies`].
    pub policy: usize,
    /// The index of the squadron's wave. A wave comes only when those before it are out.
    pub wave: u32,
}

/// One side of a fight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    /// The side's squadrons, in the order in which they were listed.
    pub squadrons: Vec<Squadron>,
    /// An order that this side may not give, to see what that order is worth.
    pub forbidden: Option<String>,
}

impl Lineup {
    /// How many ships the side has.
    pub fn ships(&self) -> u32 {
        self.squadrons.iter().map(|squadron| squadron.count).sum()
    }

    /// How many waves the side comes in.
    pub fn waves(&self) -> u32 {
        self.squadrons.iter().map(|squadron| squadron.wave + 1).max().unwrap_or(0)
    }
}
