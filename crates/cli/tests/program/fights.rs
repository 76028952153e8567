use unicode_width::UnicodeWidthStr;

use super::*;

#[test]
fn the_main_job_works_in_an_empty_folder() {
    let desk = Desk::new();
    desk.run("matrix --duels 1k --out results/runegun.csv").says("warship 100% 100% 100% 100%");
    let text = desk.read("results/runegun.csv");
    assert!(text.starts_with("\u{feff}a,b,duels,a_wins,b_wins,a_fled,b_fled,draws,timeouts,a_win_rate,a_win_low,a_win_high,b_win_rate,"));
    assert_eq!(
        (text.lines().count(), &text[3..]),
        (1 + 25, &*desk.run("matrix -n 1000 -o -").stdout)
    );
}

#[test]
fn every_format_has_the_same_bytes_on_any_thread_count() {
    let (desk, formats) = (Desk::new(), ["csv", "json", "md", "xlsx", "html"]);
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        let outs = formats.map(|format| format!("--out {threads}.{format}")).join(" ");
        let screen = desk
            .run(&format!("duel raider@cautious lantern -n 10001 --threads {threads} {outs}"))
            .stdout;
        (screen, formats.map(|format| desk.bytes(&format!("{threads}.{format}"))))
    });
    assert!(one == two && two == seven);
}

#[test]
fn a_pairing_does_not_depend_on_the_rest_of_the_roster() {
    let desk = Desk::new();
    let alone = &desk.rows("duel raider lantern -n 500")[0];
    assert_eq!(
        [&desk.rows("matrix -n 500")[13], &desk.rows("matrix lantern skiff:2 raider -n 500")[6]],
        [alone; 2]
    );
    assert_eq!(OUTCOMES.map(|outcome| number(alone, outcome)).iter().sum::<f64>(), 500.0);
}

#[test]
fn every_command_of_both_games_writes_every_format_and_fits_80_columns() {
    let desk = Desk::new();
    for (game, a, b) in [("runegun", "raider", "lantern"), ("vessel", "corsair", "lancer")] {
        for command in EVERY_COMMAND
            .map(|command| format!("{} -g {game} -n 200", command.replace('A', a).replace('B', b)))
        {
            let screen = desk
                .run(&format!("{command} -o x.csv -o x.json -o x.md -o x.xlsx -o x.html"))
                .stdout;
            let is_command = |line: &&str| line.starts_with("  seatrial");
            assert!(
                command.starts_with("replay")
                    || screen
                        .lines()
                        .filter(|line| !is_command(line))
                        .all(|line| line.width() <= 80),
                "{screen}"
            );
            assert_eq!(screen.contains("invented samples"), game == "vessel");
            let json: serde_json::Value = serde_json::from_str(&desk.read("x.json")).unwrap();
            assert_eq!(json["command"], format!("seatrial {command}"));
            assert_eq!(
                json["results"].as_array().unwrap().len() + 1,
                desk.read("x.csv").lines().count()
            );
            assert!(json["results"][0]["seed"] == 1 && json["results"][0]["game_hash"].is_string());
        }
    }
}

#[test]
fn duel_explains_itself_and_its_examples_replay_to_their_outcomes() {
    let desk = Desk::new();
    let screen = desk.run("duel raider@cautious raider -n 3000 --seed 4 -o x.json");
    screen
        .says("How the fights ended")
        .says("bounced off the threshold")
        .says("fired first")
        .says("cast; light_lamp");
    let json: serde_json::Value = serde_json::from_str(&desk.read("x.json")).unwrap();
    for table in ["endings", "lengths"] {
        assert_eq!(
            json[table]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["duels"].as_u64().unwrap())
                .sum::<u64>(),
            3000
        );
    }
    assert!(json["replays"].as_array().unwrap().len() >= 3);
    for example in json["replays"].as_array().unwrap() {
        let log = desk
            .run(&format!("replay raider@cautious raider --seed 4 --duel {}", example["duel"]))
            .stdout;
        assert!(
            log.lines()
                .last()
                .unwrap()
                .starts_with(&format!("outcome: {}", example["outcome"].as_str().unwrap()))
        );
    }
}

#[test]
fn a_vessel_duel_is_explained_in_its_own_words() {
    let screen = Desk::new().run("duel lancer@turtle reaver -g vessel -n 2000");
    screen
        .says("Turns in each stance")
        .says("manoeuvres failed")
        .says("actions lost to Discord")
        .says("inflicted Fire");
}

#[test]
fn a_stalemate_is_all_timeouts_and_says_so() {
    for settings in [
        "ships.raider.guns={}",
        "ships.raider.crystals=0",
        "rulings.repair_hp=999 --set rules.damage_table={}",
    ] {
        let run = Desk::new()
            .run(&format!("duel raider raider -n 20 -o - --set {settings}"))
            .says("are timeouts");
        assert_eq!(run.rows()[0]["timeouts"], "20");
    }
}

#[test]
fn a_matrix_shows_the_duels_that_nobody_won() {
    Desk::new()
        .run("matrix skiff@ram raider@cautious -n 500")
        .says("Duels that nobody won")
        .says("skiff@ram v skiff@ram");
}

#[test]
fn bad_input_gets_status_2_and_a_message_and_no_result() {
    for (line, says) in [
        ("duel rader lantern", "did you mean `raider`?"),
        ("duel corsair lantern", "--game vessel"),
        ("duel raider@kyte lantern", "did you mean `kite`?"),
        ("matrix --set ships.raider.hp=-16", "-16"),
        ("matrix -n 0", "from 1"),
        ("matrix -n 5 --precision 1", "cannot be used with"),
        ("matrix --threads 0", "threads"),
        ("matrix -g nowhere.toml", "nowhere.toml"),
        ("matrix --ships nowhere.csv", "nowhere.csv"),
        ("value raider", "at least two"),
        ("value raider:2 skiff", "fleet"),
        ("diff", "--change"),
        ("check", "nothing to check"),
        ("sweep ships.raider.hp=5..0", "must be a whole number from 1"),
        ("sweep ships.raider.hp=1..5000:1", "limit of 1000"),
        ("tune ships.raider.hp=1..9 raider skiff --target 50", "fraction"),
        ("tow sloop slop", "did you mean `sloop`?"),
        ("tow sloop boat -g runegun", "vessel game"),
    ] {
        assert_eq!(Desk::new().ends(2, line).says(says).stdout, "", "{line}");
    }
}

#[test]
fn tow_gives_fractions_or_the_helpers_that_it_would_take() {
    let desk = Desk::new();
    let row = &desk.rows("tow cutter cruiser --helpers 1")[0];
    assert_eq!([number(row, "tactical_loss"), number(row, "cruising_loss")], [0.75, 0.5]);
    desk.ends(1, "tow boat cruiser").says("With 2 helpers");
}

#[test]
fn help_schema_and_completions_are_there() {
    let desk = Desk::new();
    desk.run("--help").says("Examples:");
    desk.run("completions bash").says("tactics");
    let schema: serde_json::Value =
        serde_json::from_str(&desk.run("schema -g vessel").stdout).unwrap();
    assert_eq!(
        schema["properties"]["ships"]["additionalProperties"]["properties"]["crew"]["maximum"],
        10_000
    );
}
