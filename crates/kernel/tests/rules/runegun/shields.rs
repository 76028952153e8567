//! Effects that absorb damage.

use super::*;
use crate::scenario::hit;

fn warded(levels: u32) -> Scenario {
    shooting().set(&format!(
        "effects.ward.absorbs=true; effects.thorns.on_struck=['foe takes damage']; b.effects={{ward={levels},thorns=1}}"
    ))
}

#[test]
fn a_shield_comes_after_the_threshold_and_what_it_takes_is_not_damage() {
    assert_eq!(warded(8).set("b.threshold=10").play(&[&hit(9)]).gauge(1, "ward"), 8);
    // A hit for 25 would roll on the damage table, but the ship takes only 17.
    let played = warded(8).set("b.threshold=20").play(&[&hit(25)]);
    assert_eq!((played.each("hp"), played.gauge(1, "ward")), (vec![83, 83], 0));
    let critical = warded(50).play(&[&[D20(20), Sum(30)]]);
    assert_eq!((critical.each("hp"), critical.lines_with("bounces")), (vec![100, 100], 0));
}

#[test]
fn shields_go_in_the_order_of_their_names_and_absorb_any_damage() {
    let scenario = scenario().set(
        "effects.ward.absorbs=true; effects.aegis={absorbs=true,on_turn=['self takes 3']}; a.effects={ward=20,aegis=5,hull_breach=1}",
    );
    let played = scenario.play(&[]);
    assert_eq!(["aegis", "ward", "hp"].map(|gauge| played.gauge(0, gauge)), [0, 12, 100]);
}
