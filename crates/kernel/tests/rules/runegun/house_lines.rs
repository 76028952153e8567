//! When the lines of house rules run, and what each verb does.

use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, PlayedDuel, hit};

fn on_hit(lines: &[&str]) -> Scenario {
    shooting().set(&format!("guns.light.on_hit={lines:?}"))
}

fn after(line: &str, rolls: &[ScriptedRoll]) -> PlayedDuel {
    on_hit(&[line]).play(&[&hit(10), rolls])
}

#[test]
fn each_verb_does_what_it_says() {
    assert_eq!(after("foe takes 2d6 + damage", &[Sum(7)]).each("hp"), [100, 73]);
    assert_eq!(after("foe takes 50 poison", &[]).each("hp"), [100, 90]);
    assert_eq!(after("foe takes 0 - 5", &[]).each("hp"), [100, 90]);
    assert_eq!(after("foe heals 99", &[]).each("hp"), [100, 100]);
    assert_eq!(after("foe gains 2 sails_torn", &[]).each("torn_sails"), [0, 2]);
    assert_eq!(after("foe gains gun_knocked_out", &[]).each("broken_guns"), [0, 1]);
    assert_eq!(after("self loses 2 hands", &[Pick(4), Pick(0)]).each("crew"), [3, 5]);
    for (line, outcome) in [
        ("foe surrenders", Outcome::AWins),
        ("self flees", Outcome::AFled),
        ("foe wins", Outcome::BWins),
        ("self takes 100", Outcome::BWins),
    ] {
        assert_eq!(after(line, &[]).outcome(), outcome, "{line}");
    }
}

#[test]
fn loses_takes_some_levels_or_all() {
    let left = |line| {
        on_hit(&[line]).set("effects.acid={}; b.effects={acid=5}").play(&[&hit(5)]).gauge(1, "acid")
    };
    assert_eq!(["foe loses 2 acid", "foe loses acid", "foe loses 9 acid"].map(left), [3, 0, 0]);
}

#[test]
fn an_amount_is_rolled_only_if_the_condition_holds_and_a_replay_tells_both() {
    let line = "foe takes 1d6 if 1d20 + foe.dex_save < 15";
    assert_eq!(after(line, &[Sum(15)]).lines_with("1d20 rolls 15, so it does not"), 1);
    assert_eq!(after(line, &[Sum(14), Sum(3)]).lines_with("a's light, on_hit: foe takes 1d6"), 1);
}

#[test]
fn on_hit_runs_below_the_threshold_but_on_struck_does_not_and_neither_for_a_miss_or_a_hand() {
    let scenario = || {
        on_hit(&["foe takes 1"]).set(
            "b.threshold=10; effects.thorns.on_struck=['foe takes damage']; b.effects={thorns=3}",
        )
    };
    assert_eq!(scenario().play(&[&hit(9)]).each("hp"), [100, 99]);
    assert_eq!(scenario().play(&[&hit(10)]).each("hp"), [90, 89]);
    assert_eq!(scenario().play(&[MISS]).each("hp"), [100, 100]);
    assert_eq!(
        scenario().crew("a", &["fire_at_crew"]).play(&[&[Pick(0)], &hit(10)]).each("hp"),
        [100, 100]
    );
    assert_eq!(scenario().set("b.hp=10").play(&[&hit(10)]).each("hp"), [100, 0]);
}

#[test]
fn the_table_comes_first_and_then_on_hit_on_crit_and_on_struck() {
    let scenario = on_hit(&["foe gains foe.breaches mark"]).set(
        "guns.light.on_crit=['foe gains 2 * foe.mark mark']; rules.breach_damage=0; effects.mark.on_struck=['foe takes self.mark']",
    );
    assert_eq!(scenario.play(&[&[D20(20), Sum(6), Pick(HULL_BREACH)]]).gauge(0, "hp"), 97);
}

#[test]
fn on_gain_runs_even_at_the_max_but_not_for_starting_levels_or_none() {
    let scenario = |line| {
        on_hit(&[line]).set("effects.acid={max=1,on_gain=['self takes 7']}; b.effects={acid=1}")
    };
    assert_eq!(scenario("foe gains 3 acid").play(&[&hit(10)]).gauge(1, "hp"), 83);
    assert_eq!(scenario("foe gains 0 acid").play(&[&hit(10)]).gauge(1, "hp"), 90);
}

#[test]
fn a_list_stops_when_either_ship_is_out_and_a_wreck_fires_no_more() {
    assert_eq!(on_hit(&["foe surrenders", "self takes 9"]).play(&[&hit(5)]).gauge(0, "hp"), 100);
    let fleet = on_hit(&["self takes 100"]).set("a.guns={light=4}").sides("a+c", "b");
    assert_eq!(fleet.play(&[&hit(5)]).each("hp"), [0, 100, 95]);
}

#[test]
fn on_turn_comes_before_the_test_for_a_stop() {
    let scenario = scenario()
        .set("effects.ice={stops=['pilot'],on_turn=['self loses ice']}; a.effects={ice=1}");
    assert_eq!(scenario.pilot("a", &["sail to 0"]).play(&[]).gauge(0, "position"), 60);
}

#[test]
fn on_round_end_goes_in_the_pilots_order_and_before_a_timeout() {
    let scenario =
        || scenario().set("effects.race.on_round_end=['self wins']; rules.effects={race=1}");
    assert_eq!(scenario().play(&[]).ending(), (Outcome::AWins, 1));
    assert_eq!(scenario().initiative(&[1, 20, 2, 1]).play(&[]).ending(), (Outcome::BWins, 1));
}

#[test]
fn a_ram_strikes_its_target_after_both_hits() {
    let scenario = scenario().set(
        "fight.start_range=60; effects.thorns.on_struck=['foe takes 1']; rules.effects={thorns=1}",
    );
    assert_eq!(scenario.pilot("a", &["ram"]).play(&[&[Sum(10)]]).each("hp"), [89, 90]);
}
