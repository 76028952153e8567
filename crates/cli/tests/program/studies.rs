//! One or two runs of each study, against known results.

use super::*;

#[test]
fn value_finds_the_known_break_even_count_and_names_the_bargain() {
    let sandbox = Sandbox::new();
    // Another model of the rules finds about 20 skiffs to a warship.
    assert!(
        (number(
            &sandbox.rows("value skiff warship -n 1000 --tactics own --table break-even")[0],
            "count"
        ) - 20.0)
            .abs()
            < 1.0
    );
    sandbox
        .run("value skiff warship -n 200 --budget 61200")
        .assert_says("Too cheap: skiff")
        .assert_says("Each is known within")
        .assert_says("skiff:122 61,000 200");
}

#[test]
fn odd_rosters_get_an_answer_or_a_reason() {
    let sandbox = Sandbox::new();
    sandbox.run("value skiff raider -n 50 --set ships.skiff.cost=0").assert_says("skiff (free");
    // An unarmed skiff still has a ram of 4d10.
    sandbox
        .run("value skiff raider -n 5 --set ships.skiff.guns={} --set ships.raider.threshold=41")
        .assert_says("No number of skiff can hurt raider");
    sandbox
        .run("value skiff raider -n 5 --set guns.light.damage=0 --set guns.heavy.damage=0")
        .assert_says("neither wins");
    sandbox.run("audit skiff -n 50").assert_says("skiff v skiff");
    sandbox.run("report skiff -n 50").assert_says("Wrote report.html");
    sandbox.run(
        "tactics skiff@ram raider@ram -n 9 --set fight.round_limit=1 --set fight.start_range=9999",
    )
    .assert_says("are timeouts");
}

#[test]
fn diff_lists_the_keys_and_what_moved_and_a_duel_to_replay() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run_expecting(1, "diff raider lantern --change ships.lantern.hp=270 -n 9000")
        .assert_says("ships.lantern.hp 250 270")
        .assert_says("Pairing the dice saved");
    let replays = run.stdout.lines().filter_map(|line| line.strip_prefix("  seatrial "));
    let outcomes: Vec<_> = replays
        .map(|command| sandbox.run(command).stdout.lines().last().unwrap()[..15].to_owned())
        .collect();
    assert!(outcomes.len() == 2 && outcomes[0] != outcomes[1], "{outcomes:?}");
    let rows = sandbox
        .run_expecting(1, "diff raider lantern --change ships.lantern.hp=270 -n 9000 -o -")
        .rows();
    assert_eq!(
        rows.iter().map(|row| &*row["verdict"]).collect::<Vec<_>>(),
        ["same", "moved", "moved", "moved"]
    );
    assert_eq!(rows[1]["old_rate"], sandbox.rows("duel raider lantern -n 9000")[0]["a_win_rate"]);
    sandbox.run_expecting(3, "diff raider lantern --change ships.lantern.hp=251 -n 30");
}

#[test]
fn diff_reports_ships_that_were_added_or_removed() {
    let sandbox = Sandbox::with_file("new.csv", "ship,base\nraider,raider\ncutter,skiff");
    sandbox
        .run_expecting(3, "diff --new-ships new.csv -n 9")
        .assert_says("Added, and so not compared: cutter.")
        .assert_says("Removed, and so not compared: skiff,")
        .assert_says("Among the sides that both games have");
}

#[test]
fn checks_exit_status_follows_its_worst_verdict() {
    let goal = |bounds| {
        Sandbox::with_file(
            "seatrial.toml",
            &format!(
                "extends = 'runegun'\n[[expect]]\na = 'raider'\nb = 'raider'\na_win_rate = {bounds}"
            ),
        )
    };
    goal("[0.4, 0.6]").run("check").assert_says("1 of 1 goal met");
    goal("[0.6, 1]").run_expecting(1, "check").assert_says("Failed: a_win_rate of raider v raider");
    assert_eq!(
        goal("[0.5, 1]").run_expecting(3, "check -n 500 -o -").rows()[0]["verdict"],
        "unsure"
    );
}

#[test]
fn check_compares_a_game_with_its_baseline() {
    let sandbox = Sandbox::new();
    sandbox.run("matrix skiff warship -n 80k -o old.csv -o old.xlsx");
    for file in ["old.csv", "old.xlsx"] {
        sandbox
            .run(&format!("check --baseline {file}"))
            .assert_says("still matches")
            .assert_says("missing from the baseline");
    }
    sandbox
        .run_expecting(1, "check --baseline old.csv -n 5000 --set ships.skiff.hp=90")
        .assert_says("Moved by more than the tolerance since the baseline: skiff v");
    sandbox.write("old.csv", &sandbox.read("old.csv").replace("warship", "galleon"));
    sandbox
        .run_expecting(3, "check --baseline old.csv")
        .assert_says("missing from the game: skiff v galleon");
    sandbox
        .run_expecting(2, "check --baseline old.csv --tactics best")
        .assert_says("other tactics");
}

#[test]
fn sweep_takes_switches_and_draws_a_chart() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("sweep rulings.full_crews=true,false skiff:6 raider -n 300");
    assert_eq!(
        (rows.len(), &*rows[5]["value"], &rows[1]["a_wins"]),
        (8, "false", &sandbox.rows("duel skiff:6 raider -n 300")[0]["a_wins"])
    );
    sandbox
        .run("sweep guns.light.damage=2d10..4d10 skiff:6 raider -n 300")
        .assert_says("How often skiff:6 beats raider")
        .assert_says("█");
}

#[test]
fn tune_puts_the_best_value_first_and_says_when_there_is_none() {
    let sandbox = Sandbox::new();
    // The mirror match is even at the raider's own 200 HP.
    sandbox.write("seatrial.toml", "extends = 'runegun'\nships.twin.base = 'raider'");
    assert!(
        (number(&sandbox.rows("tune ships.twin.hp=100..400 twin raider -n 5000")[0], "value")
            - 200.0)
            .abs()
            <= 6.0
    );
    sandbox.run("tune ships.skiff.hp=1..9 skiff warship -n 50").assert_says("out of reach");
}

#[test]
fn the_best_row_of_tune_is_a_plain_duel_on_dice_that_the_search_did_not_use() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("tune ships.raider.hp=100..101 raider lantern -n 300");
    let tuned = &rows[0];
    let line = format!("duel raider lantern --set ships.raider.hp={} -n 300", tuned["value"]);
    assert_ne!(tuned["dice_seed"], rows[1]["dice_seed"]);
    assert!(sandbox.rows(&line)[0].iter().all(|(column, cell)| tuned[column] == *cell));
}

#[test]
fn diff_tells_of_a_new_roster() {
    Sandbox::new()
        .run("diff --change \"fight.roster=['skiff:2','hauler']\" -n 50")
        .assert_says("The roster is now skiff:2 and hauler");
}

#[test]
fn audit_leaves_the_change_empty_where_a_ruling_was_not_exercised() {
    let rows = Sandbox::new().rows("audit raider lantern -n 300");
    let unexercised = rows.iter().find(|row| row["ruling"] == "repairs_per_round").unwrap();
    assert_eq!(
        [&*unexercised["status"], &unexercised["change"], &unexercised["alternative"]],
        ["not exercised", "", "99"]
    );
    assert!(!rows.iter().any(|row| row["ruling"] == "hands_per_area" && row["alternative"] == "2"));
}

#[test]
fn best_tactics_are_the_mixes_that_tactics_shows() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("tactics raider lantern@cautious -n 100");
    assert!((rows.iter().map(|row| number(row, "weight")).sum::<f64>() - 2.0).abs() < 1e-9);
    let chosen = rows.iter().find(|row| row["weight"] == "1").unwrap();
    assert_eq!(
        sandbox.rows("duel raider lantern@cautious -n 9 --tactics best")[0]["a_policy"],
        chosen["policy"]
    );
    sandbox
        .run("replay raider lantern@cautious --tactics best")
        .assert_says(&format!("raider, with the policy {}", chosen["policy"]));
}

#[test]
fn the_report_opens_with_its_findings_and_holds_every_part() {
    let sandbox = Sandbox::new();
    sandbox.run("report raider hauler -n 300 -o x.html -o x.xlsx");
    let page = sandbox.read("x.html");
    let parts = [
        "class=\"findings",
        "Who beats whom",
        "fair prices",
        "<svg",
        "Break-even",
        "Fight lengths",
        "Tactics</h2>",
        "Rulings that",
        "seatrial report raider hauler -n 300",
    ];
    assert_eq!(
        parts
            .iter()
            .try_fold(&*page, |rest, part| rest.find(part).map(|index| &rest[index..]).ok_or(part))
            .err(),
        None
    );
    assert!(
        page.contains("in 300 duels")
            && !page.contains("<script")
            && !page.contains("http:")
            && !page.contains("https:")
    );
}
