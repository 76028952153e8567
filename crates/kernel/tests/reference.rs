//! Whole duels against figures that come from outside the kernel.

use seatrial_config::{Game, UncheckedGame};
use seatrial_kernel::{Explanation, Lineup, Outcome, SimulatorOptions};

const DUELS: u64 = 400_000;

struct Fought(Explanation);

fn game(ruleset: &str, text: &str) -> Game {
    UncheckedGame::parse("reference", &format!("extends = '{ruleset}'\n{text}"))
        .unwrap()
        .check()
        .unwrap()
}

/// Fights many duels, with each side's ships seated in the order in which they are given.
fn fight(game: &Game, sides: [&[&str]; 2]) -> Fought {
    let squadrons = |name: &&str| game.lineup(&game.side(name).unwrap(), None).squadrons;
    let [a, b] = sides.map(|side| Lineup {
        squadrons: side.iter().flat_map(squadrons).collect(),
        forbidden: None,
    });
    let matchup = game.rules().matchup([&a, &b]);
    Fought(
        matchup
            .simulator(DUELS as usize, SimulatorOptions::default())
            .explain(1, &Vec::from_iter(0..DUELS)),
    )
}

impl Fought {
    fn rate(&self, outcome: Outcome) -> f64 {
        self.0.endings.get(&outcome).map_or(0, |ways| ways.values().sum::<u64>()) as f64
            / DUELS as f64
    }

    #[track_caller]
    fn assert_mean_rounds(&self, expected: f64) {
        let moment = |power| {
            (0..)
                .zip(&self.0.lengths)
                .map(|(rounds, &duels)| f64::from(rounds).powi(power) * duels as f64)
                .sum::<f64>()
                / DUELS as f64
        };
        assert_within_noise(moment(1), expected, moment(2) - moment(1).powi(2));
    }
}

/// Asserts that `found` is within four standard errors of `expected`.
#[track_caller]
fn assert_within_noise(found: f64, expected: f64, variance: f64) {
    let within = 4.0 * (variance / DUELS as f64).sqrt();
    assert!((found - expected).abs() <= within, "{found} is not {expected} ± {within}");
}

#[track_caller]
fn assert_rate(found: f64, expected: f64) {
    assert_within_noise(found, expected, expected * (1.0 - expected));
}

/// From "Variability: Combat", in tomedunn/the-finished-book: AC 12 and 30 HP each, and +5 to hit.
/// The one who acts first makes two attacks for 1d6+4, and the other one for 1d8+5.
const PUBLISHED: f64 = 0.899_053;

#[test]
fn the_published_duel_has_its_win_rate_in_the_rune_gun_game() {
    let game = game(
        "runegun",
        "fight.start_range = 100\nrules = { damage_table = {}, facing_percent = 100 }\n\
         guns.quick = { base = 'light', damage = '1d6+4' }\nguns.slow = { base = 'light', damage = '1d8+5' }\n\
         crews.first = { base = 'normal', attack = 5, initiative = 50 }\npolicies.plain = { pilot = [], crew = ['fire'] }\n\
         ships.second = { base = 'skiff', ac = 12, hp = 30, guns = { slow = 1 }, policy = 'plain' }\n\
         ships.first = { base = 'second', guns = { quick = 2 }, crew_type = 'first' }",
    );
    assert_rate(fight(&game, [&["first"], &["second"]]).rate(Outcome::AWins), PUBLISHED);
}

#[test]
fn the_published_duel_has_its_win_rate_in_the_vessel_game() {
    let game = game(
        "vessel",
        "rules.discord_dc = 0\nrulings = { critical_table = {}, critical_levels = 'one' }\n\
         weapons.quick = { attack = 0, damage = '1d6+4', actions = { load = 0, aim = 0, fire = 1 }, hp = 1, cost = 0 }\n\
         weapons.slow = { base = 'quick', damage = '1d8+5' }\nhulls.plain = { class = 1, attack = 0 }\nroles.plain = { attack = 0 }\n\
         crews.normal.proficiency = 5\npolicies.plain = { pilot = [], crew = ['fire'] }\n\
         ships.second = { base = 'courier', hull = 'plain', role = 'plain', ac = 12, hp = 30, weapons = { slow = 1 }, policy = 'plain' }\n\
         ships.first = { base = 'second', weapons = { quick = 2 }, proficiency = 50 }",
    );
    assert_rate(fight(&game, [&["first"], &["second"]]).rate(Outcome::AWins), PUBLISHED);
}

/// The expected length and win rate were computed exactly with icepool.
#[test]
fn the_bare_duel_has_its_exact_length_and_first_mover_advantage() {
    let game = game(
        "runegun",
        "fight.start_range = 150\nrules.damage_table = {}\nrulings.helps_per_round = 0\n\
         ships.fighter = { base = 'raider', threshold = 0, guns = { light = 4 }, policy = 'brawl' }",
    );
    let fought = fight(&game, [&["fighter"]; 2]);
    fought.assert_mean_rounds(9.5070);
    assert_rate(fought.rate(Outcome::AWins), 0.5);
    assert_rate(fought.0.factors[0].wins as f64 / DUELS as f64, 0.559_924);
}

#[test]
fn a_boarding_of_one_against_one_has_its_exact_odds() {
    let game = game(
        "runegun",
        "fight.start_range = 0\ncrews.normal = { hp = 1, ac = 12, melee_attack = 3 }\npolicies.grim = { pilot = ['board'], crew = [] }\n\
         ships.lone = { base = 'skiff', crew = 1, crew_min = 1, policy = 'grim' }",
    );
    // Both strike in each exchange, on a 9 or more, until one blow lands.
    let (fought, hit) = (fight(&game, [&["lone"]; 2]), 0.6);
    assert_rate(fought.rate(Outcome::Draw), hit * hit / (1.0 - (1.0 - hit) * (1.0 - hit)));
}

#[test]
fn breaking_from_steady_enemies_takes_three_passed_checks() {
    let game = game(
        "vessel",
        "rulings = { manoeuvre_dc = 10, manoeuvre_dc_per_foe = 2 }\ncrews.normal.proficiency = 2\n\
         policies.idle = { pilot = [], crew = [] }\npolicies.away = { pilot = ['break'], crew = [] }\nships.courier.proficiency = 1",
    );
    // d20 + 3 against DC 12 for one enemy, and DC 16 for three.
    fight(&game, [&["courier@away"], &["courier@idle"]]).assert_mean_rounds(3.0 / 0.6);
    fight(&game, [&["courier@away"], &["courier:3@idle"]]).assert_mean_rounds(3.0 / 0.4);
}

/// One sure shot at three ships of equal HP. It can harm only one of them.
#[test]
fn each_of_several_equals_is_as_likely_to_be_the_weakest_whatever_their_order() {
    let game = game(
        "runegun",
        "fight = { start_range = 100, round_limit = 1 }\nguns.light.damage = '1000'\ncrews.normal.attack = 50\n\
         rules.ship_immunities = []\npolicies.plain = { pilot = [], crew = ['fire'] }\nships.skiff.policy = 'plain'\n\
         ships.soft = { base = 'skiff', guns = {} }\nships.hard = { base = 'soft', threshold = 5000 }",
    );
    for side in [&["soft", "hard:2"][..], &["hard:2", "soft"], &["hard", "soft", "hard"]] {
        let (legend, counts) = (game.catalog().legend, fight(&game, [&["skiff"], side]).0.counts);
        let harmed =
            legend.measures.iter().position(|measure| measure.label == "did damage").unwrap();
        assert_rate(counts[harmed][1] as f64 / DUELS as f64, 0.95 / 3.0);
    }
}
