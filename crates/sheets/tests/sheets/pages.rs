//! What is and is not a ship, on a page of Markdown or of plain text.

use seatrial_config::UncheckedGame;

use super::{assert_has, assert_refused, assert_reports, assert_ships, files_with, read};

const TABLE: &str = "| Ship | Base | AC |\n|---|---|---|\n| Smew | hauler | 11 |\n";
const STATS: &str = "AC: 12\nHP: 95\nSpeed: 70 ft.\nCrew: 7\n";

#[test]
fn what_a_comment_hides_is_not_read() {
    let unchecked =
        "| Ship | Base | AC | HP | Speed |\n|-|-|-|-|-|\n| Sketch | raider | 1 | 2 | 3 |";
    for text in [
        format!("{TABLE}\n<!-- not yet\n\n{unchecked}\n\n-->"),
        format!("<!--\n{unchecked}\n-->\n\n{TABLE}"),
        format!("{TABLE}<!-- | Sketch | raider | 9 | -->"),
        format!("{TABLE}\n<!--\n## Sketch\n{STATS}-->"),
        TABLE.replace("11", "<!-- 14 --> 11"),
    ] {
        let game = read(&text);
        assert_ships(&game, &["Smew"]);
        assert_has(&game, "smew.ac=11");
        assert_reports(&game, &["the comment at line"]);
    }
}

#[test]
fn a_subtitle_is_not_the_name() {
    for title in [
        "## Smew\n*Ferry of the inner isles*\n",
        "## Smew\n\n_Ferry_\n\n",
        "## Smew\nFerry\n\n",
        "## Smew\n**Ferry of the inner isles**\n\n",
        "## Smew\n### The last ferry of the season\n",
        "## Smew\n#### Medium vehicle (40 ft. by 10 ft.)\n",
        "Smew\nA ferry of the inner isles\n",
        "**Smew**\n\nIt is slow, but it never sinks.\n\n",
        "# Our ships\nSmew\n",
        "Name: Smew\n",
    ] {
        assert_ships(&read(format!("{title}{STATS}")), &["Smew"]);
    }
}

#[test]
fn a_label_that_is_not_known_is_a_warning_and_ends_no_block() {
    for label in ["Masts: 2", "**Masts** two", "- **Masts:** 2", "Masts 2"] {
        let game = read(format!("Smew\n{}", STATS.replace("Speed", &format!("{label}\nSpeed"))));
        assert_has(&game, "smew.hp=95; smew.crew=7");
        assert_reports(&game, &["`Masts` (line 4)"]);
    }
}

#[test]
fn blocks_need_no_colons_and_no_gap_between_them() {
    let stats = STATS.replace(':', "");
    let game = read(format!("Smew\n{stats}Mark 2\n{}", stats.replace("95", "96")));
    assert_has(&game, "smew.hp=95; Mark 2.hp=96; Mark 2.speed=70");
}

#[test]
fn a_pages_title_is_not_its_first_ships_name() {
    for title in ["# Chapter 5", "Our designs"] {
        assert_ships(&read(format!("{title}\nSmew\n{STATS}\nScaup\n{STATS}")), &["Smew", "Scaup"]);
    }
}

#[test]
fn a_label_may_be_shortened_and_a_value_may_be_words() {
    let game = read(format!("Smew\n{STATS}Min. crew: 3\nGuns two light\nCrew type navy\nCost: 40"));
    assert_has(&game, "smew.crew_min=3; smew.guns.light=2; smew.crew_type=navy; smew.cost=40");
}

#[test]
fn tables_and_stat_blocks_may_share_a_page() {
    assert_ships(
        &read(format!("## Scaup\n{STATS}\n{TABLE}\n## Eider\n{STATS}")),
        &["Scaup", "Smew", "Eider"],
    );
}

#[test]
fn a_table_of_something_else_is_passed_over_and_named() {
    let game = read(format!("{TABLE}\n| Wind | Days |\n|-|-|\n| Fair | 3 |"));
    assert_ships(&game, &["Smew"]);
    assert_reports(&game, &["the table that starts with `Wind` (line 5)"]);
    let game = read("Ship,Speed,AC,HP,Crew\nSmew,70,12,95,7\n\nVoyages\nWind,Days\nFair,3\nFoul,9");
    assert_ships(&game, &["Smew"]);
    assert_reports(&game, &["the table that starts with `Voyages`"]);
}

#[test]
fn a_table_that_is_typed_loosely_loses_no_row_and_no_cell() {
    let more = "| Scaup | skiff | 9 |";
    for text in [
        format!("{TABLE}\n{more}"),
        format!("{}{more}", TABLE.replace("|---|---|---|", "|---|")),
        format!("```\n{TABLE}{more}\n```"),
        "Ship | Base\n--|--|--\nSmew | hauler\n\nScaup | skiff".into(),
        format!("Our ships:\n{TABLE}{more}"),
        format!("{TABLE}{more}").replace("\n|", "\n    |"),
    ] {
        assert_ships(&read(text), &["Smew", "Scaup"]);
    }
    assert_refused(format!("{TABLE}| Scaup | skiff | 9 | 40 |"), &["line 4", "more cells"]);
}

#[test]
fn an_encoding_that_is_not_unicode_is_named() {
    let text = "Ship,Base\nŻuraw,skiff";
    assert_reports(
        &read(encoding_rs::WINDOWS_1250.encode(text).0),
        &["not in Unicode", "windows-125"],
    );
    assert_eq!(read(text).warnings(), [""; 0]);
    let game =
        files_with(encoding_rs::WINDOWS_1250.encode("extends = 'runegun'\nname = 'Żegluga'").0);
    assert_reports(
        &UncheckedGame::open("sheet", &game).unwrap().check().unwrap(),
        &["not in Unicode"],
    );
}

#[test]
fn a_row_of_units_changes_no_column() {
    let (header, row) = ("Ship,Base,Crew min,Crew,AC,Dex save,Cost", "Smew,hauler,4,9,11,+1,700");
    let game = read(format!("{header}\n,-,min,persons,n/a,pts,$\n{row}"));
    assert_eq!(read(format!("{header}\n{row}")).changes(&game), []);
}

#[test]
fn stars_after_digits_are_not_italics() {
    let game = read(format!("Smew\n{STATS}Guns: 3*light, 2*heavy\n"));
    assert_has(&game, "smew.guns.light=3");
    assert_has(&game, "smew.guns.heavy=2");
}

#[test]
fn a_ship_under_a_deeper_heading_is_no_component_of_the_one_before() {
    let game = read(format!("## Smew\n{STATS}\n### Gadwall\n{STATS}"));
    assert_ships(&game, &["Smew", "Gadwall"]);
}

#[test]
fn a_name_that_starts_with_a_size_is_named_if_it_is_passed_over() {
    assert_reports(&read(format!("# Smew\n\nSmall Wonder\n{STATS}")), &["and not `Small Wonder`"]);
}

#[test]
fn a_weapon_that_opens_a_paragraph_is_fitted() {
    let weapons = "***Light Guns (3).*** Armor Class 18, Hit Points 40\n\n\
                   ***Heavy Gun.*** *Ranged Weapon Attack:* +4 to hit. *Hit:* 33 (6d10) damage.";
    let game = read(format!("## Smew\n{STATS}\n### Actions\n\n{weapons}\n\n## Gadwall\n{STATS}"));
    assert_ships(&game, &["Smew", "Gadwall"]);
    for key in ["smew.guns.light=3", "smew.guns.heavy=1", "smew.ac=12", "smew.hp=95"] {
        assert_has(&game, key);
    }
}
