//! Requests as a page would send them: as JSON, with files in memory.

use std::collections::HashMap;

use futures::executor::block_on;
use seatrial_app::{Failure, Inline, Request, run};
use seatrial_report::{Cell, Document, Verdict};
use serde_json::{Value, json};

fn ask(request: Value) -> Result<Document, Failure> {
    let request: Request = serde_json::from_value(request).unwrap();
    assert_eq!(serde_json::from_value::<Request>(json!(request)).unwrap(), request);
    let files = HashMap::from([
        (
            "seatrial.toml".into(),
            "extends = 'runegun'\n[[expect]]\na = 'own'\nb = 'hulk'\nb_win_rate = [0.5, 1]".into(),
        ),
        ("fleet.csv".into(), "ship,base,guns\nown,raider,\nhulk,skiff,none".into()),
    ]);
    block_on(run(&request, &files, &Inline))
}

#[test]
fn a_request_reads_its_files_from_the_source_and_its_document_has_a_verdict() {
    let question = json!({ "check": { "tolerance": 0.01 } });
    let document = ask(json!({ "question": question, "game": { "ships": "fleet.csv" }, "effort": { "duels": 100 } })).unwrap();
    let row = document.tables[0].rows.to_vec().remove(0);
    assert_eq!(
        (document.verdict, &row[..4]),
        (Verdict::Failed, &["own".into(), "hulk".into(), "b_win_rate".into(), Cell::rate(0.0)][..])
    );
}

#[test]
fn numbers_that_the_command_line_would_refuse_are_refused_here_too() {
    let tune =
        json!({ "tune": { "values": "ships.own.hp=1..9", "a": "own", "b": "hulk", "target": 50 } });
    for (effort, named) in
        [(json!({ "duels": 0 }), "`duels`"), (json!({ "precision": 0 }), "`precision`")]
    {
        let failure =
            ask(json!({ "question": tune, "game": { "ships": "fleet.csv" }, "effort": effort }))
                .err()
                .unwrap()
                .to_string();
        assert!(
            failure.contains(named) && failure.contains("`target` must be from 0 to 1"),
            "{failure}"
        );
    }
    assert!(
        ask(json!({ "question": { "init": { "game": "chess" } } }))
            .err()
            .unwrap()
            .to_string()
            .contains("runegun, vessel")
    );
}
