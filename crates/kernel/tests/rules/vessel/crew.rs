use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, Scenario, hit};

fn firing(settings: &str) -> Scenario {
    scenario().crew("a", &["fire"]).set(settings)
}

#[test]
fn the_total_bonus_is_proficiency_role_hull_and_weapon() {
    let scenario = one_shot().set("a.crew_type=veteran; a.role=line; a.hull=cruiser");
    assert_eq!(scenario.play(&[&[D20(8), Sum(3)]]).lines_with("8+7 = 15 against AC 15, hits"), 1);
}

#[test]
fn a_siege_attack_ignores_the_threshold() {
    assert_eq!(one_shot().set("b.threshold=99").play(&[&hit(3)]).gauge(1, "hp"), 97);
}

#[test]
fn each_shot_goes_at_the_weakest_enemy_of_the_moment() {
    let played = firing("a.weapons.ballista=2; c.hp=5").sides("a", "b+c").play(&[&hit(5), &hit(3)]);
    assert_eq!(played.each("hp"), [100, 97, 0]);
}

#[test]
fn a_weapon_fires_when_it_has_had_its_load_aim_and_fire_actions() {
    // One hand. A loaded ballista fires in round 2 and then every third round.
    let scenario = firing("a.crew=2; a.deck_crew=1").rounds(8);
    assert_eq!(scenario.play(&[MISS; 3]).lines_with("fires"), 3);
    assert_eq!(
        scenario.set("rulings.weapons_start_loaded=false").play(&[MISS; 2]).lines_with("fires"),
        2
    );
}

#[test]
fn a_weapon_that_has_fired_can_be_loaded_and_aimed_but_no_more() {
    let played = firing("a.crew=30").rounds(2).play(&[MISS; 2]);
    assert_eq!(played.lines_with("works ballista: load, aim (2 actions)"), 2);
}

#[test]
fn weapons_that_have_not_fired_come_first() {
    let played = firing("a.weapons={jaws=1,cannon=1}; weapons.jaws.actions.load=1; rulings.weapons_start_loaded=false").play(&[MISS]);
    assert_eq!(played.lines_with("works cannon: load 2/3 (2 actions)"), 1);
}

#[test]
fn the_weapon_nearest_to_a_shot_comes_first_and_then_the_biggest() {
    let one_action = firing("a.crew=2; a.deck_crew=1; a.weapons={cannon=1,firepot=1}");
    assert_eq!(one_action.play(&[MISS]).lines_with("fires firepot"), 1);
    let two_actions = firing("a.crew=3; a.deck_crew=1; a.weapons={ballista=1,cannon=1}");
    assert_eq!(two_actions.play(&[MISS]).lines_with("fires cannon"), 1);
}

#[test]
fn target_adds_to_the_next_shot_of_the_biggest_weapon_only() {
    let scenario = scenario()
        .set("a.weapons={ballista=1,cannon=1}; a.crew=6")
        .crew("a", &["target if round == 1", "fire if round > 1"]);
    let played = scenario.set("a.crew=2; a.deck_crew=1").rounds(5).play(&[&[D20(2)], &[D20(3)]]);
    assert_eq!(
        (played.lines_with("cannon at b: d20 2+4"), played.lines_with("ballista at b: d20 3+3")),
        (1, 1)
    );
}

#[test]
fn target_does_not_stack_and_is_used_up_by_the_shot() {
    let played = scenario()
        .crew("a", &["target if round == 1", "fire"])
        .rounds(2)
        .play(&[&[D20(2)], &[D20(3)]]);
    assert_eq!((played.lines_with("2+5"), played.lines_with("3+3")), (1, 1));
}

#[test]
fn of_two_alike_the_weapon_with_target_fires_first() {
    // Round 1 aims the first ballista and round 2 targets it, as the nearer to a shot.
    let scenario = scenario()
        .set("a.weapons.ballista=2; a.crew=2; a.deck_crew=1")
        .crew("a", &["target if round == 2", "fire"]);
    assert_eq!(scenario.rounds(3).play(&[&[D20(2)]]).lines_with("2+5"), 1);
}

#[test]
fn a_shot_at_the_crew_has_disadvantage_and_no_critical_effects() {
    let scenario = scenario().crew("a", &["fire_at_crew"]).set("a.weapons={harpoon=1}");
    let played = scenario.play(&[&[Pick(0), Disadvantage(20, 20), Sum(11)]]);
    assert_eq!(
        ["crew", "hp", "discord", "harpooned"].map(|gauge| played.gauge(1, gauge)),
        [4, 100, 0, 0]
    );
}

#[test]
fn defensive_protects_the_deck_hands_too() {
    let scenario =
        scenario().crew("a", &["fire_at_crew"]).pilot("b", &["defensive"]).initiative(&[1, 20]);
    assert_eq!(
        scenario
            .play(&[PASSES, &[Pick(0), Disadvantage(10, 10)]])
            .lines_with("against AC 14, misses"),
        1
    );
}

#[test]
fn with_no_deck_hand_left_a_shot_at_the_crew_is_a_shot_at_the_ship() {
    assert_eq!(
        scenario()
            .crew("a", &["fire_at_crew"])
            .set("b.deck_crew=0")
            .play(&[&hit(3)])
            .gauge(1, "hp"),
        97
    );
}

#[test]
fn repair_rolls_a_die_for_each_point_of_proficiency() {
    let scenario = one_shot().crew("b", &["repair"]).set("b.crew_type=veteran");
    assert_eq!(scenario.play(&[&hit(20), &[Sum(18), Sum(3)]]).gauge(1, "hp"), 100);
    assert_eq!(
        scenario.set("rulings.repairs_per_round=1").play(&[&hit(20), &[Sum(3)]]).gauge(1, "hp"),
        83
    );
    assert_eq!(
        one_shot().crew("b", &["repair"]).set("b.creature=true").play(&[&hit(20)]).gauge(1, "hp"),
        80
    );
}

#[test]
fn a_shanty_removes_discord_by_the_higher_of_performance_and_proficiency() {
    let one_singer = one_shot().set("a.role=line; b.crew=2; b.deck_crew=1").crew("b", &["shanty"]);
    assert_eq!(one_singer.play(&[&critical(HULL_HOLED)]).gauge(1, "discord"), 5 - 2);
    assert_eq!(
        one_singer.set("b.crew_type=veteran").play(&[&critical(HULL_HOLED)]).gauge(1, "discord"),
        5 - 4
    );
}

#[test]
fn with_no_discord_a_shanty_inspires_a_pilot_who_is_not_inspired_yet() {
    assert_eq!(
        scenario()
            .crew("a", &["shanty"])
            .rounds(3)
            .play(&[])
            .lines_with("gains Heroic Inspiration"),
        1
    );
    assert_eq!(
        scenario()
            .crew("a", &["shanty"])
            .pilot("a", &["power_down"])
            .play(&[])
            .lines_with("gains Heroic Inspiration"),
        0
    );
}

#[test]
fn the_round_limit_ends_a_fight_and_a_wreck_ends_it_at_once() {
    assert_eq!(scenario().rounds(2).play(&[]).ending(), (Outcome::Timeout, 2));
    assert_eq!(
        firing("a.weapons.ballista=2; b.hp=3").rounds(9).play(&[&hit(3)]).ending(),
        (Outcome::AWins, 1)
    );
}

fn with_officer(keys: &str) -> Scenario {
    scenario().set(&format!("a.officers=[{{ name = 'Kit', {keys} }}]; a.crew=3; a.deck_crew=1"))
}

#[test]
fn a_named_character_acts_in_initiative_order_with_the_crew_and_lends_their_proficiency() {
    let scenario = with_officer("proficiency = 5").crew("a", &["fire"]);
    // Whoever goes second takes the action that fires.
    assert_eq!(
        scenario
            .initiative(&[20, 1, 15, 10])
            .play(&[&[D20(2)]])
            .lines_with("Kit of a fires ballista at b: d20 2+6"),
        1
    );
    let scenario = with_officer("proficiency = 5").crew("a", &["fire"]);
    assert_eq!(
        scenario
            .initiative(&[20, 1, 10, 15])
            .play(&[&[D20(2)]])
            .lines_with("a fires ballista at b: d20 2+3"),
        1
    );
}

#[test]
fn a_named_character_sings_with_their_own_performance() {
    let scenario = with_officer("performance = 7")
        .crew("a", &["shanty if self.discord > 0"])
        .crew("b", &["fire"])
        .set("b.role=line");
    let played = scenario.initiative(&[1, 20, 10, 15]).play(&[&critical(HULL_HOLED)]);
    assert_eq!((played.gauge(0, "discord"), played.lines_with("sings")), (0, 1));
}

#[test]
fn a_named_character_has_their_own_ac_hp_and_place() {
    let sniped =
        |keys| with_officer(keys).crew("b", &["fire_at_crew"]).initiative(&[1, 20, 10, 15]);
    assert_eq!(
        sniped("ac = 18").play(&[&[Disadvantage(14, 14)]]).lines_with("against AC 18, misses"),
        1
    );
    assert_eq!(
        sniped("hp = 40")
            .play(&[&[Disadvantage(19, 19), Sum(30)]])
            .lines_with("Kit of a takes 30 and has 10 HP left"),
        1
    );
    assert_eq!(
        sniped("hp = 40, place = 'inside'")
            .play(&[&[Disadvantage(19, 19), Sum(30)]])
            .lines_with("hand 1 of a takes 30 and falls"),
        1
    );
}

#[test]
fn without_one_shot_a_turn_a_weapon_fires_again_once_the_others_have() {
    // Nine actions: two for each loaded weapon, and then three for the ballista's second shot.
    let scenario = firing("a.crew=10; a.weapons={ballista=1,harpoon=1}");
    assert_eq!(scenario.play(&[MISS; 2]).lines_with("fires"), 2);
    let played = scenario.set("rulings.one_shot_a_turn=false").play(&[MISS; 3]);
    assert_eq!((played.lines_with("fires ballista"), played.lines_with("fires harpoon")), (2, 1));
}

#[test]
fn without_helmless_crew_fights_the_weapons_wait_for_a_pilot() {
    let scenario = scenario()
        .pilot("a", &["power_down"])
        .set("rulings.helmless_crew_fights=false; a.crew=7; a.spare_pilots=1");
    let scenario = scenario.crew("a", &["target", "fire", "fire_at_crew"]);
    assert_eq!(scenario.play(&[]).lines_with("calls a target"), 0);
    assert_eq!(scenario.crew("a", &["replace_pilot", "fire"]).play(&[MISS]).lines_with("fires"), 1);
}

#[test]
fn a_shot_at_a_stunned_hand_has_advantage_to_set_against_its_disadvantage() {
    let scenario = firing("a.weapons.ballista=2; a.crew=7")
        .crew("a", &["fire if foe.hp == 100", "fire_at_crew"]);
    let shaken = [&critical(SHAKEN)[..], FAILS, PASSES, PASSES, PASSES].concat();
    assert_eq!(
        scenario.play(&[&shaken, &[Pick(0), D20(1)]]).lines_with("at the crew of b: d20 1+3"),
        1
    );
    assert_eq!(
        scenario.play(&[&shaken, &[Pick(1), Disadvantage(1, 1)]]).lines_with("with Disadvantage"),
        1
    );
}
