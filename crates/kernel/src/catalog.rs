//! The names in a game, and the sides that are made of them.

use serde::{Deserialize, Serialize};

use crate::explanation::Legend;
use crate::policy::PolicyLine;

/// The names in a game. Ships and policies are known everywhere else by their place here.
#[derive(Clone, Debug)]
pub struct Catalog {
    /// Every ship, in the game file's order.
    pub ships: Vec<Listing>,
    /// Every policy's name, in the game file's order.
    pub policies: Vec<String>,
    /// The name of every effect that its house rules define.
    pub effects: Vec<String>,
    /// What its explanations count.
    pub legend: &'static Legend,
    /// The most rounds that a duel can last.
    pub round_limit: u32,
}

impl Catalog {
    /// Whether a line is there only for house rules that this game does not have.
    pub fn is_moot(&self, line: &PolicyLine) -> bool {
        line.order == "mend" && self.effects.is_empty()
    }
}

/// A ship as the roster shows it.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Its name, as the designer spelled it.
    pub name: String,
    /// Its whole price, with guns and crew.
    pub cost: u64,
    /// Its own `cost`, if it has one.
    pub hull_cost: Option<u64>,
    /// The part of its price that pays for all but fighting.
    pub other_worth: u64,
    /// The policy that it follows unless a side names another.
    pub policy: usize,
    /// Whether that is its own, and not just the game's.
    pub names_policy: bool,
}

/// Some ships of one kind under one policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Squadron {
    /// A place in [`Catalog::ships`].
    pub ship: usize,
    /// How many of them.
    pub count: u32,
    /// A place in [`Catalog::policies`].
    pub policy: usize,
}

/// One side of a fight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    /// Its ships, in the order that they are listed.
    pub squadrons: Vec<Squadron>,
    /// An order that this side may not give, to see what that order is worth.
    pub forbidden: Option<String>,
}

impl Lineup {
    /// How many ships it has.
    pub fn ships(&self) -> u32 {
        self.squadrons.iter().map(|squadron| squadron.count).sum()
    }
}
