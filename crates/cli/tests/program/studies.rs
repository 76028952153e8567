use super::*;

#[test]
fn value_finds_the_known_break_even_count_and_names_the_bargain() {
    let desk = Desk::new();
    // Another model of the rules finds about 20 skiffs to a warship.
    assert!(
        (number(
            &desk.rows("value skiff warship -n 1000 --tactics own --table break-even")[0],
            "count"
        ) - 20.0)
            .abs()
            < 1.0
    );
    desk.run("value skiff warship -n 200 --budget 61200")
        .says("Too cheap: skiff")
        .says("Each is known within")
        .says("skiff:122 61,000 200");
}

#[test]
fn odd_rosters_get_an_answer_or_a_reason() {
    let desk = Desk::new();
    desk.run("value skiff raider -n 50 --set ships.skiff.cost=0").says("skiff (free");
    // An unarmed skiff still has a ram of 4d10.
    desk.run("value skiff raider -n 5 --set ships.skiff.guns={} --set ships.raider.threshold=41")
        .says("No number of skiff can hurt raider");
    desk.run("value skiff raider -n 5 --set guns.light.damage=0 --set guns.heavy.damage=0")
        .says("neither wins");
    desk.run("audit skiff -n 50").says("skiff v skiff");
    desk.run("report skiff -n 50").says("Wrote report.html");
    desk.run(
        "tactics skiff@ram raider@ram -n 9 --set fight.round_limit=1 --set fight.start_range=9999",
    )
    .says("are timeouts");
}

#[test]
fn diff_lists_the_keys_and_what_moved_and_a_duel_to_replay() {
    let desk = Desk::new();
    let run = desk
        .ends(1, "diff raider lantern --change ships.lantern.hp=270 -n 9000")
        .says("ships.lantern.hp 250 270")
        .says("Pairing the dice saved");
    let replays = run.stdout.lines().filter_map(|line| line.strip_prefix("  seatrial "));
    let outcomes: Vec<_> = replays
        .map(|command| desk.run(command).stdout.lines().last().unwrap()[..15].to_owned())
        .collect();
    assert!(outcomes.len() == 2 && outcomes[0] != outcomes[1], "{outcomes:?}");
    let rows =
        desk.ends(1, "diff raider lantern --change ships.lantern.hp=270 -n 9000 -o -").rows();
    assert_eq!(
        rows.iter().map(|row| &*row["verdict"]).collect::<Vec<_>>(),
        ["same", "moved", "moved", "moved"]
    );
    assert_eq!(rows[1]["old_rate"], desk.rows("duel raider lantern -n 9000")[0]["a_win_rate"]);
    desk.ends(3, "diff raider lantern --change ships.lantern.hp=251 -n 30");
}

#[test]
fn diff_reports_ships_that_were_added_or_removed() {
    let desk = Desk::with("new.csv", "ship,base\nraider,raider\ncutter,skiff");
    desk.ends(3, "diff --new-ships new.csv -n 9")
        .says("Added, and so not compared: cutter.")
        .says("Removed, and so not compared: skiff,")
        .says("Among the sides that both games have");
}

#[test]
fn checks_exit_status_follows_its_worst_verdict() {
    let goal = |bounds| {
        Desk::with(
            "seatrial.toml",
            &format!(
                "extends = 'runegun'\n[[expect]]\na = 'raider'\nb = 'raider'\na_win_rate = {bounds}"
            ),
        )
    };
    goal("[0.4, 0.6]").run("check").says("1 of 1 goal met");
    goal("[0.6, 1]").ends(1, "check").says("Failed: a_win_rate of raider v raider");
    assert_eq!(goal("[0.5, 1]").ends(3, "check -n 500 -o -").rows()[0]["verdict"], "unsure");
}

#[test]
fn check_holds_a_game_against_its_baseline() {
    let desk = Desk::new();
    desk.run("matrix skiff warship -n 80k -o old.csv -o old.xlsx");
    for file in ["old.csv", "old.xlsx"] {
        desk.run(&format!("check --baseline {file}"))
            .says("still matches")
            .says("missing from the baseline");
    }
    desk.ends(1, "check --baseline old.csv -n 5000 --set ships.skiff.hp=90")
        .says("Moved by more than the tolerance since the baseline: skiff v");
    desk.write("old.csv", &desk.read("old.csv").replace("warship", "galleon"));
    desk.ends(3, "check --baseline old.csv").says("missing from the game: skiff v galleon");
    desk.ends(2, "check --baseline old.csv --tactics best").says("other tactics");
}

#[test]
fn sweep_takes_switches_and_draws_a_chart() {
    let desk = Desk::new();
    let rows = desk.rows("sweep rulings.full_crews=true,false skiff:6 raider -n 300");
    assert_eq!(
        (rows.len(), &*rows[5]["value"], &rows[1]["a_wins"]),
        (8, "false", &desk.rows("duel skiff:6 raider -n 300")[0]["a_wins"])
    );
    desk.run("sweep guns.light.damage=2d10..4d10 skiff:6 raider -n 300")
        .says("How often skiff:6 beats raider")
        .says("█");
}

#[test]
fn tune_puts_the_best_value_first_and_says_when_there_is_none() {
    let desk = Desk::new();
    // The mirror match is even at the raider's own 200 HP.
    desk.write("seatrial.toml", "extends = 'runegun'\nships.twin.base = 'raider'");
    assert!(
        (number(&desk.rows("tune ships.twin.hp=100..400 twin raider -n 5000")[0], "value") - 200.0)
            .abs()
            <= 6.0
    );
    desk.run("tune ships.skiff.hp=1..9 skiff warship -n 50").says("out of reach");
}

#[test]
fn the_best_row_of_tune_is_a_plain_duel_on_dice_that_the_search_did_not_use() {
    let desk = Desk::new();
    let rows = desk.rows("tune ships.raider.hp=100..101 raider lantern -n 300");
    let tuned = &rows[0];
    let line = format!("duel raider lantern --set ships.raider.hp={} -n 300", tuned["value"]);
    assert_ne!(tuned["dice_seed"], rows[1]["dice_seed"]);
    assert!(desk.rows(&line)[0].iter().all(|(column, cell)| tuned[column] == *cell));
}

#[test]
fn diff_tells_of_a_new_roster() {
    Desk::new()
        .run("diff --change \"fight.roster=['skiff:2','hauler']\" -n 50")
        .says("The roster is now skiff:2 and hauler");
}

#[test]
fn audit_leaves_the_change_empty_where_a_ruling_was_not_exercised() {
    let rows = Desk::new().rows("audit raider lantern -n 300");
    let idle = rows.iter().find(|row| row["ruling"] == "repairs_per_round").unwrap();
    assert_eq!(
        [&*idle["status"], &idle["change"], &idle["alternative"]],
        ["not exercised", "", "99"]
    );
    assert!(!rows.iter().any(|row| row["ruling"] == "hands_per_area" && row["alternative"] == "2"));
}

#[test]
fn best_tactics_are_the_mixes_that_tactics_shows() {
    let desk = Desk::new();
    let rows = desk.rows("tactics raider lantern@cautious -n 100");
    assert!((rows.iter().map(|row| number(row, "weight")).sum::<f64>() - 2.0).abs() < 1e-9);
    let chosen = rows.iter().find(|row| row["weight"] == "1").unwrap();
    assert_eq!(
        desk.rows("duel raider lantern@cautious -n 9 --tactics best")[0]["a_policy"],
        chosen["policy"]
    );
    desk.run("replay raider lantern@cautious --tactics best")
        .says(&format!("raider, with the policy {}", chosen["policy"]));
}

#[test]
fn the_report_opens_with_its_findings_and_holds_every_part() {
    let desk = Desk::new();
    desk.run("report raider hauler -n 300 -o x.html -o x.xlsx");
    let page = desk.read("x.html");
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
            .try_fold(&*page, |rest, part| rest.find(part).map(|at| &rest[at..]).ok_or(part))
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
