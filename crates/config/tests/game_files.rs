//! Game files, `--set` and sides.

use std::collections::HashMap;

use seatrial_config::{Game, Ruleset, UncheckedGame, json_schema};

fn game(text: &str) -> Game {
    UncheckedGame::parse("game.toml", text).and_then(UncheckedGame::check).unwrap()
}

fn faults(text: &str) -> String {
    UncheckedGame::parse("game.toml", text)
        .and_then(UncheckedGame::check)
        .err()
        .unwrap_or_else(|| panic!("accepted: {text}"))
        .to_string()
}

fn runegun(text: &str) -> Game {
    game(&format!("extends = 'runegun'\n{text}"))
}

/// Returns each key that differs from the stock game, with its new value.
fn changes(game: &Game) -> Vec<String> {
    let changes = Game::stock(game.ruleset().name).unwrap().changes(game);
    changes
        .into_iter()
        .map(|change| format!("{}={}", change.key, change.new.unwrap_or_default()))
        .collect()
}

#[track_caller]
fn assert_contains_all(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} is not all in\n{message}");
}

#[test]
fn entries_merge_key_by_key_and_a_value_is_replaced_whole() {
    assert_eq!(
        changes(&runegun("[ships.raider]\nguns = { heavy = 2, lamp = 0 }")),
        ["ships.raider.guns={ heavy = 2 }"]
    );
}

#[test]
fn a_ruleset_brings_no_ships_but_all_else_that_is_stock() {
    let own = game(&format!(
        "ruleset = 'vessel'\n[ships.tub]{}",
        Ruleset::named("vessel")
            .unwrap()
            .stock
            .split("[ships.courier]")
            .nth(1)
            .unwrap()
            .split("\n\n")
            .next()
            .unwrap()
    ));
    assert_eq!(
        (own.roster().len(), own.catalog().policies.len()),
        (1, Game::stock("vessel").unwrap().catalog().policies.len())
    );
    assert_contains_all(&own.caveat().unwrap(), &["Your ships use", "weapons (ballista)"]);
}

#[test]
fn set_changes_one_count_before_base_is_resolved() {
    let game = runegun("[ships.copy]\nbase = 'raider'")
        .with_setting("--set", "ships.raider.hp=1")
        .unwrap();
    let edited = game.with_setting("--set", "ships.Copy.guns.heavy=2").unwrap();
    let change = &game.changes(&edited)[0];
    assert_eq!(
        (&*change.key, change.new.as_deref()),
        ("ships.copy.guns", Some("{ heavy = 2, light = 4 }"))
    );
    assert_eq!(
        edited.hash(),
        runegun(
            "ships.raider.hp = 1\n[ships.copy]\nbase = 'raider'\nguns = { light = 4, heavy = 2 }"
        )
        .hash()
    );
}

#[test]
fn set_takes_bare_strings_quoted_names_and_list_items() {
    let game = runegun(
        "[ships.\"Mk. II\"]\nbase = 'raider'\nofficers = [{ name = 'Kit', role = 'captain' }]",
    );
    for setting in [
        "guns.light.damage=2D6 + 1",
        "ships.\"mk. ii\".hp=5",
        "guns.light.range.1=700",
        "ships.'Mk. II'.officers.kit.hp=9",
    ] {
        assert_eq!(
            game.changes(&game.with_setting("--set", setting).unwrap()).len(),
            1,
            "{setting}"
        );
    }
    for setting in [
        "ships.raider.hp",
        "=5",
        "ships..hp=5",
        "ships.raider.hp.x=1",
        "ships=5",
        "guns.light.range.2=1",
        "extends=vessel",
    ] {
        assert!(game.with_setting("--set", setting).is_err(), "{setting}");
    }
}

#[test]
fn the_hash_ignores_spelling_order_and_goals_but_no_value() {
    let stock = Game::stock("runegun").unwrap();
    let respelled = runegun(
        "# a note\n[Ships.Raider]\nHP = 200.0\nguns = { Heavy = 1, light = 4 }\n[guns.light]\ndamage = '2D10 + d10'\n\
         [[expect]]\na = 'raider'\nb = 'skiff'\nmean_rounds = [1, 9]",
    );
    assert_eq!(respelled.hash(), stock.hash());
    assert_ne!(runegun("ships.raider.cost = 1").hash(), stock.hash());
}

#[test]
fn a_price_counts_guns_hands_and_being_used() {
    let game = runegun(
        "guns.light.cost = 100\ncrews.normal.cost = 10\n[ships.old]\nbase = 'raider'\nused = true",
    );
    let whole = 15_000 + 4 * 100 + 30 * 10;
    assert_eq!(
        ["raider", "old:2"].map(|side| game.cost(&game.side(side).unwrap())),
        [whole, whole]
    );
}

#[test]
fn a_fault_shows_its_file_line_key_and_a_hint() {
    let message = faults("extends = 'runegun'\n\n[ships.raider]\ntreshold = 10");
    assert_contains_all(
        &message,
        &[
            "game.toml:4:1",
            "treshold = 10",
            "^^^^^^^^",
            "ships.raider.treshold",
            "did you mean `threshold`?",
        ],
    );
}

#[test]
fn all_faults_come_at_once() {
    let message = faults(
        "extends = 'runegun'\n[ships.raider]\nhp = -16\npolicy = 'kyte'\nguns = { lite = 1 }\n[guns.heavy]\ndamage = '2d0'\nrange = [9, 1]\n\
         [policies.ram]\npilot = ['rma', 'sail if self.hpp > 1']\n[[expect]]\na = 'raider'\nb = 'skiff'\na_win_rate = [45, 55]",
    );
    assert_contains_all(
        &message,
        &[
            "-16",
            "`kite`",
            "light, heavy",
            "one side",
            "longer than",
            "`ram`",
            "`self.hp`",
            "45% is 0.45",
        ],
    );
    assert_eq!(message.matches("error:").count(), 8);
}

#[test]
fn the_other_games_words_are_named_as_such() {
    for text in [
        "rulings.manoeuvre_dc = 3",
        "ships.raider.hull = 'sloop'",
        "[weapons.x]",
        "policies.ram.crew = ['shanty']",
        "policies.ram.pilot = ['ram if self.discord']",
    ] {
        assert_contains_all(
            &faults(&format!("extends = 'runegun'\n{text}")),
            &["belongs to the vessel game"],
        );
    }
    for text in [
        "fight.start_range = 3",
        "ships.lancer.guns = {}",
        "policies.ram.pilot = ['evade']",
        "policies.ram.pilot = ['ram if distance']",
    ] {
        assert_contains_all(
            &faults(&format!("extends = 'vessel'\n{text}")),
            &["belongs to the runegun game"],
        );
    }
}

#[test]
fn each_kind_of_mistake_is_named() {
    for (text, expected) in [
        ("", "exactly one of `extends` and `ruleset`"),
        ("extends = 'runegun'\nruleset = 'runegun'", "exactly one"),
        ("extends = 'runegunn'", "did you mean the stock game"),
        ("ruleset = 'runegun'", "no ships"),
        ("extends = “runegun”", "straight quotes"),
        ("extends = 'runegun'\nrules.hands_per_area = 1", "belongs under [rulings]"),
        ("extends = 'runegun'\nships.raidr.hp = 1", "did you mean `raider`?"),
        ("extends = 'runegun'\nships.x.base = 'y'\nships.y.base = 'x'", "circle"),
        ("extends = 'runegun'\nships.Raider.hp = 1\nships.raider.hp = 2", "the same name"),
        ("extends = 'runegun'\nships.Raider.base = 'skiff'", "the same name"),
        ("extends = 'runegun'\nships.raider.guns = { light = 600, heavy = 600 }", "limit of 1000"),
        ("extends = 'runegun'\nships.raider.crew = 10001", "to 10000"),
        ("extends = 'runegun'\nships.raider.dex_save = 101", "-100 to 100"),
        ("extends = 'runegun'\nships.raider.cost = 1000000000001", "1000000000000"),
        ("extends = 'runegun'\nfight.round_limit = 0", "from 1 to 10000"),
        ("extends = 'runegun'\nfight.start_range = []", "from 1 to 1000 items"),
        ("extends = 'runegun'\nguns.lamp.damage = '1d6'", "only `lamp_range`"),
        (
            "extends = 'runegun'\nships.skiff.officers = [{ name = 'K', role = 'gunner', gun = 'heavy' }]",
            "no `heavy` gun",
        ),
        (
            "extends = 'runegun'\nships.skiff.officers = [{ name = 'K', role = 'captain', spells = [] }]",
            "only a mage",
        ),
        ("extends = 'vessel'\nships.courier.deck_crew = 5", "must be inside"),
        ("extends = 'vessel'\nships.courier.towing = 'battleship'", "tow_helpers = 2"),
        ("extends = 'vessel'\nships.courier.ability = { kind = 'great_gun' }", "needs a `weapon`"),
    ] {
        assert_contains_all(&faults(text), &[expected]);
    }
}

#[test]
fn no_value_of_the_wrong_kind_anywhere_causes_a_panic() {
    for name in seatrial_config::STOCK_GAMES {
        let (stock, schema) = (Game::stock(name).unwrap(), json_schema(Some(name)));
        for (section, inside) in schema["properties"].as_object().unwrap() {
            let entry = inside["additionalProperties"]["properties"].as_object();
            let keys =
                entry.or(inside["properties"].as_object()).into_iter().flat_map(|keys| keys.keys());
            let first = &stock.roster()[0];
            let paths = keys.map(|key| {
                if entry.is_some() {
                    format!("{section}.{first}.{key}")
                } else {
                    format!("{section}.{key}")
                }
            });
            for (path, value) in paths.chain([section.clone()]).flat_map(|path| {
                ["nan", "[[{}]]", "{ kind = [] }"].map(|value| (path.clone(), value))
            }) {
                assert!(
                    stock.with_setting("test", &format!("{path}={value}")).is_err(),
                    "{path}={value}"
                );
            }
        }
    }
}

#[test]
fn files_from_notepad_open_and_extend_each_other() {
    let text = "extends = \"runegun\"\r\n[ships.'Gaiâ, \"Ü\"']\r\nbase = \"raider\"\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let open = |parent: Vec<u8>| {
        let files = HashMap::from([
            ("child.toml".into(), "extends = 'parent.toml'".into()),
            ("parent.toml".into(), parent),
        ]);
        UncheckedGame::open("child.toml", &files)
            .and_then(UncheckedGame::check)
            .map_err(|faults| faults.to_string())
    };
    for bytes in
        [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(open(bytes).unwrap().roster()[5].to_string(), "Gaiâ, \"Ü\"");
    }
    assert_contains_all(
        &open("extends = 'child.toml'".into()).err().unwrap(),
        &["circle", "parent.toml:1"],
    );
    assert_contains_all(&open(vec![b'#'; 11 << 20]).err().unwrap(), &["10 MB"]);
}

#[test]
fn a_side_reads_back_from_the_way_that_it_is_shown() {
    let game = runegun(
        "ships.'+1 Raider'.base = 'raider'\nships.'skiff:2'.base = 'raider'\nships.'\"Q\" ship'.base = 'raider'\nships.'Gaiâ'.base = 'raider'",
    );
    for (typed, shown, ships) in [
        ("RAIDER:1", "raider", 1),
        (" raider + Skiff : 3 @ RAM ", "raider+skiff:3@ram", 4),
        ("+1 raider", "+1 Raider", 1),
        ("\"+1 Raider\":3@ram", "\"+1 Raider\":3@ram", 3),
        ("skiff:2", "skiff:2", 1),
        ("\"skiff\":2", "\"skiff\":2", 2),
        ("\"\"\"Q\"\" ship\":2", "\"\"\"Q\"\" ship\":2", 2),
        ("GAIA\u{302}", "Gaiâ", 1),
    ] {
        let side = game.side(typed).unwrap();
        assert_eq!((&*side.to_string(), side.ship_count()), (shown, ships));
        assert_eq!(game.side(shown).unwrap(), side);
    }
    for typed in [
        "",
        "raider+",
        "raider:0",
        "raider:x",
        "skiff:1001",
        "skiff:600+raider:600",
        "raider@",
        "raider@ram:2",
        "\"raider",
        "rader",
    ] {
        assert!(game.side(typed).is_err(), "{typed}");
    }
}

#[test]
fn a_replaced_section_has_only_the_files_own_entries() {
    let own = game(
        "extends = 'vessel'\nreplaces = ['Roles']\nroles = { line = {}, trader = {}, Escort = {} }",
    );
    assert_eq!(Vec::from_iter(own.resolved().at("roles").names()), ["line", "trader", "Escort"]);
    assert_eq!(own.resolved().at("roles").at("line").at("attack").as_integer(), Some(0));
    assert!(faults("extends = 'vessel'\nreplaces = ['hull']").contains("did you mean `hulls`?"));
    assert!(faults("extends = 'vessel'\nreplaces = 'hulls'").contains("must be a list"));
}

#[test]
fn start_ranges_in_one_text_are_never_joined() {
    let ranges =
        |typed: &str| runegun("").with_setting("--set", &format!("fight.start_range={typed}"));
    assert_eq!(changes(&ranges("90, 450 ft").unwrap()), ["fight.start_range=[90, 450]"]);
    assert!(ranges("90,450").err().unwrap().to_string().contains("two numbers or one"));
}
