//! Ships that arrive late, and waves.

use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::hit;

#[test]
fn a_ship_that_is_still_to_come_is_not_counted_or_reached() {
    let scenario = |rounds| {
        scenario()
            .set("c.arrives=2; rules.on_start=['everyone takes each.ships']; rules.on_round_start=['everyone takes 10']")
            .sides("a", "b+c")
            .rounds(rounds)
    };
    assert_eq!(scenario(1).play(&[]).each("hp"), [89, 89, 0]);
    assert_eq!(scenario(2).play(&[]).each("hp"), [79, 79, 90]);
}

#[test]
fn a_ship_arrives_at_the_start_range_beyond_the_enemies_that_were_in() {
    let scenario =
        || scenario().set("c.arrives=2").pilot("a", &["sail to 0 if round == 1"]).rounds(2);
    assert_eq!(scenario().sides("a", "b+c").play(&[]).each("position"), [60, 100, 160]);
    assert_eq!(scenario().sides("b+c", "a").play(&[]).each("position"), [0, -60, 40]);
}

#[test]
fn the_round_ends_when_a_wave_is_out_with_none_of_its_last_steps() {
    let scenario = |rounds| {
        shooting()
            .set("b.hp=5; c.hp=5; a.effects={hull_breach=1}")
            .sides("a", "b then c")
            .rounds(rounds)
    };
    let first = scenario(1).play(&[&hit(5)]);
    assert_eq!((first.ending(), first.gauge(0, "hp")), ((Outcome::Timeout, 1), 100));
    assert_eq!(scenario(9).play(&[&hit(5), &hit(5)]).ending(), (Outcome::AWins, 2));
}

#[test]
fn a_side_with_no_ship_in_gets_its_earliest_at_once() {
    let scenario = shooting().set("b.hp=5; b.arrives=7; c.arrives=9").sides("a", "b+c").rounds(2);
    assert_eq!(scenario.play(&[&hit(5), &hit(5)]).each("hp"), [100, 0, 95]);
}

#[test]
fn wins_and_the_loss_of_a_vital_ship_put_out_those_to_come() {
    for setting in ["b.hp=5; b.vital=true", "guns.light.on_hit=['self wins']"] {
        let scenario = shooting().set(setting).sides("a", "b then c").rounds(9);
        assert_eq!(scenario.play(&[&hit(5)]).ending(), (Outcome::AWins, 1), "{setting}");
    }
}
