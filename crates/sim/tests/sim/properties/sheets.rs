//! A game that is written as sheets reads back the same, in every format.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use seatrial_config::{Game, UncheckedGame};
use seatrial_report::{Document, Format, csv};
use seatrial_sheets::{export, take_ships};

use super::games::Magnitudes;

/// Names that a format, or the reader's own leniency, could take for something else.
const AWKWARD: [&str; 48] = [
    "two\nlines = 1",
    "tab\there",
    "cr\r\nlf",
    "\u{1b}[31m",
    "\u{202e}back",
    "a\u{2060}b",
    " padded ",
    "wide  gap",
    "no\u{a0}break",
    "a_x000D_b",
    "\"Lucky\"",
    "\"a\\nb\"",
    "'tis",
    "'=1",
    "=1+1",
    "-",
    "none",
    "unlimited",
    "007",
    "1-2",
    "TRUE",
    "Total",
    "Speed",
    "name",
    "heavy gun",
    "lights",
    "ballistae",
    "raiders",
    "Lantern ship",
    "2 light",
    "a, b and c",
    "x; y",
    "Mk. II.",
    "star*",
    "dagger†",
    "a|b",
    "a\\|b\\",
    "**bold**",
    "~~gone~~",
    "<!-- x -->",
    "<br>",
    "&amp;",
    "[^1]",
    "`tick`",
    "a@b.com",
    "{ a = 1 }",
    "# 1",
    "Żółw 船",
];

/// Returns a game in which everything has an awkward name, with parts that only some ships may have.
fn awkward(ruleset: &str, seed: u64) -> String {
    let (guns, gun, ship) = match ruleset {
        "runegun" => ("guns", "heavy", "raider"),
        _ => ("weapons", "cannon", "corsair"),
    };
    let mut names = AWKWARD.map(|name| serde_json::Value::from(name).to_string());
    names.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    let mut text = format!("extends = '{ruleset}'\n");
    for [parent, child, own_gun, crew, policy, part, refit, officer] in
        names.as_chunks().0.iter().take(3)
    {
        text += &format!(
            "{guns}.{own_gun} = {{ base = '{gun}', damage = '2d4' }}
            crews.{crew} = {{ base = 'normal', hp = 7 }}
            policies.{policy} = {{ base = 'standard' }}
            parts.{part} = {{ adds = {{ ac = 1, {guns} = {{ {own_gun} = 1 }} }}, only = [{parent}], most = 2 }}
            parts.{refit} = {{ sets = {{ crew_type = {crew} }}, only = ['{ship}'] }}
            ships.{parent} = {{ base = '{ship}', policy = {policy}, {guns} = {{ {own_gun} = 2 }}, parts = {{ {refit} = 1 }} }}
            ships.{child} = {{ base = {parent}, crew_type = {crew}, parts = {{ {part} = 2 }}, officers = [{{ name = {officer}{} }}] }}\n",
            if ruleset == "runegun" { ", role = 'captain'" } else { "" }
        );
    }
    text
}

/// Writes the game in each format, and reads that into `whole`, its unchecked form. A format with more
/// than ships is also read into a game that has none of those entries.
fn assert_reads_back(game: &Game, whole: &UncheckedGame, text: &str) {
    let (tables, mut document) =
        (export(game), Document { is_a_sheet: true, ..Document::default() });
    document.about.game_hash = game.hash().into();
    let mut bare = UncheckedGame::open(game.ruleset().name, &HashMap::new()).unwrap();
    let is_written = |section: &str| tables.iter().any(|table| table.name == section);
    for section in game.resolved().children().filter(|section| !is_written(&section.name)) {
        for entry in section.children() {
            let name = serde_json::Value::from(&*entry.name);
            bare.set("the rest", &format!("{}.{name}={entry}", section.name))
        }
    }
    tables.into_iter().for_each(|table| document.store(table));
    for (format, decimal_comma, unchecked) in [
        (Format::Csv, false, whole),
        (Format::Csv, true, whole),
        (Format::Xlsx, false, whole),
        (Format::Xlsx, false, &bare),
        (Format::Markdown, false, &bare),
        (Format::Json, false, &bare),
    ] {
        let (mut bytes, mut unchecked) = (Vec::new(), unchecked.clone());
        format
            .write(&document, csv::Dialect { bom: true, decimal_comma }, false, &mut bytes)
            .unwrap();
        take_ships(&mut unchecked, "sheet", &HashMap::from([("sheet".into(), bytes)]));
        let read =
            unchecked.check().unwrap_or_else(|faults| panic!("{format:?}: {faults}\n{text}"));
        assert_eq!(game.changes(&read), [], "{format:?}\n{text}");
        // The cells also show how each name is spelt, and which ships each part is for.
        let cells = |game| {
            Vec::from_iter(export(game).into_iter().map(|table| format!("{:?}", table.rows)))
        };
        assert_eq!(cells(game), cells(&read), "{format:?}\n{text}");
    }
}

#[test]
fn every_value_reads_back() {
    for generated in [Magnitudes::Usual, Magnitudes::Extreme]
        .into_iter()
        .flat_map(|numbers| super::games(8, numbers))
    {
        let mut whole = UncheckedGame::parse("made up", &generated.text).unwrap();
        let edits = generated.text.lines().filter_map(|line| line.strip_prefix("# --set "));
        edits.for_each(|edit| whole.set("made up", edit));
        assert_reads_back(&generated.game, &whole, &generated.text);
    }
}

#[test]
fn awkward_names_parts_and_bases_read_back() {
    for (seed, ruleset) in (0..12).zip(["runegun", "vessel"].into_iter().cycle()) {
        let text = awkward(ruleset, seed);
        let whole = UncheckedGame::parse("awkward", &text).unwrap();
        let game = whole.clone().check().unwrap_or_else(|faults| panic!("{faults}\n{text}"));
        assert_reads_back(&game, &whole, &text);
    }
}
