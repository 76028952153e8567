//! House rules, where the vessel game has its own say in them.

use super::*;
use crate::scenario::hit;

fn on_hit(line: &str) -> Scenario {
    one_shot().set(&format!("weapons.ballista.on_hit=['{line}']"))
}

#[test]
fn an_effects_attack_is_part_of_x() {
    let scenario =
        one_shot().set("effects.aim.attack=2; a.effects={aim=2}; weapons.ballista.crit_on=19");
    assert_eq!(scenario.play(&[&[D20(19), Sum(10), Pick(HELM_SHOCK)]]).gauge(1, "discord"), 7);
}

#[test]
fn a_criticals_own_effects_come_after_its_damage() {
    let scenario = one_shot().set(
        "effects.acid.on_gain=['foe takes 100 - self.hp']; rulings.critical_table={acid=1}; weapons.ballista.critical_effects=['acid']",
    );
    let played = scenario.play(&[&[D20(20), Sum(10)]]);
    assert_eq!((played.each("hp"), played.gauge(1, "acid")), (vec![80, 90], 2));
    let spared = scenario.set("b.creature=true; rulings.creature_rerolls=['acid']");
    assert_eq!(spared.play(&[&[D20(20), Sum(10)]]).gauge(1, "acid"), 1);
}

#[test]
fn stock_conditions_do_what_the_games_own_do() {
    let harpooned = on_hit("foe gains 2 harpooned").pilot("b", &["break"]).initiative(&[1, 20]);
    let played = harpooned.play(&[PASSES, &hit(5)]);
    assert_eq!(["harpooned", "break_levels"].map(|gauge| played.gauge(1, gauge)), [2, 0]);
    assert_eq!(on_hit("foe gains helm_shock").play(&[&hit(5)]).each("piloting"), [3, 0]);
    assert_eq!(
        on_hit("foe loses 9 hands")
            .set("b.crew=2; b.deck_crew=1")
            .play(&[&hit(5), &[Pick(1)]])
            .each("hp"),
        [100, 0]
    );
}

#[test]
fn a_stun_in_a_crews_own_turn_costs_it_no_action() {
    let scenario = on_hit("self gains shaken").crew("a", &["fire if self.hp == foe.hp", "target"]);
    assert_eq!(scenario.play(&[&hit(5), &[D20(1); 4]]).lines_with("calls a target"), 1);
}

#[test]
fn fire_and_recoil_meet_the_ships_own_defences() {
    let burning =
        scenario().set("a.effects={fire=2}; a.resistances=['fire']; rules.fire_damage=60");
    assert_eq!(burning.play(&[]).gauge(0, "hp"), 40);
    let ramming = scenario().pilot("a", &["ram"]).set(
        "a.ram={kind='piercing',damage='4d10'}; a.vulnerabilities=['bludgeoning']; b.resistances=['bludgeoning']",
    );
    assert_eq!(ramming.play(&[PASSES, PASSES, FAILS]).each("hp"), [60, 80]);
}

#[test]
fn a_stopped_pilot_leaves_the_ship_steady_with_its_break_levels() {
    let scenario = scenario().pilot("a", &["break"]).rounds(2).set(
        "rulings.break_levels_persist=false; effects.ice.stops=['pilot']; effects.cold.on_round_end=['self gains ice']; a.effects={cold=1}",
    );
    let played = scenario.play(&[PASSES]);
    assert_eq!((played.gauge(0, "break_levels"), played.lines_with("a is Steady")), (1, 1));
}

#[test]
fn an_effects_speed_counts_for_break() {
    let scenario = |speed: i32| {
        scenario()
            .pilot("a", &["break"])
            .set(&format!("effects.wind.speed={speed}; a.effects={{wind=1}}"))
    };
    assert_eq!(scenario(100).play(&[&[Advantage(1, 19)]]).gauge(0, "break_levels"), 1);
    assert_eq!(scenario(-100).play(&[&[Disadvantage(1, 19)]]).gauge(0, "break_levels"), 0);
}

#[test]
fn a_great_gun_has_its_weapons_lines_and_a_lost_hand_can_be_the_pilot() {
    let scenario = scenario().pilot("a", &["ability"]).set(
        "a.ability={kind='great_gun',weapon='cannon'}; weapons.cannon.on_hit=['foe loses 1 hands']",
    );
    assert_eq!(scenario.play(&[&hit(8), &[Pick(3)]]).each("piloting"), [3, 0]);
}

#[test]
fn a_vital_ship_that_starts_unmanned_takes_its_side_with_it() {
    let scenario = scenario()
        .sides("a", "b+c")
        .set("b.crew=1; b.deck_crew=0; b.pilot_exhaustion=6; b.vital=true");
    assert_eq!(scenario.play(&[]).outcome(), seatrial_kernel::Outcome::AWins);
}

#[test]
fn added_damage_is_neither_doubled_nor_maximised() {
    let scenario = one_shot().set("weapons.ballista.extra_damage=['1d6']");
    // Hull Holed makes the critical's 6d10 show 60.
    assert_eq!(scenario.play(&[&[D20(20), Sum(10), Sum(2), Pick(HULL_HOLED)]]).gauge(1, "hp"), 38);
}

#[test]
fn a_ship_can_be_proof_against_a_criticals_conditions_and_a_harpoon() {
    let scenario = one_shot()
        .set("weapons.ballista.harpoon=2; b.never_gains=['fire', 'discord', 'harpooned']");
    let played = scenario.play(&[&critical(FIRE)]);
    assert_eq!(
        ["fire", "discord", "harpooned", "hp"].map(|gauge| played.gauge(1, gauge)),
        [0, 0, 0, 90]
    );
}

#[test]
fn only_the_action_that_fires_spends_a_shot() {
    let scenario = scenario()
        .set("weapons.hot={fired_from='ballista',damage='50'}; a.ammunition={hot=1}; a.crew=3; a.deck_crew=1")
        .set("rulings.weapons_start_loaded=false")
        .crew("a", &["fire hot", "fire"]);
    // Two actions a round give a shot in the second round, and another in the third.
    let played = scenario.rounds(3).play(&[&[D20(19)], &hit(7)]);
    assert_eq!((played.gauge(1, "hp"), played.lines_with("fires hot")), (43, 1));
}

#[test]
fn a_named_weapon_is_worked_alone() {
    let scenario = scenario().set("a.weapons={ballista=1,cannon=1}").crew("a", &["fire ballista"]);
    assert_eq!(scenario.play(&[&hit(7)]).lines_with("cannon"), 0);
}

#[test]
fn a_shield_absorbs_fire_and_a_wreck_by_fire_explodes() {
    let scenario = || {
        scenario()
            .set("effects.ward.absorbs=true; effects.powder.on_wreck=['enemies take 9']; a.hp=3")
            .set("rules.fire_damage=2; rulings.fire_ignores_threshold=true")
    };
    assert_eq!(scenario().set("a.effects={fire=3,ward=4,powder=1}").play(&[]).each("hp"), [1, 100]);
    assert_eq!(scenario().set("a.effects={fire=4,ward=4,powder=1}").play(&[]).each("hp"), [0, 91]);
}

#[test]
fn a_turn_that_the_last_enemys_loss_cuts_short_still_ends_its_stuns() {
    let scenario = scenario()
        .set("effects.e.on_turn=['self gains shaken if round == 1', 'foe takes 100 if round == 1']; a.effects={e=1}")
        .crew("a", &["fire"]);
    assert_eq!(
        scenario.sides("a", "b then c").rounds(2).play(&[&[D20(1); 4], &hit(7)]).gauge(2, "hp"),
        93
    );
}

#[test]
fn ac_is_read_as_it_is_now() {
    let scenario = on_hit("self takes foe.ac").set("b.effects={rigging_sheared=4}");
    assert_eq!(scenario.play(&[&hit(5)]).gauge(0, "hp"), 89);
}
