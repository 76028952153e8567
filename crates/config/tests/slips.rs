//! Game files and edits as rulebooks print them, and the slips that people make in them.

use seatrial_config::{Draft, Faults, Game};

fn runegun(text: &str) -> Result<Game, Faults> {
    Draft::parse("game.toml", &format!("extends = 'runegun'\n{text}"))?.check()
}

#[test]
fn dice_and_numbers_are_read_as_stat_blocks_print_them() {
    for (printed, plain) in [
        ("guns.light.damage = '22 (4d10)'", "guns.light.damage = '4d10'"),
        ("guns.light.damage = '2d8 − 1'", "guns.light.damage = '2d8-1'"),
        ("guns.light.damage = '2d8+-1'", "guns.light.damage = '2d8-1'"),
        (
            "guns.light.damage = '2d8 Fire damage'",
            "guns.light = { damage = '2d8', damage_type = 'fire' }",
        ),
        (
            "ships.skiff = { cost = '1.5k', speed = '50 yd' }",
            "ships.skiff = { cost = 1500, speed = 150 }",
        ),
    ] {
        let game = runegun(printed).unwrap();
        assert_eq!(
            (game.hash(), game.warnings()),
            (runegun(plain).unwrap().hash(), vec![]),
            "{printed}"
        );
    }
}

#[test]
fn a_new_size_needs_only_its_ram() {
    let game = runegun("rules.ram_damage.huge = '20d10'\nships.warship.size = 'Huge'").unwrap();
    assert_eq!(Vec::from_iter(game.resolved().at("rules").at("ram_damage").names()).len(), 4);
}

#[test]
fn a_likely_slip_is_a_warning() {
    for (text, warning) in [
        ("guns.heavy.damage = '6-60'", "can never deal damage"),
        ("guns.heavy.damage = '40 (6d10)'", "averages 33"),
        ("guns.heavy.damage_type = 'pyschic'", "did you mean `psychic`?"),
        ("rules.lamp_affects = ['hsuk']", "did you mean `husk`"),
    ] {
        assert!(runegun(text).unwrap().warnings().concat().contains(warning), "{text}");
    }
}

#[test]
fn an_error_shows_the_mend() {
    let told = |game: Result<Game, Faults>| game.err().expect("it is refused").to_string();
    for (faults, mend) in [
        (runegun("ships.skiff.cost = 1.000"), "thousands or not"),
        (runegun("guns.light.damage = +2"), "3d10+2"),
        (runegun("[guns.long nine]"), "[guns.\"long nine\"]"),
        (runegun("ships.warship.cost = 1,250,000"), "cost = 1250000"),
        (runegun("guns.light.damage = 2d6"), "damage = \"2d6\""),
        (
            Draft::parse("game.toml", r#"extends = "old\rules.toml""#).and_then(Draft::check),
            "write a path with /",
        ),
        (runegun("").unwrap().with("--set", "ships.skiff.speed=+30"), "ships.skiff.speed=150"),
    ] {
        let faults = told(faults);
        assert!(faults.contains(mend), "`{mend}` is not in\n{faults}");
    }
    assert!(runegun("").unwrap().with("--set", "ships.skiff.dex_save=+3").is_ok());
}
