//! Effects that last for some turns, and those that give actions.

use super::*;
use crate::scenario::{MISS, hit};

#[test]
fn an_effect_ends_after_as_many_turns_of_the_pilot_and_of_the_crew() {
    let scenario = shooting()
        .set("effects.ice={stops=['pilot','crew'],lasts=2}; a.effects={ice=3}")
        .pilot("a", &["sail to 0"]);
    let played = scenario.rounds(3).play(&[MISS]);
    assert_eq!((played.gauge(0, "position"), played.lines_with("ice wears off")), (60, 1));
}

#[test]
fn the_turn_under_way_does_not_count_and_a_gain_starts_the_count_again() {
    let levels = |line: &str, rounds| {
        let effects = format!(
            "effects.aim={{max=1,lasts=1}}; effects.e.on_turn=['{line}']; a.effects={{e=1}}"
        );
        scenario().set(&effects).rounds(rounds).play(&[]).gauge(0, "aim")
    };
    assert_eq!([1, 2].map(|rounds| levels("self gains aim if round == 1", rounds)), [1, 0]);
    assert_eq!([2, 3].map(|rounds| levels("self gains aim if round <= 2", rounds)), [1, 0]);
}

#[test]
fn an_effect_adds_actions_or_takes_them_away() {
    let scenario = |actions: i32| {
        shooting()
            .set(&format!("a.guns={{light=20}}; effects.e.actions={actions}; a.effects={{e=2}}"))
    };
    // Five hands have four actions.
    assert_eq!(scenario(1).play(&[MISS; 6]).lines_with("fires"), 6);
    assert_eq!(scenario(-3).play(&[]).lines_with("fires"), 0);
}

#[test]
fn a_ship_never_gains_what_it_is_proof_against_unless_it_uses_it() {
    let proof =
        "effects.e.on_gain=['self takes 7']; b.never_gains=['e', 'helm_shaken']; b.uses={e=1}";
    let scenario = || shooting().set(proof).set("guns.light.on_hit=['foe gains e']");
    assert_eq!(scenario().play(&[&mishap(HELM_SHAKEN)]).gauge(1, "hp"), 75);
    assert_eq!(scenario().crew("b", &["use e"]).play(&[&hit(5)]).gauge(1, "hp"), 88);
}
