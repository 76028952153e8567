//! Rows that are added, renamed and removed, and the rows of ships with parts.

use seatrial_studio::{Project, TableEdit, edit, view};

use crate::edits::{cell, edited, removed, renamed, typed};
use crate::{comments, game, new_project, stock};

const UPGRADED: &str = "extends = 'runegun'\n\
    parts.plate = { adds = { ac = 2, speed = -5 }, cost = 700, most = 3 }\n\
    parts.marines = { sets = { crew_type = 'navy' }, cost = 100 }\n";

fn names(text: &str, section: &str) -> Vec<String> {
    game(text).resolved().at(section).names().map(Into::into).collect()
}

fn added(text: &str, section: &str) -> String {
    edited(text, TableEdit::Add { section: section.into(), like: None })
}

#[test]
fn an_effect_is_renamed_only_where_a_line_names_it() {
    let file = |name: &str| {
        format!(
            "extends = \"runegun\"\n\
            guns.heavy.on_hit = [\"foe takes 1d4 * foe.{name} fire if self.{name} < 3\", \"foe gains 2 {name}\"]\n\
            policies.standard.crew = [\"fire if not foe.{name}\", \"mend {name}\"]\n\
            ships.hauler.immunities = [\"fire\"]\n[effects.{name}]\nmend = true\n"
        )
    };
    assert_eq!(renamed(&file("fire"), ["effects", "fire", "embers"]), file("embers"));
    for name in ["hot coals", "round"] {
        let rename =
            TableEdit::Rename { section: "effects".into(), row: "fire".into(), name: name.into() };
        let refusal = edit(&new_project(&file("fire")), &rename).unwrap_err().to_string();
        assert!(refusal.contains("an effect cannot be called"), "{refusal}");
    }
}

#[test]
fn every_stock_entry_can_be_renamed_in_its_place() {
    let short =
        ["runegun", "vessel"].map(|name| new_project(&format!("extends = '{name}' # mine\n")));
    for Project { text, .. } in stock().into_iter().chain(short) {
        for section in ["guns", "crews", "hulls", "roles", "weapons"] {
            let before = names(&text, section);
            for (at, old) in before.iter().enumerate() {
                let new = if at == 1 { old.to_uppercase() } else { "Mark II".into() };
                let (after, mut expected) = (renamed(&text, [section, old, &new]), before.clone());
                expected[at].clone_from(&new);
                assert_eq!(names(&after, section), expected);
                assert_eq!(comments(&after), comments(&text));
                let back = renamed(&after, [section, &new, old]);
                assert_eq!(game(&back).hash(), game(&text).hash(), "{section}.{old}");
            }
        }
    }
}

#[test]
fn a_stock_entry_can_be_removed() {
    let [_, Project { text, .. }] = stock();
    for text in [&text, "extends = 'vessel'\n"] {
        let after = removed(&removed(text, ["hulls", "boat"]), ["hulls", "battleship"]);
        assert_eq!(
            names(&after, "hulls"),
            ["cutter", "sloop", "frigate", "cruiser", "dreadnought"]
        );
        assert!(after.contains("replaces = [\"hulls\"]\n"), "{after}");
        let in_use = removed(&after, ["weapons", "cannon"]);
        assert!(cell(&in_use, ["ships", "ironclad", "weapons"]).1.unwrap().contains("cannon"));
    }
}

#[test]
fn a_new_row_is_plain_whatever_the_last_one_is() {
    let text = "extends = 'runegun'\nships.wyrm = { base = 'warship', creature = true }\n";
    let after =
        ["guns", "crews", "ships"].iter().fold(text.to_owned(), |text, at| added(&text, at));
    for (place, expected) in [
        (["guns", "new_gun", "lamp_range"], ""),
        (["guns", "new_gun", "damage"], "3d10"),
        (["crews", "new_crew", "tags"], ""),
        (["ships", "new_ship", "creature"], "false"),
    ] {
        assert_eq!(cell(&after, place), (expected.into(), None));
    }
}

#[test]
fn a_new_ship_names_only_what_the_game_still_has() {
    let renames = [["hulls", "cutter"], ["weapons", "ballista"], ["crews", "normal"]];
    let text = renames.iter().fold("extends = 'vessel'\n".to_owned(), |text, [section, row]| {
        renamed(&text, [section, row, "mine"])
    });
    assert_eq!(names(&added(&text, "ships"), "ships").len(), 8);
}

#[test]
fn the_row_of_a_ship_with_parts_shows_its_real_stats_and_price() {
    let proposal = "[ships.built]\nbase = 'hauler'\nparts = { plate = 3, marines = 1 }";
    let text = edited(UPGRADED, TableEdit::Apply { proposal: proposal.into() });
    let grid = view(&new_project(&text), "ships").grid.unwrap();
    let totals = |row: usize| {
        let cells = grid.columns.iter().zip(&grid.rows[row].cells);
        let shown = cells.filter(|(column, _)| column.is_in_use);
        Vec::from_iter(shown.filter_map(|(_, cell)| cell.total.as_deref()))
    };
    // A hauler costs 8,000, and has a speed of 50 and AC 12.
    assert_eq!(totals(5), ["10,200 in all", "35 with parts", "18 with parts", "navy with parts"]);
    assert_eq!(totals(1), [""; 0]);
}

#[test]
fn an_upgraded_ship_still_costs_more_than_its_base() {
    let text = format!(
        "{UPGRADED}ships.tug = {{ base = 'hauler', parts = {{ plate = 1 }} }}\n\
        ships.ram = {{ base = 'hauler', cost = 9000, parts = {{ plate = 1 }} }}\n\
        ships.ram_2 = {{ base = 'ram', cost = 9100, parts = {{ plate = 2 }} }}\n\
        ships.wreck = {{ base = 'hauler', cost = 500 }}\n"
    );
    let prices = |cost: &str| {
        let game = game(&typed(&text, ["ships", "hauler", "cost", cost]));
        ["tug", "ram", "ram_2", "wreck"].map(|ship| game.cost(&game.side(ship).unwrap()))
    };
    assert_eq!(prices("8500"), [9_200, 9_700, 10_500, 500]);
    assert_eq!(prices("20000"), [20_700, 21_700, 22_500, 500]);
}
