//! What every game offers to the code above the kernel.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::dice::Script;
use crate::policy::List;
use crate::vessel::Towing;
use crate::{Ending, Explanation, LogLine};

/// A checked game, ready to fight.
pub trait Game: Send + Sync {
    /// Its ships and policies, by name.
    fn catalog(&self) -> &Catalog;

    /// Prepares a fight between the lineups in seat a and seat b.
    ///
    /// # Panics
    ///
    /// If a lineup is empty, passes the limit on ships, or points outside the catalog.
    fn matchup(&self, seats: [&Lineup; 2]) -> Box<dyn Matchup + '_>;

    /// Its towing rules, if it has any.
    fn towing(&self) -> Option<&Towing> {
        None
    }
}

/// The names in a game. Ships and policies are known everywhere else by their place here.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Every ship, in the game file's order.
    pub ships: Vec<Listing>,
    /// Every policy's name, in the game file's order.
    pub policies: Vec<String>,
    /// Every line of every policy.
    pub lines: Vec<PolicyLine>,
    /// The most rounds that a duel can last.
    pub round_limit: u32,
}

/// A ship as the roster shows it.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Its name, as the designer spelled it.
    pub name: String,
    /// Its whole price, with guns and crew.
    pub cost: u64,
    /// The policy that it follows unless a side names another.
    pub policy: usize,
}

/// One line of one policy.
#[derive(Clone, Debug)]
pub struct PolicyLine {
    /// The policy that holds it.
    pub policy: usize,
    /// The list that holds it.
    pub list: List,
    /// The order that it gives.
    pub order: &'static str,
    /// The line as it was typed.
    pub text: String,
}

/// Some ships of one kind under one policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Squadron {
    /// A place in [`Catalog::ships`].
    pub ship: usize,
    /// How many of them.
    pub count: u32,
    /// A place in [`Catalog::policies`].
    pub policy: usize,
}

/// One side of a fight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineup {
    /// Its ships, in the order that they are listed.
    pub squadrons: Vec<Squadron>,
    /// An order that this side may not give, to see what that order is worth.
    pub forbidden: Option<&'static str>,
}

impl Lineup {
    /// How many ships it has.
    pub fn ships(&self) -> u32 {
        self.squadrons.iter().map(|squadron| squadron.count).sum()
    }
}

/// Two lineups, prepared once and shared by every thread.
pub trait Matchup: Send + Sync {
    /// Room to fight in, for one thread. For a run of many `duels`, it first builds tables that make
    /// each faster. They change no result.
    fn arena(&self, duels: u64) -> Box<dyn Arena + '_>;

    /// Like [`Matchup::arena`], but it also counts what happens.
    fn explainer(&self) -> Box<dyn Explainer + '_>;

    /// Fights one duel, and tells it line by line.
    fn replay(&self, seed: u64, duel: u64, log: &mut dyn FnMut(LogLine)) -> Ending;

    /// Fights one duel with dice that are written out beforehand.
    fn rehearse(&self, script: &Script) -> Rehearsal;

    /// Equal for two matchups that hold the same rules, stats and policies, and so fight alike.
    /// Names and prices do not count. It is comparable only within one run of a program.
    fn fingerprint(&self) -> u64;
}

/// A fight's state, used again for each duel so that none allocates.
pub trait Arena {
    /// Fights the duel with this number.
    fn fight(&mut self, seed: u64, duel: u64) -> Ending;
}

/// An [`Arena`] that keeps count of what happens in its duels.
pub trait Explainer: Arena {
    /// The counts so far.
    fn finish(self: Box<Self>) -> Explanation;
}

/// A duel fought with scripted dice.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    /// How it ended.
    pub ending: Ending,
    /// What a replay would have said.
    pub log: Vec<LogLine>,
    /// Each ship's gauges at the end, under the names that policies use. Side a's ships come first.
    pub ships: Vec<Vec<(&'static str, i64)>>,
}

/// Hashes all that decides a fight: the rules, and what `squadron` makes of each squadron.
pub(crate) fn fingerprint<T: Hash>(
    rules: &impl Hash,
    seats: [&Lineup; 2],
    squadron: impl Fn(&Squadron) -> T,
) -> u64 {
    let mut hasher = DefaultHasher::new();
    rules.hash(&mut hasher);
    for lineup in seats {
        (lineup.forbidden, lineup.squadrons.len()).hash(&mut hasher);
        for each in &lineup.squadrons {
            (each.count, squadron(each)).hash(&mut hasher);
        }
    }
    hasher.finish()
}
