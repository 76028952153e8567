//! What the page draws of an answer, and what it offers to apply.

use seatrial_config::pattern;
use seatrial_studio::{Project, TableEdit, edit};
use serde_json::{Value, json};

use crate::answers::shown;
use crate::{game, new_project};

fn last_step(project: &Project, [a, b]: [&str; 2], duel: u32) -> Value {
    let values = json!({ "a": [a], "b": [b], "duel": [duel.to_string()] });
    let answer = shown(project, json!({ "command": "replay", "values": values }));
    answer["pieces"][0]["frames"]["steps"].as_array().unwrap().last().unwrap().clone()
}

#[test]
fn a_ship_that_escapes_keeps_its_hp() {
    // Nothing can hurt the runner, which is far the faster.
    let project = new_project(
        "extends = 'runegun'\npolicies.run.pilot = ['flee']\nfight.start_range = [1000]\n\
        ships.runner = { base = 'skiff', hp = 83, speed = 400, policy = 'run' }\n\
        ships.barge = { base = 'hauler', guns = {} }",
    );
    let step = last_step(&project, ["runner", "barge"], 0);
    assert_eq!((&step["hp"][0], &step["fates"]), (&json!(83), &json!(["out of reach", null])));
    assert_eq!(step["points"][0], json!([]));
    let step = last_step(&project, ["runner:13", "barge"], 0);
    assert_eq!((&step["hp"][0], &step["fates"][0]), (&json!(13 * 83), &json!("13 out of reach")));
}

#[test]
fn a_wrecked_ship_has_no_hp() {
    for (game, foe, ship) in [("runegun", "warship", "skiff"), ("vessel", "leviathan", "courier")] {
        let project = new_project(&format!("extends = '{game}'\nships.{ship}.hp = 1"));
        for duel in 0..5 {
            let step = last_step(&project, [ship, foe], duel);
            assert_eq!((&step["hp"][0], &step["fates"][0]), (&json!(0), &Value::Null), "{step}");
        }
    }
}

#[test]
fn only_a_new_price_of_an_existing_ship_counts_as_repricing() {
    let kept = "extends = 'runegun'\nfight.roster = ['skiff', 'raider']\n";
    for (change, is_repriced) in [
        ("ships.skiff.cost = 750", true),
        ("guns.heavy.cost = 100", true),
        ("ships.gig = { base = 'skiff', cost = 750 }", false),
        ("guns.swivel = { base = 'light', cost = 100 }", false),
    ] {
        let project = Project { text: format!("{kept}{change}"), ..new_project(kept) };
        let asked = json!({ "command": "diff", "values": { "duels": ["10"] }, "for_board": true });
        assert_eq!(shown(&project, asked)["is_repriced"], is_repriced, "{change}");
    }
}

#[test]
fn a_chart_draws_numbers_to_scale() {
    let positions = |values: &str| {
        let values = json!({ "values": [values], "sides": ["raider", "lantern"], "duels": ["50"] });
        let answer = shown(
            &new_project("extends = 'runegun'"),
            json!({ "command": "sweep", "values": values }),
        );
        let mut pieces = answer["pieces"].as_array().unwrap().iter();
        let chart =
            pieces.find_map(|piece| piece["html"].as_str().filter(|html| html.contains("<circle")));
        let dots = pattern!(r#"cx="([\d.]+)%"[^>]*><title>([^:]+)"#).captures_iter(chart.unwrap());
        Vec::from_iter(dots.map(|dot| format!("{} at {}", &dot[2], &dot[1])))
    };
    // The axis runs from 13% to 95% of the width.
    assert_eq!(
        positions("ships.raider.hp=100, 1100, 200"),
        ["100 at 13.00", "200 at 21.20", "1100 at 95.00"]
    );
    assert_eq!(
        positions("guns.light.damage=1d8,2d8,5d8"),
        ["1d8 at 13.00", "2d8 at 33.50", "5d8 at 95.00"]
    );
    assert_eq!(
        positions("guns.light.damage=4d4,1d12,2d8"),
        ["4d4 at 13.00", "1d12 at 54.00", "2d8 at 95.00"]
    );
}

fn trained(project: &Project, a: &str, b: &str) -> Value {
    shown(project, json!({ "command": "train", "values": { "a": [a], "b": [b] } }))
}

#[test]
fn a_better_policy_goes_to_the_trained_ship_alone() {
    // Only an order that no written policy gives can win in the one round.
    let project = new_project(
        "extends = 'runegun'\nfight = { round_limit = 1, start_range = [9000] }\n\
        effects.parley.on_gain = ['self wins']\nships.skiff.uses.parley = 1\nships.twin.base = 'skiff'",
    );
    let answer = trained(&project, "skiff", "hauler");
    let proposal = answer["proposal"].as_str().unwrap().into();
    let policies = |text: &str| {
        let game = game(text);
        let catalog = game.catalog();
        Vec::from_iter(
            catalog
                .ships
                .iter()
                .map(|ship| (ship.name.clone(), catalog.policies[ship.policy].clone())),
        )
    };
    let mut expected = policies(&project.text);
    expected.iter_mut().find(|(ship, _)| ship == "skiff").unwrap().1 = "trained".into();
    assert_eq!(policies(&edit(&project, &TableEdit::Apply { proposal }).unwrap()), expected);
    assert!(answer["proposal_note"].as_str().unwrap().contains("policy of skiff"));
}

#[test]
fn a_policy_that_gains_nothing_is_not_offered() {
    // No order can end a duel in one round at this range.
    let project =
        new_project("extends = 'runegun'\nfight = { round_limit = 1, start_range = [9000] }");
    let answer = trained(&project, "skiff", "hauler");
    assert!(answer["findings"][0].as_str().unwrap().starts_with("No gain"));
    assert_eq!(answer["proposal"], Value::Null);
}
