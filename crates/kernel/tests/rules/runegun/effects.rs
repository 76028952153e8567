//! What effects do while a ship has them, the orders that handle them, and the keys that come with them.

use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, hit};

#[test]
fn levels_add_up_to_the_max_and_each_changes_ac_threshold_and_speed() {
    let eaten = shooting().set("effects.acid={max=3,ac=-1,threshold=4,speed=-25}; rules.effects={acid=2}; b.effects={acid=2}");
    assert_eq!(eaten.play(&[&[D20(6)]]).each("acid"), [2, 3]);
    assert_eq!(eaten.play(&[&[D20(7), Sum(11)]]).gauge(1, "hp"), 100);
    let played = eaten.play(&[&[D20(7), Sum(12)]]);
    assert_eq!((played.gauge(1, "hp"), played.each("speed")), (88, vec![10, 0]));
}

#[test]
fn a_bonus_to_speed_comes_with_torn_sails_and_before_any_halving() {
    let played = scenario()
        .set("effects.wind.speed=50; a.effects={wind=1,sails_torn=3}; a.start_hp=50")
        .play(&[]);
    assert_eq!(played.gauge(0, "speed"), (60 + 50 - 90) / 2);
}

#[test]
fn a_guns_bonus_and_an_effects_add_and_edges_cancel() {
    let aimed = || {
        shooting().set(
            "effects.aim={attack=2,attacks='advantage'}; a.effects={aim=2}; guns.light.attack=-1",
        )
    };
    assert_eq!(aimed().play(&[&[Advantage(2, 6)]]).gauge(1, "hp"), 100);
    assert_eq!(aimed().play(&[&[Advantage(2, 7), Sum(5)]]).gauge(1, "hp"), 95);
    let hidden = aimed().set("effects.smoke.attacked=disadvantage; b.effects={smoke=1}");
    assert_eq!(hidden.play(&[&hit(5)]).gauge(1, "hp"), 95);
    // The smoke hides the ship, and not its hands.
    hidden.crew("a", &["fire_at_crew"]).play(&[&[Pick(0), Advantage(1, 1)]]);
}

#[test]
fn a_stopped_pilot_does_not_restart_the_helm_and_a_stopped_crew_still_burns() {
    let frozen = scenario().set("effects.ice.stops=['pilot','crew']; a.effects={ice=1,fire_on_deck=1}; rulings.hands_per_area=1");
    let played = frozen
        .pilot("a", &["sail to 0"])
        .crew("a", &["put_out_fire", "fire"])
        .play(&[&[Pick(0), Sum(12)]]);
    assert_eq!(["position", "fires", "crew"].map(|gauge| played.gauge(0, gauge)), [0, 1, 4]);
    let shaken = one_volley().set("effects.ice.stops=['pilot']; b.effects={ice=1}");
    assert_eq!(
        shaken.play(&[&mishap(HELM_SHAKEN), &[D20(1)]]).lines_with("restarting the helm"),
        0
    );
}

#[test]
fn an_effect_on_the_table_comes_after_the_stock_results() {
    let played = shooting()
        .set("effects.acid={}; rules.damage_table={acid=1,hull_breach=1}")
        .play(&[&mishap(1)]);
    assert_eq!((played.gauge(1, "acid"), played.lines_with("Damage table: acid")), (1, 1));
}

#[test]
fn mend_takes_effects_by_name_and_only_those_that_allow_it() {
    let scenario =
        || scenario().set("effects={a1={},b1.mend=true,c1.mend=true}; a.effects={a1=1,c1=3,b1=2}");
    let left = |lines| {
        ["a1", "b1", "c1"].map(|effect| scenario().crew("a", lines).play(&[]).gauge(0, effect))
    };
    assert_eq!(left(&["mend"]), [1, 0, 1]);
    assert_eq!(left(&["mend a1", "mend c1"]), [1, 2, 0]);
}

#[test]
fn the_pilot_and_crew_share_uses_and_stop_at_the_max() {
    let scenario = |settings| {
        scenario()
            .set("effects.smoke={}; a.uses={smoke=3}")
            .set(settings)
            .pilot("a", &["use smoke to 70"])
            .crew("a", &["use smoke"])
    };
    let played = scenario("effects.smoke.max=9").play(&[]);
    assert_eq!((played.gauge(0, "smoke"), played.gauge(0, "position")), (3, 30));
    assert_eq!(scenario("effects.smoke.max=2").play(&[]).lines_with("uses smoke"), 2);
    assert_eq!(
        scenario("effects.smoke={max=0,on_gain=['foe takes 5']}").play(&[]).gauge(1, "hp"),
        85
    );
}

#[test]
fn defences_come_before_the_threshold() {
    let hp = |settings, dice| {
        shooting().set("b.threshold=10").set(settings).play(&[&hit(dice)]).gauge(1, "hp")
    };
    assert_eq!(hp("b.resistances=['piercing']", 19), 100);
    assert_eq!(hp("b.resistances=['Piercing']", 21), 90);
    assert_eq!(hp("b.vulnerabilities=['piercing']", 5), 90);
    assert_eq!(hp("b.resistances=['piercing']; b.vulnerabilities=['piercing']", 11), 90);
    assert_eq!(hp("b.immunities=['piercing']; b.creature=true", 30), 100);
}

#[test]
fn a_roll_from_crit_on_up_hits_any_ac() {
    let keen = shooting().set("guns.light.crit_on=19; b.ac=99");
    assert_eq!(keen.play(&[&[D20(18)]]).gauge(1, "hp"), 100);
    assert_eq!(keen.play(&[&[D20(19), Sum(40), Pick(SAILS_TORN)]]).gauge(1, "hp"), 60);
}

#[test]
fn a_gun_cannot_fire_inside_its_min_range() {
    assert_eq!(shooting().set("guns.light.min_range=101").play(&[]).lines_with("fires"), 0);
    assert_eq!(shooting().set("guns.light.min_range=100").play(&[MISS]).lines_with("fires"), 1);
}

#[test]
fn a_policys_target_chooses_among_the_enemies() {
    let hp = |target: &str, rolls: &[ScriptedRoll]| {
        let scenario = shooting().sides("a", "b+c").set("b.hp=50; c.vital=true");
        scenario.set(&format!("policies.a.target={target}")).play(&[rolls]).each("hp")
    };
    assert_eq!(hp("weakest", &hit(5)), [100, 45, 100]);
    assert_eq!(hp("strongest", &hit(5)), [100, 50, 95]);
    assert_eq!(hp("vital", &hit(5)), [100, 50, 95]);
}

#[test]
fn a_side_is_lost_with_its_vital_ship_unless_that_flees() {
    let convoy = || shooting().sides("a", "b+c").set("b.hp=5; b.vital=true");
    assert_eq!(convoy().play(&[&hit(5)]).outcome(), Outcome::AWins);
    let played = convoy().set("guns.light.on_hit=['foe flees']").play(&[&hit(4)]);
    assert_eq!((played.outcome(), played.gauge(2, "hp")), (Outcome::Timeout, 100));
}

#[test]
fn a_spell_meets_attacked_and_strikes_but_has_nothing_from_attacks() {
    let scenario = scenario().crew("a", &["cast"]).initiative(&[20, 18, 16, 14, 12]).set(
        "spells.zap={range=200,damage='2d6',roll='attack',harms_objects=true}; a.officers=[{name='M',role='mage',spells=['zap']}]; \
         effects.aim={attack=-50,attacks='disadvantage'}; a.effects={aim=1}; \
         effects.glass={attacked='advantage',on_struck=['foe takes damage']}; b.effects={glass=1}",
    );
    assert_eq!(scenario.play(&[&[Advantage(2, 10), Sum(7)]]).each("hp"), [93, 93]);
    assert_eq!(
        scenario.set("effects.aim.stops=['crew']").play(&[]).lines_with("M of a is stopped by aim"),
        1
    );
}
