//! Text that is pasted into the table of ships.

use seatrial_studio::{PastePlan, PasteRequest, paste};

use crate::edits::{cell, edited, ships};
use crate::new_project;

const GAME: &str = "extends = 'runegun'\n";
const COLUMNS: [&str; 5] = ["name", "cost", "size", "speed", "crystals"];

fn planned([row, column]: [&str; 2], text: &str) -> Result<PastePlan, String> {
    let rows = ships(GAME).into_iter().skip_while(|ship| ship != row).collect();
    let columns = COLUMNS.into_iter().skip_while(|key| *key != column).map(Into::into).collect();
    let place = PasteRequest { section: "ships".into(), text: text.into(), rows, columns };
    paste(&new_project(GAME), &place).map_err(|why| why.to_string())
}

fn pasted(place: [&str; 2], text: &str) -> String {
    let Ok(PastePlan::Edits { edits }) = planned(place, text) else { panic!("no edits: {text}") };
    edits.into_iter().fold(GAME.into(), |text, edit| edited(&text, edit))
}

fn row(text: &str, ship: &str) -> [String; 3] {
    ["cost", "size", "speed"].map(|key| cell(text, ["ships", ship, key]).0)
}

#[test]
fn one_row_fills_across_from_a_name() {
    let text = pasted(["hauler", "name"], "\"Old \"\"Tub\"\"\"\t7,500\tLarge\t40 ft\r\n");
    assert_eq!(ships(&text), ["skiff", "Old \"Tub\"", "raider", "lantern", "warship"]);
    assert_eq!(row(&text, "Old \"Tub\""), ["7500", "large", "40"]);
}

#[test]
fn rows_past_the_last_are_added_with_only_what_was_pasted() {
    let text = pasted(["lantern", "name"], "Auk\t1\nlantern\t2\nCrew Ship\t3\n");
    let costs = ["lantern", "Auk", "Crew Ship"].map(|ship| cell(&text, ["ships", ship, "cost"]).0);
    assert_eq!(costs, ["2", "1", "3"]);
    assert_eq!(cell(&text, ["ships", "Auk", "hp"]).0, "500");
    assert_eq!(cell(&text, ["ships", "Crew Ship", "hp"]).1.unwrap(), "It needs a value");
}

#[test]
fn a_header_says_where_cells_go_wherever_they_are_pasted() {
    for place in [["raider", "cost"], ["skiff", "name"], ["warship", "crystals"]] {
        let text = pasted(place, "Speed\tShip\tPrice\n70\tWarship\t61k\n110\tskiff\t450\n");
        assert_eq!(row(&text, "warship"), ["61000", "large", "70"]);
        assert_eq!(row(&text, "skiff"), ["450", "small", "110"]);
        assert_eq!(row(&text, "raider"), ["15000", "medium", "90"]);
    }
    assert_eq!(row(&pasted(["raider", "size"], "Cost\n9\n"), "raider"), ["9", "medium", "90"]);
}

#[test]
fn any_other_table_with_a_header_is_a_sheet() {
    for text in [
        "Ship\tCost\tSpeed\nAuk\t1\t2\n",
        "My fleet\t\t\nShip\tCost\tNotes\nskiff\t1\tfast\n",
        "Ship\tCost (k)\nskiff\t1\n",
        "Preis\tKlasse\n100\tsmall\n",
        "Cost ($k)\n1\n2\n",
        "| Ship | AC | HP |\n|-|-|-|\n| Auk | 1 | 2 |\n",
        "Auk\nArmor Class: 12\nHit Points: 40\nSpeed: 30 ft.\n",
    ] {
        assert_eq!(planned(["skiff", "cost"], text), Ok(PastePlan::Sheet), "{text}");
    }
}

#[test]
fn a_blank_line_is_a_blank_cell() {
    let text = pasted(["skiff", "crystals"], "none\n\n4\n");
    let crystals =
        ["skiff", "hauler", "raider"].map(|ship| cell(&text, ["ships", ship, "crystals"]).0);
    assert_eq!(crystals, ["", "", "4"]);
}

#[test]
fn what_does_not_fit_is_refused_with_its_cause() {
    for (place, text, cause) in [
        (["warship", "cost"], "1\n2\n", "more rows"),
        (["skiff", "speed"], "1\t2\t3\n", "more columns"),
        (["skiff", "name"], "Auk\t1\nAUK\t2\n", "two of the pasted rows"),
    ] {
        assert!(planned(place, text).unwrap_err().contains(cause), "{text}");
    }
}
