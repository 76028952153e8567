//! Criterion benchmarks: the dice, each of the cases, and threads.

use std::hint::black_box;
use std::time::Instant;

use criterion::Criterion;
use seatrial_benches::{CASES, IN_EVERY_WAY, THREADED};
use seatrial_kernel::dice::{Edge, Sampler};
use seatrial_kernel::{Instructions, Rig, Width};
use seatrial_sim::{Effort, Runner};

/// One roll is too quick to time, so each iteration is this many.
const ROLLS: u64 = 10_000;
/// As many duels as a search gives one candidate.
const SHORT_RUN: usize = 300;

fn dice(criterion: &mut Criterion) {
    for text in ["3d10", "20d100"] {
        let damage = text.parse().expect("dice");
        let sampler = Sampler {
            seed: 1,
            ship: (0, 0),
            round: 1,
            shot: 0,
            edge: Edge::Advantage,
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
        let (batch, name) = (matchup.batch(), case.name);
        let mut arena = matchup.arena(batch, Rig::default());
        time_each_duel(criterion, name, batch, |duels| _ = black_box(arena.fight(1, duels)));
        if !IN_EVERY_WAY.contains(&name) {
            continue;
        }
        time_each_duel(criterion, &format!("explained/{name}"), batch, |duels| {
            _ = black_box(arena.explain(1, duels))
        });
        time_each_duel(criterion, &format!("short_runs/{name}"), SHORT_RUN, |duels| {
            black_box(
                game.rules().matchup([&a, &b]).arena(SHORT_RUN, Rig::default()).fight(1, duels),
            );
        });
        for (way, rig) in [
            ("wide", Rig { width: Width::Wide, ..Rig::default() }),
            ("avx2", Rig { instructions: Instructions::Avx2, ..Rig::default() }),
            ("portable", Rig { instructions: Instructions::Portable, ..Rig::default() }),
        ] {
            let mut arena = matchup.arena(batch, rig);
            time_each_duel(criterion, &format!("{way}/{name}"), batch, |duels| {
                _ = black_box(arena.fight(1, duels))
            });
        }
    }
}

fn threads(criterion: &mut Criterion) {
    let (game, sides) = THREADED.open();
    for threads in [1, 2] {
        let runner =
            Runner::new(Some(threads)).expect("threads").with_effort(Effort::Duels(200_000));
        let pairing = runner.pairing(&game, sides.each_ref());
        criterion.bench_function(
            &format!("{}/200000_duels_on_{threads}", THREADED.name),
            |bencher| {
                bencher.iter(|| runner.tally(&pairing));
            },
        );
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    dice(&mut criterion);
    duels(&mut criterion);
    threads(&mut criterion);
    criterion.final_summary();
}
