//! House rules, as a designer meets them.

use super::*;

const GAME: &str = "extends = 'runegun'
    effects.rust = { ac = -1, mend = true, cost = 100, on_turn = ['self takes 2', 'self flees if self.rust > 500'] }
    effects.unused = {}
    guns.light.on_crit = ['foe surrenders']
    ships.raider = { effects = { rust = 3 }, uses = { rust = 1 }, resistances = ['cold', 'force'], immunities = ['acid', 'fire'], start_hp = 150 }";

#[test]
fn each_recipe_of_the_cookbook_moves_a_fight() {
    let examples =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs/examples")).unwrap();
    let recipes = examples.filter_map(|entry| {
        let (path, text) = entry
            .map(|entry| (entry.file_name(), fs::read_to_string(entry.path()).unwrap()))
            .unwrap();
        let command = text.lines().find_map(|line| line.strip_prefix("#   seatrial diff "))?;
        Some(
            Sandbox::with_file(path.to_str()?, &text)
                .run_expecting(1, &format!("diff {command} -n 4000"))
                .assert_says("pairings moved"),
        )
    });
    assert_eq!(recipes.count(), 9);
}

#[test]
fn duel_counts_what_they_did_and_names_what_never_came_up() {
    let run = Sandbox::with_file("seatrial.toml", GAME).run("duel raider lantern -n 2000");
    run.assert_says("forced to surrender")
        .assert_says("levels mended")
        .assert_says("on_turn: self takes 2")
        .assert_says("Effects that nothing gave in these duels: unused.")
        .assert_says("effects.rust on_turn: self flees if self.rust > 500");
    assert!(!Sandbox::new().run("duel raider lantern -n 20").stdout.contains("mend"));
}

#[test]
fn an_effect_has_a_price_and_its_numbers_can_be_swept() {
    let rows = Sandbox::with_file("seatrial.toml", GAME)
        .rows("sweep effects.rust.cost=100,200 raider -n 1");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| number(row, "a_cost"))), [15_300.0, 15_600.0]);
}

#[test]
fn a_ships_new_keys_read_back_from_a_sheet() {
    let sandbox = Sandbox::with_file("seatrial.toml", GAME);
    let direct = sandbox.run("ships -o x.csv -o -").assert_says("acid, fire").stdout;
    assert_eq!(sandbox.run("ships --ships x.csv -o -").stdout, direct);
}

#[test]
fn a_mistake_gets_a_caret_and_a_suggestion() {
    for (mistake, help) in [
        ("guns.light.on_hit = ['foe gains rsut']", "did you mean `rust`?"),
        ("guns.light.on_hit = ['foe gians rust']", "did you mean `gains`?"),
        ("guns.light.on_hit = ['target takes 5']", "starts with `self` or `foe`"),
        ("guns.light.on_hit = ['foe gains 2 crew_hit']", "with no number"),
        ("guns.light.on_hit = ['foe gains discord']", "belongs to the vessel game"),
        ("guns.light.on_hit = ['foe takes 5 if rust > 1']", "`self.rust` or `foe.rust`"),
        ("guns.light.on_hit = ['foe takes 1d4 hands']", "`loses 1d4 hands`"),
        ("guns.light.on_hit = ['foe loses 5 hp']", "`takes 5`"),
        ("guns.light.on_hit = ['foe gains sails torn']", "`sails_torn`"),
        ("guns.light.on_hit = ['foe gains rust and takes 5']", "one thing"),
        ("guns.light.on_hit = ['foe takes fire 2d6']", "first say how many"),
        ("guns.light.on_hit = ['foe flees if d20 => 9']", "write `>=`"),
        ("ships.raider.resistances = ['fire, cold']", "its own quotes"),
        ("guns.lamp.on_hit = ['foe takes 5']", "a lamp"),
        ("effects.b.on_turn = ['self takes damage']", "only `on_hit`"),
        ("effects.b.on_gain = ['foe gains b']", "an `on_gain` of its own"),
        ("effects.hp = {}", "already uses that word"),
        ("effects.'chain shot' = {}", "one word"),
        ("policies.ram.crew = ['mend sails_torn']", "your own effects"),
        ("policies.ram.pilot = ['ram if d20 > 3']", "a policy cannot"),
        ("ships.skiff.start_hp = 61", "more than its `hp`"),
        ("rules.effects = { smoke = 1 }", "[effects.smoke]"),
    ] {
        let sandbox = Sandbox::with_file(
            "seatrial.toml",
            &format!("extends = 'runegun'\neffects.rust = {{}}\n{mistake}"),
        );
        let run = sandbox.run_expecting(2, "matrix").assert_says(help).assert_says("^");
        assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_damage_type_that_looks_misspelt_gets_a_warning() {
    let warned = |types| {
        let game = format!("extends = 'runegun'\nships.raider.resistances = {types}");
        Sandbox::with_file("seatrial.toml", &game).run("ships").stderr
    };
    assert!(warned("['peircing']").contains("did you mean `piercing`?"));
    assert!(warned("['holy']").contains("nothing deals"));
    assert_eq!(warned("['Fire damage', 'cold']"), "");
}

#[test]
fn a_condition_that_is_always_true_gets_a_warning() {
    let game = "extends = 'runegun'\nguns.light.on_hit = ['foe takes 5 if d20 == 19 or 20']";
    assert!(Sandbox::with_file("seatrial.toml", game).run("ships").stderr.contains("always true"));
}
