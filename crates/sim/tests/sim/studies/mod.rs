//! Tests the studies on games whose answers are known by arithmetic.

mod coverage;
mod intervals;
mod meta;
mod searches;
mod tactics;
mod training;
mod value;
mod verdicts;

use seatrial_config::{Game, ShipGroup, Side, UncheckedGame, UpgradeStep};
use seatrial_sim::studies::prices::{PricingOptions, prices};
use seatrial_sim::studies::upgrades::{Upgrades, upgrades};
use seatrial_sim::{Effort, Runner};

/// A game in which `gun` has one shot, in one round, at a `mark` that any damage sinks. The shot
/// hits 19 times in 20, and its 1d100 must then reach the mark's threshold.
fn one_shot_game(threshold: u32) -> Game {
    let text = format!(
        "ruleset = 'runegun'\nfight = {{ round_limit = 1, start_range = 10, policy = 'shoot' }}\nrules.damage_table = {{}}\n\
         guns.light.damage = '1d100'\npolicies.shoot = {{ pilot = [], crew = ['fire'] }}\n\
         [ships.gun]\nsize = 'small'\nspeed = 0\ncrew_min = 1\ncrew = 2\nac = 0\nhp = 1\nthreshold = 0\ndex_save = 0\n\
         guns = {{ light = 1 }}\ncost = 10\n[ships.mark]\nbase = 'gun'\nguns = {{}}\nthreshold = {threshold}"
    );
    UncheckedGame::parse("coin", &text).unwrap().check().unwrap()
}

/// Returns how often `gun` wins [`one_shot_game`]. A critical, one shot in 20, rolls 2d100.
fn gun_win_rate(threshold: u32) -> f64 {
    let threshold = f64::from(threshold);
    0.9 * (101.0 - threshold) / 100.0
        + 0.05 * (1.0 - (threshold - 1.0) * (threshold - 2.0) / 20_000.0)
}

fn sides(game: &Game, a: &str, b: &str) -> [Side; 2] {
    [a, b].map(|side| game.side(side).unwrap())
}

fn ships(game: &Game) -> Vec<ShipGroup> {
    game.roster().iter().map(|side| side.groups()[0]).collect()
}

/// Prices the whole roster, at the default budget and effort.
fn pricing_options(game: &Game) -> PricingOptions {
    PricingOptions { ships: ships(game), effort: 1, ..PricingOptions::default() }
}

/// Measures what each of `steps` does for one ship, against the roster.
fn upgrades_of(runner: &Runner, game: &Game, ship: &str, steps: &[UpgradeStep]) -> Upgrades {
    let found = run_study!(prices, runner, game, &pricing_options(game));
    run_study!(upgrades, runner, &found, [game.side(ship).unwrap().groups(), &ships(game)], steps)
}

fn edited(game: Game, settings: &[&str]) -> Game {
    settings.iter().fold(game, |game, setting| game.with_setting("test", setting).unwrap())
}

fn runner(effort: Effort) -> Runner {
    Runner::default().with_effort(effort)
}

/// Counts the seeds, from 0 up, for which `happens` holds.
fn count_seeds(seeds: u64, effort: Effort, happens: impl Fn(&Runner) -> bool) -> usize {
    let runner = runner(effort);
    (0..seeds).filter(|&seed| happens(&runner.with_seed(seed))).count()
}

/// How many of 400 intervals should cover the truth. It is 95%, within three standard deviations.
const COVERED: std::ops::RangeInclusive<usize> = 367..=393;
