//! Requests as another program would send them: as JSON, with files in memory.

use std::collections::HashMap;

use futures::executor::block_on;
use seatrial_app::{Failure, InlineExecutor, Request, run};
use seatrial_report::{Cell, Document, Status};
use serde_json::{Value, json};

fn run_json(request: Value) -> Result<Document, Failure> {
    let request: Request = serde_json::from_value(request).unwrap();
    assert_eq!(serde_json::from_value::<Request>(json!(request)).unwrap(), request);
    let files = HashMap::from([
        (
            "seatrial.toml".into(),
            "extends = 'runegun'\n[[expect]]\na = 'own'\nb = 'hulk'\nb_win_rate = [0.5, 1]".into(),
        ),
        ("fleet.csv".into(), "ship,base,guns\nown,raider,\nhulk,skiff,none".into()),
    ]);
    block_on(run(&request, &files, &InlineExecutor))
}

#[test]
fn a_request_reads_its_files_from_memory_and_its_document_has_a_status() {
    let command = json!({ "check": { "tolerance": 0.01 } });
    let settings = json!({ "game": { "ships": "fleet.csv" }, "sampling": { "duels": 100 } });
    let document = run_json(json!({ "command": command, "settings": settings })).unwrap();
    let row = document.tables[0].rows.to_vec().remove(0);
    assert_eq!(
        (document.status, &row[..4]),
        (Status::Failed, &["own".into(), "hulk".into(), "b_win_rate".into(), Cell::rate(0.0)][..])
    );
}

#[test]
fn numbers_that_the_command_line_would_refuse_are_refused_here_too() {
    let tune =
        json!({ "tune": { "values": "ships.own.hp=1..9", "a": "own", "b": "hulk", "target": 50 } });
    for (sampling, named) in
        [(json!({ "duels": 0 }), "`duels`"), (json!({ "precision": 0 }), "`precision`")]
    {
        let settings = json!({ "game": { "ships": "fleet.csv" }, "sampling": sampling });
        let failure =
            run_json(json!({ "command": tune, "settings": settings })).err().unwrap().to_string();
        assert!(
            failure.contains(named) && failure.contains("`target` must be from 0 to 1"),
            "{failure}"
        );
    }
    assert!(
        run_json(json!({ "command": { "init": { "game": "chess" } } }))
            .err()
            .unwrap()
            .to_string()
            .contains("runegun, vessel")
    );
}

#[test]
fn every_option_and_command_that_a_message_can_name_exists() {
    use seatrial_config::message::{CommandName, OptionName};

    let parser = seatrial_app::parser(|command, _| command);
    let options = Vec::from_iter(
        parser
            .get_subcommands()
            .flat_map(|command| command.get_arguments())
            .filter_map(|arg| arg.get_long()),
    );
    for option in [
        OptionName::Against,
        OptionName::Baseline,
        OptionName::Budget,
        OptionName::Effort,
        OptionName::Step,
        OptionName::Tactics,
        OptionName::Tolerance,
        OptionName::Vary,
    ] {
        assert!(options.contains(&&*option.name()), "{option:?}");
    }
    for command in [
        CommandName::Audit,
        CommandName::Check,
        CommandName::Duel,
        CommandName::Sweep,
        CommandName::Tactics,
        CommandName::Value,
    ] {
        assert!(parser.find_subcommand(command.name()).is_some(), "{command:?}");
    }
}
