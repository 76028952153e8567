//! Edits through the tables, against the text and the game that they should give.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use seatrial_studio::{Project, TableEdit, edit, view};

use crate::{comments, game, new_project, stock};

pub fn edited(text: &str, change: TableEdit) -> String {
    edit(&new_project(text), &change).unwrap()
}

pub fn typed(text: &str, [section, row, key, value]: [&str; 4]) -> String {
    edited(
        text,
        TableEdit::Type {
            section: section.into(),
            cells: vec![(row.into(), key.into(), value.into())],
        },
    )
}

pub fn renamed(text: &str, [section, row, name]: [&str; 3]) -> String {
    edited(text, TableEdit::Rename { section: section.into(), row: row.into(), name: name.into() })
}

pub fn removed(text: &str, [section, row]: [&str; 2]) -> String {
    edited(text, TableEdit::Remove { section: section.into(), row: row.into() })
}

pub fn ships(text: &str) -> Vec<String> {
    game(text).resolved().at("ships").names().map(Into::into).collect()
}

/// Returns a cell's text and its problem.
pub fn cell(text: &str, [section, row, key]: [&str; 3]) -> (String, Option<String>) {
    let grid = view(&new_project(text), section).grid.unwrap();
    let column = grid.columns.iter().position(|column| column.key == key).unwrap();
    let cell = &grid.rows.iter().find(|found| found.name == row).unwrap().cells[column];
    (cell.text.clone(), cell.problem.clone())
}

#[test]
fn a_cell_changes_its_own_characters_and_no_others() {
    let [Project { text, .. }, _] = stock();
    assert_eq!(
        typed(&text, ["ships", "warship", "crew", "1,000"]),
        text.replace("crew = 120 ", "crew = 1000 ")
    );
    assert_eq!(
        typed(&text, ["ships", "skiff", "guns", "light, 2 heavy"]),
        text.replace("{ light = 1 }", "{ light = 1, heavy = 2 }")
    );
    assert_eq!(
        typed(&text, ["rulings", "", "sails_stack", "no"]),
        text.replace("sails_stack = true", "sails_stack = false")
    );
}

#[test]
fn an_edit_keeps_the_files_layout() {
    for (before, after) in [
        ("ships.Raider.HP = 1 # mine\n", "ships.Raider.HP = 77 # mine\n"),
        ("[ships]\nraider = { ac = 9 } # mine\n", "[ships]\nraider = { ac = 9, hp = 77 } # mine\n"),
        ("[ships.raider]\nac = 9\n# mine\n", "[ships.raider]\nac = 9\nhp = 77\n# mine\n"),
        ("", "\n[ships.raider]\nhp = 77\n"),
    ] {
        let whole = |rest| format!("extends = 'runegun'\n{rest}");
        assert_eq!(typed(&whole(before), ["ships", "raider", "hp", "77"]), whole(after));
    }
}

#[test]
fn every_cell_reads_back_as_it_is_shown() {
    let examples = ["named-characters", "shipyard", "vessel-party", "goals", "hot-shot"]
        .map(|name| format!("{}/../../configs/examples/{name}.toml", env!("CARGO_MANIFEST_DIR")));
    let examples = examples.map(|path| new_project(&std::fs::read_to_string(path).unwrap()));
    for project in stock().into_iter().chain(examples) {
        for section in view(&project, "").sections {
            let grid = view(&project, section.key).grid.unwrap();
            let cells = grid.rows.iter().flat_map(|row| {
                grid.columns
                    .iter()
                    .zip(&row.cells)
                    .map(|(column, cell)| (row.name.clone(), column.key.into(), cell.text.clone()))
            });
            let again = edited(
                &project.text,
                TableEdit::Type { section: section.key.into(), cells: cells.collect() },
            );
            assert_eq!(game(&project.text).changes(&game(&again)), [], "{}", section.key);
            assert_eq!(comments(&again), comments(&project.text));
        }
    }
}

#[test]
fn a_bad_cell_is_kept_with_its_cause_and_can_be_corrected() {
    let [Project { text, .. }, _] = stock();
    for (key, bad, cause, good) in [
        ("crew", "", "needs a value", "120"),
        ("crew", "lots", "lots", "120"),
        ("hp", "0", "from 1 to", "500"),
        ("guns", "4", "of which kind", "8 heavy"),
        ("guns", "4 hevy", "hevy", "8 heavy"),
    ] {
        let broken = typed(&text, ["ships", "warship", key, bad]);
        let (shown, problem) = cell(&broken, ["ships", "warship", key]);
        assert_eq!(shown, if bad.is_empty() { "?" } else { bad });
        assert!(problem.as_ref().unwrap().contains(cause), "{problem:?}");
        assert_eq!(view(&new_project(&broken), "").hash, None);
        assert_eq!(typed(&broken, ["ships", "warship", key, good]), text);
    }
}

#[test]
fn a_blank_clears_what_a_base_gives() {
    let text = "extends = 'runegun'\nships.raider.crystals = 3\nships.twin.base = 'raider'\n";
    assert_eq!(cell(text, ["ships", "twin", "crystals"]).0, "3");
    let cleared = typed(text, ["ships", "twin", "crystals", ""]);
    assert_eq!(
        ["raider", "twin"].map(|ship| cell(&cleared, ["ships", ship, "crystals"]).0),
        ["3", ""]
    );
}

#[test]
fn dice_and_their_type_are_edited_apart_or_together() {
    let [Project { text: apart, .. }, _] = stock();
    for (text, old) in
        [("extends = 'runegun'\nguns.light.damage = '3d10 fire'\n", "fire"), (&apart, "piercing")]
    {
        for (key, value, expected) in [
            ("damage", "4d6", ["4d6", old]),
            ("damage", "3d10 cold", ["3d10", "cold"]),
            ("damage_type", "cold", ["3d10", "cold"]),
        ] {
            let text = typed(text, ["guns", "light", key, value]);
            assert_eq!(
                ["damage", "damage_type"].map(|key| cell(&text, ["guns", "light", key])),
                expected.map(|text| (text.into(), None))
            );
        }
    }
}

#[test]
fn a_rename_updates_every_reference() {
    let text = "extends = 'runegun'\nfight.roster = ['raider:2@ram+skiff', 'twin']\nships.twin.base = 'Raider'\n\
        parts.keel = { adds = { ac = 1 }, cost = 5, only = ['raider'] }\n\
        [[expect]] # mine\na = 'raider:4'\nb = 'warship'\na_win_rate = [0.4, 0.6]\n";
    let after = renamed(text, ["ships", "raider", "Sea+Wolf"]);
    assert!(!after.to_lowercase().contains("raider") && after.contains("# mine"), "{after}");
    assert_eq!(game(&after).roster()[0].to_string(), "\"Sea+Wolf\":2@ram+skiff");
    assert_eq!(ships(&after).len(), 6);
    let taken =
        TableEdit::Rename { section: "ships".into(), row: "raider".into(), name: "SKIFF".into() };
    assert!(
        edit(&new_project(text), &taken).unwrap_err().to_string().contains("has that name already")
    );
}

#[test]
fn a_removed_ship_leaves_the_comments_above_it() {
    let [Project { text, .. }, _] = stock();
    let after = removed(&text, ["ships", "skiff"]);
    assert_eq!(ships(&after), ["hauler", "raider", "lantern", "warship"]);
    assert_eq!(comments(&after), comments(&text));
    assert_eq!(ships(&removed("extends = 'runegun'", ["ships", "skiff"])), ships(&after));
}

#[test]
fn goals_can_be_added_and_removed() {
    let add = |text: &str| edited(text, TableEdit::Add { section: "expect".into(), like: None });
    let two = typed(&add(&add("extends = 'vessel'\n")), ["expect", "1", "b", "lancer:2"]);
    let one = removed(&two, ["expect", "0"]);
    assert_eq!(
        one,
        "extends = 'vessel'\n\n[[expect]]\na = \"courier\"\nb = \"lancer:2\"\na_win_rate = [0.45, 0.55]\n"
    );
    assert_eq!(removed(&one, ["expect", "0"]), "extends = 'vessel'\n");
}

#[test]
fn any_section_takes_a_new_row() {
    for project in stock() {
        for section in view(&project, "")
            .sections
            .iter()
            .filter(|section| !["fight", "rules", "rulings"].contains(&section.key))
        {
            let after =
                edited(&project.text, TableEdit::Add { section: section.key.into(), like: None });
            let rows = |text: &str| game(text).resolved().at(section.key).children().count();
            assert_eq!(rows(&after), rows(&project.text) + 1, "{}", section.key);
        }
    }
}

#[test]
fn a_proposal_gives_the_game_that_its_own_file_would() {
    let [Project { text, .. }, _] = stock();
    let proposal = "[ships.skiff]\ncost = 2600\n[ships.built]\nbase = 'raider'\nguns = { heavy = 2 }\n\
        [policies.trained]\nbase = 'standard'\npilot = ['flee']";
    let after = edited(&text, TableEdit::Apply { proposal: proposal.into() });
    assert_eq!(game(&after).hash(), game(&format!("extends = 'runegun'\n{proposal}")).hash());
    assert_eq!(comments(&after), comments(&text));
}

#[test]
fn random_edits_give_what_set_gives() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(15);
    for Project { mut text, .. } in
        stock().into_iter().chain([new_project("extends = 'vessel' # mine")])
    {
        let (mut expected, before) = (game(&text), text.clone());
        for _ in 0..25 {
            let (ship, key) = (
                ships(&text).choose(&mut rng).unwrap().clone(),
                *["hp", "ac", "cost", "start_hp"].choose(&mut rng).unwrap(),
            );
            let value = rng.random_range(if key == "hp" { 30..60 } else { 1..30 }).to_string();
            text = typed(&text, ["ships", &ship, key, &value]);
            expected =
                expected.with_setting("--set", &format!("ships.{ship}.{key}={value}")).unwrap();
        }
        assert_eq!(game(&text).hash(), expected.hash());
        assert_eq!(comments(&text), comments(&before));
    }
}

#[test]
fn comments_survive_the_removal_of_their_keys() {
    let text = "extends = 'runegun'\n# old\nships.hulk.base = 'hauler'\n[fight]\nstart_range = [\n  150, # near\n  600, # far\n]\n\
        [ships.raider]\nbase = 'lantern' # a refit\n";
    let longer = typed(text, ["fight", "", "start_range", "[150, 600, 900]"]);
    assert_eq!(longer, text.replace("# far\n", "# far\n  900,\n"));
    let (shorter, unbased) = (
        typed(text, ["fight", "", "start_range", "[150]"]),
        typed(text, ["ships", "raider", "base", ""]),
    );
    assert_eq!(
        [
            cell(&shorter, ["fight", "fight", "start_range"]).0,
            cell(&unbased, ["ships", "raider", "base"]).0
        ],
        ["150", ""]
    );
    for after in [shorter, unbased, removed(text, ["ships", "hulk"])] {
        assert_eq!(comments(&after), comments(text));
    }
}

#[test]
fn an_effect_is_renamed_in_lines_too() {
    let text = "extends = 'runegun'\nguns.light.on_hit = ['foe gains rust if foe.rust < 2']\n[effects.rust]\n";
    assert_eq!(
        renamed(text, ["effects", "rust", "rot"]).replace('"', "'"),
        text.replace("rust", "rot")
    );
    let copied =
        edited(text, TableEdit::Add { section: "effects".into(), like: Some("rust".into()) });
    assert_eq!(copied, format!("{text}\n[effects.rust_2]\n"));
}

#[test]
fn a_goal_is_typed_in_percentages() {
    let text =
        "extends = 'runegun'\n[[expect]]\na = 'raider'\nb = 'skiff'\na_win_rate = [0.07, 1]\n";
    assert_eq!(cell(text, ["expect", "0", "a_win_rate"]).0, "7% to 100%");
    for bounds in
        ["35% to 57.5%", "35 to 57.5", "[35, 57.5]", "35 – 57.5 %", ".35..0.575", "[0.35, 0.575]"]
    {
        assert_eq!(
            typed(text, ["expect", "0", "a_win_rate", bounds]),
            text.replace("0.07, 1", "0.35, 0.575")
        );
    }
}

#[test]
fn bounds_that_could_mean_two_things_say_so() {
    let text =
        "extends = 'vessel'\n[[expect]]\na = 'courier'\nb = 'lancer'\nmean_rounds = [2, 9]\n";
    for (key, bounds, cause) in
        [("draw_rate", "0 to 1", "at 1% or at 100%"), ("mean_rounds", "3% to 8%", "rounds")]
    {
        let (shown, problem) =
            cell(&typed(text, ["expect", "0", key, bounds]), ["expect", "0", key]);
        assert!(shown == bounds && problem.as_ref().unwrap().contains(cause), "{problem:?}");
    }
    assert_eq!(
        typed(text, ["expect", "0", "mean_rounds", "3 to 8"]),
        text.replace("2, 9", "3.0, 8.0")
    );
}

#[test]
fn a_list_is_split_only_where_that_is_unambiguous() {
    let fight = |key: &str, list: &str| typed("extends = 'runegun'", ["fight", "", key, list]);
    for (key, list, expected) in [
        ("start_range", "200, 400", "[200, 400]"),
        ("start_range", "30,60/1200 ft", "[30, 60, 1200]"),
        ("start_range", "40 yards", "[120]"),
        ("roster", "hauler+skiff:3, warship", r#"["hauler+skiff:3", "warship"]"#),
    ] {
        assert_eq!(game(&fight(key, list)).resolved().at("fight").at(key).to_string(), expected);
    }
    for list in ["200,400", "200 400", "90, 200,400"] {
        let (shown, problem) = cell(&fight("start_range", list), ["fight", "fight", "start_range"]);
        assert!(shown == list && problem.as_ref().unwrap().contains("`200, 400`"), "{problem:?}");
    }
}

#[test]
fn a_cell_that_is_given_what_it_inherits_still_follows_its_base() {
    let text = "extends = 'runegun'\nships.hauler.hp = '1k'\nships.twin.base = 'hauler'\n";
    for (key, same) in [("hp", "1000"), ("cost", "8,000"), ("guns", "2 light"), ("crystals", "")] {
        assert_eq!(typed(text, ["ships", "twin", key, same]), text);
    }
    let cells = [("hauler", "14"), ("twin", "12")];
    let cells = cells.map(|(ship, ac)| (ship.into(), "ac".into(), ac.into())).into();
    let both = edited(text, TableEdit::Type { section: "ships".into(), cells });
    assert_eq!(["hauler", "twin"].map(|ship| cell(&both, ["ships", ship, "ac"]).0), ["14", "12"]);
}
