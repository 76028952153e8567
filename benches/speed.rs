//! Criterion benchmarks: the dice, each of the cases, threads, prices and edits.

use std::hint::black_box;
use std::time::Instant;

use criterion::Criterion;
use futures::executor::block_on;
use seatrial::ThreadExecutor;
use seatrial_benches::{CASES, IN_EVERY_WAY, THREADED};
use seatrial_kernel::dice::{RollMode, Sampler};
use seatrial_kernel::{Instructions, SimulatorOptions, Width};
use seatrial_sim::studies::matrix::{duel, matrix};
use seatrial_sim::studies::prices::{PricingOptions, prices};
use seatrial_sim::{Effort, Runner};

/// One roll is too quick to time, so each iteration makes this many rolls.
const ROLLS: u64 = 10_000;
/// The duels of a short run, which are about as many as a search gives one candidate.
const SHORT_RUN: usize = 300;
/// The ships times duels of a long run, which are enough to keep the lanes full.
const LONG_RUN: usize = 1 << 17;

fn dice(criterion: &mut Criterion) {
    for text in ["3d10", "20d100"] {
        let damage = text.parse().expect("dice");
        let sampler = Sampler {
            seed: 1,
            ship: (0, 0),
            round: 1,
            shot: 0,
            mode: RollMode::Advantage,
            ac: 10,
            damage,
        };
        criterion.bench_function(&format!("dice/{ROLLS}_attacks_for_{text}"), |bencher| {
            bencher.iter(|| sampler.run(ROLLS, &mut |shot| _ = black_box(shot)));
        });
    }
}

/// How long `run` takes for each duel of a batch. No duel comes twice, or the processor would
/// learn its branches by heart.
fn time_each_duel(
    criterion: &mut Criterion,
    name: &str,
    batch: usize,
    mut run: impl FnMut(&[u64]),
) {
    let mut duels = Vec::from_iter(0..batch as u64);
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|count| {
            let (batches, started) = (count.div_ceil(batch as u64), Instant::now());
            for _ in 0..batches {
                duels.iter_mut().for_each(|duel| *duel += batch as u64);
                run(&duels);
            }
            started.elapsed().mul_f64(count as f64 / (batches * batch as u64) as f64)
        });
    });
}

fn duels(criterion: &mut Criterion) {
    for case in CASES {
        let (game, sides) = case.open();
        let [a, b] = sides.map(|side| game.lineup(&side, None));
        let matchup = game.rules().matchup([&a, &b]);
        let (batch, name) = (LONG_RUN / (a.ships() + b.ships()) as usize, case.name);
        let mut simulator = matchup.simulator(batch, SimulatorOptions::default());
        time_each_duel(criterion, name, batch, |duels| _ = black_box(simulator.fight(1, duels)));
        if !IN_EVERY_WAY.contains(&name) {
            continue;
        }
        time_each_duel(criterion, &format!("explained/{name}"), batch, |duels| {
            _ = black_box(simulator.explain(1, duels))
        });
        time_each_duel(criterion, &format!("short_runs/{name}"), SHORT_RUN, |duels| {
            black_box(
                game.rules()
                    .matchup([&a, &b])
                    .simulator(SHORT_RUN, SimulatorOptions::default())
                    .fight(1, duels),
            );
        });
        for (way, options) in [
            ("wide", SimulatorOptions { width: Width::Wide, ..SimulatorOptions::default() }),
            (
                "avx2",
                SimulatorOptions {
                    instructions: Instructions::Avx2,
                    ..SimulatorOptions::default()
                },
            ),
            (
                "portable",
                SimulatorOptions {
                    instructions: Instructions::Portable,
                    ..SimulatorOptions::default()
                },
            ),
        ] {
            let mut simulator = matchup.simulator(batch, options);
            time_each_duel(criterion, &format!("{way}/{name}"), batch, |duels| {
                _ = black_box(simulator.fight(1, duels))
            });
        }
    }
}

fn threads(criterion: &mut Criterion) {
    let (game, sides) = THREADED.open();
    let copies = (0..100).fold(game.clone(), |game, copy| {
        game.with_setting("the benchmark", &format!("ships.copy{copy}.base=raider"))
            .expect("a copy")
    });
    for threads in [1, 2] {
        let executor =
            ThreadExecutor::new(Some(threads), Instructions::Best, drop).expect("threads");
        let [long, short] =
            [200_000, 10].map(|duels| Runner::default().with_effort(Effort::Duels(duels)));
        criterion.bench_function(
            &format!("{}/200000_duels_on_{threads}", THREADED.name),
            |bencher| {
                bencher
                    .iter(|| block_on(long.drive(&executor, duel(&long, &game, sides.each_ref()))));
            },
        );
        criterion.bench_function(
            &format!("{}/small_pairings_on_{threads}", THREADED.name),
            |bencher| {
                bencher.iter(|| {
                    block_on(short.drive(&executor, matrix(&short, &copies, copies.roster())))
                });
            },
        );
    }
}

/// Times the pricing of a roster, which takes thousands of short runs.
fn pricing(criterion: &mut Criterion) {
    let (game, _) = THREADED.open();
    let ships = Vec::from_iter(game.roster().iter().map(|side| side.groups()[0]));
    let options = PricingOptions { ships, effort: 1, ..PricingOptions::default() };
    criterion.bench_function("prices/roster", |bencher| {
        bencher.iter(|| {
            let runner = Runner::default().for_pricing(None);
            runner.block_on(prices(&runner, &game, &options))
        });
    });
}

/// Times making one more edit to a game and hashing the result.
fn edits(criterion: &mut Criterion) {
    let (game, _) = THREADED.open();
    for edit in ["ships.raider.hp=220", "guns.light.damage=4d10", "rules.breach_damage=9"] {
        criterion.bench_function(&format!("edits/{edit}"), |bencher| {
            bencher.iter(|| {
                game.with_setting("the benchmark", edit).expect("a valid edit").hash().len()
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    dice(&mut criterion);
    duels(&mut criterion);
    threads(&mut criterion);
    pricing(&mut criterion);
    edits(&mut criterion);
    criterion.final_summary();
}
