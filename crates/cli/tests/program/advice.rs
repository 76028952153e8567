//! What the searches say agrees with their own tables, and with the commands that they suggest.

use super::*;

fn game(keys: &str) -> Sandbox {
    Sandbox::with_file("seatrial.toml", &format!("extends = 'runegun'\n{keys}"))
}

#[test]
fn an_upgrade_is_worth_its_share_of_the_fair_price() {
    // The twins fight alike, so each is worth half of their 16,000, whatever it costs.
    let sandbox =
        game("fight.roster = ['raider', 'twin']\nships.twin = { base = 'raider', cost = 1000 }");
    let row = &sandbox.rows("upgrades twin --step ac=2 --tactics own")[0];
    let basis = number(row, "worth") / number(row, "share");
    assert!((7_600.0..8_400.0).contains(&basis), "{row:?}");
}

#[test]
fn an_upgraded_ship_that_was_not_priced_follows_its_repriced_base() {
    // The twins fight alike, so each is worth half of their 16,000.
    let sandbox = game(
        "fight.roster = ['raider', 'twin']\nships.twin = { base = 'raider', cost = 1000 }\n\
        parts.plate = { adds = { ac = 1 }, cost = 300 }\nships.refit = { base = 'twin', parts = { plate = 1 } }",
    );
    sandbox.run("value --tactics own -o fair.toml");
    let ships = sandbox.rows("ships --game fair.toml");
    assert!(number(&ships[5], "whole_cost") > 7_000.0, "{ships:?}");
    assert_eq!(number(&ships[6], "whole_cost"), number(&ships[5], "whole_cost") + 300.0);
}

#[test]
fn a_step_that_adds_to_an_unset_key_is_refused() {
    Sandbox::new()
        .run_expecting(2, "upgrades hauler --step start_hp=5")
        .assert_says("`ships.hauler.start_hp` is not set");
}

#[test]
fn a_hopeless_fight_for_equal_money_shows_its_true_mismatch() {
    // The twins fight alike, and one costs 500 times as much as the other.
    let sandbox =
        game("fight.roster = ['raider', 'twin']\nships.twin = { base = 'raider', cost = 30 }");
    sandbox.run("balance --tactics own --budget 90k -o needs.json");
    let answer: serde_json::Value = serde_json::from_str(&sandbox.read("needs.json")).unwrap();
    let before = &answer["needs"][0];
    assert_eq!([&before["a"], &before["b"]], ["raider:6", "twin:1000"]);
    assert!((450.0..550.0).contains(&before["a_outspends"].as_f64().unwrap()), "{before}");
}

#[test]
fn equal_budgets_leave_out_a_free_ship_and_stop_at_the_limit_on_ships() {
    let sandbox = game(
        "fight.roster = ['skiff', 'hauler', 'raider']\nships.skiff.cost = 5\nships.hauler.cost = 0",
    );
    sandbox
        .run("value --tactics own -n 16")
        .assert_says("Left out at equal budgets: hauler (free, so no budget limits the fleet).")
        .assert_says("skiff:1000")
        .assert_says("A fleet stops at the limit of 1,000 ships.")
        .assert_says("which beats the other fleet.");
}

#[test]
fn build_names_each_ship_that_it_leaves_out() {
    let sandbox = game("fight.roster = ['hauler', 'lantern']\nships.hauler.cost = 0");
    sandbox
        .run("build --budget 20k --against lantern -n 100")
        .assert_says("It tried everything: 1 fleet of the ships that were not left out.")
        .assert_says("Left out of every fleet: hauler (it is free");
    sandbox
        .run_expecting(2, "build --budget 9k --against lantern")
        .assert_says("which leaves out hauler (it is free");
}

#[test]
fn build_is_as_precise_as_it_is_asked_to_be_in_a_large_fight() {
    let sandbox = game("fight.roster = ['raider']");
    let row =
        &sandbox.rows("build --budget 180k --against raider:12 --precision 1.5 --tactics own")[0];
    assert_eq!(row["side"], "raider:12");
    assert!(number(row, "win_high") - number(row, "win_low") <= 0.03, "{row:?}");
}

#[test]
fn the_duel_that_build_suggests_gives_its_figure() {
    let sandbox = game("fight.roster = ['hauler']\nships.raider.policy = 'cautious'");
    let run = sandbox.run("build --budget 24k --against raider -o -");
    let built = &run.rows()[0];
    run.assert_says("add `--tactics win` to fight these duels again");
    let duel = &sandbox.rows(&format!("duel {} raider --tactics win -n 20k", built["side"]))[0];
    assert!(number(duel, "b_fled") > 2_000.0, "{duel:?}");
    // Each figure has about 20,000 duels, so their difference has a standard error of half a point at most.
    assert!((number(duel, "a_holds_rate") - number(built, "win_rate")).abs() < 0.015, "{duel:?}");
}

#[test]
fn a_count_between_one_ship_and_two_is_marked_as_rough() {
    let rows = game("ships.lantern.hp = 300").rows("value lantern raider --table break-even");
    assert!((1.0..2.0).contains(&number(&rows[0], "count")), "{rows:?}");
    assert!(rows.iter().all(|row| row["reason"].contains("a rough guide")), "{rows:?}");
}

#[test]
fn the_report_gives_a_pairing_one_figure_for_what_it_needs() {
    let sandbox = game("fight.roster = ['hauler', 'raider']");
    sandbox.run("report --budget 70k -n 200 -o report.json");
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let needs = &report["needs"][0];
    assert_eq!([&needs["a"], &needs["b"]], ["hauler:8", "raider:4"]);
    let mut counts = report["scale"].as_array().unwrap().iter();
    let count = counts.find(|row| row["a"] == "hauler" && row["b_count"] == 4).unwrap();
    let ships = [needs["a_needs"].as_f64().unwrap() * 8.0, count["count"].as_f64().unwrap() * 4.0];
    assert!((ships[0] - ships[1]).abs() < 1e-4, "{ships:?}");
}

#[test]
fn an_order_that_hurts_its_side_is_a_finding() {
    let sandbox = game(
        "policies.rash = { base = 'standard', pilot = ['flee if round >= 2', 'evade to self.range'] }",
    );
    sandbox
        .run("tactics raider@rash hauler@standard -n 2000")
        .assert_says("The order `flee` hurts raider@rash");
}

#[test]
fn a_ship_keeps_its_own_policy_beside_one_that_plays_to_win() {
    let row = &game("ships.hauler.policy = 'run'")
        .rows("duel hauler+raider lantern --tactics win -n 9")[0];
    assert_eq!(row["a"], "hauler+raider");
    assert!(row["a_policy"].starts_with("run+"), "{row:?}");
}

#[test]
fn a_goal_and_a_diff_count_a_flight_as_a_loss_when_the_sides_play_to_win() {
    // A hauler that only runs never wins, so the raider holds the field in every duel.
    let sandbox =
        game("[[expect]]\na = 'raider@standard'\nb = 'hauler@run'\na_win_rate = [0.99, 1]");
    let hauler = "--set ships.hauler.speed=300 --set ships.hauler.guns={}";
    sandbox.run_expecting(1, &format!("check {hauler}"));
    sandbox.run(&format!("check {hauler} --tactics win"));
    let diff =
        format!("diff raider@standard hauler@run {hauler} --change ships.hauler.hp=1 -n 500 -o -");
    let change = |status, tactics| {
        let rows = sandbox.run_expecting(status, &format!("{diff} --tactics {tactics}")).rows();
        number(&rows[1], "change")
    };
    assert!(change(1, "own") > 0.1);
    // These duels are too few to settle the change in length, so the verdict is unsure.
    assert_eq!(change(3, "win"), 0.0);
}

#[test]
fn a_proposed_price_is_fair_even_beside_much_other_worth() {
    let sandbox = game(
        "fight.roster = ['skiff', 'raider']\nships.skiff = { cost = 90500, other_worth = 90000 }",
    );
    sandbox.run("value --budget 200k --tactics own -n 64 -o fair.toml");
    let rows = sandbox.rows("value --budget 200k --tactics own -n 64 --game fair.toml");
    assert!(rows.iter().all(|row| row["verdict"] == "fair"), "{rows:?}");
}

#[test]
fn a_ship_that_is_weighed_under_two_policies_is_priced_by_the_better() {
    for sides in ["hauler@run hauler@brawl", "hauler@brawl hauler@run"] {
        let rows = Sandbox::new().rows(&format!("value {sides} skiff -n 64"));
        let best = rows.iter().find(|row| row["ship"] == "hauler@brawl").unwrap();
        assert!(
            (number(best, "proposed_cost") / number(best, "fair_cost") - 1.0).abs() < 0.03,
            "{rows:?}"
        );
    }
}

#[test]
fn upgrades_and_value_share_the_total_alike_with_a_free_ship() {
    let sandbox = game("fight.roster = ['hauler', 'raider']\nships.hauler.cost = 0");
    let fair = number(&sandbox.rows("value --tactics own")[1], "fair_cost");
    let row = &sandbox.rows("upgrades raider --step ac=2 --tactics own")[0];
    assert!((number(row, "worth") / number(row, "share") / fair - 1.0).abs() < 1e-6, "{row:?}");
}

#[test]
fn a_step_that_no_fleet_can_match_has_an_interval_with_an_open_end() {
    let sandbox = game("fight.roster = ['skiff']");
    let row = &sandbox.rows("upgrades raider --step threshold=90 --tactics own -n 16")[0];
    assert_eq!([&row["is_bound"], &row["share_high"], &row["worth_high"]], ["true", "", ""]);
}
