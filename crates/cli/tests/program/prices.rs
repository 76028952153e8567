//! Budgets, fair prices and changes of price.

use super::*;

#[test]
fn a_budget_buys_copies_of_each_side() {
    let sandbox = Sandbox::new();
    let bought = &sandbox.rows("duel raider+skiff:2 lantern --budget 50k -n 200")[0];
    assert_eq!(
        ["a", "a_fleet", "b_fleet", "a_cost"].map(|column| &*bought[column]),
        ["raider+skiff:2", "raider:3+skiff:6", "lantern:2", "48000"]
    );
    assert_eq!(
        bought["mean_rounds"],
        sandbox.rows("duel raider:3+skiff:6 lantern:2 -n 200")[0]["mean_rounds"]
    );
    let swept = sandbox.rows("sweep ships.hauler.cost=10000,5000 hauler raider --budget 30k -n 5");
    assert_eq!([&swept[1]["a_fleet"], &swept[5]["a_fleet"]], ["hauler:3", "hauler:6"]);
    for (line, cause) in [
        ("duel raider warship --budget 50k", "`warship` costs 60000"),
        ("matrix --budget 600k", "buys 1200 of `skiff`"),
        ("tune ships.hauler.cost=1000..40000 hauler raider --budget 30k", "`hauler` costs 40000"),
        ("diff hauler raider --budget 30k --change ships.hauler.cost=0", "is free"),
    ] {
        sandbox.run_expecting(2, line).assert_says(cause);
    }
}

#[test]
fn a_goal_and_a_baseline_keep_their_budget() {
    let sandbox = Sandbox::with_file(
        "seatrial.toml",
        "extends = 'runegun'\n[[expect]]\na = 'skiff'\nb = 'raider'\nbudget = 15000\na_win_rate = [0.9, 1]",
    );
    assert_eq!(sandbox.rows("check")[0]["a_fleet"], "skiff:30");
    sandbox.run_expecting(1, "check --set ships.skiff.cost=7000");
    sandbox.run_expecting(2, "check --set ships.raider.cost=15001").assert_says("seatrial.toml:5");
    sandbox.run("matrix hauler raider --budget 32k -n 3000 -o old.csv");
    sandbox.run("check --baseline old.csv --tolerance 10 -n 3000");
    sandbox.run_expecting(
        1,
        "check --baseline old.csv --tolerance 10 -n 3000 --set ships.hauler.cost=2000",
    );
}

#[test]
fn diff_shows_a_change_of_price_at_equal_budgets() {
    let run = Sandbox::new()
        .run_expecting(1, "diff skiff raider --change ships.skiff.cost=3750 -n 300 -o -")
        .assert_says("skiff:4 in place of skiff:30");
    let rows =
        Vec::from_iter(run.rows().into_iter().map(|row| {
            ["a", "b", "budget", "verdict"].map(|column| row[column].clone()).join(" ")
        }));
    assert_eq!(
        rows[3..],
        ["raider raider  same", "skiff raider 15000 moved", "raider skiff 15000 moved"]
    );
}

#[test]
fn a_fleet_with_what_it_needs_draws_level() {
    let sandbox = Sandbox::new();
    let row =
        &sandbox.rows("value lantern raider --tactics own --budget 100k --table budget -n 400")[0];
    let needed = 5.0 * number(row, "a_needs");
    let rate = |count: f64| {
        number(
            &sandbox.rows(&format!("duel lantern:{count} raider:6 --seed 2 -n 400"))[0],
            "a_win_rate",
        )
    };
    assert!(
        row["a"] == "lantern:5"
            && rate(needed.floor() - 1.0) < 0.5
            && rate(needed.ceil() + 1.0) > 0.5
    );
}

#[test]
fn a_price_that_is_right_against_only_some_foes_depends() {
    let warship = |more: &str| {
        let rows = Sandbox::new().rows(&format!("value {more} --tactics own --pin raider -n 500"));
        let [raider, warship] = ["raider", "warship"]
            .map(|ship| rows.iter().find(|row| row["ship"] == ship).unwrap().clone());
        assert_eq!(raider["fair_cost"], "15000");
        warship
    };
    // Under four raiders match a warship, so 60,000 is enough against them, but not against the rest.
    let row = warship("");
    assert_eq!([&row["verdict"], &row["depends_on"]], ["depends", "its foe"]);
    assert!(number(&row, "worth_low") < 60_000.0 && 60_000.0 < 0.9 * number(&row, "fair_cost"));
    // This price is right for larger fleets, but the verdict is for the fights at the budget.
    let row = warship("raider warship --set ships.warship.cost=51000");
    assert_eq!([&row["verdict"], &row["depends_on"]], ["too cheap", ""]);
    Sandbox::new()
        .run_expecting(2, "value raider warship --pin skiff")
        .assert_says("not one of the single ships");
}

#[test]
fn a_ship_that_flees_has_lost_and_a_ram_is_used() {
    let sandbox = Sandbox::new();
    assert!(
        number(&sandbox.rows("value raider@run lantern --table break-even -n 100")[0], "count")
            > 1.0
    );
    let rows = sandbox.rows(
        "value lancer corsair -g vessel --set \"policies.standard.pilot=['offensive']\" -n 200",
    );
    assert_eq!(rows[0]["policy"], "ram");
}

#[test]
fn a_new_price_for_the_dearest_ship_is_shown_at_a_budget_that_it_alters() {
    let (sandbox, diff) =
        (Sandbox::new(), "diff raider warship -n 200 --change ships.warship.cost");
    sandbox
        .run_expecting(1, &format!("{diff}=35000"))
        .assert_says("120,000 now buys warship:3 in place of warship:2");
    sandbox
        .run(&format!("{diff}=59999 --tolerance 5"))
        .assert_says("A larger --budget would show it");
    sandbox.run_expecting(1, "diff skiff raider warship -n 200 --change ships.warship.cost=35000 --set ships.skiff.cost=10")
        .assert_says("because it buys too many: skiff");
}

#[test]
fn other_worth_is_added_back_whole_even_above_the_price() {
    let rows = Sandbox::new().rows("value hauler raider --pin raider --tactics own -n 100 --set ships.hauler.other_worth=30000");
    assert!(number(&rows[0], "fair_cost") > 30_000.0 && rows[0]["verdict"] == "too cheap");
}

#[test]
fn value_says_where_it_could_not_do_as_asked() {
    let sandbox = Sandbox::new();
    for (line, expected) in [
        ("skiff raider --budget 100M", "So from 100,000,000 a side, the largest fleets that fit"),
        ("raider warship --budget 20k", "since the budget does not buy one: warship"),
        (
            "hauler raider lantern --set ships.hauler.guns={} --pin hauler",
            "hauler could not be pinned",
        ),
    ] {
        sandbox.run(&format!("value {line} --tactics own -n 4")).assert_says(expected);
    }
}

#[test]
fn value_balance_and_report_propose_one_list_of_prices() {
    let sandbox = Sandbox::with_file(
        "seatrial.toml",
        "extends = 'runegun'\nfight.roster = ['hauler', 'raider']\nguns.light.cost = 70",
    );
    sandbox.run("value -n 32 -o value.toml -o value.json");
    sandbox.run("balance -n 32 -o balance.toml -o balance.json");
    sandbox.run("report -n 32 -o report.json");
    let [value, balance, report] = ["value", "balance", "report"].map(|command| {
        serde_json::from_str::<serde_json::Value>(&sandbox.read(&format!("{command}.json")))
            .unwrap()
    });
    assert!(!value["changes"].as_array().unwrap().is_empty());
    assert_eq!([&balance["results"], &report["changes"]], [&value["changes"]; 2]);
    assert_eq!([&balance["needs"], &report["needs"]], [&value["needs"]; 2]);

    for row in sandbox.rows("value -n 32") {
        let (ship, fair) = (&row["ship"], number(&row, "fair_cost"));
        let [cost, proposed] = ["cost", "proposed_cost"].map(|column| number(&row, column));
        // A price is rounded to two significant digits, or to half a unit if those are below 30.
        let unit = 10_f64.powf(fair.log10().floor() - 1.0);
        let unit = if fair < 30.0 * unit { unit / 2.0 } else { unit };
        assert!(proposed == cost || proposed == (fair / unit).round() * unit, "{row:?}");
        assert_eq!(proposed - number(&row, "proposed_hull_cost"), cost - number(&row, "hull_cost"));
        for file in ["value.toml", "balance.toml"] {
            let duel = &sandbox.rows(&format!("duel {ship} {ship} -n 1 --game {file}"))[0];
            assert_eq!(number(duel, "a_cost"), proposed, "{ship} in {file}");
        }
    }
}

#[test]
fn a_side_holds_the_field_when_it_wins_or_its_foe_flees() {
    let run = Sandbox::new().run("duel raider@run lantern@cautious -n 1000 -o -");
    assert!(run.stdout.lines().next().unwrap().ends_with(",a_holds_rate,b_holds_rate"));
    let row = &run.rows()[0];
    assert!(number(row, "a_fled") > 0.0);
    for (holds, wins, foe_fled) in
        [("a_holds_rate", "a_wins", "b_fled"), ("b_holds_rate", "b_wins", "a_fled")]
    {
        assert_eq!(number(row, holds), (number(row, wins) + number(row, foe_fled)) / 1000.0);
    }
}

#[test]
fn a_side_that_plays_to_win_gains_nothing_by_flight() {
    let sandbox = Sandbox::new();
    let [best, win] = ["best", "win"].map(|tactics| {
        sandbox.rows(&format!("duel raider warship -n 2000 --tactics {tactics}")).remove(0)
    });
    assert_eq!([&best["tactics"], &win["tactics"]], ["best", "win"]);
    // A raider cannot beat a warship, so an escape is the best that it can hope for.
    assert!(best["a_policy"] == "run" && number(&best, "a_fled") > 0.0, "{best:?}");
    assert_eq!([&win["a_fled"], &win["b_holds_rate"], &best["b_holds_rate"]], ["0", "1", "1"]);
}

#[test]
fn a_ship_that_plays_to_win_keeps_a_policy_of_its_own() {
    let rows =
        Sandbox::new().rows("duel raider hauler -n 9 --tactics win --set ships.raider.policy=run");
    assert_eq!(rows[0]["a_policy"], "run");
}

#[test]
fn a_baseline_that_was_played_to_win_is_checked_that_way() {
    let sandbox = Sandbox::new();
    sandbox.run("matrix hauler raider -n 3000 --tactics win -o old.csv");
    sandbox
        .run("check --baseline old.csv --tactics win --tolerance 10 -n 3000")
        .assert_says("still matches");
    for other in ["", "--tactics best"] {
        sandbox
            .run_expecting(2, &format!("check --baseline old.csv {other}"))
            .assert_says("set --tactics to win");
    }
}
