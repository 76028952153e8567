//! Criterion benchmarks: the dice, each of the cases, and threads.

use std::hint::black_box;

use criterion::Criterion;
use seatrial_benches::{CASES, THREADED};
use seatrial_kernel::dice::{Aim, Dice, Edge, Keyed, Label, Roller, Stream};
use seatrial_sim::{Effort, Runner};

/// One roll is too quick to time, so each iteration is this many.
const ROLLS: u64 = 1_000;

fn dice(criterion: &mut Criterion) {
    let mut time = |name: &str, roll: &dyn Fn(Keyed) -> i32| {
        criterion.bench_function(&format!("dice/1000_{name}"), |bencher| {
            bencher
                .iter(|| (0..ROLLS).map(|duel| roll(Keyed::new(black_box(1), duel))).sum::<i32>());
        });
    };
    time("d20s", &|dice| dice.stream(Label::TABLE).d20(Edge::Advantage));
    for text in ["3d10", "200d1000"] {
        let damage: Dice = text.parse().expect("dice");
        let (aim, roll) = (Aim::new(Edge::Plain, 5, 15), damage.ready(0));
        time(&format!("attacks_for_{text}"), &|dice| {
            dice.attack(Label::TABLE, 0, aim, &roll).damage
        });
    }
}

fn duels(criterion: &mut Criterion) {
    for case in CASES {
        let (game, sides) = case.open();
        let [a, b] = sides.map(|side| game.lineup(&side, None));
        let matchup = game.rules().matchup([&a, &b]);
        let (mut arena, mut duel) = (matchup.arena(u64::MAX), 0);
        criterion.bench_function(case.name, |bencher| {
            bencher.iter(|| {
                duel += 1;
                arena.fight(1, duel)
            });
        });
    }
}

fn threads(criterion: &mut Criterion) {
    let (game, sides) = THREADED.open();
    for threads in [1, 2] {
        let runner =
            Runner::new(Some(threads)).expect("threads").with_effort(Effort::Duels(20_000));
        let pairing = runner.pairing(&game, sides.each_ref());
        criterion.bench_function(
            &format!("{}/20000_duels_on_{threads}", THREADED.name),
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
