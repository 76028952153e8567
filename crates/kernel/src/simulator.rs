//! Chooses the lanes, the instructions and the scheduler for a matchup, and widens the lanes on overflow.

use std::cell::RefCell;

use fearless_simd::Fallback;

use crate::dice::Script;
use crate::fight::Rules;
use crate::lanes::{Lanes, Mask, Narrow, Short, Single, Wide};
use crate::narrator::Narrator;
use crate::recorder::Recorder;
use crate::schedule::{Pairs, Pool, Scheduler};
use crate::{
    Ending, Explanation, Frame, LogLine, Matchup, Outcome, ScriptedDuel, Simulator,
    SimulatorOptions, Width,
};

/// Fewer duels than this are quicker one at a time than in lanes that are nearly empty.
const MIN_DUELS_FOR_LANES: usize = 3;
/// Up to this many duels leave so many of the narrow lanes empty that a shorter column is quicker.
const SHORT_RUN: usize = 2 * Narrow::<Fallback>::COUNT;
const NOT_FOUGHT: Ending = Ending { outcome: Outcome::Timeout, rounds: 0 };

struct LaneSimulator<'a, M> {
    matchup: &'a M,
    options: SimulatorOptions,
    duels: usize,
    scheduler: Box<dyn Scheduler + 'a>,
    endings: Vec<Ending>,
}

/// Each pair of a width and an instruction set is a whole copy of the rules to compile, so the rarely used
/// pairs are left out. Without the feature `simd`, only the copy with one lane is compiled.
fn scheduler<M: Rules>(
    matchup: &M,
    duels: usize,
    options: SimulatorOptions,
) -> Box<dyn Scheduler + '_> {
    #[cfg(feature = "simd")]
    {
        macro_rules! use_if_supported {
            ($token:ident, $instructions:ident: $($width:ident),+) => {
                let is_allowed = options.instructions >= crate::Instructions::$instructions;
                if let Some(token) = fearless_simd::Level::new().$token().filter(|_| is_allowed) {
                    $(if options.width <= Width::$width {
                        return in_lanes($width(token), matchup, duels, options);
                    })+
                }
            };
        }
        #[cfg(target_arch = "x86_64")]
        {
            use_if_supported!(as_avx2, Avx2: Short);
            use_if_supported!(as_avx512, Best: Narrow);
            use_if_supported!(as_avx2, Avx2: Narrow, Wide);
            use_if_supported!(as_sse2, Portable: Wide);
        }
        #[cfg(target_arch = "aarch64")]
        use_if_supported!(as_neon, Portable: Short, Narrow, Wide);
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        use_if_supported!(as_wasm_simd128, Portable: Short, Narrow, Wide);
    }
    in_lanes(Single, matchup, duels, options)
}

fn in_lanes<'a, L: Lanes, M: Rules>(
    lanes: L,
    matchup: &'a M,
    duels: usize,
    options: SimulatorOptions,
) -> Box<dyn Scheduler + 'a> {
    if Pairs::<L, M>::supports(matchup) && !options.always_pool {
        Box::new(Pairs::new(lanes, matchup, duels))
    } else {
        Box::new(Pool::new(lanes, matchup, duels))
    }
}

impl<M: Rules> LaneSimulator<'_, M> {
    fn run(&mut self, seed: u64, duels: &[u64], records: bool) {
        let setup = self.matchup.setup();
        self.endings.resize(duels.len(), NOT_FOUGHT);
        loop {
            *self.scheduler.recorder() =
                records.then(|| Recorder::new(&setup.seating, &setup.house.counters));
            if self.scheduler.run(seed, duels, &mut self.endings).is_ok() {
                return;
            }
            assert_ne!(
                self.options.width,
                Width::Single,
                "any game within the limits fits 64 bits"
            );
            self.options.width =
                if self.options.width < Width::Wide { Width::Wide } else { Width::Single };
            self.scheduler = scheduler(self.matchup, self.duels, self.options);
        }
    }
}

impl<M: Rules> Simulator for LaneSimulator<'_, M> {
    fn fight(&mut self, seed: u64, duels: &[u64]) -> &[Ending] {
        self.run(seed, duels, false);
        &self.endings
    }

    fn explain(&mut self, seed: u64, duels: &[u64]) -> Explanation {
        self.run(seed, duels, true);
        let recorder = self.scheduler.recorder().take().expect("it was given one");
        recorder.finish(&self.matchup.setup().seating)
    }
}

/// Fights one duel with a narrator. Returns its ending, and the pool with its ships as they ended.
fn run_narrated<'a, M: Rules>(
    matchup: &'a M,
    (seed, duel): (u64, u64),
    narrator: Narrator<'a>,
    script: Option<&'a Script>,
) -> (Ending, Pool<'a, Single, M>) {
    let (mut pool, mut ending) = (Pool::new(Single, matchup, 1), [NOT_FOUGHT]);
    (pool.fight.narrator, pool.fight.script) = (Some(narrator), script);
    pool.run(seed, &[duel], &mut ending).expect("any game within the limits fits 64 bits");
    (ending[0], pool)
}

impl<M: Rules> Matchup for M {
    fn simulator(&self, duels: usize, mut options: SimulatorOptions) -> Box<dyn Simulator + '_> {
        let setup = self.setup();
        options.width = options.width.max(match setup.house.largest(self.largest()) {
            _ if duels < MIN_DUELS_FOR_LANES && setup.seating.ships() == 2 => Width::Single,
            largest if largest <= Short::<Fallback>::SAFE_MAX && duels <= SHORT_RUN => Width::Short,
            largest if largest <= Narrow::<Fallback>::SAFE_MAX => Width::Narrow,
            largest if largest <= Wide::<Fallback>::SAFE_MAX => Width::Wide,
            _ => Width::Single,
        });
        let (scheduler, endings) = (scheduler(self, duels, options), Vec::with_capacity(duels));
        Box::new(LaneSimulator { matchup: self, options, duels, scheduler, endings })
    }

    fn replay_frames(
        &self,
        seed: u64,
        duel: u64,
        letters: [char; 2],
        log: &mut dyn FnMut(LogLine),
        frame: &mut dyn FnMut(Frame),
    ) -> Ending {
        let (log, frame) = (RefCell::new(log), RefCell::new(frame));
        let (log, frame) =
            (|line| log.borrow_mut()(line), |ships: Frame| frame.borrow_mut()(ships));
        let narrator = Narrator::new(&self.setup().seating, letters, &log, &frame);
        run_narrated(self, (seed, duel), narrator, None).0
    }

    fn run_scripted(&self, duel: u64, script: &Script) -> ScriptedDuel {
        let (seating, log) = (&self.setup().seating, RefCell::new(Vec::new()));
        let keep = |line| log.borrow_mut().push(line);
        let narrator = Narrator::new(seating, ['a', 'b'], &keep, &|_| {});
        let (ending, Pool { mut fight, .. }) =
            run_narrated(self, (0, duel), narrator, Some(script));
        let ships = seating.squadron_of.iter().enumerate().map(|(seat, &squadron)| {
            fight.act_as(squadron);
            fight.ships.load_seats(Mask::single(Single, 0), |_| seat);
            fight.all_gauges()
        });
        ScriptedDuel { ending, ships: ships.collect(), log: log.take() }
    }
}
