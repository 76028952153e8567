//! Break-even counts and fair prices, against games whose true values are known.

use seatrial_sim::stats::least_squares::{LogRatio, fit_prices};
use seatrial_sim::studies::break_even::{NoCount, break_evens};
use seatrial_sim::studies::prices::{Prices, PricingOptions, prices};
use seatrial_sim::studies::worth::PriceVerdict;

use super::*;

fn find_prices(runner: &Runner, game: &Game, budget: u128, pinned: Option<usize>) -> Prices {
    let pinned = Vec::from_iter(pinned);
    run_study!(
        prices,
        runner,
        game,
        &PricingOptions { budget: Some(budget), pinned, ..pricing_options(game) }
    )
}

/// Returns a game and its true break-even count. A `gun` sinks the `mark` with chance p. Otherwise the mark
/// sinks every gun, since it goes last and never misses enough to matter. So k guns score 1 - 2(1 - p)ᵏ.
fn last_stand_game() -> (Game, f64) {
    let settings = [
        "ships.mark.guns={heavy=40}",
        "ships.mark.crew=41",
        "ships.mark.creature=true",
        "ships.mark.crew_type=navy",
        "crews.navy.initiative=-100",
        "ships.mark.cost=50",
    ];
    let score = |guns| 1.0 - 2.0 * (1.0 - gun_win_rate(80)).powi(guns);
    (edited(one_shot_game(80), &settings), 2.0 + score(2) / (score(2) - score(3)))
}

#[test]
fn a_break_even_counts_interval_covers_the_truth_95_times_in_100() {
    let (game, truth) = last_stand_game();
    let pair = [ships(&game)[0], ships(&game)[1]];
    assert!((2.0..3.0).contains(&truth));
    let covers = |runner: &Runner| {
        !run_study!(break_evens, runner, &game, &pair, 1).unordered()[0]
            .count
            .unwrap()
            .outside(truth, truth)
    };
    assert!(COVERED.contains(&count_seeds(400, Effort::Duels(300), covers)));
}

#[test]
fn fair_prices_share_the_total_cost_by_the_counts() {
    let (game, truth) = last_stand_game();
    let counts = run_study!(break_evens, &runner(Effort::Auto), &game, &ships(&game), 1);
    let [forward, backward] = [0, 1].map(|at| counts.row(at).next().unwrap().count.unwrap().value);
    // At the usual effort, a count has a standard error of about 1%.
    assert!((forward / truth - 1.0).abs() < 0.03 && (forward * backward - 1.0).abs() < 1e-12);
    let found = find_prices(&runner(Effort::Auto), &game, 1, None).prices;
    assert!((found[0].worth.as_ref().unwrap().fair.value - 60.0 / (1.0 + truth)).abs() < 0.2);
    assert_eq!(
        [found[0].verdict(), found[1].verdict()],
        [Some(PriceVerdict::TooCheap), Some(PriceVerdict::TooDear)]
    );
}

#[test]
fn the_fit_averages_ratios_that_disagree_and_keeps_each_groups_total() {
    let ratio = |a, b, count: f64| LogRatio { ships: [a, b], log: libm::log(count), error: 0.01 };
    // 2 × 2 is 4, not 32. The factor of 8 between them is shared out as 2 on each ratio.
    let fitted = fit_prices(
        &[7, 7, 7, 30, 10, 5],
        &[ratio(0, 1, 2.0), ratio(1, 2, 2.0), ratio(0, 2, 32.0), ratio(3, 4, 3.0)],
        &[],
    );
    for (found, expected) in fitted.iter().zip([1.0, 4.0, 16.0, 10.0, 30.0]) {
        assert!((found.unwrap().price.value - expected).abs() < 1e-9);
    }
    assert!(fitted[5].is_none());
    // The first of a pair moves by the second's share, 3/4, of the ratio's error.
    assert!((libm::log(fitted[3].unwrap().price.high / 10.0) - 1.96 * 0.0075).abs() < 1e-5);
}

#[test]
fn twins_are_worth_about_one_of_each_other() {
    let game = edited(one_shot_game(1), &["ships.mark.guns={light=1}", "ships.mark.threshold=0"]);
    let count = run_study!(break_evens, &runner(Effort::Auto), &game, &ships(&game), 1).unordered()
        [0]
    .count
    .unwrap();
    assert!(count.within(0.95, 1.05));
}

#[test]
fn unarmed_ships_and_stalemates_have_a_reason_in_place_of_a_count() {
    let count = |game: &Game| {
        run_study!(break_evens, &runner(Effort::Auto), game, &ships(game), 1).unordered()[0].count
    };
    // The mark has only its ram, of 4d10.
    let armoured =
        |threshold| edited(one_shot_game(60), &[&format!("ships.gun.threshold={threshold}")]);
    assert_eq!(count(&armoured(41)), Err(NoCount::Harmless(1)));
    assert_eq!(count(&armoured(40)), Err(NoCount::OutOfReach(1)));
    // A thousand shots of 1d100 in each of nine rounds cannot take a million HP.
    let outlasts = edited(
        one_shot_game(1),
        &[
            "ships.mark.guns={light=1}",
            "ships.gun.hp=1000000",
            "ships.mark.hp=1",
            "fight.round_limit=9",
        ],
    );
    assert_eq!(count(&outlasts), Err(NoCount::OutOfReach(1)));
    assert_eq!(count(&one_shot_game(999)), Err(NoCount::Undecided));
}

#[test]
fn a_wide_stalemate_between_losing_and_winning_has_no_count() {
    // The mark sinks one gun in the one round, and so beats only a lone one. It takes hundreds to sink it.
    let game = edited(one_shot_game(1), &["ships.mark.guns={light=1}", "ships.mark.hp=9000"]);
    let found = run_study!(break_evens, &runner(Effort::Auto), &game, &ships(&game), 1);
    assert_eq!(found.unordered()[0].count, Err(NoCount::Stalemate(0)));
}

#[test]
fn ships_that_mostly_flee_still_have_a_count() {
    let game = edited(Game::stock("runegun").unwrap(), &["fight.policy=cautious"]);
    let pair = sides(&game, "lantern", "warship").map(|side| side.groups()[0]);
    assert!(
        run_study!(break_evens, &runner(Effort::Duels(2_000)), &game, &pair, 1).unordered()[0]
            .count
            .is_ok()
    );
}

/// Returns how many guns break even with k marks. The guns must land k sinking shots before the marks'
/// turn, so that is where the binomial tail is a half, on the straight line between two whole fleets.
fn guns_against(marks: i32) -> f64 {
    let p = gun_win_rate(80);
    let ways = |guns: i32, hits: i32| {
        (0..hits).map(|at| f64::from(guns - at) / f64::from(at + 1)).product::<f64>()
    };
    let too_few = |guns| {
        (0..marks)
            .map(|hits| ways(guns, hits) * p.powi(hits) * (1.0 - p).powi(guns - hits))
            .sum::<f64>()
    };
    let behind = (marks..).find(|&guns| too_few(guns + 1) < 0.5).unwrap();
    f64::from(behind) + (too_few(behind) - 0.5) / (too_few(behind) - too_few(behind + 1))
}

#[test]
fn the_intervals_of_larger_fleets_and_of_a_pinned_price_cover_the_truth() {
    // The budget buys three marks, and the mark keeps its price of 50.
    let (game, truth) = (last_stand_game().0, guns_against(3) / 3.0);
    let (mut counts, mut fair) = (0, 0);
    for seed in 0..200 {
        let runner = runner(Effort::Duels(300)).with_seed(seed);
        let mut found = find_prices(&runner, &game, 150, Some(1));
        let sizes = runner.block_on(found.by_size(&runner));
        let row = sizes.counts.iter().find(|row| (row.ships, row.b_count) == ([0, 1], 3)).unwrap();
        counts += usize::from(!row.count.unwrap().outside(truth, truth));
        let [gun, mark] = [0, 1].map(|ship| found.prices[ship].worth.as_ref().unwrap().fair);
        fair += usize::from(!gun.outside(50.0 / truth, 50.0 / truth));
        assert_eq!([mark.low, mark.high], [50.0; 2]);
    }
    // The range is 95% of 200, within three standard deviations.
    assert!((181..=199).contains(&counts) && (181..=199).contains(&fair), "{counts} {fair}");
}

#[test]
fn a_count_of_the_stronger_ship_is_derived_from_the_counts_of_the_weaker() {
    let runner = runner(Effort::Auto);
    let sizes =
        runner.block_on(find_prices(&runner, &last_stand_game().0, 100, None).by_size(&runner));
    let row = sizes.counts.iter().find(|row| (row.ships, row.b_count) == ([1, 0], 10)).unwrap();
    let [fewer, more] = [2, 3].map(guns_against);
    let marks = 2.0 + (10.0 - fewer) / (more - fewer);
    assert!((10.0 * row.count.unwrap().value / marks - 1.0).abs() < 0.02);
}

#[test]
fn other_worth_is_not_judged_and_is_added_back() {
    let (game, truth) = last_stand_game();
    let found = find_prices(
        &runner(Effort::Auto),
        &edited(game, &["ships.mark.other_worth=20"]),
        1,
        Some(0),
    )
    .prices;
    assert!((found[1].worth.as_ref().unwrap().fair.value - 20.0 - 10.0 * truth).abs() < 0.4);
    assert_eq!(found[1].verdict(), Some(PriceVerdict::Fair));
}

#[test]
fn for_pricing_a_ship_plays_its_best_unless_it_has_a_policy_of_its_own() {
    let (game, truth) = last_stand_game();
    let game = edited(
        game,
        &[
            "policies.idle={ pilot = [], crew = [] }",
            "fight.policy=idle",
            "ships.mark.policy=shoot",
            "rulings.helps_per_round=0",
        ],
    );
    let count = |runner: &Runner, game: &Game| {
        run_study!(break_evens, &runner.for_pricing(None), game, &ships(game), 1).unordered()[0]
            .count
    };
    let covers = |runner: &Runner| !count(runner, &game).unwrap().outside(truth, truth);
    assert!(count_seeds(40, Effort::Duels(300), covers) >= 34);
    assert!(
        count(&runner(Effort::Duels(9)), &edited(game.clone(), &["ships.gun.policy=idle"]))
            .is_err()
    );
}
