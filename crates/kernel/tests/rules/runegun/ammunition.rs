//! Choosing a gun, firing ammunition, and what a gun adds to a hit or does on a miss.

use super::*;
use crate::scenario::{MISS, hit};

fn with_chain(shots: u32) -> Scenario {
    scenario().set(&format!(
        "guns.chain={{base='light',fired_from='light',damage='1d4+50'}}; a.ammunition={{chain={shots}}}"
    ))
}

#[test]
fn a_plain_fire_uses_no_ammunition_and_a_named_one_only_while_it_lasts() {
    assert_eq!(with_chain(1).crew("a", &["fire"]).play(&[&hit(3)]).gauge(1, "hp"), 97);
    let scenario = with_chain(1).set("rules.damage_table={}").crew("a", &["fire chain", "fire"]);
    assert_eq!(scenario.rounds(2).play(&[&hit(3), &hit(3)]).gauge(1, "hp"), 44);
}

#[test]
fn ammunition_has_its_own_range_and_its_guns_reload() {
    let short = with_chain(9).set("guns.chain.range=[30,60]").crew("a", &["fire chain"]);
    assert_eq!(short.play(&[]).lines_with("fires"), 0);
    let slow =
        with_chain(9).set("guns.light.reload=1; guns.chain.reload=0").crew("a", &["fire chain"]);
    assert_eq!(slow.rounds(3).play(&[MISS]).lines_with("fires chain"), 1);
}

#[test]
fn a_named_gun_fires_alone() {
    let scenario = scenario().set("a.guns={light=2,heavy=2}").crew("a", &["fire \"Light\""]);
    assert_eq!(scenario.play(&[MISS, MISS]).lines_with("fires light"), 2);
}

#[test]
fn on_miss_reads_the_kept_die_and_does_not_run_for_a_hand() {
    let scenario = || shooting().set("guns.light.on_miss=['self takes roll']");
    assert_eq!(
        scenario().set("fight.start_range=200").play(&[&[Disadvantage(19, 4)]]).gauge(0, "hp"),
        96
    );
    assert_eq!(scenario().play(&[&hit(5)]).gauge(0, "hp"), 100);
    assert_eq!(
        scenario().crew("a", &["fire_at_crew"]).play(&[&[Pick(0)], MISS]).gauge(0, "hp"),
        100
    );
}

#[test]
fn added_damage_comes_before_defences_and_the_threshold_and_a_hit_is_at_least_0() {
    let scenario = |extra: &str| {
        shooting().set(&format!(
            "guns.light.extra_damage=['{extra}']; effects.keen.damage=2; a.effects={{keen=3}}; \
             b.resistances=['piercing']; b.threshold=10"
        ))
    };
    // (5 + 2 × 3 + 9) / 2 is 10, which just reaches the threshold.
    assert_eq!(scenario("9 if roll == 19").play(&[&hit(5)]).gauge(1, "hp"), 90);
    assert_eq!(scenario("9 if roll == 18").play(&[&hit(5)]).gauge(1, "hp"), 100);
    assert_eq!(
        scenario("-99").set("b.threshold=0; b.start_hp=50").play(&[&hit(5)]).gauge(1, "hp"),
        50
    );
}
