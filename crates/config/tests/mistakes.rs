//! Game files and edits as rulebooks print them, and the mistakes that people make in them.

use seatrial_config::{Faults, Game, UncheckedGame};

fn runegun(text: &str) -> Result<Game, Faults> {
    UncheckedGame::parse("game.toml", &format!("extends = 'runegun'\n{text}"))?.check()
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
fn a_new_size_needs_only_its_ram_damage() {
    let game = runegun("rules.ram_damage.huge = '20d10'\nships.warship.size = 'Huge'").unwrap();
    assert_eq!(Vec::from_iter(game.resolved().at("rules").at("ram_damage").names()).len(), 4);
}

#[test]
fn a_likely_mistake_is_a_warning() {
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
fn an_error_suggests_the_fix() {
    let message = |game: Result<Game, Faults>| game.err().expect("it is refused").to_string();
    for (faults, hint) in [
        (runegun("ships.skiff.cost = 1.000"), "thousands or not"),
        (runegun("guns.light.damage = +2"), "3d10+2"),
        (runegun("[guns.long nine]"), "[guns.\"long nine\"]"),
        (runegun("ships.warship.cost = 1,250,000"), "cost = 1250000"),
        (runegun("guns.light.damage = 2d6"), "damage = \"2d6\""),
        (
            UncheckedGame::parse("game.toml", r#"extends = "old\rules.toml""#)
                .and_then(UncheckedGame::check),
            "write a path with /",
        ),
        (
            runegun("").unwrap().with_setting("--set", "ships.skiff.speed=+30"),
            "ships.skiff.speed=150",
        ),
    ] {
        let faults = message(faults);
        assert!(faults.contains(hint), "`{hint}` is not in\n{faults}");
    }
    assert!(runegun("").unwrap().with_setting("--set", "ships.skiff.dex_save=+3").is_ok());
}

#[test]
fn advice_on_a_name_leads_to_one_that_is_accepted() {
    let officer = "ships.raider.officers = [{ name = 'Mate', role = 'captain', start_hp = 9 }]";
    for (text, hint) in [
        (officer, "`start_hp` belongs under [ships.NAME]"),
        ("[spell.frost]\nrange = 60", "did you mean `spells`?"),
        ("[policy.coward]\nbase = 'run'", "did you mean `policies`?"),
        ("[crew.goblins]\nbase = 'navy'", "did you mean `crews`?"),
        ("ships.raider.hull = 'light'", "belongs to the vessel game"),
        ("guns.light.on_hit = ['foe gains breach hull']", "did you mean `hull_breach`?"),
        ("guns.heavy.on_crit = ['foe gains torn sails']", "did you mean `sails_torn`?"),
        ("guns.heavy.on_crit = ['self loses torn_sails']", "did you mean `sails_torn`?"),
        ("guns.light.on_hit = ['foe gains Hull Breach']", "did you mean `hull_breach`?"),
        ("guns.light.on_hit = ['foe gains breach_hull']", "did you mean `hull_breach`?"),
    ] {
        let faults = runegun(text).err().expect("it is refused").to_string();
        assert!(faults.contains(hint), "`{hint}` is not in\n{faults}");
    }
    assert!(runegun("guns.light.on_hit = ['foe gains hull_breach']").is_ok());
}

#[test]
fn a_count_beside_a_ships_name_is_offered_as_a_side() {
    let game = runegun("ships.'Sea+Air'.base = 'skiff'").unwrap();
    for (typed, side) in [
        ("4 haulers", "hauler:4"),
        ("3 x Raider", "raider:3"),
        ("lantern x2", "lantern:2"),
        ("\"2 sea+air\"", "\"Sea+Air\":2"),
    ] {
        let fault = game.side(typed).unwrap_err().to_string();
        assert!(fault.contains(&format!("did you mean `{side}`?")), "{fault}");
        assert!(game.side(side).is_ok());
    }
}

#[test]
fn a_bracket_that_is_never_closed_is_one_error_on_its_own_line() {
    let rest = "\n[ships.raider]\nhp = 210\nguns = { light = 2 }\n[policies.wary]\nbase = 'run'\npilot = ['flee']\n";
    for (mistake, message) in [
        ("fight.start_range = [150, 300", "no closing `]`"),
        ("fight.roster = [\n  'skiff',\n  'raider',", "no closing `]`"),
        ("ships.skiff.guns = { light = 2", "no closing `}`"),
        ("ships.skiff.officers = [{ name = 'Mate', role = 'captain' ]", "no closing `}`"),
        ("[ships.skiff", "no closing `]`"),
        ("fight.roster = ['skiff', 'raider]", "not valid TOML"),
    ] {
        let faults = runegun(&format!("{mistake}{rest}")).err().expect("it is refused").to_string();
        assert!(faults.matches("error").count() == 1, "{faults}");
        assert!(faults.contains(message) && faults.contains("game.toml:2:"), "{faults}");
    }
}

#[test]
fn an_effect_that_can_never_act_is_a_warning() {
    let warnings = |effect: &str, giver: &str| {
        runegun(&format!("effects.dazed = {{ {effect} }}\n{giver}")).unwrap().warnings().concat()
    };
    let on_hit = "guns.light.on_hit = ['foe gains 2 dazed']";
    for ends in ["on_turn = ['Self loses DAZED']", "max = 1, on_turn = ['self loses 1 dazed']"] {
        assert!(
            warnings(&format!("stops = ['pilot'], {ends}"), on_hit)
                .contains("ends before it can stop")
        );
    }
    assert_eq!(
        warnings("stops = ['pilot'], max = 2, on_turn = ['self loses 1 dazed']", on_hit),
        ""
    );
    assert!(
        warnings("ac = -1, on_gain = ['self loses dazed']", on_hit)
            .contains("as soon as it is gained")
    );
    assert!(warnings("ac = -1", "").contains("can never act"));
    for giver in [
        on_hit,
        "ships.skiff.effects.dazed = 1",
        "ships.skiff.uses.dazed = 1\npolicies.ram.crew = ['use dazed']",
        "rules.effects.dazed = 1",
        "rules.damage_table.dazed = 1",
        "parts.gong.adds.effects.dazed = 1",
    ] {
        assert_eq!(warnings("ac = -1", giver), "", "{giver}");
    }
}

#[test]
fn start_ranges_are_not_split_at_a_decimal_comma_a_unit_or_a_remark() {
    let ranges = |typed: &str| runegun(&format!("fight.start_range = {typed}"));
    for (typed, plain) in [
        ("'90 ft/round'", "90"),
        ("'90 (near, in fog) or 600'", "[90, 600]"),
        ("'90/600'", "[90, 600]"),
    ] {
        assert_eq!(ranges(typed).unwrap().hash(), ranges(plain).unwrap().hash(), "{typed}");
    }
    for typed in ["'2,5k'", "'1.200,00'"] {
        assert!(ranges(typed).err().unwrap().to_string().contains("could be decimal"), "{typed}");
    }
}
