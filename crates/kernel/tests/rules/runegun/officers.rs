use super::*;
use crate::scenario::{MISS, Scenario, hit};

/// Ship `a` with one named character besides the pilot, who acts before its crew.
fn aboard(officer: &str) -> Scenario {
    scenario()
        .set(&format!("a.officers=[{{ name = 'Kit', {officer} }}]"))
        .initiative(&[20, 10, 15, 5, 4])
}

/// Ship `b` with a named pilot.
fn piloted(scenario: Scenario, keys: &str) -> Scenario {
    scenario.set(&format!("b.officers=[{{ name = 'Kit', role = 'pilot', {keys} }}]"))
}

#[test]
fn a_gunner_fires_with_dex_and_adds_proficiency_if_martial() {
    let martial = aboard("role = 'gunner', dex = 4, proficiency = 3, martial = true");
    assert_eq!(martial.play(&[&[D20(8), Sum(5)]]).gauge(1, "hp"), 95);
    assert_eq!(martial.play(&[&[D20(7)]]).gauge(1, "hp"), 100);
    assert_eq!(
        aboard("role = 'gunner', dex = 4, proficiency = 3").play(&[&[D20(10)]]).gauge(1, "hp"),
        100
    );
}

#[test]
fn a_gunner_adds_their_own_dex_to_damage() {
    let scenario = aboard("role = 'gunner', dex = 6").set("rulings.dex_adds_to_damage=true");
    assert_eq!(scenario.play(&[&hit(10)]).gauge(1, "hp"), 84);
}

#[test]
fn the_crew_leaves_a_gunners_gun_and_a_facing_place_alone() {
    let scenario = aboard("role = 'gunner', gun = 'light'")
        .set("a.guns={heavy=3,light=1}")
        .crew("a", &["fire"]);
    let played = scenario.initiative(&[20, 15, 10, 5, 4]).play(&[MISS; 2]);
    assert_eq!(
        (played.lines_with("a fires heavy"), played.lines_with("Kit of a fires light")),
        (1, 1)
    );
}

#[test]
fn the_crew_reloads_a_gunners_gun_and_otherwise_the_gunner_does() {
    let scenario = aboard("role = 'gunner'").set("a.guns={heavy=1}").rounds(4);
    assert_eq!(scenario.play(&[MISS; 2]).lines_with("Kit of a reloads"), 2);
    assert_eq!(scenario.crew("a", &["reload"]).play(&[MISS; 4]).lines_with("Kit of a fires"), 4);
}

#[test]
fn a_dead_gunners_gun_goes_back_to_the_crew() {
    let scenario = aboard("role = 'gunner', hp = 3")
        .crew("a", &["fire"])
        .crew("b", &["fire_at_crew if round == 1"])
        .rounds(2);
    let played = scenario.play(&[MISS, &[Pick(0)], &hit(3), MISS]);
    assert_eq!(
        (played.lines_with("Kit of a fires"), played.lines_with("a fires light")),
        (1, 1 + 1)
    );
}

#[test]
fn a_named_character_is_among_the_crew_and_not_among_its_actions() {
    let scenario = aboard("role = 'deckhand'").set("a.guns.light=20").crew("a", &["fire"]);
    assert_eq!(scenario.play(&[MISS; 3]).gauge(0, "crew"), 5);
}

#[test]
fn a_captain_gives_help_that_lasts_until_a_shot_but_does_not_pile_up() {
    let scenario = aboard("role = 'captain'")
        .set("a.guns.light=4")
        .crew("a", &["fire if round == 3"])
        .rounds(3);
    assert_eq!(
        scenario
            .initiative(&[20, 15, 10, 5, 4])
            .play(&[&[Advantage(1, 1)], MISS])
            .lines_with("with Advantage"),
        1
    );
}

#[test]
fn a_deckhand_takes_one_action_from_the_crews_list_less_the_guns() {
    let scenario = aboard("role = 'deckhand'")
        .set("a.crew=2; b.guns.light=4")
        .crew("a", &["fire", "patch_breach"])
        .crew("b", &["fire"]);
    let played = scenario.initiative(&[3, 2, 1, 20, 19]).play(&[&mishap(HULL_BREACH)[..]; 2]);
    assert_eq!((played.lines_with("Kit of a patches"), played.gauge(0, "breaches")), (1, 1));
}

#[test]
fn a_named_pilot_brings_their_con_save() {
    let scenario = piloted(shooting(), "con_save = 9").pilot("b", &["sail to 999"]);
    assert_eq!(scenario.play(&[&mishap(HELM_SHAKEN), &[D20(6)]]).gauge(1, "position"), 160);
}

#[test]
fn a_named_pilot_can_lend_their_dex_save_to_the_ship() {
    let rammed = |keys| {
        piloted(scenario().pilot("a", &["ram"]).set("a.speed=100; b.creature=true"), keys)
            .play(&[&[Sum(20), D20(9)]])
    };
    assert_eq!(rammed("dex_save = 6, lends_dex_save = true").gauge(1, "hp"), 90);
    assert_eq!(rammed("dex_save = 6").gauge(1, "hp"), 80);
}

#[test]
fn a_named_pilot_rolls_their_own_initiative() {
    let scenario = piloted(shooting(), "initiative = 10").pilot("b", &["evade"]);
    assert_eq!(scenario.play(&[&[Disadvantage(1, 1)]]).lines_with("with Disadvantage"), 1);
}

#[test]
fn when_a_named_pilot_dies_an_ordinary_hand_pilots() {
    let scenario = piloted(scenario(), "hp = 20, ac = 16")
        .crew("a", &["fire_at_crew"])
        .set("b.guns.light=20")
        .crew("b", &["fire"]);
    assert_eq!(scenario.play(&[&[Pick(0), D20(12)], &[D20(1); 4]]).lines_with("b fires"), 4);
    assert_eq!(
        scenario.play(&[&[Pick(0), D20(13), Sum(20)], &[D20(1); 3]]).lines_with("b fires"),
        3
    );
}

#[test]
fn with_no_ordinary_hand_a_named_character_takes_the_helm() {
    assert_eq!(aboard("role = 'gunner'").set("a.crew=1").play(&[]).lines_with("fires"), 0);
}

#[test]
fn a_named_character_fights_a_boarding_with_their_own_stats() {
    let scenario = aboard("role = 'deckhand', melee_attack = 10, melee_damage = '2d6+9'")
        .set("a.crew=1; b.crew=1; a.speed=999");
    let played =
        scenario.set("a.crew_min=1").pilot("a", &["board"]).play(&[&[D20(2), Sum(2)], MISS]);
    assert_eq!(played.each("crew"), [1, 0]);
}

fn casting(spells: &[&str]) -> Scenario {
    let names: Vec<_> = (0..spells.len()).map(|at| format!("s{at}")).collect();
    let mage =
        aboard(&format!("role = 'mage', spells = {names:?}, spell_attack = 7, spell_dc = 15"))
            .crew("a", &["cast"]);
    names
        .iter()
        .zip(spells)
        .fold(mage, |scenario, (name, keys)| scenario.set(&format!("spells.{name}={{ {keys} }}")))
}

const BLAST: &str = "range = 150, damage = '8d6', roll = 'save', uses = 2, harms_objects = true";
const BOLT: &str = "range = 100, damage = '2d6', roll = 'attack', harms_objects = true";
const CHILL: &str = "range = 100, damage = '2d6', roll = 'attack'";

#[test]
fn a_save_spell_deals_half_to_a_ship_that_saves() {
    assert_eq!(casting(&[BLAST]).play(&[&[Sum(21), D20(15)]]).gauge(1, "hp"), 90);
    assert_eq!(casting(&[BLAST]).play(&[&[Sum(25), D20(14), Pick(SAILS_TORN)]]).gauge(1, "hp"), 75);
}

#[test]
fn an_attack_spell_rolls_against_ac_and_its_critical_does_not_roll_on_the_table() {
    assert_eq!(casting(&[BOLT]).play(&[&[D20(7)]]).gauge(1, "hp"), 100);
    assert_eq!(casting(&[BOLT]).play(&[&[D20(8), Sum(12)]]).gauge(1, "hp"), 88);
    assert_eq!(casting(&[BOLT]).play(&[&[D20(20), Sum(24)]]).gauge(1, "hp"), 76);
}

#[test]
fn a_spell_that_does_not_harm_objects_goes_at_a_random_hand_or_at_a_creature() {
    assert_eq!(casting(&[CHILL]).play(&[&[Pick(2), D20(7), Sum(11)]]).each("crew"), [5, 4]);
    let saved = casting(&["range = 100, damage = '8d6', roll = 'save'"]).play(&[&[
        Sum(21),
        Pick(0),
        D20(14),
    ]]);
    assert_eq!(saved.lines_with("takes 10 and has 1 HP left"), 1);
    assert_eq!(casting(&[CHILL]).set("b.creature=true").play(&[&hit(11)]).gauge(1, "hp"), 89);
}

#[test]
fn a_mage_casts_the_first_spell_with_a_use_left() {
    let played =
        casting(&[BLAST, BOLT]).rounds(3).play(&[&[Sum(8), D20(1)], &[Sum(8), D20(1)], MISS]);
    assert_eq!((played.lines_with("casts s0"), played.lines_with("casts s1")), (2, 1));
}

#[test]
fn a_mage_passes_over_a_spell_that_cannot_reach_or_harm_the_foe() {
    for settings in [
        "spells.s0.range=99",
        "spells.s0.damage_type=psychic",
        "b.threshold=49",
        "b.threshold=48; rulings.threshold_subtracts=true",
    ] {
        assert_eq!(
            casting(&[BLAST, CHILL]).set(settings).play(&[&[Pick(0)], MISS]).lines_with("casts s1"),
            1,
            "{settings}"
        );
    }
}

#[test]
fn only_a_mage_can_cast() {
    assert_eq!(aboard("role = 'deckhand'").crew("a", &["cast"]).play(&[]).lines_with("casts"), 0);
}

#[test]
fn a_hand_has_half_cover_on_their_dex_save_against_a_spell() {
    let scenario = casting(&["range = 100, damage = '8d6', roll = 'save'"]);
    // +1 and 2 for cover, against DC 15.
    assert_eq!(scenario.play(&[&[Sum(21), Pick(0), D20(12)]]).gauge(1, "crew"), 5);
    assert_eq!(scenario.play(&[&[Sum(21), Pick(0), D20(11)]]).gauge(1, "crew"), 4);
}

#[test]
fn a_named_character_at_0_hp_falls() {
    let scenario = aboard("role = 'deckhand', hp = 3").crew("b", &["fire_at_crew"]);
    assert_eq!(scenario.play(&[&[Pick(0)], &hit(3)]).lines_with("Kit of a takes 3 and falls"), 1);
}

/// The captain acts, then the crew, then the gunner of the light gun, then that of the heavy.
fn captain_and_two_gunners() -> Scenario {
    let officers = "{ name = 'Cap', role = 'captain' }, { name = 'Lee', role = 'gunner', gun = 'light' }, { name = 'Hal', role = 'gunner' }";
    scenario()
        .set(&format!(
            "a.guns={{light=2,heavy=1}}; rules.facing_percent=100; a.officers=[{officers}]"
        ))
        .crew("a", &["fire"])
        .initiative(&[20, 15, 18, 12, 10, 2, 1])
}

#[test]
fn a_captains_help_goes_to_the_named_gunner_with_the_biggest_gun() {
    let played = captain_and_two_gunners().play(&[MISS, MISS, &[Advantage(1, 1)]]);
    assert_eq!(played.lines_with_all(&["Hal of a fires heavy at b", "with Advantage"]), 1);
}

#[test]
fn a_captains_help_passes_over_a_gunner_who_cannot_shoot() {
    let scenario = captain_and_two_gunners().set("guns.heavy.range=[10,20]");
    assert_eq!(scenario.play(&[MISS, &[Advantage(1, 1)]]).lines_with("Help to Lee"), 1);
    let scenario = scenario.set("a.guns={heavy=1,light=1,far=1}; guns.far={base='light',damage='1d4'}; guns.light.range=[10,20]; guns.far.range=[150,600]");
    assert_eq!(
        scenario
            .play(&[&[Advantage(1, 1)]])
            .lines_with_all(&["a fires far at b", "with Advantage"]),
        1
    );
}
