//! Tests each search against brute force, on a game whose odds are known.

use seatrial_config::{Game, UpgradeStep};
use seatrial_sim::studies::balance::Parameters;
use seatrial_sim::studies::balance::goals::{GoalSearchResult, Obstacle, meet_goals};
use seatrial_sim::studies::build::{BuildOptions, BuildResults, ForSale, build};
use seatrial_sim::studies::check::Verdict;
use seatrial_sim::{Effort, Runner, Tactics};

use super::{edited, gun_win_rate, one_shot_game, runner, sides, upgrades_of};

/// Each plate adds so much to the mark's threshold, for so much money. A greedy choice by value for money
/// is wrong.
const PLATES: [(u32, u32); 11] = [
    (31, 51),
    (28, 50),
    (28, 49),
    (3, 30),
    (5, 27),
    (9, 33),
    (2, 21),
    (11, 42),
    (1, 19),
    (7, 38),
    (4, 24),
];

fn pricing_runner(effort: Effort) -> Runner {
    runner(effort).for_pricing(Some(Tactics::Own))
}

fn with_plates(plates: &[(u32, u32)]) -> Game {
    let parts = plates.iter().enumerate().map(|(at, (adds, cost))| {
        format!("parts.p{at}={{ adds = {{ threshold = {adds} }}, cost = {cost} }}")
    });
    one_shot_game(10).with_settings("test", parts).unwrap()
}

fn best_loadouts(game: &Game, budget: u128, target: Option<f64>) -> BuildResults {
    let [mark, gun] = sides(game, "mark", "gun");
    let options = BuildOptions {
        items: ForSale::Parts(mark.groups()[0]),
        budget,
        foes: &[gun],
        target,
        effort: 1,
    };
    run_study!(build, &pricing_runner(Effort::Auto), game, &options)
}

#[test]
fn build_finds_the_loadout_that_brute_force_does() {
    // A higher threshold is always better, so this is a knapsack. The mark itself costs 10.
    for (plates, spare, is_whole) in [
        (&PLATES[..5], 100, true),
        (&PLATES[..], 100, true),
        (&[&PLATES[..], &PLATES[3..]].concat()[..], 130, false),
    ] {
        let sum = |set: usize| {
            (0..plates.len())
                .filter(|at| set >> at & 1 == 1)
                .fold((0, 0), |sum, at| (sum.0 + plates[at].0, sum.1 + plates[at].1))
        };
        let most = (0..1 << plates.len()).map(sum).filter(|sum| sum.1 <= spare).max().unwrap().0;
        let found = best_loadouts(&with_plates(plates), 10 + u128::from(spare), None);
        let best = &found.builds[0];
        let plate = |name: &str| plates[name[1..].parse::<usize>().unwrap()];
        let parts = &best.fleet.squadrons[0].parts;
        let added: u32 = parts.iter().map(|(name, count)| count * plate(name).0).sum();
        assert_eq!((added, found.coverage.is_exhaustive), (most, is_whole));
        assert!((best.score.value + gun_win_rate(10 + most)).abs() < 2.0 * best.score.margin());
    }
}

#[test]
fn build_finds_the_fleet_nearest_to_a_target() {
    // Each gun has its own chance of 0.19, so n of them win 1 - 0.81ⁿ: 0.47 for three, and 0.57 for four.
    let game = one_shot_game(85);
    let [gun, mark] = sides(&game, "gun", "mark");
    let options = BuildOptions {
        items: ForSale::Ships(gun.groups().into()),
        budget: 120,
        foes: &[mark],
        target: Some(0.5),
        effort: 1,
    };
    let nearest = (1..=12)
        .min_by_key(|&guns| (1e6 * (0.5 - (1.0 - gun_win_rate(85)).powi(guns)).abs()) as u32)
        .unwrap();
    assert_eq!(
        run_study!(build, &pricing_runner(Effort::Auto), &game, &options).builds[0]
            .fleet
            .side
            .ship_count(),
        nearest as u32
    );
}

#[test]
fn a_planted_bargain_is_found_by_upgrades_and_by_build() {
    let game = edited(
        Game::stock("runegun").unwrap(),
        &[
            "fight.roster=['raider']",
            "parts.bargain={ adds = { hp = 60 }, cost = 100 }",
            "parts.armour={ adds = { ac = 1 }, cost = 900 }",
            "parts.paint={ adds = { other_worth = 1 }, cost = 50 }",
        ],
    );
    let (raider, runner) = (game.side("raider").unwrap(), pricing_runner(Effort::Auto));
    let found = upgrades_of(&runner, &game, "raider", &UpgradeStep::defaults(&game));
    let [bargain, armour, paint] = [0, 1, 2].map(|at| found.upgrades[at].share);
    // Between like fleets, worth goes with about the square root of HP.
    assert!((bargain.value - (1.3_f64.sqrt() - 1.0)).abs() < 0.04, "{bargain:?}");
    assert!(armour.low > 0.0 && armour.high < bargain.low && paint.value == 0.0);

    let options = BuildOptions {
        items: ForSale::Parts(raider.groups()[0]),
        budget: 15_950,
        foes: &[raider],
        target: None,
        effort: 1,
    };
    let found = run_study!(build, &runner, &game, &options);
    assert_eq!(found.builds[0].fleet.squadrons[0].parts, [("bargain".to_owned(), 1)]);
}

#[test]
fn build_chooses_ships_and_their_parts_together() {
    // A gun's shot sinks the mark about 1 time in 23, so the best fleet is the one with the most shots. A plain
    // ship has one for 10. A `broadside` adds three more, with their hands, for 14, and only the dearer hull
    // can carry one. So 100 buys three of those at 26, and two plain ships: 14 shots.
    let mut settings = vec![
        "ships.hull={ base = 'gun', cost = 12 }".to_owned(),
        "parts.broadside={ adds = { guns = { light = 3 }, crew = 3 }, cost = 14, only = ['hull'] }"
            .to_owned(),
        "rules.facing_percent=100".to_owned(),
    ];
    // These parts do nothing, and make too many loadouts to try them all.
    settings.extend((0..14).map(|at| format!("parts.paint{at}={{ cost = 3 }}")));
    let game = one_shot_game(99).with_settings("test", settings).unwrap();
    let ships = ["gun", "hull"].map(|ship| game.side(ship).unwrap().groups()[0]);
    let options = BuildOptions {
        items: ForSale::Ships(ships.into()),
        budget: 100,
        foes: &[game.side("mark").unwrap()],
        target: None,
        effort: 1,
    };
    let found = run_study!(build, &pricing_runner(Effort::Auto), &game, &options);
    assert_eq!(found.builds[0].fleet.side.to_string(), "gun:2+hull (broadside):3");
    assert!(!found.coverage.is_exhaustive);
}

fn balance(goals: &[&str], vary: &[&str]) -> GoalSearchResult {
    let goals =
        Vec::from_iter(goals.iter().map(|goal| format!("{{ a = 'gun', b = 'mark', {goal} }}")));
    let game = edited(one_shot_game(10), &[&format!("expect=[{}]", goals.join(", "))]);
    let parameters =
        Parameters::read(&game, &Vec::from_iter(vary.iter().map(ToString::to_string)), &[])
            .unwrap();
    run_study!(meet_goals, &runner(Effort::Auto), &game, game.goals().unwrap(), &parameters, 1)
}

#[test]
fn balance_finds_the_one_round_change_that_brute_force_does() {
    let meets = Vec::from_iter(
        (1..=100).filter(|&threshold| (0.36..=0.46).contains(&gun_win_rate(threshold))),
    );
    assert_eq!(Vec::from_iter(meets.into_iter().filter(|threshold| threshold % 10 == 0)), [60]);
    let threshold = "ships.mark.threshold=1..100";
    for (vary, is_whole) in [
        (&[threshold][..], true),
        (&["ships.*.dex_save=-9..9", threshold, "ships.gun.hp=1..5000"], false),
    ] {
        let found = balance(&["a_win_rate = [0.36, 0.46]"], vary);
        let changes = Vec::from_iter(
            found.changes.iter().map(|change| format!("{}={}", change.key, change.new)),
        );
        assert_eq!(
            (changes, found.coverage.is_exhaustive),
            (vec!["ships.mark.threshold=60".to_owned()], is_whole)
        );
        assert_eq!(found.checked.map(|goals| goals[0].verdict), [Verdict::Fail, Verdict::Pass]);
    }
}

#[test]
fn balance_names_goals_that_conflict_and_one_that_is_out_of_reach() {
    // Every duel that the gun does not win is a timeout, and the mark can never win.
    let goals = ["a_win_rate = [0.8, 1]", "timeout_rate = [0.6, 1]", "b_win_rate = [0.5, 1]"];
    let found = balance(&goals, &["ships.mark.threshold=10..100:10"]);
    assert_eq!(found.obstacles, [(1, Obstacle::Conflict(vec![0])), (2, Obstacle::OutOfReach)]);
}
