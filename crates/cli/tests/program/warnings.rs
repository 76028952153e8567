//! Warnings, the causes that findings give, and the refusals that keep work from being lost.

use super::*;

#[test]
fn a_warning_reaches_every_format() {
    let sandbox = Sandbox::with_file("fleet.csv", "Ship,Base,Paint\nTern,skiff,red");
    sandbox
        .run("duel tern tern -n 1 --ships fleet.csv -o x.json -o x.html -o x.md -o x.xlsx")
        .assert_says("Read 1 ship from fleet.csv");
    let mut book: calamine::Xlsx<_> =
        calamine::Reader::new(std::io::Cursor::new(sandbox.bytes("x.xlsx"))).unwrap();
    let about = format!("{:?}", calamine::Reader::worksheet_range(&mut book, "about").unwrap());
    for text in [sandbox.read("x.json"), sandbox.read("x.html"), sandbox.read("x.md"), about] {
        assert!(text.contains("Paint") && text.contains("Read 1 ship"), "{text}");
    }
}

#[test]
fn only_a_study_of_money_needs_prices() {
    let sandbox = Sandbox::with_file("fleet.csv", "Ship,Base,Cost\nTern,skiff,none\nAuk,hauler,");
    assert_eq!(sandbox.rows("duel tern auk -n 9 --ships fleet.csv")[0]["a_cost"], "");
    sandbox.run_expecting(2, "value --ships fleet.csv").assert_says("no `cost` for Tern");
}

#[test]
fn a_hulls_price_and_the_whole_price_are_each_named() {
    for command in ["ships", "value skiff hauler -n 50"] {
        let shown = Sandbox::new()
            .run(&format!("{command} --set guns.light.cost=70"))
            .assert_says("570")
            .assert_says("8,140")
            .stdout;
        assert!(
            ["hull's price", "whole price"].iter().all(|name| shown.to_lowercase().contains(name))
        );
    }
}

#[test]
fn overkill_is_apart_from_damage_taken() {
    let sandbox = Sandbox::new();
    sandbox.run("duel warship hauler -n 200 -o x.json");
    let events =
        serde_json::from_str::<serde_json::Value>(&sandbox.read("x.json")).unwrap()["events"]
            .take();
    let sources = events
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["measure"].as_str().unwrap().starts_with("from"));
    assert!(
        (sources.map(|row| row["b_per_duel"].as_f64().unwrap()).sum::<f64>() - 250.0).abs() < 1e-3
    );
}

#[test]
fn a_timeout_is_blamed_on_its_cause() {
    Sandbox::new()
        .run("duel hauler hauler -n 50 --set fight.round_limit=3")
        .assert_says("the limit of 3 rounds cut them short");
    Sandbox::new()
        .run("duel hauler hauler -n 50 --set ships.hauler.threshold=999")
        .assert_says("neither side can hurt the other");
}

#[test]
fn tuning_a_price_says_that_it_changes_no_duel() {
    Sandbox::new()
        .run("tune ships.hauler.cost=1000..9000 hauler raider -n 50")
        .assert_says("a price changes no duel")
        .assert_says("--budget");
}

#[test]
fn a_sweep_of_long_values_has_labels_that_differ() {
    let values = [20, 60]
        .map(|hp| format!("['flee if self.hp_percent < {hp}', 'evade to self.range']"))
        .join(",");
    Sandbox::new()
        .run(&format!("sweep \"policies.standard.pilot={values}\" raider lantern -n 9"))
        .assert_says("…20")
        .assert_says("…60");
}

#[test]
fn ships_keeps_a_sheet_that_may_hold_edits() {
    let sandbox = Sandbox::new();
    sandbox.run("ships -o fleet.csv");
    sandbox.run("ships -o fleet.csv");
    let edited = sandbox.read("fleet.csv").replace("skiff", "tern");
    sandbox.write("fleet.csv", &edited);
    sandbox.run_expecting(2, "ships -o fleet.csv").assert_says("--force");
    assert_eq!(sandbox.read("fleet.csv"), edited);
    sandbox.run("ships -o fleet.csv --force");
    assert!(sandbox.read("fleet.csv").contains("skiff"));
}

#[test]
fn a_table_too_long_for_a_workbook_is_refused_before_the_run() {
    let sandbox = Sandbox::with_file(
        "fleet.csv",
        &(0..40).fold("ship,base".to_owned(), |text, index| format!("{text}\ns{index},skiff")),
    );
    sandbox
        .run_expecting(2, "sweep ships.s0.hp=1..999:1 --ships fleet.csv -n 1e9 -o x.xlsx -o x.csv")
        .assert_says("1,598,400 rows");
}

#[test]
fn schema_writes_its_own_file() {
    let sandbox = Sandbox::new();
    sandbox.run("schema --out x.json");
    assert_eq!(sandbox.read("x.json"), sandbox.run("schema").stdout);
}

#[test]
fn a_rare_long_fight_that_is_not_yet_seen_passes_no_goal() {
    // One duel in 3,000 starts out of range and never ends, so the true mean is about 1 + 3.3.
    let text = "extends = 'runegun'\nfight.round_limit = 10000\npolicies.standard.pilot = []\nrules.damage_table = {}\n\
        effects.lost.on_turn = ['self gains becalmed if round == 1 and 1d1000 == 1 and 1d3 == 1', 'foe surrenders if not self.becalmed']\n\
        effects.becalmed.ac = 1\nships.skiff.effects.lost = 1\nships.skiff.guns = {}\nships.hauler.guns = {}\n\
        [[expect]]\na = 'skiff'\nb = 'hauler'\nmean_rounds = [0.5, 2]";
    let sandbox = Sandbox::with_file("seatrial.toml", text);
    for seed in 0..8 {
        assert_ne!(
            sandbox
                .command(&format!("check -n 1000 --seed {seed}"))
                .output()
                .unwrap()
                .status
                .code(),
            Some(0)
        );
    }
    sandbox.run_expecting(1, "check");
}
