//! Chooses the lanes, the instructions and the scheduler for a matchup, and widens them at need.

use std::cell::RefCell;

use fearless_simd::{Fallback, Level};

use crate::dice::Script;
use crate::fight::Rules;
use crate::lanes::{Lanes, Mask, Narrow, Short, Single, Wide};
use crate::ledger::Ledger;
use crate::narrator::Narrator;
use crate::schedule::{Pairs, Pool, Scheduler};
use crate::{
    Arena, Ending, Explanation, Instructions, LogLine, Matchup, Outcome, Rehearsal, Rig, Scene,
    Width,
};

/// Fewer duels than this are quicker one at a time than in lanes that are nearly empty.
const WORTH_LANES: usize = 3;
/// Up to this many duels leave so many of the narrow lanes empty that a shorter column is quicker.
const SHORT_RUN: usize = 2 * Narrow::<Fallback>::COUNT;
const UNFOUGHT: Ending = Ending { outcome: Outcome::Timeout, rounds: 0 };

struct Rigged<'a, B> {
    battle: &'a B,
    rig: Rig,
    duels: usize,
    scheduler: Box<dyn Scheduler + 'a>,
    endings: Vec<Ending>,
}

/// Each pair of a width and a set of instructions is a whole copy of the rules to compile, so the
/// rarely used ones are left out.
fn scheduler<B: Rules>(battle: &B, duels: usize, rig: Rig) -> Box<dyn Scheduler + '_> {
    macro_rules! use_if {
        ($set:expr, $instructions:ident: $($width:ident),+) => {
            if let Some(set) = $set.filter(|_| rig.instructions >= Instructions::$instructions) {
                $(if rig.width <= Width::$width {
                    return in_lanes($width(set), battle, duels, rig);
                })+
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    {
        use_if!(Level::new().as_avx2(), Avx2: Short);
        use_if!(Level::new().as_avx512(), Best: Narrow);
        use_if!(Level::new().as_avx2(), Avx2: Narrow, Wide);
        use_if!(Level::new().as_sse2(), Portable: Wide);
    }
    #[cfg(target_arch = "aarch64")]
    use_if!(Level::new().as_neon(), Portable: Short, Narrow, Wide);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    use_if!(Level::new().as_wasm_simd128(), Portable: Short, Narrow, Wide);
    in_lanes(Single, battle, duels, rig)
}

fn in_lanes<'a, L: Lanes, B: Rules>(
    lanes: L,
    battle: &'a B,
    duels: usize,
    rig: Rig,
) -> Box<dyn Scheduler + 'a> {
    if Pairs::<L, B>::suits(battle) && !rig.always_pool {
        Box::new(Pairs::new(lanes, battle, duels))
    } else {
        Box::new(Pool::new(lanes, battle, duels))
    }
}

impl<B: Rules> Rigged<'_, B> {
    fn run(&mut self, seed: u64, duels: &[u64], explained: bool) {
        self.endings.resize(duels.len(), UNFOUGHT);
        loop {
            *self.scheduler.ledger() =
                explained.then(|| Ledger::new(self.battle.seating(), &self.battle.house().deeds));
            if self.scheduler.run(seed, duels, &mut self.endings).is_ok() {
                return;
            }
            assert_ne!(self.rig.width, Width::Single, "any game within the limits fits 64 bits");
            self.rig.width = if self.rig.width < Width::Wide { Width::Wide } else { Width::Single };
            self.scheduler = scheduler(self.battle, self.duels, self.rig);
        }
    }
}

impl<B: Rules> Arena for Rigged<'_, B> {
    fn fight(&mut self, seed: u64, duels: &[u64]) -> &[Ending] {
        self.run(seed, duels, false);
        &self.endings
    }

    fn explain(&mut self, seed: u64, duels: &[u64]) -> Explanation {
        self.run(seed, duels, true);
        self.scheduler.ledger().take().expect("it was given one").finish(self.battle.seating())
    }
}

/// Fights one duel aloud, and leaves its ships as they ended.
fn narrated<'a, B: Rules>(
    battle: &'a B,
    (seed, duel): (u64, u64),
    letters: [char; 2],
    script: Option<&'a Script>,
    log: &'a dyn Fn(LogLine),
    scene: &'a dyn Fn(Scene),
) -> (Ending, Pool<'a, Single, B>) {
    let (mut pool, mut ending) = (Pool::new(Single, battle, 1), [UNFOUGHT]);
    (pool.fight.narrator, pool.fight.script) =
        (Some(Narrator::new(battle.seating(), letters, log, scene)), script);
    pool.run(seed, &[duel], &mut ending).expect("any game within the limits fits 64 bits");
    (ending[0], pool)
}

impl<B: Rules> Matchup for B {
    fn arena(&self, duels: usize, mut rig: Rig) -> Box<dyn Arena + '_> {
        rig.width = rig.width.max(match self.house().largest(self.largest()) {
            _ if duels < WORTH_LANES && self.seating().ships() == 2 => Width::Single,
            largest if largest <= Short::<Fallback>::ROOM && duels <= SHORT_RUN => Width::Short,
            largest if largest <= Narrow::<Fallback>::ROOM => Width::Narrow,
            largest if largest <= Wide::<Fallback>::ROOM => Width::Wide,
            _ => Width::Single,
        });
        let (scheduler, endings) = (scheduler(self, duels, rig), Vec::with_capacity(duels));
        Box::new(Rigged { battle: self, rig, duels, scheduler, endings })
    }

    fn film(
        &self,
        seed: u64,
        duel: u64,
        letters: [char; 2],
        log: &mut dyn FnMut(LogLine),
        scene: &mut dyn FnMut(Scene),
    ) -> Ending {
        let (log, scene) = (RefCell::new(log), RefCell::new(scene));
        narrated(self, (seed, duel), letters, None, &|line| log.borrow_mut()(line), &|ships| {
            scene.borrow_mut()(ships)
        })
        .0
    }

    fn rehearse(&self, script: &Script) -> Rehearsal {
        let log = RefCell::new(Vec::new());
        let keep = |line| log.borrow_mut().push(line);
        let (ending, mut pool) = narrated(self, (0, 0), ['a', 'b'], Some(script), &keep, &|_| {});
        let ships = (0..self.seating().ships()).map(|seat| {
            pool.fight.bring_in_seat(Mask::only(Single, 0), seat);
            pool.fight.gauges()
        });
        Rehearsal { ending, ships: ships.collect(), log: log.take() }
    }
}
