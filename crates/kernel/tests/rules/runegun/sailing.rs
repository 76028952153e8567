use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, hit};

fn position_after(order: &str) -> i64 {
    scenario().pilot("a", &[order]).play(&[]).gauge(0, "position")
}

#[test]
fn the_start_range_is_drawn_from_its_list() {
    let game = scenario().set("fight.start_range=[10,20,30]").initiative(&[]);
    assert_eq!(game.play(&[&[Pick(2)], &[D20(1); 4]]).each("position"), [0, 30]);
}

#[test]
fn a_ship_sails_as_near_to_its_goal_as_its_speed_allows() {
    let orders = ["sail to 70", "sail to 0", "evade to 0", "sail to 130", "sail to 999", "sail"];
    assert_eq!(orders.map(position_after), [30, 60, 60, -30, -60, 0]);
}

#[test]
fn full_sail_is_twice_the_speed_and_never_passes_the_foe() {
    assert_eq!(["full_sail to 999", "full_sail to -50"].map(position_after), [-120, 100]);
}

#[test]
fn the_pilot_takes_the_first_line_that_is_legal_and_holds() {
    let lines = ["ram", "sail to 90 if round > 1", "sail to 80", "sail to 70"];
    assert_eq!(scenario().pilot("a", &lines).play(&[]).gauge(0, "position"), 20);
}

#[test]
fn from_the_foes_point_away_is_down_for_a_and_up_for_b() {
    let together = || scenario().set("fight.start_range=0");
    assert_eq!(together().pilot("a", &["sail to 10"]).play(&[]).each("position"), [-10, 0]);
    assert_eq!(together().pilot("b", &["sail to 10"]).play(&[]).each("position"), [0, 10]);
}

#[test]
fn the_foe_is_the_nearest_enemy_and_the_weakest_among_equals() {
    let scenario =
        scenario().set("b.hp=90; c.hp=80").sides("b+c", "a").pilot("a", &["sail to foe.hp"]);
    assert_eq!(scenario.play(&[]).gauge(2, "position"), 80);
    assert_eq!(scenario.pilot("b", &["sail to 99"]).play(&[]).gauge(2, "position"), 91);
}

#[test]
fn range_and_reach_come_from_the_guns_and_not_the_lamp() {
    let played = scenario().set("a.guns={light=1,heavy=1,lamp=1}; b.guns={lamp=1}").play(&[]);
    assert_eq!([played.each("range"), played.each("reach")], [[150, 0], [1200, 0]]);
}

#[test]
fn hp_percent_rounds_down_and_ships_counts_those_still_in() {
    let played = shooting()
        .set("a.guns.light=2; b.hp=5; c.hp=300")
        .sides("a", "b+c:2")
        .play(&[&hit(5), &hit(4)]);
    assert_eq!((played.gauge(2, "hp_percent"), played.gauge(2, "ships")), (98, 2));
}

#[test]
fn a_fleeing_ship_gets_away_beyond_the_escape_range() {
    let scenario = scenario().pilot("b", &["flee"]).rounds(9);
    assert_eq!(scenario.set("rulings.escape_range=339").play(&[]).ending(), (Outcome::BFled, 2));
    let scenario =
        super::scenario().pilot("a", &["flee"]).rounds(9).set("rulings.escape_range=340");
    assert_eq!(scenario.play(&[]).ending(), (Outcome::AFled, 3));
}

#[test]
fn a_ship_that_only_sails_away_has_not_fled() {
    assert_eq!(
        scenario()
            .pilot("b", &["full_sail to 9999"])
            .set("rulings.escape_range=1")
            .play(&[])
            .outcome(),
        Outcome::Timeout
    );
}

#[test]
fn both_sides_fleeing_at_once_is_a_draw() {
    let scenario =
        scenario().pilot("a", &["flee"]).pilot("b", &["flee"]).set("rulings.escape_range=1");
    assert_eq!(scenario.play(&[]).outcome(), Outcome::Draw);
}

#[test]
fn a_breach_comes_before_an_escape() {
    let scenario = shooting().set("b.hp=35; rulings.escape_range=1").pilot("b", &["flee"]);
    assert_eq!(scenario.play(&[&mishap(HULL_BREACH)]).outcome(), Outcome::AWins);
}

#[test]
fn a_side_has_fled_if_any_of_its_ships_did() {
    let scenario = shooting()
        .set("c.hp=5; rulings.escape_range=200")
        .pilot("b", &["flee"])
        .sides("a", "b+c")
        .rounds(9);
    assert_eq!(scenario.play(&[MISS, &hit(5)]).ending(), (Outcome::BFled, 2));
}

fn ramming(feet: u32) -> crate::scenario::Scenario {
    scenario().pilot("a", &["ram"]).set(&format!("fight.start_range={feet}; a.speed=90"))
}

#[test]
fn a_ram_is_one_roll_against_both_ships() {
    let played = ramming(90).set("b.threshold=21").play(&[&[Sum(20)]]);
    assert_eq!([played.each("hp"), played.each("position")], [[80, 100], [90, 90]]);
}

#[test]
fn a_rams_dice_go_by_the_rammers_size_and_both_ships_roll_on_the_table() {
    let played = ramming(90).set("a.size=large; a.hp=200; b.hp=200").play(&[&[
        Sum(120),
        Pick(SAILS_TORN),
        Pick(SAILS_TORN),
    ]]);
    assert_eq!(played.each("torn_sails"), [1, 1]);
    assert_eq!(ramming(90).set("a.size=small").play(&[&[Sum(4)]]).each("hp"), [96, 96]);
}

#[test]
fn a_ram_needs_its_run_up_within_its_speed() {
    assert_eq!(ramming(91).play(&[]).lines_with("rams"), 0);
    // Backing off 30 feet and running 60 is 90.
    assert_eq!(ramming(30).play(&[&[Sum(8)]]).lines_with("rams"), 1);
    assert_eq!(ramming(29).play(&[]).lines_with("rams"), 0);
    assert_eq!(ramming(59).set("rulings.ram_backs_off=false").play(&[]).lines_with("rams"), 0);
    assert_eq!(
        ramming(60).set("rulings.ram_backs_off=false").play(&[&[Sum(8)]]).lines_with("rams"),
        1
    );
}

#[test]
fn a_ram_that_wrecks_both_ships_is_a_draw() {
    assert_eq!(ramming(90).set("a.hp=50; b.hp=50").play(&[&[Sum(50)]]).outcome(), Outcome::Draw);
}

#[test]
fn a_rammed_creature_saves_for_half_with_advantage_if_it_evades() {
    let scenario = ramming(90).set("b.creature=true");
    assert_eq!(scenario.play(&[&[Sum(21), D20(14)]]).each("hp"), [79, 79]);
    let evading = scenario.pilot("b", &["evade"]).initiative(&[2, 1, 20, 19]);
    assert_eq!(evading.play(&[&[Sum(21), Advantage(1, 15)]]).each("hp"), [79, 90]);
}

#[test]
fn rams_are_bludgeoning() {
    assert_eq!(
        ramming(90).set("rules.ship_immunities=['bludgeoning']").play(&[&[Sum(80)]]).each("hp"),
        [100, 100]
    );
}

/// Two hands a side, whom one melee hit kills.
fn boarding() -> crate::scenario::Scenario {
    scenario().pilot("a", &["board"]).set("a.speed=100; a.crew=2; b.crew=2; crews.normal.hp=2")
}

const KILLS_ONE_OF_TWO: &[ScriptedRoll] = &[D20(9), Pick(0), Sum(1)];
const MISSES_ONE_OF_TWO: &[ScriptedRoll] = &[D20(8)];

#[test]
fn a_side_that_loses_half_its_hands_in_a_boarding_is_taken() {
    // The defender who fell still strikes in that exchange.
    let played = boarding().play(&[KILLS_ONE_OF_TWO, MISS, MISSES_ONE_OF_TWO, MISSES_ONE_OF_TWO]);
    assert_eq!((played.outcome(), played.gauge(0, "position")), (Outcome::AWins, 100));
}

#[test]
fn if_both_give_up_only_the_boarders_are_taken() {
    assert_eq!(
        boarding().play(&[KILLS_ONE_OF_TWO, MISS, KILLS_ONE_OF_TWO, MISS]).outcome(),
        Outcome::BWins
    );
}

#[test]
fn a_ship_with_no_one_alive_after_a_boarding_is_out_all_the_same() {
    assert_eq!(
        boarding().play(&[KILLS_ONE_OF_TWO, &hit(1), KILLS_ONE_OF_TWO, MISS]).outcome(),
        Outcome::Draw
    );
}

#[test]
fn morale_of_100_fights_to_the_last_hand() {
    let first = [KILLS_ONE_OF_TWO, MISS, MISSES_ONE_OF_TWO, MISSES_ONE_OF_TWO].concat();
    let played = boarding().set("rulings.boarding_morale_percent=100").play(&[
        &first,
        &hit(1),
        MISSES_ONE_OF_TWO,
    ]);
    assert_eq!((played.outcome(), played.lines_with("Exchange")), (Outcome::AWins, 2));
}

#[test]
fn after_100_exchanges_neither_ship_is_taken() {
    let played = boarding().set("a.crew=1; a.crew_min=1; b.crew=1").play(&[MISS; 200]);
    assert_eq!((played.outcome(), played.lines_with("Exchange")), (Outcome::Timeout, 100));
}

#[test]
fn boarding_needs_the_foe_within_speed_and_no_creature() {
    for settings in ["a.speed=99", "a.creature=true", "b.creature=true"] {
        assert_eq!(boarding().set(settings).play(&[]).lines_with("boards"), 0, "{settings}");
    }
}
