//! One fight loop per game serves tallies, explanations, replays and tests. This is what such a
//! loop must offer, and how the four uses are made from it.

use crate::dice::{Attack, Edge, Keyed, Label, Roller, Script};
use crate::explanation::Ledger;
use crate::narrator::Narrator;
use crate::{
    Arena, Catalog, Ending, Explainer, Explanation, Legend, Lineup, LogLine, Matchup, Rehearsal,
    limits,
};

/// Ships times duels, below which tables would take longer to build than they save.
const WORTH_TABLES: u64 = 1_000;
/// With more pairs of squadrons than this, they would not repay their memory.
const MOST_TABLES: usize = 64;

/// Something that happened in a fight.
pub(crate) trait Event {
    fn record(self, ledger: &mut Ledger);
    /// Its line in a replay, with that line's depth.
    fn tell(self, narrator: &Narrator) -> Option<(usize, String)>;
}

/// A ship, or the named character who acts aboard it.
#[derive(Clone, Copy)]
pub(crate) struct Who<'a> {
    pub ship: usize,
    pub officer: Option<&'a str>,
}

/// An attack roll, with all that went into it.
#[derive(Clone, Copy)]
pub(crate) struct Rolled {
    pub attack: Attack,
    pub edge: Edge,
    pub bonus: i32,
    pub ac: i32,
}

pub(crate) trait Observer {
    /// When nobody watches, a fight may skip steps whose result it already knows.
    const WATCHING: bool = true;

    fn see(&mut self, event: impl Event);
}

/// Sees nothing, so that every event compiles away.
pub(crate) struct Nobody;

impl Observer for Nobody {
    const WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: impl Event) {}
}

/// A ship's place in a matchup. Side a's ships come first.
#[derive(Clone, Copy)]
pub(crate) struct Berth {
    pub side: usize,
    /// Counts on through both lineups.
    pub squadron: usize,
    /// Counts through its own lineup.
    pub squadron_on_side: usize,
    /// Its place in the catalog.
    pub listing: usize,
    /// Keys its dice by side and place alone, so that no edit to a ship changes its luck.
    pub seat: Label,
}

/// Who fights in a matchup.
pub(crate) struct Seating<'a> {
    pub catalog: &'a Catalog,
    pub berths: Vec<Berth>,
    pub ships: [u32; 2],
    pub fingerprint: u64,
}

impl<'a> Seating<'a> {
    pub fn new(catalog: &'a Catalog, seats: [&Lineup; 2], fingerprint: u64) -> Self {
        let ships = seats.map(Lineup::ships);
        assert!(ships.iter().all(|count| (1..=limits::SHIPS).contains(count)), "a side's size");
        let mut berths = Vec::new();
        let mut squadron = 0;
        for (side, lineup) in seats.into_iter().enumerate() {
            let first = berths.len();
            for (squadron_on_side, each) in lineup.squadrons.iter().enumerate() {
                for _ in 0..each.count {
                    let seat = Label::seat(side, berths.len() - first);
                    berths.push(Berth {
                        side,
                        squadron,
                        squadron_on_side,
                        listing: each.ship,
                        seat,
                    });
                }
                squadron += 1;
            }
        }
        Self { catalog, berths, ships, fingerprint }
    }

    /// For each squadron's plan, what `table` makes of it and each enemy squadron's.
    pub fn tables<P, T>(&self, plans: &[P], table: impl Fn(&P, &P) -> T) -> Vec<Vec<T>> {
        let (a, b) = plans.split_at(self.berths[self.ships[0] as usize].squadron);
        let against = |own, enemies: &[P]| {
            enemies
                .iter()
                .filter(|_| a.len() * b.len() <= MOST_TABLES)
                .map(|enemy| table(own, enemy))
                .collect()
        };
        a.iter().map(|own| against(own, b)).chain(b.iter().map(|own| against(own, a))).collect()
    }

    pub fn one_on_one(&self) -> bool {
        self.berths.len() == 2
    }
}

/// A game's prepared matchup.
pub(crate) trait Setup: Send + Sync {
    const LEGEND: &'static Legend;
    type Fight<'a, D: Roller, O: Observer>: Fight<D, O>
    where
        Self: 'a;

    fn seating(&self) -> &Seating<'_>;
    /// Fights that are made after this are faster when nobody watches.
    fn build_tables(&self);
    fn fight<D: Roller, O: Observer>(&self, dice: D, observer: O) -> Self::Fight<'_, D, O>;
}

pub(crate) trait Fight<D, O> {
    /// Resets the state and fights a whole duel.
    fn run(&mut self, dice: D) -> Ending;
    fn observer(&mut self) -> &mut O;
    /// The HP and living hands of a ship that is still in.
    fn survivor(&self, ship: usize) -> Option<(i32, u32)>;
    fn gauges(&self, ship: usize) -> Vec<(&'static str, i64)>;
}

struct Tallying<F>(F);

impl<F: Fight<Keyed, Nobody>> Arena for Tallying<F> {
    fn fight(&mut self, seed: u64, duel: u64) -> Ending {
        self.0.run(Keyed::new(seed, duel))
    }
}

struct Explaining<F> {
    fight: F,
    ships: usize,
}

impl<F: Fight<Keyed, Ledger>> Arena for Explaining<F> {
    fn fight(&mut self, seed: u64, duel: u64) -> Ending {
        let ending = self.fight.run(Keyed::new(seed, duel));
        if let Some(side) = ending.outcome.winner() {
            for ship in 0..self.ships {
                if let Some((hp, crew)) = self.fight.survivor(ship) {
                    self.fight.observer().survivor(side, hp, crew);
                }
            }
        }
        self.fight.observer().close(duel, ending);
        ending
    }
}

impl<F: Fight<Keyed, Ledger>> Explainer for Explaining<F> {
    fn finish(mut self: Box<Self>) -> Explanation {
        self.fight.observer().explanation.clone()
    }
}

impl<S: Setup> Matchup for S {
    fn arena(&self, duels: u64) -> Box<dyn Arena + '_> {
        if duels.saturating_mul(self.seating().berths.len() as u64) >= WORTH_TABLES {
            self.build_tables();
        }
        Box::new(Tallying(self.fight(Keyed::new(0, 0), Nobody)))
    }

    fn explainer(&self) -> Box<dyn Explainer + '_> {
        let ledger = Ledger::new(S::LEGEND, self.seating());
        let ships = self.seating().berths.len();
        Box::new(Explaining { fight: self.fight(Keyed::new(0, 0), ledger), ships })
    }

    fn replay(&self, seed: u64, duel: u64, log: &mut dyn FnMut(LogLine)) -> Ending {
        let dice = Keyed::new(seed, duel);
        self.fight(dice, Narrator::new(self.seating(), log)).run(dice)
    }

    fn rehearse(&self, script: &Script) -> Rehearsal {
        let mut log = Vec::new();
        let mut keep = |line| log.push(line);
        let mut fight = self.fight(script, Narrator::new(self.seating(), &mut keep));
        let ending = fight.run(script);
        let ships = (0..self.seating().berths.len()).map(|ship| fight.gauges(ship)).collect();
        drop(fight);
        Rehearsal { ending, log, ships }
    }

    fn fingerprint(&self) -> u64 {
        self.seating().fingerprint
    }
}
