//! Forms, the requests that they make, and the answers that the page gets.

use std::cell::RefCell;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use seatrial_app::{Batch, Counts, Executor, InlineExecutor};
use seatrial_studio::{
    BatchEncoder, CompletedRun, FilledForm, Project, Uploads, ask, fight, questions,
};
use serde_json::{Value, json};

use crate::{new_project, stock};

/// Sends each batch through JSON, as the page does.
#[derive(Default)]
struct JsonExecutor(RefCell<BatchEncoder>);

impl Executor for JsonExecutor {
    fn workers(&self) -> usize {
        3
    }

    fn max_work(&self) -> u64 {
        340
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        let counts = fight(&self.0.borrow_mut().pack(batch));
        async move { serde_json::from_str(&counts).unwrap() }.boxed_local()
    }
}

fn answer(
    project: &Project,
    asked: Value,
    executor: &dyn Executor,
) -> Result<CompletedRun, String> {
    let asked: FilledForm = serde_json::from_value(asked).unwrap();
    let answered = futures::executor::block_on(ask(project, &Uploads::new(), &asked, executor));
    answered.map_err(|problems| {
        format!("{}. {}", problems[0].message, problems[0].help.as_deref().unwrap_or(""))
    })
}

pub fn shown(project: &Project, asked: Value) -> Value {
    serde_json::to_value(answer(project, asked, &InlineExecutor).unwrap().to_answer()).unwrap()
}

#[test]
fn batches_that_are_sent_as_json_give_the_same_counts() {
    let with_parts = new_project(
        "extends = 'runegun'\nparts.keel = { adds = { ac = 1 }, cost = 5, most = 3, only = ['raider'] }",
    );
    for (command, mut values) in [
        (
            "sweep",
            json!({ "values": ["guns.light.damage=1d10,5d10"], "sides": ["raider", "skiff:9"] }),
        ),
        (
            "sweep",
            json!({ "values": ["rules.facing_percent=20,100"], "sides": ["raider", "lantern"] }),
        ),
        ("diff", json!({ "change": ["crews.normal.attack=1"], "sides": ["raider", "lantern"] })),
        ("build", json!({ "ship": ["raider"], "budget": ["16k"], "against": ["lantern"] })),
        ("meta", json!({ "roster": ["raider", "lantern"], "budget": ["35k"] })),
        ("train", json!({ "a": ["lantern"], "b": ["raider"] })),
    ] {
        values["duels"] = json!(["200"]);
        let asked = json!({ "command": command, "values": values });
        let [sent, kept] =
            [&JsonExecutor::default() as &dyn Executor, &InlineExecutor].map(|executor| {
                answer(&with_parts, asked.clone(), executor).unwrap().file("json", false)
            });
        assert_eq!(sent, kept, "{command}");
    }
}

#[test]
fn a_bad_field_is_named_by_its_label() {
    let [stock, _] = stock();
    for (command, values, cause) in [
        ("duel", json!({ "a": ["raider"], "b": [" "] }), "“Side B” is blank"),
        ("matrix", json!({ "budget": ["-5"] }), "“Budget” cannot be `-5`: give a whole amount"),
        ("matrix", json!({ "budget": ["9k"] }), "Change “Budget”"),
        ("matrix", json!({ "duels": ["5"], "precision": ["1"] }), "Give “Duels” or “Precision”"),
        ("duel", json!({ "a": ["--help"], "b": ["raider"] }), "`--help`"),
        ("check", json!({}), "in the table of goals, or give “Baseline”"),
    ] {
        let refusal =
            answer(&stock, json!({ "command": command, "values": values }), &InlineExecutor)
                .err()
                .unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn no_form_speaks_of_the_command_line() {
    let forms = serde_json::to_string(&questions()).unwrap();
    for word in ["--", "seatrial ", "[:COUNT]", "[@POLICY]", "repeatable", "[default"] {
        assert!(!forms.contains(word), "{word}");
    }
}

#[test]
fn the_frames_of_a_replay_agree_with_its_log() {
    let [stock, _] = stock();
    let answer = shown(
        &stock,
        json!({ "command": "replay", "values": { "a": ["raider"], "b": ["lantern"], "duel": ["4"] } }),
    );
    let (frames, mut checked) = (&answer["pieces"][0]["frames"], [0, 0]);
    assert_eq!(
        frames["bars"],
        json!([{ "name": "raider", "side": 0, "full_hp": 200 }, { "name": "lantern", "side": 1, "full_hp": 250 }])
    );
    for step in frames["steps"].as_array().unwrap() {
        let lines = Vec::from_iter(
            step["lines"].as_array().unwrap().iter().map(|line| line[1].as_str().unwrap()),
        );
        for (bar, ship) in ["raider", "lantern"].iter().enumerate() {
            if let Some(line) = lines.iter().find(|line| line.starts_with(&format!("[{ship}: "))) {
                assert!(line.starts_with(&format!("[{ship}: {} HP", step["hp"][bar])), "{step}");
                checked[0] += 1;
            }
        }
        if let Some(line) = lines.iter().find(|line| line.contains(" ft from ")) {
            assert!(line.contains(&format!(" {} ft from ", step["range"])), "{step}");
            checked[1] += 1;
        }
    }
    assert!(checked[0] > 6 && checked[1] > 6, "{checked:?}");
}

#[test]
fn only_what_moved_is_marked() {
    let kept = "extends = 'runegun'\nfight.roster = ['raider', 'lantern']\n";
    let moves = |edit: &str| {
        let project = Project { text: format!("{kept}{edit}"), ..new_project(kept) };
        let answer = shown(
            &project,
            json!({ "command": "diff", "values": { "duels": ["2500"] }, "for_board": true }),
        );
        let marks =
            answer["moves"].as_array().unwrap().iter().map(|moved| {
                format!("{}{}{:.2}", moved["a"], moved["b"], moved["mark"].to_string())
            });
        Vec::from_iter(marks.map(|mark| mark.replace('"', "")))
    };
    assert_eq!(
        moves("ships.lantern.hp = 400"),
        ["raiderlantern▼", "lanternraider▲", "lanternlantern•"]
    );
    assert_eq!(moves("ships.lantern.cost = 400"), [""; 0]);
}

#[test]
fn a_range_can_be_typed_in_words() {
    let answer = shown(
        &stock()[0],
        json!({ "command": "sweep", "values": { "values": ["ships.raider.hp=100 to 300 by 50"], "duels": ["1"] } }),
    );
    assert!(answer["command"].as_str().unwrap().contains(" ships.raider.hp=100..300:50 "));
}

#[test]
fn fair_prices_are_proposed_as_the_prices_of_hulls() {
    // Twins are worth the same, so each is worth the pinned one's 15,000. The third ship follows its base.
    let text = "extends = 'runegun'\nfight.roster = ['raider', 'twin']\nguns.heavy.cost = 1000\nships.raider.cost = 14000\n\
        ships.twin = { base = 'raider', cost = 4000, used = true }\nships.third.base = 'twin'";
    let answer = shown(
        &new_project(text),
        json!({ "command": "value", "values": { "pin": ["raider"], "tactics": ["own"] } }),
    );
    assert_eq!(answer["proposal"], "[ships.twin]\ncost = 29000");
}

#[test]
fn the_worth_column_proposes_what_value_does() {
    let project =
        new_project("extends = 'runegun'\nfight.roster = ['hauler', 'raider', 'lantern']");
    let ask = |for_board: bool| {
        let values = json!({ "duels": ["200"] });
        shown(&project, json!({ "command": "value", "values": values, "for_board": for_board }))
    };
    let [column, full_answer] = [true, false].map(ask);
    let proposed = column["worth"]["ships"].as_array().unwrap().iter().filter_map(|ship| {
        let cost = ship["proposed"].as_str()?.replace(',', "");
        Some(format!("[ships.{}]\ncost = {cost}", ship["row"].as_str()?))
    });
    assert_eq!(full_answer["proposal"], Vec::from_iter(proposed).join("\n\n"));
}
