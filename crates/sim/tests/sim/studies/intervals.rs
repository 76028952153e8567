//! Confidence intervals, against published examples and by their coverage of known values.

use seatrial_config::Metric;
use seatrial_kernel::Outcome;
use seatrial_sim::PairedTally;
use seatrial_sim::stats::{Z95, chernoff, tango, wilson, z_for};
use seatrial_sim::studies::matrix::duel;

use super::*;

fn near(found: [f64; 2], expected: [f64; 2], within: f64) -> bool {
    (0..2).all(|at| (found[at] - expected[at]).abs() <= within)
}

#[test]
fn wilson_and_newcombe_match_their_published_examples() {
    // Newcombe, Statistics in Medicine 17 (1998), pages 857 and 873.
    let ends = |estimate: seatrial_sim::Estimate| [estimate.low, estimate.high];
    assert!(near(ends(wilson(81, 263, Z95)), [0.2553, 0.3662], 5e-5));
    assert!(near(ends(wilson(0, 20, Z95)), [0.0, 0.1611], 5e-5));
    assert!(near(ends(wilson(56, 70, Z95).minus(wilson(48, 80, Z95))), [0.0524, 0.3339], 5e-5));
}

#[test]
fn the_other_intervals_match_their_closed_forms() {
    assert!((z_for(0.05) - Z95).abs() < 1e-9);
    // With no change seen, Tango's bound is z² / (n + z²); with no event, Chernoff's solves (1 - p)ⁿ = risk / 2.
    let (none, bound) = (tango(0, 0, 100, 2.0), 4.0 / 104.0);
    assert!(near([none.low, none.high], [-bound, bound], 1e-9));
    assert!((chernoff(0, 100, 0.05).high - (1.0 - libm::pow(0.025, 0.01))).abs() < 1e-9);
}

#[test]
fn a_rates_interval_covers_the_truth_95_times_in_100() {
    let game = one_shot_game(60);
    let pair = sides(&game, "gun", "mark");
    let covers = |runner: &Runner| {
        !run_study!(duel, runner, &game, pair.each_ref())
            .tally
            .rate(Outcome::AWins)
            .outside(gun_win_rate(60), gun_win_rate(60))
    };
    assert!(COVERED.contains(&count_seeds(400, Effort::Duels(400), covers)));
}

#[test]
fn a_mean_lengths_interval_covers_the_truth_95_times_in_100() {
    let (game, rounds) =
        (edited(one_shot_game(80), &["fight.round_limit=9999"]), 1.0 / gun_win_rate(80));
    let pair = sides(&game, "gun", "mark");
    let covers = |runner: &Runner| {
        !run_study!(duel, runner, &game, pair.each_ref())
            .tally
            .mean_rounds()
            .outside(rounds, rounds)
    };
    assert!(COVERED.contains(&count_seeds(400, Effort::Duels(400), covers)));
}

fn paired(runner: &Runner, games: [&Game; 2], pair: &[Side; 2], duels: u64) -> PairedTally {
    let ([old, new], mut paired) = (
        games.map(|game| runner.block_on(runner.pairing(game, pair.each_ref()))),
        PairedTally::default(),
    );
    runner.block_on(runner.fight_up_to([&old, &new], &mut paired, duels));
    paired
}

#[test]
fn a_changes_interval_covers_the_truth_95_times_in_100() {
    let ((old, new), change) =
        ((one_shot_game(60), one_shot_game(50)), gun_win_rate(50) - gun_win_rate(60));
    let pair = sides(&old, "gun", "mark");
    let covers = |runner: &Runner| {
        !paired(runner, [&old, &new], &pair, 400)
            .change(Metric::Rate(Outcome::AWins), Z95)
            .outside(change, change)
    };
    assert!(COVERED.contains(&count_seeds(400, Effort::Auto, covers)));
}

#[test]
fn pairing_comes_near_its_ceiling_for_more_hp() {
    let old = Game::stock("runegun").unwrap();
    let new = old.with_setting("test", "ships.lantern.hp=270").unwrap();
    let paired =
        paired(&runner(Effort::Auto), [&old, &new], &sides(&old, "lantern", "raider"), 40_000);
    let [p, q] = [paired.old, paired.new].map(|tally| tally.rate(Outcome::AWins).value);
    let ceiling = (p * (1.0 - p) + q * (1.0 - q)) / ((q - p) * (1.0 - (q - p)));
    assert!(ceiling > 4.0 && paired.variance_reduction().unwrap() > 0.8 * ceiling);
}
