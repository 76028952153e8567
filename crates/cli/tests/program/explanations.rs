//! How `duel` and `replay` explain a fight.

use serde_json::Value;

use super::*;

fn assert_covers(row: &Value, [low, high]: [&str; 2], truth: f64) {
    assert!(
        row[low].as_f64().unwrap() - 0.002 <= truth && truth <= row[high].as_f64().unwrap() + 0.002,
        "{truth} in {row}"
    );
}

/// Unarmed skiffs that stay where they are, under one house rule.
fn becalmed(more: &str) -> Sandbox {
    let text = "extends = 'runegun'\npolicies.standard.pilot = []\nships.skiff.guns = {}\nships.twin.base = 'skiff'";
    Sandbox::with_file("seatrial.toml", &format!("{text}\nrules.effects.rule = 1\n{more}"))
}

#[test]
fn a_character_falls_as_often_as_arithmetic_says() {
    let more = "fight.round_limit = 1\neffects.rule.on_turn = ['self loses 2 hands']\nships.twin.officers = [{ name = 'Cook', role = 'deckhand' }]";
    let characters = &becalmed(more).json("duel twin:3 skiff -n 5000")["characters"];
    assert_covers(&characters[0], ["fall_low", "fall_high"], 2.0 / 6.0);
}

#[test]
fn a_comeback_is_counted_from_half_time() {
    // The twin is behind after round 2 of 4, but not after round 1 or 3, and then wins on a d4 of 1.
    let lines = "['self takes 5 if round == 2', 'self heals 5 if round == 3', 'self wins if round == 4 and 1d4 == 1', 'foe wins if round == 4']";
    let sandbox = becalmed(&format!(
        "effects.rule.ac = 1\neffects.fate.on_turn = {lines}\nships.twin.effects.fate = 1"
    ));
    for line in ["duel twin skiff", "duel twin skiff:2"] {
        let swing = &sandbox.json(&format!("{line} -n 4000"))["swing"];
        assert_covers(&swing[0], ["low", "high"], 0.25);
        assert_eq!([&swing[1]["duels"], &swing[2]["duels"]], [4000, 0]);
    }
}

#[test]
fn initiative_is_worth_all_where_the_first_turn_wins() {
    let sandbox = Sandbox::with_file(
        "seatrial.toml",
        "extends = 'vessel'\nrules.effects.rule = 1\neffects.rule.on_turn = ['self wins']",
    );
    assert_eq!(sandbox.json("duel reaver courier -n 200")["swing"][5]["rate"], 1.0);
}

#[test]
fn a_spell_or_ability_that_is_never_used_has_a_reason() {
    let spell = |name, range, kind| {
        format!(
            "spells.{name} = {{ range = {range}, damage = '9d6', damage_type = '{kind}', roll = 'save', harms_objects = true }}"
        )
    };
    let spells = [
        spell("touch", 5, "fire"),
        spell("venom", 9999, "poison"),
        spell("bolt", 9999, "force"),
        spell("spare", 9999, "cold"),
    ];
    let mage = "ships.twin.officers = [{ name = 'Mage', role = 'mage', spells = ['touch', 'venom', 'bolt', 'spare'] }]";
    let powers = becalmed(&format!("effects.rule.ac = 1\n{mage}\n{}", spells.join("\n")))
        .json("duel twin skiff -n 50")["powers"]
        .take();
    for (index, why) in [(0, "out of its range"), (1, "cannot harm"), (3, "earlier spell")] {
        assert!(powers[index]["why_never_used"].as_str().unwrap().contains(why), "{powers}");
    }
    assert!(powers[2]["why_never_used"].is_null());
    Sandbox::new()
        .run("duel lancer@ram reaver -g vessel -n 50 --set ships.lancer.ability.kind=cloak")
        .assert_says("cloak (the policy has no `ability` line)");
}

#[test]
fn duel_says_when_another_policy_would_change_it_and_what_that_rests_on() {
    let json = Sandbox::new().json("duel lantern raider -n 30000");
    assert!(
        ["with board in place of standard", "boarding, whose rule is ours"]
            .iter()
            .all(|part| json["findings"].to_string().contains(part))
    );
    assert!(
        json["other_policies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["duels"].as_u64().unwrap())
            .sum::<u64>()
            <= 1500
    );
}

#[test]
fn audit_tries_the_policy_that_uses_a_ruling() {
    let rows = Sandbox::new().rows("audit merchantman lancer -g vessel -n 1000");
    let largest = rows.iter().find(|row| row["ruling"] == "repairs_per_round").unwrap();
    assert!(
        number(largest, "change").abs() > 0.1
            && [&largest["a_policy"], &largest["b_policy"]].contains(&&"turtle".into()),
        "{largest:?}"
    );
}

#[test]
fn the_standard_policy_teleports_only_when_losing() {
    let row = &Sandbox::new()
        .rows("duel ironclad courier -g vessel -n 200 --set ships.ironclad.ability.kind=teleport")
        [0];
    assert_eq!(row["a_wins"], "200");
}

#[test]
fn a_replay_gives_reasons_and_names() {
    let sandbox = Sandbox::new();
    let log = |line: &str| {
        (0..12)
            .map(|duel| sandbox.run(&format!("replay {line} --duel {duel}")).stdout)
            .collect::<String>()
    };
    let gunnery = log("raider:2 raider@snipe");
    for part in [
        "Advantage from Help cancels Disadvantage from",
        "long range",
        "hits for 3d10",
        "CRITICAL hit for 12d10",
        "raider #2 (a)",
        "raider (b)",
        "hand 2 of raider",
    ] {
        assert!(gunnery.contains(part), "{part}");
    }
    let siege = log("ironclad reaver:2 -g vessel");
    for part in [
        "works cannon: aim, fire",
        "load 3/3",
        "from Offensive to Steady, since its ram hit",
        "and is stunned",
    ] {
        assert!(siege.contains(part), "{part}");
    }
}
