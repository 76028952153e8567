use seatrial_kernel::Outcome;

use super::*;
use crate::scenario::{MISS, hit};

#[test]
fn initiative_is_a_piloting_check() {
    let scenario = one_shot().crew("b", &["fire"]).set("a.hp=3; b.hp=3").initiative(&[12, 10]);
    assert_eq!(scenario.play(&[&hit(3)]).outcome(), Outcome::AWins);
    assert_eq!(scenario.set("b.proficiency=4").play(&[&hit(3)]).outcome(), Outcome::BWins);
}

#[test]
fn a_manoeuvre_is_dc_10_and_2_for_each_enemy() {
    let offensive = scenario().pilot("a", &["offensive"]);
    assert_eq!(offensive.play(&[&[D20(9)]]).lines_with("a is Offensive"), 1);
    assert_eq!(offensive.play(&[&[D20(8)]]).lines_with("a is Steady"), 1);
    let outnumbered =
        offensive.sides("a", "b:3").set("rulings.manoeuvre_dc=8; rulings.manoeuvre_dc_per_foe=1");
    assert_eq!(outnumbered.play(&[PASSES]).lines_with("DC 11"), 1);
}

#[test]
fn an_enemy_in_break_does_not_add_to_the_dc() {
    let scenario = scenario().pilot("a", &["break"]).pilot("b", &["defensive"]);
    assert_eq!(scenario.play(&[PASSES, &[D20(7)]]).lines_with("b is Defensive"), 1);
    assert_eq!(
        scenario
            .sides("a+c", "b")
            .play(&[PASSES, &[D20(9)]])
            .lines_with("9+3 = 12 against DC 12, succeeds"),
        1
    );
}

#[test]
fn steady_needs_no_check_and_a_ship_with_no_manoeuvre_becomes_steady() {
    for lines in [&["offensive if round == 1", "steady"][..], &["offensive if round == 1"]] {
        assert_eq!(
            scenario().pilot("a", lines).rounds(2).play(&[PASSES]).lines_with("a is Steady"),
            1
        );
    }
}

#[test]
fn a_failed_manoeuvre_keeps_the_stance_if_the_ruling_says_so() {
    let scenario = scenario().pilot("a", &["defensive"]).rounds(2);
    assert_eq!(scenario.play(&[PASSES, FAILS]).lines_with("a is Defensive"), 1);
    assert_eq!(
        scenario
            .set("rulings.failed_manoeuvre_keeps_stance=true")
            .play(&[PASSES, FAILS])
            .lines_with("a is Defensive"),
        2
    );
}

#[test]
fn exhaustion_takes_2_a_level_off_the_pilots_bonus() {
    assert_eq!(
        scenario()
            .set("a.pilot_exhaustion=2")
            .pilot("a", &["offensive"])
            .play(&[&[D20(12)]])
            .lines_with("12-1 = 11"),
        1
    );
}

#[test]
fn offensive_adds_to_siege_attacks_and_defensive_to_ac() {
    assert_eq!(
        one_shot().pilot("a", &["offensive"]).play(&[PASSES, &[D20(10), Sum(3)]]).gauge(1, "hp"),
        97
    );
    let defended = one_shot().pilot("b", &["defensive"]).initiative(&[1, 20]);
    assert_eq!(defended.play(&[PASSES, &[D20(13)]]).gauge(1, "hp"), 100);
    assert_eq!(defended.play(&[PASSES, &[D20(14), Sum(3)]]).gauge(1, "hp"), 97);
}

/// The round in which `b` gets away from an `a` that always takes one order.
fn escapes_from(order: &str, rounds: usize) -> (Outcome, u32) {
    let checks = if order == "steady" { rounds } else { 2 * rounds };
    scenario()
        .pilot("a", &[order])
        .pilot("b", &["break"])
        .rounds(9)
        .play(&vec![PASSES; checks])
        .ending()
}

#[test]
fn escape_takes_more_break_levels_the_keener_the_enemy_is() {
    for (order, rounds) in [("break", 1), ("defensive", 2), ("steady", 3), ("offensive", 4)] {
        assert_eq!(escapes_from(order, rounds), (Outcome::BFled, rounds as u32), "{order}");
    }
}

#[test]
fn only_a_successful_break_adds_a_level() {
    assert_eq!(
        scenario()
            .pilot("a", &["break"])
            .rounds(3)
            .play(&[PASSES, FAILS, PASSES])
            .gauge(0, "break_levels"),
        2
    );
}

#[test]
fn break_levels_outlast_other_orders_if_the_ruling_says_so() {
    let scenario = scenario().pilot("a", &["break if round == 1", "steady"]).rounds(2);
    assert_eq!(scenario.play(&[PASSES]).gauge(0, "break_levels"), 1);
    assert_eq!(
        scenario.set("rulings.break_levels_persist=false").play(&[PASSES]).gauge(0, "break_levels"),
        0
    );
}

#[test]
fn speed_gives_an_edge_on_break() {
    let breaking = |speeds, roll| {
        scenario()
            .pilot("a", &["break"])
            .sides("a", "b+c")
            .set(speeds)
            .play(&[&[roll]])
            .gauge(0, "break_levels")
    };
    assert_eq!(breaking("c.speed=60", D20(19)), 1);
    assert_eq!(breaking("c.speed=61", Disadvantage(19, 2)), 0);
    assert_eq!(breaking("a.speed=61", Advantage(19, 2)), 1);
    assert_eq!(breaking("a.speed=61; c.speed=41", D20(2)), 0);
}

#[test]
fn a_harpoon_takes_break_levels_makes_the_ship_steady_and_forbids_break() {
    let scenario = scenario()
        .set("a.weapons={harpoon=1}")
        .crew("a", &["fire if round == 1"])
        .pilot("b", &["break"])
        .initiative(&[1, 20])
        .rounds(2);
    let played = scenario.play(&[PASSES, &hit(2)]);
    assert_eq!((played.gauge(1, "harpooned"), played.gauge(1, "break_levels")), (1, 0));
    let freed = scenario.crew("b", &["clear_harpoon"]).rounds(3).play(&[PASSES, &hit(2), PASSES]);
    assert_eq!((freed.gauge(1, "harpooned"), freed.gauge(1, "break_levels")), (0, 1));
}

#[test]
fn a_harpoon_ends_a_defensive_stance_before_the_next_shot() {
    let scenario =
        one_shot().set("a.weapons={harpoon=2}").pilot("b", &["defensive"]).initiative(&[1, 20]);
    assert_eq!(scenario.play(&[PASSES, &hit(2), &[D20(12), Sum(2)]]).gauge(1, "harpooned"), 2);
}

#[test]
fn a_harpoon_locks_the_ship_steady_if_the_ruling_says_so() {
    let scenario = one_shot().set("a.weapons={harpoon=1}").pilot("b", &["offensive"]);
    assert_eq!(scenario.play(&[&hit(2), PASSES]).lines_with("b is Offensive"), 1);
    assert_eq!(
        scenario
            .set("rulings.harpoon_locks_steady=true")
            .play(&[&hit(2)])
            .lines_with("b is Steady"),
        1
    );
}

fn inspired() -> crate::scenario::Scenario {
    scenario().crew("a", &["shanty if round == 1"]).pilot("a", &["offensive if round > 1"])
}

#[test]
fn heroic_inspiration_is_spent_on_the_first_roll_that_fails() {
    let played = inspired().rounds(4).play(&[PASSES, FAILS, PASSES, FAILS]);
    assert_eq!(
        (played.lines_with("spends Heroic Inspiration"), played.lines_with("a is Offensive")),
        (1, 2)
    );
}

#[test]
fn heroic_inspiration_rolls_the_lower_of_two_dice_again() {
    let scenario = inspired().pilot("a", &["break if round > 1"]).set("b.speed=99").rounds(2);
    assert_eq!(scenario.play(&[&[Disadvantage(2, 19), D20(19)]]).gauge(0, "break_levels"), 1);
    assert_eq!(scenario.play(&[&[Disadvantage(2, 3), D20(19)]]).gauge(0, "break_levels"), 0);
    assert_eq!(
        scenario.set("b.speed=1").play(&[&[Advantage(2, 3), D20(19)]]).gauge(0, "break_levels"),
        1
    );
}

#[test]
fn powering_down_leaves_the_helm_with_a_level_of_exhaustion_for_each_8_hours() {
    let scenario = scenario()
        .set("a.hours_on_helm=23; a.weapons.ballista=9")
        .pilot("a", &["power_down", "offensive"]);
    // The former pilot lives, and takes no actions: four hands fire two ballistae.
    let played = scenario.crew("a", &["fire if round == 2"]).rounds(2).play(&[MISS; 2]);
    assert_eq!((played.lines_with("gains 2 exhaustion"), played.gauge(0, "crew")), (1, 5));
}

fn relieved() -> crate::scenario::Scenario {
    scenario()
        .set("a.spare_pilots=1; a.pilot_exhaustion=3")
        .pilot("a", &["power_down if round == 1", "offensive"])
        .crew("a", &["replace_pilot"])
        .initiative(&[20, 1])
}

#[test]
fn a_spare_pilot_takes_over_fresh_and_first_acts_in_the_next_activation() {
    assert_eq!(relieved().rounds(2).play(&[&[D20(9)]]).lines_with("9+3 = 12"), 1);
}

#[test]
fn replacing_the_pilot_takes_two_actions_and_a_spare() {
    assert_eq!(
        relieved()
            .crew("a", &["replace_pilot", "fire"])
            .play(&[MISS])
            .lines_with("spare pilot at the helm (2 actions)"),
        1
    );
    for settings in ["a.spare_pilots=0", "a.crew=2; a.deck_crew=0"] {
        assert_eq!(
            relieved().set(settings).rounds(2).play(&[]).lines_with("spare pilot"),
            0,
            "{settings}"
        );
    }
}

fn able(ability: &str) -> crate::scenario::Scenario {
    scenario().set(&format!("a.ability={{ {ability} }}")).pilot("a", &["ability"])
}

#[test]
fn teleport_is_an_escape() {
    assert_eq!(able("kind = 'teleport'").rounds(9).play(&[]).ending(), (Outcome::AFled, 1));
    assert_eq!(able("kind = 'teleport', uses = 0").play(&[]).outcome(), Outcome::Timeout);
}

#[test]
fn a_cloak_gives_disadvantage_until_the_ships_next_activation() {
    let played = able("kind = 'cloak', uses = 1")
        .crew("b", &["fire"])
        .rounds(2)
        .play(&[&[Disadvantage(19, 2)], MISS]);
    assert_eq!(played.gauge(0, "hp"), 100);
}

#[test]
fn a_great_gun_is_a_siege_attack_by_the_pilot_while_it_has_uses() {
    // Proficiency 2 and the role's 2, with nothing for the ship's own proficiency.
    let scenario =
        able("kind = 'great_gun', weapon = 'cannon', uses = 2").set("a.role=line").rounds(3);
    assert_eq!(scenario.play(&[&[D20(10)], &[D20(11), Sum(8)]]).gauge(1, "hp"), 92);
}

#[test]
fn a_named_pilot_brings_their_proficiency_until_a_spare_takes_over() {
    let scenario = relieved()
        .set("a.pilot_exhaustion=0; a.officers=[{ name = 'Kit', pilot = true, proficiency = 6 }]")
        .initiative(&[20, 1, 1]);
    let played = scenario
        .pilot("a", &["power_down if round == 2", "offensive"])
        .rounds(3)
        .play(&[&[D20(5), D20(5)]]);
    assert_eq!((played.lines_with("5+7 = 12"), played.lines_with("5+3 = 8")), (1, 1));
}

#[test]
fn powering_down_kills_a_pilot_whom_it_brings_to_six_levels_of_exhaustion() {
    let scenario =
        scenario().pilot("a", &["power_down"]).set("a.pilot_exhaustion=2; a.hours_on_helm=31");
    assert_eq!(scenario.play(&[]).gauge(0, "crew"), 5);
    let scenario = scenario.set("a.hours_on_helm=32");
    assert_eq!(scenario.play(&[]).gauge(0, "crew"), 4);
    assert_eq!(
        scenario.set("a.crew=1; a.deck_crew=0").play(&[]).outcome(),
        seatrial_kernel::Outcome::BWins
    );
}

#[test]
fn a_spare_has_no_exhaustion_and_no_hours_on_the_helm() {
    let scenario = relieved().set("a.hours_on_helm=48").pilot("a", &["power_down"]).rounds(2);
    let played = scenario.play(&[]);
    assert_eq!((played.gauge(0, "crew"), played.lines_with("gains 0 exhaustion")), (4, 1));
}

#[test]
fn a_ship_that_starts_with_six_levels_of_exhaustion_has_lost_its_pilot() {
    let scenario = scenario().pilot("a", &["offensive"]).set("a.pilot_exhaustion=6");
    let played = scenario.play(&[]);
    assert_eq!((played.gauge(0, "crew"), played.lines_with("4 hands, no pilot")), (4, 1));
    assert_eq!(
        scenario.set("a.crew=1; a.deck_crew=0").play(&[]).ending(),
        (seatrial_kernel::Outcome::BWins, 1)
    );
}
