//! House rules, as a designer meets them.

use super::*;

const GAME: &str = "extends = 'runegun'
    effects.rust = { ac = -1, mend = true, cost = 100, on_turn = ['self takes 2', 'self flees if self.rust > 500'] }
    effects.unused = {}
    guns.light.on_crit = ['foe surrenders']
    ships.raider = { effects = { rust = 3 }, uses = { rust = 1 }, resistances = ['cold', 'force'], immunities = ['acid', 'fire'], start_hp = 150 }";

#[test]
fn each_recipe_of_the_cookbook_runs_with_no_warning_and_changes_a_fight() {
    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let (cookbook, mut recipes) =
        (fs::read_to_string(format!("{ROOT}/docs/cookbook.md")).unwrap(), 0);
    for name in cookbook.lines().filter_map(|line| line.strip_prefix("# ")?.strip_suffix(".toml")) {
        let text = &fs::read_to_string(format!("{ROOT}/configs/examples/{name}.toml")).unwrap();
        let command = text.lines().find_map(|line| line.strip_prefix("#   seatrial ")).unwrap();
        let sandbox = Sandbox::with_file(&format!("{name}.toml"), text);
        let run = match command.starts_with("diff") {
            true => sandbox
                .run_expecting(1, &format!("{command} -n 20000"))
                .assert_says("pairings moved"),
            false => sandbox.run(&format!("{command} -n 2000")).assert_says("wins"),
        };
        assert!(!run.stderr.contains("warning"), "{name}: {}", run.stderr);
        recipes += 1;
    }
    assert_eq!(recipes, 19);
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
        ("guns.light.on_hit = ['target takes 5']", "did you mean `foe`?"),
        ("guns.light.on_hit = ['alies heal 5']", "did you mean `allies`?"),
        ("guns.light.on_hit = ['enemies win']", "only one ship can win"),
        ("guns.light.on_hit = ['foe takes each.hp']", "only a line about `allies`"),
        ("guns.light.on_hit = ['enemies take each.hpp']", "did you mean `each.hp`?"),
        ("guns.light.on_hit = ['enemies within self.range take 5']", "a plain number"),
        ("guns.light.on_miss = ['self takes damage']", "only `on_hit`"),
        ("guns.light.extra_damage = ['2d6 fire']", "the type of its hit"),
        ("effects.b.on_turn = ['self takes roll']", "can read `roll`"),
        ("effects.b.on_wreck = ['self heals 5']", "a wreck is out for good"),
        ("rules.on_start = ['self gains rust']", "starts with `everyone`"),
        ("rules.on_start = ['everyone takes foe.hp']", "`each.hp`"),
        ("policies.ram.crew = ['fire hevy']", "did you mean `heavy`?"),
        ("ships.raider.never_gains = ['sail_torn']", "did you mean `sails_torn`?"),
        ("ships.raider.ammunition = { heavy = 2 }", "a `fired_from`"),
        ("guns.c = { base = 'light', fired_from = 'lamp' }", "which is a lamp"),
        ("guns.c = { base = 'light', fired_from = 'c' }", "ammunition itself"),
        (
            "guns.c = { base = 'light', fired_from = 'light' }\nships.skiff.guns = { c = 1 }",
            "cannot mount it",
        ),
        (
            "ships.raider.officers = [{ name = 'P', role = 'pilot', orders = ['repair'] }]",
            "a pilot cannot have",
        ),
        (
            "spells.s = { range = 9, damage = '1', roll = 'save', hands = 0 }",
            "would strike nothing",
        ),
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

#[test]
fn a_rule_that_can_never_act_gets_a_warning() {
    let chain = "guns.chain = { base = 'light', fired_from = 'heavy' }";
    let officer =
        |keys| format!("ships.raider.officers = [{{ name = 'O', role = 'deckhand', {keys} }}]");
    for (rule, warning) in [
        (chain.to_owned(), "in no ship's `ammunition`"),
        (format!("{chain}\nships.raider.ammunition = {{ chain = 2 }}"), "no order fires the `chain` of `raider`"),
        (format!("{chain}\nships.skiff.ammunition = {{ chain = 2 }}"), "mounts no `heavy`"),
        ("guns.light.on_miss = ['self takes 5 if roll == 20']".into(), "can never run"),
        ("rules.on_start = ['everyone takes 5 if round > 1']".into(), "can never run"),
        ("guns.odd = { base = 'light', on_hit = ['foe takes 5'] }".into(), "since no ship has it"),
        ("effects.e = { max = 0, lasts = 2, on_gain = ['self heals 5'] }\nguns.light.on_hit = ['self gains e']".into(), "its `lasts` can never act"),
        ("effects.e.ac = 1\nships.raider.uses = { e = 1 }".into(), "no policy has the order `use e`"),
        (officer("orders = ['fire']"), "only a gunner"),
        (format!("effects.e.ac = 1\nrules.effects = {{ e = 1 }}\n{}", officer("orders = ['use e']")), "neither they nor the ship"),
        ("effects.e = { max = 3, on_turn = ['self flees if self.e >= 5'] }\nrules.effects = { e = 1 }".into(), "can never run"),
        ("effects.e.on_turn = ['self gains e']".into(), "no ship starts with it"),
        ("guns.light.extra_damage = ['5 if distance > 700']".into(), "can never run"),
        (format!("{}\nparts.p.adds.ammunition.chain = 1", chain.replace(" }", ", reload = 3 }")), "`guns.chain.reload` does nothing"),
        (
            format!("{chain}\npolicies.ram.crew = ['fire chain']\nships.raider = {{ ammunition = {{ chain = 2 }}, officers = [{{ name = 'G', role = 'gunner', gun = 'heavy' }}] }}"),
            "named gunners keep every `heavy`",
        ),
        (officer("gun = 'heavy', orders = ['fire light']").replace("deckhand", "gunner"), "only their own gun"),
        ("ships.raider.arrives = 5000".into(), "after the `round_limit`"),
    ] {
        let run = Sandbox::with_file("seatrial.toml", &format!("extends = 'runegun'\n{rule}")).run("ships");
        let run = run.assert_says(warning);
        assert_eq!(run.stderr.matches("warning").count(), 1, "{}", run.stderr);
    }
}

/// A gun that hits on all but a natural 1, against targets that any hit wrecks, and that never shoot back.
const TARGET_PRACTICE: &str = "extends = 'runegun'
    fight = { round_limit = 2, start_range = 10, policy = 'shoot' }
    policies.shoot = { pilot = [], crew = ['fire'] }
    ships.gun = { base = 'skiff', guns = { light = 1 } }
    ships.mark = { base = 'skiff', ac = 0, hp = 1, threshold = 0, guns = {} }";

#[test]
fn duel_says_how_far_a_side_gets_through_the_waves() {
    let sandbox = Sandbox::with_file("seatrial.toml", TARGET_PRACTICE);
    for sides in ["gun 'mark then mark then mark'", "'mark then mark then mark' gun"] {
        let answer = sandbox.json(&format!("duel {sides} -n 40000"));
        let rates = answer["waves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["beaten_rate"].as_f64().unwrap());
        // Two shots get through one wave unless both miss, through two if both hit, and never through three.
        let expected = [1.0 - 0.05 * 0.05, 0.95 * 0.95, 0.0];
        assert_eq!(
            rates.zip(expected).filter(|(rate, expected)| (rate - expected).abs() < 0.005).count(),
            3
        );
    }
    sandbox.run("replay gun 'mark then mark'").assert_says("mark #2 arrives");
}

#[test]
fn audit_ranks_the_rules_and_names_those_that_never_act() {
    let rules = "effects.doom.on_turn = ['self surrenders', 'self takes 1 if self.crew > 500']
        effects.spare = { base = 'doom' }
        ships.gun.effects = { doom = 1 }";
    let sandbox = Sandbox::with_file(
        "seatrial.toml",
        &format!(
            "{TARGET_PRACTICE}\n{}",
            rules.replace("ships.gun.effects", "ships.doomed.base = 'gun'\nships.doomed.effects")
        ),
    );
    let rows = sandbox.rows("audit doomed mark --rules -n 500");
    let of = |key: &str| Vec::from_iter(rows.iter().filter(|row| row["ruling"] == key));
    // The doomed ship wins only if its crew acts before its pilot. Without the rule, it misses twice 1 time in 400.
    for key in ["effects.doom", "effects.doom.on_turn.0"] {
        let as_given =
            of(key).into_iter().find(|row| row["a"] == "doomed" && row["b"] == "mark").unwrap();
        assert!(rows[..4].contains(as_given) && number(as_given, "new_rate") > 0.98, "{key}");
    }
    for key in ["effects.doom.on_turn.1", "effects.spare", "rules.ram_save_dc"] {
        assert!(
            !of(key).is_empty() && of(key).iter().all(|row| row["status"] == "not exercised"),
            "{key}"
        );
    }
    let tried = |key| {
        std::collections::BTreeSet::from_iter(
            of(key).into_iter().map(|row| row["alternative"].as_str()),
        )
    };
    assert_eq!(tried("rules.breach_damage"), ["5", "20"].into());
    assert_eq!(tried("rules.crew_hit_damage"), ["3d3", "6d6"].into());
    assert_eq!(tried("rules.damage_table.hull_breach"), ["none"].into());
}

#[test]
fn train_finds_the_order_that_fires_ammunition() {
    let ammunition = "guns.'long shot' = { base = 'light', fired_from = 'light', damage = '500' }
        ships.loaded = { base = 'gun', ammunition = { 'long shot' = 1 } }
        ships.hulk = { base = 'mark', hp = 400, crew = 60, crew_min = 1 }";
    let sandbox = Sandbox::with_file("seatrial.toml", &format!("{TARGET_PRACTICE}\n{ammunition}"));
    let rows = sandbox.rows("train loaded hulk -n 256");
    assert!(rows.iter().any(|row| row["line"].starts_with("fire \"long shot\"")), "{rows:?}");
}

#[test]
fn a_gun_whose_lines_run_only_in_its_copies_gets_no_warning() {
    let game = "extends = 'runegun'
        guns.pattern = { base = 'light', on_hit = ['foe takes 3'] }
        guns.keen.base = 'pattern'
        ships.skiff.guns = { keen = 1 }";
    assert_eq!(Sandbox::with_file("seatrial.toml", game).run("ships").stderr, "");
}

#[test]
fn an_effect_cannot_take_the_name_of_what_a_stock_policy_reads() {
    let run = |status, game| {
        Sandbox::new()
            .run_expecting(status, &format!("ships --game {game} --set effects.threshold.speed=1"))
    };
    run(2, "vessel").assert_says("already uses that word");
    run(0, "runegun");
}

#[test]
fn diff_names_the_key_of_a_named_character_that_changed() {
    let game = "extends = 'runegun'
        effects.e.attack = 1
        ships.raider.officers = [{ name = 'Ann', role = 'captain', uses = { e = 1 }, orders = ['use e'] }]";
    let run = Sandbox::with_file("seatrial.toml", game)
        .run("diff skiff --change ships.raider.officers.Ann.uses.e=3");
    run.assert_says("ships.raider.officers.Ann.uses { e = 1 } { e = 3 }");
}

#[test]
fn waves_without_quotes_get_a_tip() {
    for command in ["duel", "matrix"] {
        Sandbox::new()
            .run_expecting(2, &format!("{command} raider skiff then hauler"))
            .assert_says("goes in quotes");
    }
}
