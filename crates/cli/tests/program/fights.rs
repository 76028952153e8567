//! `duel`, `matrix` and `tow`, and what holds for every command.

use unicode_width::UnicodeWidthStr;

use super::*;

#[test]
fn matrix_writes_a_csv_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    sandbox
        .run("matrix --duels 1k --out results/runegun.csv")
        .assert_says("warship 100% 100% 100% 100%");
    let text = sandbox.read("results/runegun.csv");
    assert!(text.starts_with("\u{feff}a,b,duels,a_wins,b_wins,a_fled,b_fled,draws,timeouts,a_win_rate,a_win_low,a_win_high,b_win_rate,"));
    assert_eq!(
        (text.lines().count(), &text[3..]),
        (1 + 25, &*sandbox.run("matrix -n 1000 -o -").stdout)
    );
}

#[test]
fn every_format_has_the_same_bytes_on_any_thread_count() {
    let (sandbox, formats) = (Sandbox::new(), ["csv", "json", "md", "xlsx", "html"]);
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        let outs = formats.map(|format| format!("--out {threads}.{format}")).join(" ");
        let screen = sandbox
            .run(&format!("duel raider@cautious lantern -n 10001 --threads {threads} {outs}"))
            .stdout;
        (screen, formats.map(|format| sandbox.bytes(&format!("{threads}.{format}"))))
    });
    assert!(one == two && two == seven);
}

#[test]
fn a_limit_on_vector_instructions_changes_no_result() {
    let sandbox = Sandbox::new();
    let run = |limit| {
        let mut command = sandbox.command("duel raider+skiff:3 lantern:2 -n 500 --out -");
        command.env("SEATRIAL_SIMD", limit).output().unwrap()
    };
    let best = run("best");
    assert!(best.status.success());
    for limit in ["", "AVX2", "portable"] {
        assert_eq!(run(limit).stdout, best.stdout, "{limit}");
    }
    let refused = run("avx3");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("SEATRIAL_SIMD is \"avx3\""));
}

#[test]
fn a_pairing_does_not_depend_on_the_rest_of_the_roster() {
    let sandbox = Sandbox::new();
    let alone = &sandbox.rows("duel raider lantern -n 500")[0];
    assert_eq!(
        [
            &sandbox.rows("matrix -n 500")[13],
            &sandbox.rows("matrix lantern skiff:2 raider -n 500")[6]
        ],
        [alone; 2]
    );
    assert_eq!(OUTCOMES.map(|outcome| number(alone, outcome)).iter().sum::<f64>(), 500.0);
}

#[test]
fn every_command_of_both_games_writes_every_format_and_fits_80_columns() {
    let sandbox = Sandbox::new();
    for (game, a, b) in [("runegun", "raider", "lantern"), ("vessel", "corsair", "lancer")] {
        for command in EVERY_COMMAND
            .map(|command| format!("{} -g {game} -n 200", command.replace('A', a).replace('B', b)))
        {
            let screen = sandbox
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
            let json: serde_json::Value = serde_json::from_str(&sandbox.read("x.json")).unwrap();
            assert_eq!(json["command"], format!("seatrial {command}"));
            assert_eq!(
                json["results"].as_array().unwrap().len() + 1,
                sandbox.read("x.csv").lines().count()
            );
            assert!(json["results"][0]["seed"] == 1 && json["results"][0]["game_hash"].is_string());
        }
    }
}

#[test]
fn duel_explains_itself_and_its_examples_replay_to_their_outcomes() {
    let sandbox = Sandbox::new();
    let screen = sandbox.run("duel raider@cautious raider -n 3000 --seed 4 -o x.json");
    screen
        .assert_says("How the fights ended")
        .assert_says("bounced off the threshold")
        .assert_says("fired first")
        .assert_says("cast; light_lamp");
    let json: serde_json::Value = serde_json::from_str(&sandbox.read("x.json")).unwrap();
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
        let log = sandbox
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
    let screen = Sandbox::new().run("duel lancer@turtle reaver -g vessel -n 2000");
    screen
        .assert_says("Turns in each stance")
        .assert_says("manoeuvres failed")
        .assert_says("actions lost to Discord")
        .assert_says("inflicted Fire");
}

#[test]
fn a_stalemate_is_all_timeouts_and_says_so() {
    for settings in [
        "ships.raider.guns={}",
        "ships.raider.crystals=0",
        "rulings.repair_hp=999 --set rules.damage_table={}",
    ] {
        let run = Sandbox::new()
            .run(&format!("duel raider raider -n 20 -o - --set {settings}"))
            .assert_says("are timeouts");
        assert_eq!(run.rows()[0]["timeouts"], "20");
    }
}

#[test]
fn a_matrix_shows_the_duels_that_nobody_won() {
    Sandbox::new()
        .run("matrix skiff@ram raider@cautious -n 500")
        .assert_says("Duels that nobody won")
        .assert_says("skiff@ram v skiff@ram");
}

#[test]
fn bad_input_gets_status_2_and_a_message_and_no_result() {
    for (line, assert_says) in [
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
        assert_eq!(
            Sandbox::new().run_expecting(2, line).assert_says(assert_says).stdout,
            "",
            "{line}"
        );
    }
}

#[test]
fn tow_gives_fractions_or_the_helpers_that_it_would_take() {
    let sandbox = Sandbox::new();
    let row = &sandbox.rows("tow cutter cruiser --helpers 1")[0];
    assert_eq!([number(row, "tactical_loss"), number(row, "cruising_loss")], [0.75, 0.5]);
    sandbox.run_expecting(1, "tow boat cruiser").assert_says("With 2 helpers");
}

#[test]
fn help_schema_and_completions_are_there() {
    let sandbox = Sandbox::new();
    sandbox.run("--help").assert_says("Examples:");
    sandbox.run("completions bash").assert_says("tactics");
    let schema: serde_json::Value =
        serde_json::from_str(&sandbox.run("schema -g vessel").stdout).unwrap();
    assert_eq!(
        schema["properties"]["ships"]["additionalProperties"]["properties"]["crew"]["maximum"],
        10_000
    );
}
