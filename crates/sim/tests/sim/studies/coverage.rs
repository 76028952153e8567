//! Under best play, a seed also changes the policies that are chosen. The intervals must cover that too.

use futures::executor::block_on;
use futures::future::LocalBoxFuture;
use seatrial_config::Scalar;
use seatrial_sim::{Batch, Counts, Estimate, Executor, FightCache, InlineExecutor};

use super::*;

const SEEDS: u64 = 12;

fn runegun(settings: &[&str]) -> Game {
    edited(Game::stock("runegun").unwrap(), settings)
}

/// Computes the same figures on each seed. Nine intervals in ten must cover their figure's mean over the
/// seeds, and no figure's mean margin may exceed what `max_margin` allows for its value.
fn assert_covered(max_margin: impl Fn(f64) -> f64, figures: impl Fn(&Runner) -> Vec<Estimate>) {
    let runner = Runner::default().for_pricing(None);
    let runs = Vec::from_iter((0..SEEDS).map(|seed| figures(&runner.with_seed(seed))));
    let mut covered = 0;
    for figure in 0..runs[0].len() {
        let found = Vec::from_iter(runs.iter().map(|run| run[figure]));
        let mean = found.iter().map(|one| one.value).sum::<f64>() / SEEDS as f64;
        let margin = found.iter().map(|one| one.margin()).sum::<f64>() / SEEDS as f64;
        assert!(margin <= max_margin(mean), "figure {figure} is too vague: {found:?}");
        covered += found.iter().filter(|one| !one.outside(mean, mean)).count();
    }
    assert!(covered > 0 && 10 * covered >= 9 * runs.len() * runs[0].len(), "{covered}: {runs:?}");
}

fn prices_and_counts(runner: &Runner, game: &Game) -> Vec<Estimate> {
    let found = run_study!(prices, runner, game, &pricing_options(game));
    let mut figures =
        Vec::from_iter(found.prices.iter().map(|price| price.worth.as_ref().unwrap().fair));
    figures.extend(found.break_evens().unordered().iter().map(|pair| pair.count.unwrap()));
    figures
}

#[test]
fn the_intervals_of_prices_and_counts_are_narrow_and_hold_the_mean_of_many_seeds() {
    let game = runegun(&["fight.roster=['skiff', 'raider', 'lantern']"]);
    assert_covered(|value| 0.05 * value, |runner| prices_and_counts(runner, &game));
}

#[test]
fn the_intervals_hold_where_many_duels_are_timeouts() {
    let game = runegun(&["fight.roster=['skiff', 'raider', 'hauler']", "fight.round_limit=10"]);
    assert_covered(|value| 0.5 * value, |runner| prices_and_counts(runner, &game));
}

#[test]
fn the_intervals_hold_on_a_plateau_of_fleets_that_start_too_far_apart_to_meet() {
    let game =
        runegun(&["fight.roster=['skiff', 'raider', 'hauler']", "fight.start_range=[150, 1200]"]);
    // An interval spans its plateau, which here runs from about 3.5 haulers for each raider to 7.
    assert_covered(|value| 0.75 * value, |runner| prices_and_counts(runner, &game));
}

/// The troll heals all its wounds each round, so over a wide range of fleets of skiffs nobody wins.
fn skiff_and_troll() -> Game {
    runegun(&[
        "effects.regen.on_round_end=['self heals 1000']",
        "ships.troll={ base = 'hauler', hp = 5000, creature = true, guns = { light = 1 }, effects = { regen = 1 } }",
        "fight.roster=['skiff', 'troll']",
    ])
}

#[test]
fn the_intervals_hold_for_a_ship_that_heals_all_its_wounds() {
    let game = skiff_and_troll();
    // A plateau that has a count is at most 8 times wide, so each end is within √8 times its middle.
    assert_covered(|value| (8_f64.sqrt() - 1.0) * value, |runner| prices_and_counts(runner, &game));
}

fn shares(runner: &Runner, game: &Game, ship: &str, steps: &[(&str, i64)]) -> Vec<Estimate> {
    let steps = steps
        .iter()
        .map(|&(key, by)| UpgradeStep { key: [key].into(), value: Scalar::Integer(by) });
    let found = upgrades_of(runner, game, ship, &Vec::from_iter(steps));
    found.upgrades.iter().map(|one| one.share).collect()
}

fn a_point_or_15_percent(share: f64) -> f64 {
    (0.15 * share).max(0.01)
}

#[test]
fn the_interval_of_a_share_is_within_a_point_or_15_percent_and_holds_the_mean_of_many_seeds() {
    let game = runegun(&["fight.roster=['skiff', 'raider', 'hauler']"]);
    let steps = [("hp", 40), ("ac", 1), ("speed", 10)];
    assert_covered(a_point_or_15_percent, |runner| shares(runner, &game, "raider", &steps));
}

#[test]
fn the_interval_of_a_share_holds_with_many_timeouts_and_on_a_plateau() {
    for setting in ["fight.round_limit=10", "fight.start_range=[150, 1200]"] {
        let game = runegun(&["fight.roster=['raider', 'hauler']", setting]);
        let steps = [("hp", 40), ("ac", 1)];
        assert_covered(a_point_or_15_percent, |runner| shares(runner, &game, "raider", &steps));
    }
}

#[test]
fn the_interval_of_a_share_holds_for_a_ship_that_heals_all_its_wounds() {
    // Armour moves only the plateau's lower end, so the interval may reach from no gain to twice the share.
    let game = skiff_and_troll();
    assert_covered(|share| 2.0 * share, |runner| shares(runner, &game, "troll", &[("ac", 1)]));
}

#[test]
fn a_large_roster_of_twins_gets_one_price_from_its_rougher_counts() {
    let twins = (1..=12).map(|at| format!("ships.t{at}={{ base = 'raider', cost = {at}000 }}"));
    let names = Vec::from_iter((1..=12).map(|at| format!("t{at}")));
    let settings = Vec::from_iter(twins.chain([format!("fight.roster={names:?}")]));
    let game = runegun(&Vec::from_iter(settings.iter().map(String::as_str)));
    // Their prices, from 1,000 to 12,000, have a mean of 6,500.
    for price in
        run_study!(prices, &Runner::default().for_pricing(None), &game, &pricing_options(&game))
            .prices
    {
        assert!((price.worth.unwrap().fair.value / 6_500.0 - 1.0).abs() < 0.03);
    }
}

#[test]
fn twins_get_one_price_whatever_their_listed_prices() {
    let game = runegun(&[
        "ships.twin={ base = 'raider', cost = 5000 }",
        "fight.roster=['raider', 'twin']",
    ]);
    // The two listed prices, 15,000 and 5,000, are shared out evenly.
    for price in
        run_study!(prices, &Runner::default().for_pricing(None), &game, &pricing_options(&game))
            .prices
    {
        assert!(price.worth.unwrap().fair.within(9_500.0, 10_500.0));
    }
}

/// Gives every run the same cache, and counts the batches that it fights.
#[derive(Default)]
struct CachingExecutor {
    cache: FightCache,
    batches: std::cell::Cell<usize>,
}

impl Executor for CachingExecutor {
    fn workers(&self) -> usize {
        1
    }

    fn cache(&self) -> FightCache {
        self.cache.clone()
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        self.batches.set(self.batches.get() + 1);
        InlineExecutor.fight(batch)
    }
}

#[test]
fn a_cache_saves_fights_across_an_edit_and_changes_no_price() {
    let before = runegun(&["fight.roster=['skiff', 'raider', 'hauler']"]);
    let after = edited(before.clone(), &["ships.hauler.hp=300"]);
    let price = |executor: &CachingExecutor, game: &Game| {
        executor.batches.set(0);
        let runner = Runner::default().for_pricing(None);
        let found = block_on(runner.drive(executor, prices(&runner, game, &pricing_options(game))))
            .unwrap()
            .prices;
        (format!("{found:?}"), executor.batches.get())
    };
    let [fresh, used] = [(); 2].map(|()| CachingExecutor::default());
    price(&used, &before);
    let [fresh, used] = [fresh, used].map(|executor| price(&executor, &after));
    assert_eq!(fresh.0, used.0);
    assert!(used.1 < fresh.1, "{} {}", used.1, fresh.1);
}
