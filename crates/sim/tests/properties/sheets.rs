//! A game that is written as sheets reads back the same.

use std::collections::HashMap;

use seatrial_config::Draft;
use seatrial_report::{Document, csv, xlsx};
use seatrial_sheets::{export, take_ships};

use crate::games::{Made, Numbers};

/// What the sheet gives to a game whose own entries all differ from it.
fn assert_reads_back(Made { game, text, .. }: &Made, bytes: Vec<u8>, sections: &[&str]) {
    let mut draft = Draft::open(game.ruleset().name, &HashMap::new()).unwrap();
    for section in game.resolved().children().filter(|section| !sections.contains(&&*section.name))
    {
        section.children().for_each(|entry| {
            draft.set("the rest", &format!("{}.{}={entry}", section.name, entry.name))
        });
    }
    take_ships(&mut draft, "sheet", &HashMap::from([("sheet".into(), bytes)]));
    let read = draft.check().unwrap_or_else(|faults| panic!("{faults}\n{text}"));
    assert_eq!(game.changes(&read), [], "{text}");
}

#[test]
fn a_workbook_holds_every_entry_and_a_csv_every_ship() {
    let games = [Numbers::Usual, Numbers::Extreme]
        .into_iter()
        .flat_map(|numbers| crate::games(20, numbers));
    for (at, made) in games.enumerate() {
        let (tables, mut document) = (export(&made.game), Document::default());
        document.about.game_hash = made.game.hash().into();
        let sections = Vec::from_iter(tables.iter().map(|table| table.name));
        tables.into_iter().for_each(|table| document.store(table));
        assert_reads_back(&made, xlsx::write(&document).unwrap(), &sections);

        let mut ships = Vec::new();
        csv::write(
            &document.tables[0],
            csv::Dialect { bom: true, decimal_comma: at % 2 == 1 },
            &mut ships,
        )
        .unwrap();
        assert_reads_back(&made, ships, &["ships"]);
    }
}
