use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, hit};

#[test]
fn a_critical_gives_discord_equal_to_x() {
    let discord =
        |settings| one_shot().set(settings).play(&[&critical(HELM_SHOCK)]).gauge(1, "discord");
    assert_eq!(discord("a.role=line"), 5);
    assert_eq!(discord("weapons.ballista.attack=-9"), 0);
    assert_eq!(discord("rulings.critical_levels=proficiency"), 2);
    assert_eq!(discord("rulings.critical_levels=one"), 1);
}

#[test]
fn under_discord_each_action_on_a_weapon_needs_a_check() {
    // DC 13 at +2. Two actions are lost, and the other two aim and fire.
    let played = one_shot().crew("b", &["fire"]).play(&[
        &critical(HULL_HOLED),
        &[D20(10), D20(11), D20(1), D20(11)],
        &hit(3),
    ]);
    assert_eq!(played.gauge(0, "hp"), 97);
}

#[test]
fn discord_gives_disadvantage_to_a_manoeuvre() {
    let played = one_shot()
        .pilot("b", &["offensive"])
        .play(&[&critical(HULL_HOLED), &[Disadvantage(19, 2)]]);
    assert_eq!(played.lines_with("b is Steady"), 1);
}

#[test]
fn hull_holed_makes_the_doubled_dice_show_their_maximum() {
    assert_eq!(
        one_shot()
            .set("weapons.ballista.damage=3d10+1")
            .play(&[&critical(HULL_HOLED)])
            .gauge(1, "hp"),
        100 - 61
    );
}

#[test]
fn a_deck_hand_who_is_hit_takes_their_own_undoubled_roll() {
    let played = one_shot().play(&[&critical(DECK_CREW_HIT), &[Pick(2), Sum(11)]]);
    assert_eq!((played.gauge(1, "crew"), played.gauge(1, "hp")), (4, 90));
}

#[test]
fn an_effect_with_nothing_to_strike_does_nothing() {
    assert_eq!(
        one_shot().set("b.deck_crew=0").play(&[&critical(DECK_CREW_HIT)]).gauge(1, "hp"),
        90
    );
    assert_eq!(
        one_shot().set("b.weapons={}").play(&[&critical(WEAPON_DAMAGED)]).gauge(1, "hp"),
        90
    );
}

#[test]
fn a_hit_inside_can_kill_the_pilot() {
    let scenario = one_shot().pilot("b", &["offensive"]);
    assert_eq!(
        scenario.play(&[&critical(INTERIOR_CREW_HIT), &[Pick(0), Sum(11)]]).lines_with("tries for"),
        0
    );
    assert_eq!(
        scenario
            .play(&[&critical(INTERIOR_CREW_HIT), &[Pick(1), Sum(11), Disadvantage(1, 1)]])
            .lines_with("tries for"),
        1
    );
}

#[test]
fn a_dead_spare_cannot_take_the_helm() {
    let scenario = one_shot()
        .set("b.spare_pilots=1")
        .pilot("b", &["power_down"])
        .crew("b", &["replace_pilot"]);
    assert_eq!(
        scenario
            .play(&[&critical(INTERIOR_CREW_HIT), &[Pick(1), Sum(11)]])
            .lines_with("spare pilot"),
        0
    );
}

#[test]
fn a_ship_with_no_one_alive_is_out() {
    let played =
        one_shot().set("b.crew=1; b.deck_crew=0").play(&[&critical(INTERIOR_CREW_HIT), &[Sum(11)]]);
    assert_eq!(played.outcome(), Outcome::AWins);
}

#[test]
fn a_weapon_is_destroyed_at_0_hp() {
    let scenario =
        one_shot().set("weapons.ballista.hp=20; weapons.ballista.attack=-2").crew("b", &["fire"]);
    assert_eq!(scenario.play(&[&critical(WEAPON_DAMAGED), &[Sum(20)]]).lines_with("b fires"), 0);
    assert_eq!(
        scenario.play(&[&critical(WEAPON_DAMAGED), &[Sum(19)], MISS]).lines_with("b fires"),
        1
    );
}

#[test]
fn fire_rolls_for_each_level_as_one_hit_at_the_start_of_each_activation() {
    let burns = [Sum(4), Sum(5), Sum(6)];
    let scenario = one_shot().set("b.threshold=16");
    assert_eq!(scenario.play(&[&critical(FIRE), &burns]).gauge(1, "hp"), 75);
    let ruled = scenario.set("rulings.fire_ignores_threshold=false");
    assert_eq!(ruled.play(&[&critical(FIRE), &burns]).gauge(1, "hp"), 90);
    assert_eq!(ruled.play(&[&critical(FIRE), &[Sum(4), Sum(6), Sum(6)]]).gauge(1, "hp"), 74);
}

#[test]
fn a_ship_that_burns_out_does_not_act() {
    let played =
        one_shot().set("b.hp=20").crew("b", &["fire"]).play(&[&critical(FIRE), &[Sum(10)]]);
    assert_eq!(played.ending(), (Outcome::AWins, 1));
}

#[test]
fn one_action_removes_one_level_of_fire_or_sheared() {
    let two_hands = |order| one_shot().set("b.crew=3; b.deck_crew=1").crew("b", &[order]);
    assert_eq!(two_hands("extinguish").play(&[&critical(FIRE), &[Sum(4); 3]]).gauge(1, "fire"), 1);
    assert_eq!(
        two_hands("clear_rigging").play(&[&critical(RIGGING_SHEARED)]).gauge(1, "sheared"),
        1
    );
}

#[test]
fn shaken_stuns_each_hand_who_fails_for_one_activation() {
    let scenario = one_shot().set("b.hp=900").crew("b", &["repair"]).rounds(2);
    let played = scenario.play(&[
        &critical(SHAKEN),
        &[D20(14), D20(13), D20(13), D20(13)],
        &[Sum(2); 1 + 4],
    ]);
    assert_eq!(played.gauge(1, "hp"), 900);
}

#[test]
fn a_stunned_spare_can_still_be_put_at_the_helm() {
    let scenario = one_shot()
        .set("b.spare_pilots=1")
        .pilot("b", &["power_down"])
        .crew("b", &["replace_pilot"]);
    assert_eq!(
        scenario.play(&[&critical(SHAKEN), PASSES, PASSES, FAILS, FAILS]).lines_with("spare pilot"),
        1
    );
}

#[test]
fn sheared_lowers_ac_and_gives_the_pilot_disadvantage() {
    let scenario =
        one_shot().set("a.weapons.ballista=2").pilot("b", &["offensive"]).crew("b", &["shanty"]);
    let played =
        scenario.play(&[&critical(RIGGING_SHEARED), &[D20(9), Sum(3), Disadvantage(19, 2)]]);
    assert_eq!(played.lines_with("against AC 12, hits"), 1);
}

#[test]
fn helm_shock_leaves_the_ship_steady_at_once_and_its_crew_fighting() {
    let scenario = one_shot()
        .set("a.weapons.ballista=2")
        .pilot("b", &["defensive"])
        .crew("b", &["repair"])
        .initiative(&[1, 20])
        .rounds(2);
    let played = scenario.play(&[PASSES, &critical(HELM_SHOCK), &[D20(12), Sum(3)], &[Sum(2); 4]]);
    assert_eq!((played.gauge(1, "hp"), played.gauge(1, "crew")), (95, 5));
}

#[test]
fn a_creature_draws_only_from_the_effects_that_it_can_suffer() {
    // What is left: deck crew, weapon, fire, shaken, interior crew.
    let played = one_shot().set("b.creature=true").play(&[&critical(2), &[Sum(4); 3]]);
    assert_eq!(played.gauge(1, "fire"), 3);
}

#[test]
fn a_weapons_own_effects_follow_the_roll_on_the_table() {
    let firepot = one_shot().set("a.weapons={firepot=1}");
    assert_eq!(firepot.play(&[&critical(FIRE), &[Sum(4); 4]]).gauge(1, "fire"), 2 + 2);
    assert_eq!(
        firepot
            .set("rulings.critical_table={}")
            .play(&[&[D20(20), Sum(10)], &[Sum(4); 2]])
            .gauge(1, "fire"),
        2
    );
}

#[test]
fn spelljammer_shock_kills_a_pilot_whom_it_brings_to_six_levels_of_exhaustion() {
    let crew = |levels| {
        one_shot()
            .set(&format!("b.pilot_exhaustion={levels}"))
            .play(&[&critical(HELM_SHOCK)])
            .gauge(1, "crew")
    };
    assert_eq!([crew(3), crew(4)], [5, 4]);
}
