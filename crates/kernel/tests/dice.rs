//! The dice against exact values. The first six attack and save means are from the tests of
//! yipe/dice (MIT), and the bare duel's figures were computed exactly with icepool.

use seatrial_config::Draft;
use seatrial_kernel::Outcome;
use seatrial_kernel::dice::{Aim, Dice, Edge, Keyed, Label, Roller, Stream, Strike};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

/// Over evenly spaced words, so with no noise.
fn exact_mean(
    edge: Edge,
    bonus: i32,
    ac: i32,
    damage: &str,
    of: impl Fn(Strike, i32) -> i32,
) -> f64 {
    let (damage, words) = (dice(damage), (500..u32::MAX).step_by(4_001));
    let (aim, roll) = (Aim::new(edge, bonus, ac), damage.ready(0));
    let attacks = words.clone().map(|word| aim.attack(&roll, word));
    attacks.map(|attack| f64::from(of(attack.strike, attack.damage))).sum::<f64>()
        / words.count() as f64
}

fn sampled_mean(mut roll: impl FnMut(&mut rand_pcg::Pcg64Mcg) -> i32) -> f64 {
    (0..400_000)
        .map(|duel| f64::from(roll(&mut Keyed::new(1, duel).stream(Label::TABLE))))
        .sum::<f64>()
        / 400_000.0
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not {expected} ± {within}");
}

#[test]
fn attacks_deal_their_exact_mean_damage() {
    for (edge, bonus, ac, damage, mean) in [
        (Edge::Plain, 5, 15, "1d8+3", 4.35),
        (Edge::Advantage, 5, 15, "1d8+3", 6.42),
        (Edge::Disadvantage, 5, 15, "1d8+3", 2.28),
        (Edge::Plain, 5, 15, "2d6+3", 5.85),
        (Edge::Plain, 20, 5, "1d6", 3.5),
        (Edge::Plain, 0, 30, "1d6", 0.35),
    ] {
        assert_near(exact_mean(edge, bonus, ac, damage, |_, damage| damage), mean, 1e-4);
    }
}

#[test]
fn one_shot_in_400_is_critical_with_disadvantage() {
    assert_near(
        exact_mean(Edge::Disadvantage, 5, 15, "3d10", |strike, _| {
            (strike == Strike::Critical).into()
        }),
        1.0 / 400.0,
        2e-6,
    );
}

#[test]
fn every_sum_of_mixed_dice_has_its_exact_share() {
    // With 1 in 20 missing and 1 in 20 critical, 18 in 20 roll these 6 × 4 ways.
    for sum in 0..=9 {
        let ways = (1..=6)
            .flat_map(|six| (1..=4).map(move |four| (six - four + 2).max(0)))
            .filter(|&way| way == sum)
            .count();
        let share = exact_mean(Edge::Plain, 99, 0, "1d6 - 1d4 + 2", |strike, damage| {
            (strike == Strike::Hit && damage == sum).into()
        });
        assert_near(share, 0.9 * ways as f64 / 24.0, 1e-5);
    }
}

#[test]
fn the_largest_sum_has_its_mean_and_variance() {
    let hit_mean = |of: fn(i32) -> i32| {
        exact_mean(Edge::Plain, 99, 0, "200d1000", |strike, damage| {
            if strike == Strike::Hit { of(damage) } else { 0 }
        }) / 0.9
    };
    assert_near(hit_mean(|damage| damage), 200.0 * 500.5, 1.0);
    assert_near(hit_mean(|damage| (damage - 100_100).pow(2)), 200.0 * (1e6 - 1.0) / 12.0, 5e3);
}

#[test]
fn a_d20_with_an_edge_has_its_mean() {
    for (edge, mean) in
        [(Edge::Plain, 10.5), (Edge::Advantage, 13.825), (Edge::Disadvantage, 7.175)]
    {
        assert_near(sampled_mean(|dice| dice.d20(edge)), mean, 0.035);
    }
}

#[test]
fn a_save_for_half_has_its_mean() {
    let damage = dice("2d6");
    let halved = |dice: &mut rand_pcg::Pcg64Mcg| {
        dice.roll(&damage.ready(0), false) / if dice.d20(Edge::Plain) + 3 >= 11 { 2 } else { 1 }
    };
    assert_near(sampled_mean(halved), 4.5625, 0.016);
}

#[test]
fn neighbouring_keys_give_independent_dice() {
    let first = |duel| Keyed::new(1, duel).stream(Label::seat(0, 0)).pick(16);
    let neighbours: [fn(u64) -> (Keyed, Label); 7] = [
        |duel| (Keyed::new(1, duel + 1), Label::seat(0, 0)),
        |duel| (Keyed::new(2, duel), Label::seat(0, 0)),
        |duel| (Keyed::new(1, duel), Label::seat(1, 0)),
        |duel| (Keyed::new(1, duel), Label::seat(0, 1)),
        |duel| (Keyed::new(1, duel), Label::seat(0, 0).nth(1)),
        |duel| (Keyed::new(1, duel), Label::seat(0, 0).purpose(1)),
        |duel| (Keyed::new(1, duel).under(Label::ONE_ROUND_ON), Label::seat(0, 0)),
    ];
    for neighbour in neighbours {
        let mut cells = [0_u32; 256];
        for duel in 0..256_000 {
            let (dice, label) = neighbour(duel);
            cells[(16 * first(duel) + dice.stream(label).pick(16)) as usize] += 1;
        }
        // Chi-squared on 255 degrees of freedom has a standard deviation of 22.6.
        assert_near(
            cells.iter().map(|&seen| (f64::from(seen) - 1000.0).powi(2) / 1000.0).sum(),
            255.0,
            90.0,
        );
    }
}

#[test]
fn dice_have_one_spelling() {
    let spelled = ["3d10", "d20", " 2D6 + 1d4 - 1 ", "7", "0d6", "1d4+2d6+1d6", "5-1d4"]
        .map(|text| dice(text).to_string());
    assert_eq!(spelled, ["3d10", "1d20", "2d6+1d4-1", "7", "0", "3d6+1d4", "-1d4+5"]);
}

#[test]
fn malformed_and_oversized_dice_are_refused() {
    for text in [
        "2d0",
        "d",
        "3d10+",
        "",
        "3d",
        "2d6 3",
        "1.5d6",
        "3x10",
        "201d6",
        "100d6+101d4",
        "1d1001",
        "1000001",
        "99999999999d6",
    ] {
        assert!(text.parse::<Dice>().is_err(), "{text}");
    }
}

#[test]
fn the_bare_duel_has_its_exact_length_and_first_mover_advantage() {
    let text = "extends = 'runegun'\nfight.start_range = 150\nrules.damage_table = {}\nrulings.helps_per_round = 0\n\
        [ships.fighter]\nbase = 'raider'\nthreshold = 0\nguns = { light = 4 }\npolicy = 'brawl'";
    let game = Draft::parse("bare", text).unwrap().check().unwrap();
    let fighter = game.lineup(&game.side("fighter").unwrap(), None);
    let matchup = game.rules().matchup([&fighter, &fighter]);
    let (mut explainer, duels) = (matchup.explainer(), 200_000);
    let endings: Vec<_> = (0..duels).map(|duel| explainer.fight(1, duel)).collect();
    assert_near(
        endings.iter().map(|ending| f64::from(ending.rounds)).sum::<f64>() / duels as f64,
        9.5070,
        0.018,
    );
    assert_near(
        endings.iter().filter(|ending| ending.outcome == Outcome::AWins).count() as f64
            / duels as f64,
        0.5,
        0.0045,
    );
    assert_near(explainer.finish().factors[0].wins as f64 / duels as f64, 0.559_924, 0.0045);
}
