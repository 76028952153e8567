//! What the program says is true, and no work is lost.

use super::*;

#[test]
fn a_warning_reaches_every_format() {
    let desk = Desk::with("fleet.csv", "Ship,Base,Paint\nTern,skiff,red");
    desk.run("duel tern tern -n 1 --ships fleet.csv -o x.json -o x.html -o x.md -o x.xlsx")
        .says("Read 1 ship from fleet.csv");
    let mut book: calamine::Xlsx<_> =
        calamine::Reader::new(std::io::Cursor::new(desk.bytes("x.xlsx"))).unwrap();
    let about = format!("{:?}", calamine::Reader::worksheet_range(&mut book, "about").unwrap());
    for text in [desk.read("x.json"), desk.read("x.html"), desk.read("x.md"), about] {
        assert!(text.contains("Paint") && text.contains("Read 1 ship"), "{text}");
    }
}

#[test]
fn only_a_study_of_money_needs_prices() {
    let desk = Desk::with("fleet.csv", "Ship,Base,Cost\nTern,skiff,none\nAuk,hauler,");
    assert_eq!(desk.rows("duel tern auk -n 9 --ships fleet.csv")[0]["a_cost"], "");
    desk.ends(2, "value --ships fleet.csv").says("no `cost` for Tern");
}

#[test]
fn a_hulls_price_and_the_whole_price_are_each_named() {
    for command in ["ships", "value skiff hauler -n 50"] {
        let shown = Desk::new()
            .run(&format!("{command} --set guns.light.cost=70"))
            .says("570")
            .says("8,140")
            .stdout;
        assert!(
            ["hull's price", "whole price"].iter().all(|name| shown.to_lowercase().contains(name))
        );
    }
}

#[test]
fn overkill_is_apart_from_damage_taken() {
    let desk = Desk::new();
    desk.run("duel warship hauler -n 200 -o x.json");
    let events =
        serde_json::from_str::<serde_json::Value>(&desk.read("x.json")).unwrap()["events"].take();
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
    Desk::new()
        .run("duel hauler hauler -n 50 --set fight.round_limit=3")
        .says("the limit of 3 rounds cut them short");
    Desk::new()
        .run("duel hauler hauler -n 50 --set ships.hauler.threshold=999")
        .says("neither side can hurt the other");
}

#[test]
fn tuning_a_price_says_that_it_changes_no_duel() {
    Desk::new()
        .run("tune ships.hauler.cost=1000..9000 hauler raider -n 50")
        .says("a price changes no duel")
        .says("--budget");
}

#[test]
fn a_sweep_of_long_values_has_labels_that_differ() {
    let values = [20, 60]
        .map(|hp| format!("['flee if self.hp_percent < {hp}', 'evade to self.range']"))
        .join(",");
    Desk::new()
        .run(&format!("sweep \"policies.standard.pilot={values}\" raider lantern -n 9"))
        .says("…20")
        .says("…60");
}

#[test]
fn ships_keeps_a_sheet_that_may_hold_edits() {
    let desk = Desk::new();
    desk.run("ships -o fleet.csv");
    desk.run("ships -o fleet.csv");
    let edited = desk.read("fleet.csv").replace("skiff", "tern");
    desk.write("fleet.csv", &edited);
    desk.ends(2, "ships -o fleet.csv").says("--force");
    assert_eq!(desk.read("fleet.csv"), edited);
    desk.run("ships -o fleet.csv --force");
    assert!(desk.read("fleet.csv").contains("skiff"));
}

#[test]
fn a_table_too_long_for_a_workbook_is_refused_before_the_run() {
    let desk = Desk::with(
        "fleet.csv",
        &(0..40).fold("ship,base".to_owned(), |text, at| format!("{text}\ns{at},skiff")),
    );
    desk.ends(2, "sweep ships.s0.hp=1..999:1 --ships fleet.csv -n 1e9 -o x.xlsx -o x.csv")
        .says("1,598,400 rows");
}

#[test]
fn schema_writes_its_own_file() {
    let desk = Desk::new();
    desk.run("schema --out x.json");
    assert_eq!(desk.read("x.json"), desk.run("schema").stdout);
}

#[test]
fn a_rare_long_fight_that_is_not_yet_seen_passes_no_goal() {
    // One duel in 3,000 starts out of range and never ends, so the true mean is about 1 + 3.3.
    let text = "extends = 'runegun'\nfight.round_limit = 10000\npolicies.standard.pilot = []\nrules.damage_table = {}\n\
        effects.lost.on_turn = ['self gains becalmed if round == 1 and 1d1000 == 1 and 1d3 == 1', 'foe surrenders if not self.becalmed']\n\
        effects.becalmed.ac = 1\nships.skiff.effects.lost = 1\nships.skiff.guns = {}\nships.hauler.guns = {}\n\
        [[expect]]\na = 'skiff'\nb = 'hauler'\nmean_rounds = [0.5, 2]";
    let desk = Desk::with("seatrial.toml", text);
    for seed in 0..8 {
        assert_ne!(
            desk.command(&format!("check -n 1000 --seed {seed}")).output().unwrap().status.code(),
            Some(0)
        );
    }
    desk.ends(1, "check");
}
