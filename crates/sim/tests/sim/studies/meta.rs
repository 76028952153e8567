//! Holds the field against brute force, and the gaps against arithmetic on planted ships and parts.

use seatrial_config::{Game, ShipGroup, Side};
use seatrial_sim::studies::meta::{ItemResult, Meta, MetaOptions, Viability, meta};
use seatrial_sim::{Effort, Runner, Tally};

use super::{edited, runner};

fn study(game: &Game, ships: &[&str], budget: u128, seed: u64) -> Meta {
    let ships = ships.iter().map(|ship| game.side(ship).unwrap().groups()[0]).collect();
    let runner = runner(Effort::Auto).with_seed(seed).for_pricing(None);
    run_study!(meta, &runner, game, &MetaOptions { ships, budget, effort: 1 }).unwrap()
}

fn item<'a>(found: &'a Meta, name: &str) -> &'a ItemResult {
    found.items.iter().find(|item| item.name == name).unwrap()
}

/// Lists every fleet within a budget that has at most one design from each of some groups.
fn every_fleet(game: &Game, designs_by_ship: &[&[&str]], budget: u128) -> Vec<Side> {
    let mut fleets = vec![Vec::new()];
    for designs in designs_by_ship {
        for fleet in fleets.clone() {
            for design in designs.iter().map(|name| game.side(name).unwrap().groups()[0]) {
                let larger =
                    (1..).map(|count| [&fleet[..], &[ShipGroup { count, ..design }]].concat());
                fleets.extend(
                    larger.take_while(|fleet| game.cost(&game.side_of(fleet.clone())) <= budget),
                );
            }
        }
    }
    fleets.into_iter().skip(1).map(|fleet| game.side_of(fleet)).collect()
}

/// Returns the highest win rate of any of some fleets against a field, where a timeout is half a win.
fn best_win_rate(found: &Meta, fleets: &[Side]) -> f64 {
    let runner = Runner::default().with_seed(77).for_pricing(None);
    let score = |fleet: &Side, foe: &Side| {
        runner.block_on(async {
            let (pairing, mut tally) =
                (runner.pairing(&found.game, [fleet, foe]).await, Tally::default());
            runner.fight_up_to([&pairing], &mut tally, 1_500).await;
            tally.with_fleeing_as_loss().score()
        })
    };
    let against_field =
        |fleet| found.field.iter().map(|(foe, weight)| weight * score(fleet, &foe.side)).sum();
    f64::midpoint(1.0, fleets.iter().map(against_field).fold(-1.0, f64::max))
}

#[test]
fn no_fleet_of_a_small_game_beats_the_field() {
    let runegun = ["ships.hauler.cost=5900", "ships.raider.cost=17000", "ships.lantern.cost=10000"];
    for (game, ships, budget) in [
        (
            edited(Game::stock("runegun").unwrap(), &runegun),
            ["hauler", "raider", "lantern"],
            42_000,
        ),
        (
            edited(Game::stock("vessel").unwrap(), &["ships.courier.cost=10500"]),
            ["courier", "corsair", "reaver"],
            66_000,
        ),
    ] {
        let found = study(&game, &ships, budget, 1);
        let fleets = every_fleet(&game, &ships.each_ref().map(std::slice::from_ref), budget);
        assert!(fleets.len() > 15 && found.field.iter().all(|(fleet, _)| fleet.cost <= budget));
        assert!((found.field.iter().map(|(_, weight)| weight).sum::<f64>() - 1.0).abs() < 1e-9);
        let best = best_win_rate(&found, &fleets);
        assert!(best < 0.57, "{best}");
    }
}

#[test]
fn no_fleet_with_parts_beats_the_field() {
    let game = edited(
        Game::stock("vessel").unwrap(),
        &[
            "ships.courier.cost=10500",
            "parts.plate={ adds = { ac = 2 }, cost_percent = 8 }",
            "parts.ribs={ adds = { hp = 60 }, cost = 2500 }",
            "ships.c1={ base = 'courier', parts = { plate = 1 } }",
            "ships.c2={ base = 'courier', parts = { ribs = 1 } }",
            "ships.c3={ base = 'courier', parts = { plate = 1, ribs = 1 } }",
            "ships.l1={ base = 'lancer', parts = { plate = 1 } }",
            "ships.l2={ base = 'lancer', parts = { ribs = 1 } }",
            "ships.l3={ base = 'lancer', parts = { plate = 1, ribs = 1 } }",
        ],
    );
    let found = study(&game, &["courier", "lancer"], 52_000, 1);
    let fleets = every_fleet(
        &game,
        &[&["courier", "c1", "c2", "c3"], &["lancer", "l1", "l2", "l3"]],
        52_000,
    );
    let best = best_win_rate(&found, &fleets);
    assert!(fleets.len() > 30 && best < 0.57, "{best}");
}

/// Returns a game with some copies of the courier, which differ from it only in price.
fn couriers(settings: &[&str]) -> Game {
    let copies = ["ships.twin.base=courier", "ships.dud={ base = 'courier', cost = 24000 }"];
    edited(Game::stock("vessel").unwrap(), &[&copies, settings].concat())
}

#[test]
fn a_planted_dud_is_too_weak_and_its_fair_copies_are_viable() {
    let game = couriers(&["ships.palace={ base = 'courier', cost = 200001 }"]);
    let found = study(&game, &["courier", "twin", "dud", "palace"], 200_000, 1);
    let verdicts = Vec::from_iter(found.items.iter().map(|item| item.viability));
    use Viability::{TooWeak, Unaffordable, Viable};
    assert_eq!(verdicts, [Viable, Viable, TooWeak, Unaffordable]);
    // A level fleet needs as many ships as the field: 22, 25 and 28 at the three budgets. Three of them must be
    // duds, to make a quarter of its money, and each costs 16,000 too much.
    let expected =
        [176.0, 200.0, 224.0].map(|budget| 3.0 * 16.0 / budget).iter().sum::<f64>() / 3.0;
    let take = item(&found, "dud").take.as_ref().unwrap();
    assert!((take.money.value - expected).abs() < 0.02, "{take:?}");
    assert_eq!(take.example.cost, 248_000);
}

#[test]
fn a_planted_bargain_is_compulsory_by_what_it_saves() {
    let game = couriers(&["ships.bargain={ base = 'courier', cost = 5000 }"]);
    let found = study(&game, &["courier", "bargain"], 100_000, 1);
    assert_eq!(found.field[0].0.side.to_string(), "bargain:20");
    // The same 17, 20 and 22 ships cost 8,000 each without the bargain.
    let expected = (17.0 * 8.0 / 88.0 + 20.0 * 8.0 / 100.0 + 22.0 * 8.0 / 112.0) / 3.0 - 1.0;
    let bargain = item(&found, "bargain");
    assert_eq!(bargain.viability, Viability::Compulsory);
    assert!((bargain.leave.as_ref().unwrap().money.value - expected).abs() < 0.03, "{bargain:?}");
}

#[test]
fn a_planted_part_is_compulsory_and_a_dear_one_too_weak() {
    let game = couriers(&[
        "parts.charm={ adds = { hp = 120 }, cost = 100 }",
        "parts.gilding={ cost_percent = 200 }",
        "parts.flag={ cost = 10 }",
        "parts.throne={ cost = 1000000 }",
    ]);
    let found = study(&game, &["courier", "twin"], 100_000, 1);
    use Viability::{Compulsory, TooWeak, Unaffordable, Viable};
    let verdicts = ["charm", "gilding", "flag", "throne"].map(|part| item(&found, part).viability);
    assert_eq!(verdicts, [Compulsory, TooWeak, Viable, Unaffordable]);
    // Twice the HP is worth the square root of 2 in numbers, less what criticals do whatever the HP.
    let leave = item(&found, "charm").leave.as_ref().unwrap();
    assert!((0.2..2_f64.sqrt() - 1.0).contains(&leave.money.value), "{leave:?}");
    assert!(
        leave.example.squadrons.iter().flat_map(|it| &it.parts).all(|(part, _)| part != "charm")
    );
}

#[test]
fn no_two_seeds_are_sure_of_different_verdicts() {
    let game = Game::stock("vessel").unwrap();
    let ships = Vec::from_iter(game.catalog().ships.iter().map(|ship| ship.name.as_str()));
    let studies = [1, 2, 3, 4, 5].map(|seed| study(&game, &ships, 100_000, seed));
    for ship in ships {
        let mut verdicts = Vec::from_iter(studies.iter().map(|found| item(found, ship).viability));
        verdicts.retain(|&verdict| verdict != Viability::Unsure);
        verdicts.dedup();
        assert!(verdicts.len() <= 1, "{ship}: {verdicts:?}");
    }
}
