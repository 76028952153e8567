//! Findings look at both sides, and follow from the game as it is parsed.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;

/// Makes a game in which the raider can sink the unarmed hulk, which can never win.
fn one_sided(more: &str) -> Sandbox {
    let ships = "ships.hulk.base = 'hauler'\nships.hulk.guns = {}";
    Sandbox::with_file("seatrial.toml", &format!("extends = 'runegun'\n{ships}\n{more}"))
}

#[test]
fn a_sweep_tells_of_a_change_in_only_the_second_sides_wins() {
    one_sided("")
        .run("sweep fight.round_limit=1,50 hulk raider -n 300")
        .assert_says("How often raider beats hulk")
        .assert_says("Against hulk, raider wins from 0% (at 1) to 100% (at 50).");
}

#[test]
fn an_audit_tells_of_a_change_in_only_the_second_sides_wins() {
    let sandbox = one_sided("fight.round_limit = 8");
    let rows = sandbox.rows("audit hulk raider -n 500");
    let largest = &rows[0];
    assert!(
        number(largest, "change") == 0.0 && number(largest, "b_change").abs() > 0.2,
        "{largest:?}"
    );
    sandbox.run("audit hulk raider -n 500").assert_says("the rulebook should settle those");
}

#[test]
fn a_named_character_is_lost_with_their_ship() {
    let sandbox =
        one_sided("ships.hulk.officers = [{ name = 'Purser', role = 'captain', hp = 9000 }]");
    let json = sandbox.json("duel hulk raider:3 -n 200");
    assert_eq!(json["results"][0]["b_wins"], 200);
    let purser = &json["characters"][0];
    assert_eq!(
        [&purser["fall_rate"], &purser["lost_rate"]].map(|rate| rate.as_f64()),
        [Some(0.0), Some(1.0)]
    );
    assert!(json["findings"].to_string().contains("aboard hulk are lost with their ship in 100%"));
}

#[test]
fn a_ship_is_lost_with_its_vital_consort_but_not_by_fleeing() {
    let sandbox = one_sided(
        "ships.hulk.vital = true\n\
         ships.tender = { base = 'hauler', hp = 90000, guns = {}, officers = [{ name = 'Purser', role = 'captain', hp = 9000 }] }",
    );
    let lost = |line| sandbox.json(line)["characters"][0]["lost_rate"].as_f64();
    assert_eq!(lost("duel hulk+tender raider:3 -n 50"), Some(1.0));
    assert_eq!(lost("duel tender@run hulk -n 50 --set ships.tender.speed=200"), Some(0.0));
}

#[test]
fn the_caveat_on_boarding_follows_the_order_however_it_is_typed() {
    for line in ["BOARD", "  board", "board\tif round > 0"] {
        let policy = format!(
            "policies.pirate = {{ base = 'standard', pilot = ['{line}', 'full_sail to 0'] }}"
        );
        one_sided(&policy).run("duel raider@pirate hulk -n 20").assert_says("rests on boarding");
    }
}

#[test]
fn a_baseline_fails_only_on_a_change_that_is_shown_to_exceed_the_tolerance() {
    // The gun has one shot, which sinks the mark if its 1d1000 reaches the threshold.
    let sandbox = Sandbox::with_file(
        "seatrial.toml",
        "extends = 'runegun'\nfight = { round_limit = 1, start_range = 10, roster = ['gun', 'mark'], policy = 'shoot' }\n\
         policies.shoot = { pilot = [], crew = ['fire'] }\nguns.light.damage = '1d1000'\n\
         ships.gun = { base = 'skiff', hp = 9000, threshold = 9000, ac = 0 }\n\
         ships.mark = { base = 'skiff', guns = {}, hp = 1, ac = 0, threshold = 500 }",
    );
    sandbox.run("matrix -o old.csv");
    // Nine shots in ten roll 1d1000, so each point of threshold takes about 0.09 points from the gun's win rate.
    for (threshold, status) in [(500, 0), (504, 0), (511, 3), (530, 1)] {
        sandbox.run_expecting(
            status,
            &format!("check --baseline old.csv --seed 2 --set ships.mark.threshold={threshold}"),
        );
    }
}

/// Makes a game of two random ships, `one` and `two`. Some are unarmed, and some fights are too
/// short to end.
fn random_game(seed: u64) -> Sandbox {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let (game, base, arms) =
        [("runegun", "raider", "guns.light"), ("vessel", "corsair", "weapons.ballista")]
            [seed as usize % 2];
    let mut text = format!(
        "extends = '{game}'\nfight = {{ roster = ['one', 'two'], round_limit = {} }}\n",
        rng.random_range(3..25)
    );
    let (key, arm) = arms.split_once('.').unwrap();
    for name in ["one", "two"] {
        let [hp, ac, count, cost] =
            [60..300, 10..18, 0..4, 5_000..30_000].map(|range| rng.random_range(range));
        let policy = ["standard", "cautious", "ram"][rng.random_range(0..3)];
        text += &format!(
            "ships.{name} = {{ base = '{base}', hp = {hp}, ac = {ac}, {key} = {{ {arm} = {count} }}, cost = {cost}, policy = '{policy}' }}\n"
        );
    }
    Sandbox::with_file("seatrial.toml", &text)
}

/// Returns the rows of a JSON result's first table, and its findings as one text.
fn table_and_findings(answer: &serde_json::Value) -> (&[serde_json::Value], String) {
    (answer["results"].as_array().unwrap(), answer["findings"].to_string())
}

#[test]
fn on_random_games_a_sweep_names_the_side_whose_win_rate_moves_most() {
    for seed in 0..24 {
        let json = random_game(seed).json("sweep ships.two.hp=40,400 one two -n 100");
        let (rows, findings) = table_and_findings(&json);
        let [one, two] = [["one", "two"], ["two", "one"]].map(|[a, b]| {
            let rates = rows.iter().filter(|row| row["a"] == a && row["b"] == b);
            let wins = Vec::from_iter(rates.map(|row| row["a_wins"].as_i64().unwrap()));
            (wins[0].abs_diff(wins[1]), findings.contains(&format!("Against {b}, {a} wins from")))
        });
        assert_eq!(one.0 + two.0 > 0, one.1 || two.1, "{seed}: {json}");
        // Where the two move within 2 points of each other, either tells the story.
        assert!((one.1 || one.0 < two.0 + 2) && (two.1 || two.0 < one.0 + 2), "{seed}: {json}");
    }
}

#[test]
fn on_random_games_an_audit_is_silent_only_if_no_row_shows_a_large_change() {
    for seed in 0..12 {
        let json = random_game(seed).json("audit one two -n 100");
        let (rows, findings) = table_and_findings(&json);
        let is_large = |row: &serde_json::Value, column: &str| {
            let [change, low, high] = ["", "_low", "_high"]
                .map(|end| row[format!("{column}{end}")].as_f64().unwrap_or(0.0));
            change.abs() >= 0.05 && low * high > 0.0
        };
        let shown = rows.iter().any(|row| is_large(row, "change") || is_large(row, "b_change"));
        assert_eq!(shown, !findings.contains("No other reading is shown"), "{seed}: {json}");
    }
}

#[test]
fn on_random_games_the_findings_of_value_have_the_verdicts_of_its_table() {
    for seed in 0..12 {
        let json = random_game(seed).json("value -n 16");
        let sentences = Vec::from_iter(
            json["findings"].as_array().unwrap().iter().filter_map(|one| one.as_str()),
        );
        for row in table_and_findings(&json).0 {
            let ship = row["ship"].as_str().unwrap();
            for (verdict, lead) in [("too cheap", "Too cheap:"), ("too dear", "Too dear:")] {
                let is_named = sentences
                    .iter()
                    .any(|one| one.starts_with(lead) && one.contains(&format!("{ship} (costs")));
                assert_eq!(row["verdict"] == verdict, is_named, "{seed}: {json}");
            }
        }
    }
}

#[test]
fn on_random_games_tactics_recommends_no_policy_that_its_table_shows_to_be_dominated() {
    for seed in 0..6 {
        let json = random_game(seed).json("tactics one two -n 200");
        let (rows, findings) = table_and_findings(&json);
        for row in rows.iter().filter(|row| !row["dominated_by"].is_null()) {
            let [ship, policy] = ["ships", "policy"].map(|column| row[column].as_str().unwrap());
            assert!(
                !findings.contains(&format!("{ship} does best with {policy}.")),
                "{seed}: {json}"
            );
        }
        assert!(
            ["one", "two"].iter().all(|ship| [
                format!("{ship} does best"),
                format!("better for {ship}")
            ]
            .iter()
            .any(|json| findings.contains(json))),
            "{json}"
        );
    }
}
