//! What every game offers to the code above the kernel.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::dice::Script;
use crate::policy::List;
use crate::vessel::Towing;
use crate::{Ending, Explanation};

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
    /// Room for one thread to fight in, up to `duels` at a time.
    fn arena(&self, duels: usize, rig: Rig) -> Box<dyn Arena + '_>;

    /// How many duels an arena should be given at a time, to keep its lanes full.
    fn batch(&self) -> usize;

    /// Fights one duel, and tells it line by line.
    fn replay(&self, seed: u64, duel: u64, log: &mut dyn FnMut(LogLine)) -> Ending;

    /// Fights one duel with dice that are written out beforehand.
    fn rehearse(&self, script: &Script) -> Rehearsal;

    /// Equal for two matchups that hold the same rules, stats and policies, and so fight alike.
    /// Names and prices do not count. It is comparable only within one run of a program.
    fn fingerprint(&self) -> u64;
}

/// The state of many fights, used again for each batch so that no duel allocates.
pub trait Arena {
    /// Fights the duels with these numbers, and says how each ended.
    fn fight(&mut self, seed: u64, duels: &[u64]) -> &[Ending];

    /// The same, but it counts what happens in them.
    fn explain(&mut self, seed: u64, duels: &[u64]) -> Explanation;
}

/// How an arena fights. It changes how long duels take, and never how they go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rig {
    /// The narrowest lanes to use. Wider ones take over when a fight's numbers need them.
    pub width: Width,
    /// Schedule one ship a side as fleets are scheduled.
    pub always_pool: bool,
    /// The best instructions to use, if the processor has them.
    pub instructions: Instructions,
}

/// A limit on which vector instructions are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    /// Only what every processor of this family has.
    Portable,
    /// On x86, none past AVX2.
    Avx2,
    /// No limit.
    #[default]
    Best,
}

/// How large a number each lane holds, and so how many lanes there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// 64 lanes of 16 bits.
    #[default]
    Narrow,
    /// 32 lanes of 32 bits.
    Wide,
    /// One lane of 64 bits.
    Single,
}

/// One line of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// 0 for a heading, 1 for what a ship does, 2 for what follows from that.
    pub depth: usize,
    /// What happened.
    pub text: String,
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
