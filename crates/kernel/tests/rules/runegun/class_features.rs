//! A named character's own orders and uses, several attacks in a boarding, and spells that do more than damage.

use super::*;
use crate::scenario::{MISS, hit};

/// `a` has one named character, who acts before its crew.
fn with_officer(keys: &str) -> Scenario {
    scenario().set(&format!("a.officers=[{{name='O',{keys}}}]")).initiative(&[20, 10, 15, 5, 1])
}

fn with_spell(keys: &str) -> Scenario {
    with_officer("role='mage',spells=['s'],spell_attack=5,spell_dc=15,orders=['cast']")
        .set(&format!("spells.s={{range=200,damage='2d6',{keys}}}"))
}

#[test]
fn the_first_legal_order_is_the_action_and_with_none_they_act_as_before() {
    let scenario = with_officer("role='gunner',uses={e=1},orders=['help','use e','fire chain']")
        .set("effects.e={}; guns.chain={base='light',fired_from='light'}; a.ammunition={chain=1}");
    let played = scenario.rounds(3).play(&[MISS, MISS]);
    assert_eq!(
        ["uses e", "fires chain", "fires light"].map(|words| played.lines_with(words)),
        [1; 3]
    );
}

#[test]
fn their_uses_are_theirs_alone_and_go_first() {
    let scenario = with_officer("role='captain',uses={e=2},orders=['use e']")
        .set("effects.e={}; a.uses={e=1}");
    assert_eq!(scenario.crew("a", &["use e"]).play(&[]).gauge(0, "e"), 2);
}

#[test]
fn a_hand_makes_all_their_melee_attacks() {
    let scenario = scenario()
        .set("fight.start_range=50; crews.fierce={base='normal',melee_attacks=3}; a.crew_type='fierce'")
        .set("a.crew=1; a.crew_min=1; b.crew=1; b.crew_min=1")
        .pilot("a", &["board"]);
    // Only the third blow lands. The defender strikes back as they fall.
    let played = scenario.set("crews.normal.hp=1").play(&[MISS, MISS, &hit(1), MISS]);
    assert_eq!((played.each("hp"), played.lines_with("Exchange")), (vec![100, 0], 1));
}

#[test]
fn a_spell_strikes_the_ship_and_then_different_hands_with_one_roll() {
    let scenario = with_spell("roll='save',harms_objects=true,hands=9").set("b.crew=2");
    // The ship saves. Both hands are caught, and the one who fails takes all 12, which is more than their 11 HP.
    let played = scenario.play(&[&[Sum(12), D20(19), Pick(1), D20(1), D20(19)]]);
    assert_eq!((played.gauge(1, "hp"), played.gauge(1, "crew")), (94, 1));
}

#[test]
fn a_critical_rolls_more_dice_for_its_own_target_alone() {
    let scenario = with_spell("roll='attack',harms_objects=true,hands=1");
    let played = scenario.play(&[&[Sum(7), D20(20), Sum(9), Pick(0), D20(19)]]);
    assert_eq!((played.gauge(1, "hp"), played.lines_with("takes 7 and has 4 HP left")), (84, 1));
}

#[test]
fn a_spells_lines_run_on_a_failed_save_even_if_it_can_do_no_damage() {
    let scenario =
        with_spell("roll='save',harms_objects=true,on_hit=['foe takes 3']").set("b.threshold=99");
    assert_eq!(
        [1, 19].map(|save| scenario.play(&[&[Sum(7), D20(save)]]).gauge(1, "hp")),
        [97, 100]
    );
}

#[test]
fn con_save_is_that_of_whoever_is_at_the_helm() {
    let scenario = scenario().set("b.officers=[{name='P',role='pilot',con_save=7}]");
    assert_eq!(scenario.play(&[]).each("con_save"), [1, 7]);
}
