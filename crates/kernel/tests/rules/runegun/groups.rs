//! Lines about several ships, the lists of `[rules]`, and wrecks.

use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::hit;

/// `a` runs a line in its turn. It has an ally, and two enemies 100 feet away.
fn in_a_fleet(line: &str) -> Scenario {
    scenario().set(&format!("effects.e.on_turn=['{line}']; a.effects={{e=1}}")).sides("a+c", "b:2")
}

#[test]
fn each_group_has_its_own_ships() {
    for (whom, hp) in [
        ("allies", [100, 99, 100, 100]),
        ("enemies", [100, 100, 99, 99]),
        ("everyone", [99; 4]),
        ("everyone within 99", [99, 99, 100, 100]),
        ("enemies within 100", [100, 100, 99, 99]),
    ] {
        assert_eq!(in_a_fleet(&format!("{whom} take 1")).play(&[]).each("hp"), hp, "{whom}");
    }
}

#[test]
fn only_what_reads_each_is_rolled_for_each_ship() {
    let saves = in_a_fleet("enemies take 2d6 if 1d20 + each.dex_save < 15");
    assert_eq!(saves.play(&[&[Sum(7), Sum(15), Sum(14)]]).each("hp"), [100, 100, 100, 93]);
    let amounts = in_a_fleet("enemies take 1d6 + each.crew if 1d20 < 15");
    assert_eq!(amounts.play(&[&[Sum(3), Sum(1), Sum(6)]]).each("hp"), [100, 100, 94, 89]);
}

#[test]
fn every_ship_is_judged_before_any_is_touched() {
    let scenario = in_a_fleet("everyone takes self.hp / 2 + 25 * each.ships if each.hp > 0");
    assert_eq!(scenario.play(&[]).outcome(), Outcome::Draw);
}

#[test]
fn on_gain_follows_for_each_ship_in_order_of_initiative() {
    let scenario = || {
        scenario().set("effects.race.on_gain=['self wins']; rules.on_start=['everyone gains race']")
    };
    assert_eq!(scenario().play(&[]).outcome(), Outcome::AWins);
    assert_eq!(scenario().initiative(&[1, 20, 2, 1]).play(&[]).outcome(), Outcome::BWins);
}

#[test]
fn on_start_runs_once_before_on_round_start() {
    let scenario = scenario()
        .set("effects.e={}; rules.on_start=['everyone gains 3 e']; rules.on_round_start=['everyone takes each.e']");
    assert_eq!(scenario.rounds(2).play(&[]).each("hp"), [94, 94]);
}

#[test]
fn a_blast_that_wrecks_the_last_enemy_makes_a_draw() {
    let scenario =
        shooting().set("b.hp=5; effects.powder.on_wreck=['foe takes 100']; b.effects={powder=1}");
    assert_eq!(scenario.play(&[&hit(5)]).outcome(), Outcome::Draw);
}

#[test]
fn one_blast_sets_off_another_but_a_ship_that_is_lost_with_its_vital_ship_is_no_wreck() {
    let scenario = || {
        shooting()
            .set("b.hp=5; c.hp=10; effects.powder.on_wreck=['everyone takes 10']; rules.effects={powder=1}")
            .sides("a", "b+c")
    };
    assert_eq!(scenario().play(&[&hit(5)]).each("hp"), [80, 0, 0]);
    assert_eq!(scenario().set("b.vital=true").play(&[&hit(5)]).each("hp"), [90, 0, 0]);
}

#[test]
fn a_wrecks_list_runs_to_its_end_less_the_lines_about_a_foe_that_is_out() {
    let lines = "['foe surrenders', 'allies take 1 + distance', 'allies take 7 + self.hp']";
    let scenario =
        shooting().set(&format!("b.hp=5; effects.p.on_wreck={lines}; b.effects={{p=1}}"));
    assert_eq!(scenario.sides("a", "b+c").play(&[&hit(5)]).each("hp"), [0, 0, 93]);
}

#[test]
fn wrecks_wait_for_all_the_rounds_breaches() {
    let scenario = scenario()
        .set("a.hp=10; c.hp=10; effects.p.on_wreck=['allies heal 50', 'enemies take 1']; rules.effects={p=1}")
        .set("a.effects={hull_breach=1}; c.effects={hull_breach=1}; a.vital=true");
    assert_eq!(scenario.sides("a+c", "b").play(&[]).each("hp"), [0, 0, 98]);
}
