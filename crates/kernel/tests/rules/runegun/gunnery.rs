use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, hit};

#[test]
fn an_attack_hits_when_it_reaches_the_ac() {
    assert_eq!(shooting().play(&[&[D20(10), Sum(12)]]).each("hp"), [100, 88]);
    assert_eq!(shooting().play(&[&[D20(9)]]).each("hp"), [100, 100]);
}

#[test]
fn a_natural_1_misses_and_a_natural_20_hits() {
    assert_eq!(shooting().set("b.ac=0").play(&[MISS]).gauge(1, "hp"), 100);
    assert_eq!(
        shooting().set("b.ac=99").play(&[&[D20(20), Sum(6), Pick(SAILS_TORN)]]).gauge(1, "hp"),
        94
    );
}

#[test]
fn a_critical_doubles_the_dice_and_adds_the_bonus_once() {
    let played =
        shooting().set("guns.light.damage=3d1+5").play(&[&[D20(20), Sum(6), Pick(SAILS_TORN)]]);
    assert_eq!(played.gauge(1, "hp"), 100 - 11);
}

#[test]
fn damage_is_never_below_0() {
    assert_eq!(shooting().set("guns.light.damage=1d4-10").play(&[&hit(4)]).gauge(1, "hp"), 100);
}

#[test]
fn dex_adds_to_damage_if_the_ruling_says_so() {
    assert_eq!(
        shooting().set("rulings.dex_adds_to_damage=true").play(&[&hit(10)]).gauge(1, "hp"),
        87
    );
}

#[test]
fn beyond_normal_range_is_disadvantage_and_beyond_long_range_is_no_shot() {
    let at = |feet| shooting().set(&format!("fight.start_range={feet}"));
    assert_eq!(at(150).play(&[&hit(5)]).gauge(1, "hp"), 95);
    assert_eq!(at(151).play(&[&[Disadvantage(19, 2)]]).gauge(1, "hp"), 100);
    assert_eq!(at(600).play(&[&[Disadvantage(19, 10), Sum(5)]]).gauge(1, "hp"), 95);
    assert_eq!(at(601).play(&[]).lines_with("fires"), 0);
}

#[test]
fn evade_gives_disadvantage_until_the_pilots_next_turn() {
    let played = shooting().pilot("b", &["evade if round == 1"]).rounds(3).play(&[
        MISS,
        &[Disadvantage(1, 1)],
        MISS,
    ]);
    assert_eq!(played.lines_with("with Disadvantage"), 1);
}

#[test]
fn help_gives_advantage_to_the_next_shot_only() {
    let played = scenario()
        .set("a.guns.light=4")
        .crew("a", &["help", "fire"])
        .play(&[&[Advantage(2, 10), Sum(3)], MISS]);
    assert_eq!(played.gauge(1, "hp"), 97);
}

#[test]
fn advantage_and_any_disadvantages_are_a_plain_roll() {
    let scenario =
        scenario().set("fight.start_range=300").crew("a", &["help", "fire"]).pilot("b", &["evade"]);
    assert_eq!(scenario.initiative(&[2, 1, 20, 19]).play(&[&hit(3)]).gauge(1, "hp"), 97);
}

#[test]
fn help_is_limited_by_the_ruling_the_guns_and_the_actions() {
    let helps = |settings| {
        let scenario =
            scenario().set("rulings.helps_per_round=99; a.guns.light=9; a.crew=20").set(settings);
        scenario.crew("a", &["help if 1 + round"]).play(&[])
    };
    assert_eq!(helps("rulings.helps_per_round=0").lines_with("Help"), 0);
    assert_eq!(helps("rulings.helps_per_round=3").lines_with("(3 actions)"), 1);
    assert_eq!(helps("a.guns.light=2").lines_with("(2 actions)"), 1);
    assert_eq!(helps("a.crew=10").lines_with("(4 actions)"), 1);
    assert_eq!(helps("fight.start_range=601").lines_with("Help"), 0);
}

#[test]
fn unused_help_is_lost() {
    let played =
        scenario().crew("a", &["help if round == 1", "fire if round == 2"]).rounds(2).play(&[MISS]);
    assert_eq!((played.lines_with("Help"), played.lines_with("Advantage")), (1, 0));
}

#[test]
fn facing_lets_half_the_guns_rounded_up_fire_on_one_target() {
    assert_eq!(shooting().set("a.guns.light=5; a.crew=9").play(&[MISS; 3]).lines_with("fires"), 3);
    assert_eq!(
        shooting().set("a.guns.light=4; rules.facing_percent=25").play(&[MISS]).lines_with("fires"),
        1
    );
}

#[test]
fn facing_counts_broken_guns_too() {
    let scenario = shooting().set("b.guns.light=3").crew("b", &["fire"]);
    assert_eq!(
        scenario.play(&[&mishap(GUN_KNOCKED_OUT), &[Pick(0)], MISS, MISS]).lines_with("b fires"),
        2
    );
}

#[test]
fn a_lamp_counts_toward_facing_if_it_is_a_gun() {
    let lantern = || shooting().set("a.guns={light=2,lamp=1}");
    assert_eq!(lantern().play(&[MISS; 2]).lines_with("fires"), 2);
    assert_eq!(lantern().set("rulings.lamp_is_gun=false").play(&[MISS]).lines_with("fires"), 1);
}

#[test]
fn guns_fire_on_the_weakest_enemy_and_then_on_the_next() {
    let played = shooting().set("a.guns.light=4; c.hp=90").sides("a", "b+c").play(&[
        &hit(3),
        &hit(4),
        &hit(10),
        MISS,
    ]);
    assert_eq!(played.each("hp"), [100, 90, 83]);
}

#[test]
fn a_script_makes_the_first_listed_the_weakest_among_equals() {
    assert_eq!(shooting().sides("a", "b:2").play(&[&hit(3)]).each("hp"), [100, 97, 100]);
}

#[test]
fn the_biggest_gun_fires_first_and_then_the_first_by_name() {
    let scenario = shooting().set("a.crew=2; guns.alpha.base=heavy");
    assert_eq!(
        scenario.set("a.guns={light=1,heavy=1,alpha=1}").play(&[MISS]).lines_with("fires alpha"),
        1
    );
}

#[test]
fn the_crew_has_one_action_for_each_hand_but_the_pilot() {
    assert_eq!(shooting().set("a.guns.light=20; a.crew=4").play(&[MISS; 3]).lines_with("fires"), 3);
}

#[test]
fn a_gun_fires_once_a_round_even_if_it_is_reloaded() {
    let scenario = scenario()
        .set("a.guns={heavy=1}; rules.facing_percent=100")
        .crew("a", &["fire", "reload", "fire"]);
    assert_eq!(scenario.rounds(2).play(&[MISS; 2]).lines_with("fires"), 2);
}

#[test]
fn a_heavy_gun_with_one_hand_fires_every_other_round() {
    let scenario = scenario().set("a.guns={heavy=1}; a.crew=2").crew("a", &["fire", "reload"]);
    assert_eq!(scenario.rounds(5).play(&[MISS; 3]).lines_with("reloads"), 2);
}

#[test]
fn reloading_finishes_the_gun_nearest_to_loaded() {
    // Two actions a round: both fire, then one is loaded in a round and a half, and fires in the fourth.
    let scenario =
        scenario().set("a.guns={heavy=2}; guns.heavy.reload=3; a.crew=3; rules.facing_percent=100");
    assert_eq!(
        scenario.crew("a", &["fire", "reload"]).rounds(4).play(&[MISS; 3]).lines_with("fires"),
        3
    );
}

#[test]
fn all_guns_draw_exactly_on_one_store_of_crystals() {
    let scenario = scenario()
        .crew("a", &["fire", "reload"])
        .rounds(30)
        .set("a.crystals=1; rules.facing_percent=100");
    assert_eq!(scenario.play(&[MISS; 20]).lines_with("fires"), 20);
    // A heavy and a light shot together take a quarter.
    assert_eq!(scenario.set("a.guns={light=1,heavy=1}").play(&[MISS; 8]).lines_with("fires"), 8);
    let thirds = shooting().rounds(9).set("a.crystals=1; guns.light.shots_per_crystal=3");
    assert_eq!(thirds.play(&[MISS; 3]).lines_with("fires"), 3);
}

#[test]
fn a_shot_at_the_crew_has_half_cover_but_ignores_evade_and_the_threshold() {
    let scenario = scenario()
        .crew("a", &["fire_at_crew"])
        .pilot("b", &["evade"])
        .set("b.threshold=99")
        .initiative(&[2, 1, 20, 19]);
    assert_eq!(scenario.play(&[&[Pick(0), D20(9), Sum(30)]]).each("crew"), [5, 4]);
    assert_eq!(scenario.play(&[&[Pick(0), D20(8)]]).each("crew"), [5, 5]);
}

#[test]
fn a_hand_keeps_their_wounds() {
    let scenario = scenario().crew("a", &["fire_at_crew"]).rounds(2);
    assert_eq!(scenario.play(&[&[Pick(3)], &hit(6), &[Pick(0)], &hit(5)]).gauge(1, "crew"), 4);
    assert_eq!(scenario.play(&[&[Pick(3)], &hit(6), &[Pick(1)], &hit(5)]).gauge(1, "crew"), 5);
}

#[test]
fn shots_at_the_crew_count_toward_facing_and_never_go_at_a_creature() {
    let scenario = scenario().set("a.guns.light=2").crew("a", &["fire_at_crew", "fire"]);
    assert_eq!(scenario.play(&[&[Pick(0)], MISS]).lines_with("fires"), 1);
    assert_eq!(scenario.set("b.creature=true").play(&[&hit(3)]).gauge(1, "hp"), 97);
}

#[test]
fn a_ship_with_no_one_alive_is_out() {
    let played =
        scenario().set("b.crew=1").crew("a", &["fire_at_crew"]).rounds(9).play(&[&hit(11)]);
    assert_eq!(played.ending(), (Outcome::AWins, 1));
}

#[test]
fn a_lit_lamp_hinders_husks_within_its_range() {
    let lantern = || {
        scenario()
            .set("a.guns={lamp=1}; b.crew_type=husk")
            .crew("a", &["light_lamp if round == 1"])
            .crew("b", &["fire"])
    };
    // The lamp goes dark again at the crew's next turn.
    assert_eq!(
        lantern().rounds(2).play(&[&[Disadvantage(1, 1)], MISS]).lines_with("lights the lamp"),
        1
    );
    assert_eq!(lantern().set("b.crew_type=normal").play(&[MISS]).lines_with("lights the lamp"), 0);
    assert_eq!(
        lantern().set("guns.lamp.lamp_range=99").play(&[MISS]).lines_with("lights the lamp"),
        0
    );
}

#[test]
fn a_lamp_protects_its_whole_side_until_it_is_knocked_out() {
    let scenario = scenario()
        .set("a.guns={lamp=1}; b.crew_type=husk; b.guns.light=4")
        .crew("a", &["light_lamp"])
        .crew("b", &["fire"]);
    let played = scenario.play(&[&[Disadvantage(19, 19), Sum(25), Pick(GUN_KNOCKED_OUT)], MISS]);
    assert_eq!(played.gauge(0, "broken_guns"), 1);
    let escorted = scenario.set("c.hp=50; b.guns.light=1").sides("a+c", "b");
    assert_eq!(
        escorted.play(&[&[Disadvantage(1, 1)]]).lines_with_all(&["at c", "with Disadvantage"]),
        1
    );
}

#[test]
fn a_creature_has_no_facing_limit() {
    assert_eq!(
        shooting().set("a.creature=true; a.guns.light=4").play(&[MISS; 4]).lines_with("fires"),
        4
    );
}

#[test]
fn a_crew_line_tests_its_condition_for_each_action() {
    let scenario = scenario().set("a.guns.light=8").crew("a", &["fire if foe.hp > 90"]);
    assert_eq!(scenario.play(&[&hit(5), MISS, &hit(5)]).gauge(1, "hp"), 90);
}

#[test]
fn a_ship_with_hundreds_of_guns_fires_half_of_them() {
    assert_eq!(
        shooting().set("a.guns.light=301; a.crew=999").play(&[MISS; 151]).lines_with("fires"),
        151
    );
}
