//! What every game offers to the code above the kernel.

use crate::dice::Script;
use crate::policy::PolicyLine;
use crate::{Catalog, Company, Ending, Explanation, Lineup};

/// A checked game, ready to fight.
pub trait Game: Send + Sync {
    /// Its ships and policies, by name.
    fn catalog(&self) -> &Catalog;

    /// Prepares a fight between the lineups in seat a and seat b.
    ///
    /// # Panics
    ///
    /// If a lineup is empty, passes the limit on ships, or points outside the catalog.
    fn matchup(&self, lineups: [&Lineup; 2]) -> Box<dyn Matchup + '_> {
        self.matchup_with(lineups, Pruning::On)
    }

    /// Prepares a fight as `matchup` does, with or without pruning.
    fn matchup_with(&self, lineups: [&Lineup; 2], pruning: Pruning) -> Box<dyn Matchup + '_>;

    /// Equal for two pairs of lineups, of any games, that hold the same rules, stats and policies
    /// and so fight alike. Prices do not count. It is comparable only within one run of a program.
    fn fingerprint(&self, lineups: [&Lineup; 2]) -> u64;

    /// True only if the rules let nothing that one of the catalog's ships does take HP from another.
    fn cannot_hurt(&self, attacker: usize, target: usize) -> bool;

    /// Who and what is aboard one of the catalog's ships.
    fn company(&self, ship: usize) -> Company;

    /// The lines of one of the catalog's policies: the pilot's, and then the crew's.
    fn lines(&self, policy: usize) -> Vec<PolicyLine>;
}

/// Whether to drop the lines of a policy that can never do anything in a matchup, and the conditions that
/// are always true there. Pruning only saves time, and tests switch it off to check that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants are a plain switch")]
pub enum Pruning {
    On,
    Off,
}

/// Two lineups, prepared once and shared by every thread.
pub trait Matchup: Send + Sync {
    /// Room for one thread to fight in, up to `duels` at a time.
    fn arena(&self, duels: usize, options: Rig) -> Box<dyn Arena + '_>;

    /// Fights one duel, and tells it line by line. `letters` are what to call the side in each seat.
    fn replay(
        &self,
        seed: u64,
        duel: u64,
        letters: [char; 2],
        log: &mut dyn FnMut(LogLine),
    ) -> Ending {
        self.film(seed, duel, letters, log, &mut |_| {})
    }

    /// The same, and it shows where the ships stand at the start of each round and after each turn.
    fn film(
        &self,
        seed: u64,
        duel: u64,
        letters: [char; 2],
        log: &mut dyn FnMut(LogLine),
        frame: &mut dyn FnMut(Scene),
    ) -> Ending;

    /// Fights one duel with dice that are written out beforehand.
    fn run_scripted(&self, duel: u64, script: &Script) -> ScriptedDuel;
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
    /// 16 lanes of 16 bits, which only a run of few duels uses.
    #[default]
    Short,
    /// 64 lanes of 16 bits.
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

/// Every ship at one moment of a replay. They cost nothing unless they are looked at.
pub type Scene<'s, 'a> = &'s mut dyn Iterator<Item = Standing<'a>>;

/// One ship in a [`Scene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing<'a> {
    /// As the log calls it.
    pub name: &'a str,
    /// The letter of its side.
    pub side: char,
    /// 0 once it is out of the fight, for any reason.
    pub hp: i64,
    /// Its HP when it is whole.
    pub full_hp: i64,
    /// In feet along the line, in a game that has one.
    pub position: Option<i64>,
}

/// A duel fought with scripted dice.
#[derive(Clone, Debug)]
pub struct ScriptedDuel {
    /// How it ended.
    pub ending: Ending,
    /// What a replay would have said.
    pub log: Vec<LogLine>,
    /// Each ship's gauges at the end, under the names that policies use. Side a's ships come first.
    pub ships: Vec<Vec<(String, i64)>>,
}
