//! What every game offers to the code above the kernel.

use crate::dice::Script;
use crate::policy::PolicyLine;
use crate::{Catalog, CrewAndPowers, Ending, Explanation, Lineup};

/// A checked game, ready to fight.
pub trait Game: Send + Sync {
    /// The game's ships and policies, by name.
    fn catalog(&self) -> &Catalog;

    /// Prepares a fight between the lineups of side a and side b.
    ///
    /// # Panics
    ///
    /// It panics if a lineup is empty, has more ships than the limit, or has an index outside the catalog.
    fn matchup(&self, lineups: [&Lineup; 2]) -> Box<dyn Matchup + '_> {
        self.matchup_with(lineups, Pruning::On)
    }

    /// Prepares a fight as `matchup` does, with or without pruning.
    fn matchup_with(&self, lineups: [&Lineup; 2], pruning: Pruning) -> Box<dyn Matchup + '_>;

    /// Hashes the rules, stats and policies of a fight, so that fights that go alike have equal hashes, even
    /// in different games. Prices are left out. A hash is comparable only within one run of the program.
    fn fingerprint(&self, lineups: [&Lineup; 2]) -> u64;

    /// Returns true only if the rules let nothing that `attacker` does take HP from `target`.
    fn cannot_hurt(&self, attacker: usize, target: usize) -> bool;

    /// Lists the named characters, spells and abilities of one of the catalog's ships.
    fn crew_and_powers(&self, ship: usize) -> CrewAndPowers;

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
    /// Allocates a simulator for one thread, with room for up to `duels` at a time.
    fn simulator(&self, duels: usize, options: SimulatorOptions) -> Box<dyn Simulator + '_>;

    /// Fights one duel, and gives `log` each line of its story. `letters` are what to call the two sides.
    fn replay(
        &self,
        seed: u64,
        duel: u64,
        letters: [char; 2],
        log: &mut dyn FnMut(LogLine),
    ) -> Ending {
        self.replay_frames(seed, duel, letters, log, &mut |_| {})
    }

    /// Replays a duel as `replay` does, and also gives a frame at the start of each round and after each turn.
    fn replay_frames(
        &self,
        seed: u64,
        duel: u64,
        letters: [char; 2],
        log: &mut dyn FnMut(LogLine),
        frame: &mut dyn FnMut(Frame),
    ) -> Ending;

    /// Fights the duel that has this number under seed 0, with a script that controls or watches its dice.
    fn run_scripted(&self, duel: u64, script: &Script) -> ScriptedDuel;
}

/// Fights the duels of one matchup. It reuses its memory for each batch, so that no duel allocates.
pub trait Simulator {
    /// Fights the duels with these numbers, and says how each ended.
    fn fight(&mut self, seed: u64, duels: &[u64]) -> &[Ending];

    /// Fights the duels with these numbers, and counts what happens in them.
    fn explain(&mut self, seed: u64, duels: &[u64]) -> Explanation;
}

/// Settings for a simulator. They change how long duels take, and never how they go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SimulatorOptions {
    /// The narrowest lanes to use. Wider ones take over when a fight's numbers need them.
    pub width: Width,
    /// Whether to schedule one ship a side as fleets are scheduled.
    pub always_pool: bool,
    /// The best instructions to use, if the processor has them.
    pub instructions: Instructions,
}

/// A limit on which vector instructions are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    /// Use only the instructions that every processor of this family has.
    Portable,
    /// On x86, use nothing newer than AVX2.
    Avx2,
    /// Use the best instructions that the processor has.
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
    /// The indent: 0 for a heading, 1 for what a ship does, and 2 for what follows from that.
    pub depth: usize,
    /// What happened.
    pub text: String,
}

/// Every ship at one moment of a replay. It is an iterator, so it costs nothing unless it is read.
pub type Frame<'s, 'a> = &'s mut dyn Iterator<Item = ShipSnapshot<'a>>;

/// One ship at one moment of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShipSnapshot<'a> {
    /// The name that the log gives the ship.
    pub name: &'a str,
    /// The letter of the ship's side.
    pub side: char,
    /// The ship's HP, which are 0 once it is out of the fight for any reason.
    pub hp: i64,
    /// The ship's HP when it is undamaged.
    pub full_hp: i64,
    /// The ship's position in feet, in a game that has positions.
    pub position: Option<i64>,
    /// Why the ship is not in, unless it is wrecked: "out of reach", say, or "still to come".
    pub fate: Option<&'static str>,
}

/// A duel fought with scripted dice.
#[derive(Clone, Debug)]
pub struct ScriptedDuel {
    /// How the duel ended.
    pub ending: Ending,
    /// The lines that a replay would have shown.
    pub log: Vec<LogLine>,
    /// Each ship's gauges at the end, under the names that policies use. Side a's ships come first.
    pub ships: Vec<Vec<(String, i64)>>,
}
