//! `meta`, the field in `report`, and `train` with no sides.

use super::*;

/// Two ships that differ only in price, and a part that is nearly free.
const GAME: &str = "extends = 'vessel'
fight.roster = ['courier', 'dud', 'gift']
ships.dud = { base = 'courier', cost = 24000 }
ships.gift = { base = 'courier', cost = 0 }
parts.charm = { adds = { hp = 120 }, cost = 100 }";

#[test]
fn meta_names_what_is_compulsory_or_too_weak_and_its_field_can_be_fought() {
    let sandbox = Sandbox::with_file("seatrial.toml", GAME);
    sandbox
        .run("meta --budget 100k --out items.csv --out field.toml")
        .assert_says("a fleet like 12 couriers (charm)")
        .assert_says("Compulsory: the part charm")
        .assert_says("Left out of every fleet: gift (it is free");
    let items = sandbox.rows("meta --budget 100k");
    let verdicts = items.iter().map(|row| ["item", "kind", "verdict"].map(|column| &*row[column]));
    assert_eq!(
        Vec::from_iter(verdicts),
        [
            ["courier", "ship", "compulsory"],
            ["dud", "ship", "too weak"],
            ["charm", "part", "compulsory"]
        ]
    );
    assert!(number(&items[1], "take_gap") > 0.1 && number(&items[1], "leave_gap") == 0.0);

    let field = sandbox.rows("meta --budget 100k --table field");
    let columns = ["side", "weight", "cost", "parts"].map(|column| &*field[0][column]);
    assert_eq!(columns, ["courier (charm):12", "1", "97200", "courier: 1 charm"]);
    assert_eq!(sandbox.rows("matrix --game field.toml -n 16")[0]["a"], field[0]["side"]);
    let example = &items[1]["example"];
    let fight = format!("duel '{example}' '{}' --game field.toml --tactics win", field[0]["side"]);
    assert!(number(&sandbox.rows(&fight)[0], "a_holds_rate") > 0.42);
}

#[test]
fn the_only_ship_for_sale_has_no_leave_gap() {
    let rows = Sandbox::new().rows("meta raider --budget 30k");
    assert_eq!(
        ["verdict", "take_gap", "leave_gap"].map(|column| &*rows[0][column]),
        ["viable", "0", ""]
    );
}

#[test]
fn meta_and_train_refuse_what_they_cannot_study() {
    let sandbox = Sandbox::with_file("one.toml", "extends = 'runegun'\nfight.roster = ['raider']");
    for (line, words) in [
        ("meta --budget 499", "buys no ship, since the cheapest, `skiff`, costs 500"),
        ("meta --budget 1M", "a side may have at most 1000 ships"),
        ("meta raider:2", "`raider:2` is a fleet"),
        ("meta skiff --set ships.skiff.cost=0", "players can buy none of the ships"),
        ("train raider", "<B>"),
        ("train --tactics own", "no ship would ever follow a new policy"),
        ("train --game one.toml", "at least two ships"),
    ] {
        sandbox.run_expecting(2, line).assert_says(words);
    }
}

#[test]
fn a_report_leads_with_what_breaks_the_game() {
    let sandbox = Sandbox::with_file("seatrial.toml", GAME);
    let report = sandbox.json("report courier dud --budget 100k");
    assert!(report["findings"][0].as_str().unwrap().starts_with("Compulsory: courier"));
    assert_eq!(report["field"][0]["side"], "courier (charm):12");
}

#[test]
fn train_with_no_sides_adds_policies_that_the_prices_then_use() {
    let game = "extends = 'vessel'
        fight.roster = ['courier', 'medic']
        ships.medic = { base = 'courier', uses = { rally = 3 } }
        effects.rally = { max = 0, on_gain = ['self heals 100'] }";
    let sandbox = Sandbox::with_file("seatrial.toml", game);
    sandbox
        .run("train --budget 24k --out trained.toml --out trained.json")
        .assert_says("uses rally")
        .assert_says("medic (+");
    let answer: serde_json::Value = serde_json::from_str(&sandbox.read("trained.json")).unwrap();
    let lines = answer["results"].as_array().unwrap();
    let rally = lines.iter().filter(|row| row["line"].as_str().unwrap().starts_with("use rally"));
    assert!(rally.map(|row| row["worth"].as_f64().unwrap()).any(|worth| worth > 0.1));
    let prices = sandbox.rows("value --game trained.toml --budget 24k");
    assert_eq!(number(&prices[1], "fair_cost"), answer["prices"][1]["fair"].as_f64().unwrap());
}
