use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, Scenario, hit};

fn ramming(kind: &str) -> Scenario {
    scenario()
        .set(&format!("a.ram={{ kind = '{kind}', damage = '4d10' }}"))
        .pilot("a", &["ram if round == 1"])
}

#[test]
fn a_ram_needs_a_ram_a_successful_offensive_and_an_enemy_not_in_break() {
    assert_eq!(scenario().pilot("a", &["ram"]).play(&[]).lines_with("tries for"), 0);
    assert_eq!(ramming("grappling").play(&[FAILS]).lines_with("rams"), 0);
    assert_eq!(
        ramming("grappling")
            .pilot("b", &["break"])
            .initiative(&[1, 20])
            .play(&[PASSES])
            .lines_with("a tries for"),
        0
    );
}

#[test]
fn a_ram_is_a_piloting_roll_against_ac_with_an_edge_from_the_targets_stance() {
    assert_eq!(ramming("grappling").play(&[PASSES, &[D20(11)]]).lines_with("a is Offensive"), 1);
    assert_eq!(ramming("grappling").play(&[PASSES, &[D20(12), Sum(10)]]).gauge(1, "hp"), 90);
    let against = |stance| ramming("grappling").pilot("b", &[stance]).initiative(&[1, 20]);
    assert_eq!(
        against("offensive").play(&[PASSES, PASSES, &[Advantage(2, 12), Sum(10)]]).gauge(1, "hp"),
        90
    );
    assert_eq!(
        against("defensive").play(&[PASSES, PASSES, &[Disadvantage(19, 13)]]).gauge(1, "hp"),
        100
    );
}

#[test]
fn a_ram_goes_at_the_weakest_enemy_that_is_not_in_break() {
    let scenario = ramming("grappling").set("b.hp=50").pilot("b", &["break"]).sides("b+c", "a");
    assert_eq!(scenario.play(&[PASSES, PASSES, &hit(10)]).each("hp"), [50, 90, 100]);
}

#[test]
fn a_critical_ram_only_doubles_the_dice() {
    let played = ramming("grappling").play(&[PASSES, &[D20(20), Sum(80)]]);
    assert_eq!((played.gauge(1, "hp"), played.gauge(1, "discord")), (20, 0));
}

#[test]
fn a_rams_effect_follows_even_below_the_threshold_and_on_a_creature() {
    let played = ramming("shearing").set("b.creature=true").play(&[PASSES, &hit(9)]);
    assert_eq!(["hp", "sheared", "discord"].map(|gauge| played.gauge(1, gauge)), [100, 3, 0]);
}

#[test]
fn a_bludgeoning_ram_shakes_the_target_and_recoils_for_half() {
    let played = ramming("bludgeoning").play(&[PASSES, &hit(21), &[D20(1); 4], &[D20(11)]]);
    assert_eq!((played.each("hp"), played.lines_with("Dex save")), (vec![90, 79], 4));
}

#[test]
fn a_piercing_ram_shows_its_maximum_and_a_good_check_avoids_recoil() {
    assert_eq!(ramming("piercing").play(&[PASSES, &[D20(19), D20(12)]]).each("hp"), [100, 60]);
    assert_eq!(ramming("piercing").play(&[PASSES, &[D20(20), D20(12)]]).each("hp"), [100, 20]);
}

#[test]
fn recoil_meets_the_rammers_threshold_and_comes_even_from_a_wreck() {
    assert_eq!(
        ramming("piercing").set("a.threshold=21").play(&[PASSES, PASSES, FAILS]).each("hp"),
        [100, 60]
    );
    assert_eq!(
        ramming("piercing").set("a.hp=20; b.hp=1").play(&[PASSES, PASSES, FAILS]).outcome(),
        Outcome::Draw
    );
}

#[test]
fn a_ram_takes_both_ships_break_levels_and_makes_the_rammer_steady() {
    let scenario = ramming("shearing")
        .set("rulings.manoeuvre_dc=0")
        .rounds(3)
        .pilot("a", &["ram if round == 3"]);
    let played = scenario.pilot("b", &["break if round == 1"]).play(&[PASSES, PASSES, &hit(10)]);
    assert_eq!((played.gauge(1, "break_levels"), played.lines_with("a is Offensive")), (0, 0));
    let scenario = ramming("shearing").pilot("a", &["break if round == 1", "ram"]).rounds(2);
    assert_eq!(scenario.play(&[PASSES, PASSES, &hit(10)]).gauge(0, "break_levels"), 0);
}

#[test]
fn the_target_becomes_steady_unless_the_ram_is_a_grappling_one() {
    let shot_after = |kind| {
        let scenario = ramming(kind)
            .set("a.proficiency=-2; rulings.manoeuvre_dc=0")
            .crew("a", &["fire"])
            .pilot("b", &["defensive"]);
        scenario.initiative(&[1, 20]).play(&[
            PASSES,
            PASSES,
            &[Disadvantage(19, 19), Sum(10)],
            MISS,
        ])
    };
    assert_eq!(shot_after("shearing").lines_with("ballista at b: d20 1+3 = 4 against AC 15"), 1);
    assert_eq!(shot_after("grappling").lines_with("ballista at b: d20 1+3 = 4 against AC 17"), 1);
}

#[test]
fn a_grappled_ship_cannot_break_or_ram_until_it_breaks_free() {
    let scenario = ramming("grappling")
        .set("b.ram={ kind = 'piercing', damage = '1' }")
        .pilot("b", &["ram", "break", "break_free"]);
    assert_eq!(scenario.play(&[PASSES, &hit(10), &[D20(11)]]).gauge(1, "grappled"), 1);
    assert_eq!(scenario.play(&[PASSES, &hit(10), &[D20(12)]]).gauge(1, "grappled"), 0);
}

#[test]
fn a_grapple_ends_when_the_grappler_is_out() {
    let scenario = ramming("grappling").set("a.hp=3").crew("b", &["fire"]).sides("a+c", "b");
    assert_eq!(scenario.play(&[PASSES, &hit(10), &hit(3)]).gauge(2, "grappled"), 0);
}

#[test]
fn discord_hinders_the_manoeuvre_but_not_the_ram_and_sheared_hinders_both() {
    let scenario = ramming("piercing").crew("b", &["fire"]).initiative(&[1, 20]);
    let twice = |face| [Disadvantage(face, face)];
    assert_eq!(
        scenario.play(&[&critical(HULL_HOLED), &twice(19), PASSES, PASSES]).gauge(1, "hp"),
        60
    );
    assert_eq!(
        scenario
            .play(&[&critical(RIGGING_SHEARED), &twice(19), &twice(19), &twice(19)])
            .gauge(1, "hp"),
        60
    );
}

#[test]
fn heroic_inspiration_can_save_a_ram_that_misses() {
    let scenario = ramming("grappling")
        .pilot("a", &["ram if round == 2"])
        .crew("a", &["shanty if round == 1"])
        .rounds(2);
    assert_eq!(scenario.play(&[PASSES, MISS, &hit(10)]).gauge(1, "hp"), 90);
}

#[test]
fn a_grapple_ends_at_once_when_a_shot_wrecks_the_grappler() {
    let scenario = scenario()
        .set("a.ram={kind='grappling',damage='1'}; a.hp=5; b.weapons.ballista=2")
        .pilot("a", &["ram"])
        .crew("b", &["fire if self.grappled"])
        .sides("a+c", "b");
    assert_eq!(scenario.play(&[PASSES, PASSES, &crate::scenario::hit(5)]).lines_with("b fires"), 1);
}
