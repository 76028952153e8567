use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, hit};

#[test]
fn damage_below_the_threshold_does_nothing_and_healing_ignores_it() {
    let scenario =
        shooting().set("b.threshold=20; rulings.repair_hp=7; rulings.repairs_per_round=1");
    assert_eq!(scenario.play(&[&hit(19)]).gauge(1, "hp"), 100);
    assert_eq!(scenario.play(&[&hit(20)]).gauge(1, "hp"), 80);
    assert_eq!(scenario.crew("b", &["repair"]).play(&[&hit(20)]).gauge(1, "hp"), 87);
}

#[test]
fn the_threshold_subtracts_if_the_ruling_says_so() {
    // With the threshold subtracted, the damage is too little for the damage table.
    assert_eq!(
        shooting()
            .set("b.threshold=20; rulings.threshold_subtracts=true")
            .play(&[&hit(30)])
            .gauge(1, "hp"),
        90
    );
}

#[test]
fn repair_stops_at_full_hp_and_at_its_limit_and_does_nothing_for_a_creature() {
    let scenario = shooting().crew("b", &["repair"]).set("rulings.repair_hp=1d8");
    assert_eq!(scenario.play(&[&hit(5), &[Sum(8)]]).gauge(1, "hp"), 100);
    assert_eq!(scenario.play(&[&hit(20), &[Sum(1), Sum(2)]]).gauge(1, "hp"), 83);
    assert_eq!(scenario.set("b.creature=true").play(&[&hit(20)]).gauge(1, "hp"), 80);
    assert_eq!(shooting().crew("b", &["repair"]).play(&[&hit(20)]).lines_with("repairs"), 0);
}

#[test]
fn ships_are_immune_to_some_damage_but_creatures_are_not() {
    let poison = || shooting().set("guns.light.damage_type=Poison");
    assert_eq!(poison().play(&[&hit(30)]).gauge(1, "hp"), 100);
    assert_eq!(poison().set("b.creature=true").play(&[&hit(30)]).gauge(1, "hp"), 70);
}

#[test]
fn the_damage_table_is_rolled_from_25_damage() {
    assert_eq!(shooting().play(&[&hit(24)]).lines_with("Damage table"), 0);
    assert_eq!(shooting().play(&[&mishap(SAILS_TORN)]).lines_with("Damage table"), 1);
}

#[test]
fn a_critical_that_bounces_off_rolls_only_if_the_ruling_says_so() {
    let armoured = shooting().set("b.threshold=20");
    assert_eq!(armoured.play(&[&[D20(20), Sum(19)]]).lines_with("Damage table"), 0);
    let ruled = armoured.set("rulings.crit_below_threshold_rolls=true");
    assert_eq!(ruled.play(&[&[D20(20), Sum(19), Pick(SAILS_TORN)]]).gauge(1, "torn_sails"), 1);
}

#[test]
fn no_table_is_rolled_for_a_wreck_a_creature_or_weights_of_0() {
    for settings in ["b.hp=30", "b.creature=true", "rules.damage_table={}"] {
        assert_eq!(
            shooting().set(settings).play(&[&hit(30)]).lines_with("Damage table"),
            0,
            "{settings}"
        );
    }
}

#[test]
fn the_damage_table_follows_its_weights() {
    let scenario = shooting().set("rules.damage_table={sails_torn=3,hull_breach=1}");
    assert_eq!(scenario.play(&[&mishap(2)]).gauge(1, "torn_sails"), 1);
    assert_eq!(scenario.play(&[&mishap(3)]).gauge(1, "breaches"), 1);
}

#[test]
fn each_torn_sail_costs_speed_if_sails_stack() {
    let (scenario, torn) = (shooting().rounds(2).set("b.hp=900; b.speed=100"), mishap(SAILS_TORN));
    let twice = [&torn[..]; 2];
    assert_eq!(scenario.play(&twice).gauge(1, "speed"), 40);
    assert_eq!(scenario.set("rulings.sails_stack=false").play(&twice).gauge(1, "speed"), 70);
}

#[test]
fn speed_loses_its_sails_and_then_is_halved_twice() {
    assert_eq!(shooting().set("b.hp=48; b.speed=63").play(&[&hit(24)]).gauge(1, "speed"), 31);
    assert_eq!(shooting().set("b.hp=49").play(&[&hit(24)]).gauge(1, "speed"), 60);
    assert_eq!(
        shooting().set("b.hp=50; b.crew_min=6").play(&[&mishap(SAILS_TORN)]).gauge(1, "speed"),
        7
    );
    assert_eq!(shooting().set("b.speed=10").play(&[&mishap(SAILS_TORN)]).gauge(1, "speed"), 0);
    assert_eq!(
        shooting()
            .set("b.hp=48; b.crew_min=6; b.creature=true")
            .play(&[&hit(24)])
            .gauge(1, "speed"),
        60
    );
}

#[test]
fn a_gun_that_is_knocked_out_does_not_fire_until_it_is_fixed() {
    let knocked_out = mishap(GUN_KNOCKED_OUT);
    assert_eq!(shooting().crew("b", &["fire"]).play(&[&knocked_out]).gauge(1, "broken_guns"), 1);
    assert_eq!(
        shooting()
            .crew("b", &["fix_gun", "fire"])
            .play(&[&knocked_out, MISS])
            .gauge(1, "broken_guns"),
        0
    );
}

#[test]
fn a_fixed_gun_is_as_loaded_as_it_was() {
    let scenario = one_volley()
        .set("b.guns={heavy=1}")
        .crew("b", &["reload if round == 1", "fix_gun", "fire"])
        .rounds(2);
    let played = scenario.initiative(&[2, 1, 20, 19]).play(&[MISS, &mishap(GUN_KNOCKED_OUT)]);
    assert_eq!((played.lines_with("fixes"), played.lines_with("b fires")), (1, 1));
}

#[test]
fn the_lamp_is_fixed_last_and_is_safe_unless_it_is_a_gun() {
    let scenario = shooting()
        .set("a.guns.light=4; b.guns={lamp=1,light=1}; b.crew=2")
        .crew("b", &["fix_gun if round == 1", "fire"]);
    let both = [&mishap(GUN_KNOCKED_OUT)[..], &[Pick(1)], &mishap(GUN_KNOCKED_OUT)];
    assert_eq!(
        scenario.rounds(2).play(&[&both.concat(), MISS, MISS, MISS]).lines_with("b fires"),
        1
    );
    let safe = shooting().set("b.guns={lamp=1}; rulings.lamp_is_gun=false");
    assert_eq!(safe.play(&[&mishap(GUN_KNOCKED_OUT)]).gauge(1, "broken_guns"), 0);
}

#[test]
fn a_deck_fire_burns_different_hands_before_the_actions_are_counted() {
    let scenario = shooting().set("b.guns.light=8").crew("b", &["fire"]);
    let played = scenario.play(&[
        &mishap(FIRE_ON_DECK),
        &[Pick(4), Sum(11), Pick(3), Sum(10)],
        MISS,
        MISS,
        MISS,
    ]);
    assert_eq!((played.gauge(1, "crew"), played.gauge(1, "fires")), (4, 1));
}

#[test]
fn a_fire_catches_everyone_if_fewer_live_than_it_could_catch() {
    let played = shooting()
        .set("b.crew=2; rulings.hands_per_area=4")
        .play(&[&mishap(FIRE_ON_DECK), &[Pick(0), Sum(12), Sum(12)]]);
    assert_eq!(played.outcome(), Outcome::AWins);
}

#[test]
fn a_crew_hit_is_one_roll_that_each_hand_saves_against_for_half() {
    let played =
        shooting().play(&[&mishap(CREW_HIT), &[Sum(15), Pick(0), D20(11), Pick(0), D20(12)]]);
    assert_eq!((played.gauge(1, "crew"), played.lines_with("takes 7 and has 4 HP left")), (4, 1));
}

#[test]
fn a_shaken_helm_stops_unless_the_pilot_saves_and_then_costs_the_pilots_turn() {
    let scenario = one_volley().pilot("b", &["sail to 999"]).rounds(2);
    assert_eq!(scenario.play(&[&mishap(HELM_SHAKEN), &[D20(14)]]).gauge(1, "position"), 220);
    assert_eq!(scenario.play(&[&mishap(HELM_SHAKEN), &[D20(13)]]).gauge(1, "position"), 160);
    let crew_first = scenario.crew("b", &["restart_helm"]).initiative(&[20, 19, 1, 2]);
    assert_eq!(crew_first.play(&[&mishap(HELM_SHAKEN), &[D20(13)]]).gauge(1, "position"), 220);
}

#[test]
fn evade_goes_on_while_the_helm_is_stopped() {
    let scenario =
        shooting().set("a.guns.light=4").pilot("b", &["evade"]).initiative(&[2, 1, 20, 19]);
    let played = scenario.play(&[&[
        Disadvantage(19, 19),
        Sum(25),
        Pick(HELM_SHAKEN),
        D20(1),
        Disadvantage(1, 1),
    ]]);
    assert_eq!(played.lines_with("with Disadvantage"), 2);
}

#[test]
fn a_breach_costs_hp_at_the_end_of_each_round() {
    let scenario = one_volley().set("b.threshold=20").rounds(3);
    assert_eq!(scenario.play(&[&mishap(HULL_BREACH)]).gauge(1, "hp"), 45);
    assert_eq!(
        scenario
            .set("rulings.breach_ignores_threshold=false")
            .play(&[&mishap(HULL_BREACH)])
            .gauge(1, "hp"),
        75
    );
}

#[test]
fn breaches_that_sink_both_sides_at_once_are_a_draw() {
    let scenario = shooting().set("a.hp=35; b.hp=35").crew("b", &["fire"]).rounds(9);
    assert_eq!(scenario.play(&[&mishap(HULL_BREACH)[..]; 2]).ending(), (Outcome::Draw, 1));
}

#[test]
fn one_action_ends_one_breach_fire_or_torn_sail() {
    let burns = [Pick(0), Sum(2), Pick(0), Sum(2)];
    for (result, order, gauge) in
        [(HULL_BREACH, "patch_breach", "breaches"), (SAILS_TORN, "clear_sail", "torn_sails")]
    {
        let scenario = shooting().set("a.guns.light=4; b.crew=2").crew("b", &[order]);
        assert_eq!(scenario.play(&[&mishap(result)[..]; 2]).gauge(1, gauge), 1, "{order}");
    }
    assert_eq!(
        shooting()
            .crew("b", &["put_out_fire"])
            .play(&[&mishap(FIRE_ON_DECK), &burns])
            .gauge(1, "fires"),
        0
    );
}

#[test]
fn the_fight_ends_as_soon_as_a_side_has_no_ship() {
    let scenario = shooting().set("a.guns.light=4; b.hp=10").crew("b", &["fire"]).rounds(9);
    assert_eq!(scenario.play(&[MISS, MISS, MISS, &hit(10)]).ending(), (Outcome::AWins, 2));
}

#[test]
fn a_ship_that_is_out_neither_acts_nor_is_fired_on() {
    let scenario = shooting().set("b.hp=10").crew("b", &["fire"]).sides("a", "b+c").rounds(2);
    assert_eq!(scenario.play(&[&hit(10), &hit(3)]).each("hp"), [100, 0, 97]);
}

#[test]
fn the_round_limit_is_whole_rounds() {
    assert_eq!(shooting().play(&[MISS]).ending(), (Outcome::Timeout, 1));
    assert_eq!(shooting().rounds(3).play(&[MISS; 3]).ending(), (Outcome::Timeout, 3));
}

#[test]
fn initiative_adds_the_crews_bonus() {
    let scenario =
        shooting().crew("b", &["fire"]).set("a.hp=3; b.hp=3").initiative(&[1, 12, 2, 10]);
    assert_eq!(scenario.play(&[&hit(3)]).outcome(), Outcome::AWins);
    let quick = scenario.set("crews.navy.initiative=4; b.crew_type=navy");
    assert_eq!(quick.play(&[&hit(3)]).outcome(), Outcome::BWins);
}

#[test]
fn without_full_crews_a_ship_sails_with_its_smallest() {
    assert_eq!(
        scenario().set("rulings.full_crews=false; b.crew_min=3").play(&[]).each("crew"),
        [2, 3]
    );
}
