//! The dice against exact values. The attack means are from the tests of yipe/dice (MIT).

use seatrial_kernel::dice::{Dice, RollMode, Sampled, Sampler};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

fn attack(mode: RollMode, ac: i32, damage: &str) -> Sampler {
    Sampler { seed: 1, ship: (0, 0), round: 1, shot: 0, mode, ac, damage: dice(damage) }
}

/// Asserts that a sampled mean is within four standard errors of `expected`.
#[track_caller]
fn assert_mean(sampler: &Sampler, duels: u64, of: impl Fn(Sampled) -> i32, expected: f64) {
    let (mut sum, mut squares) = (0_i64, 0_i64);
    sampler.run(duels, &mut |sampled| {
        sum += i64::from(of(sampled));
        squares += i64::from(of(sampled).pow(2));
    });
    let mean = sum as f64 / duels as f64;
    let error = ((squares as f64 / duels as f64 - mean * mean) / duels as f64).sqrt();
    assert!((mean - expected).abs() <= 4.0 * error, "{mean} is not {expected} ± 4 × {error}");
}

/// Asserts a chi-squared fit within four standard deviations. Each cell is a count and its chance.
#[track_caller]
fn assert_fits(cells: impl Iterator<Item = (u64, f64)> + Clone) {
    let (all, freedom) =
        (cells.clone().map(|cell| cell.0).sum::<u64>() as f64, cells.clone().count() as f64 - 1.0);
    let found: f64 =
        cells.map(|(seen, chance)| (seen as f64 - all * chance).powi(2) / (all * chance)).sum();
    assert!(
        (found - freedom).abs() <= 4.0 * (2.0 * freedom).sqrt(),
        "{found} on {freedom} degrees"
    );
}

#[test]
fn attacks_deal_their_exact_mean_damage() {
    for (mode, needed, damage, mean) in [
        (RollMode::Plain, 10, "1d8+3", 4.35),
        (RollMode::Advantage, 10, "1d8+3", 6.42),
        (RollMode::Disadvantage, 10, "1d8+3", 2.28),
        (RollMode::Plain, 10, "2d6+3", 5.85),
        (RollMode::Plain, -15, "1d6", 3.5),
        (RollMode::Plain, 30, "1d6", 0.35),
    ] {
        assert_mean(
            &attack(mode, needed, damage),
            2_000_000,
            |shot| shot.damage.unwrap_or(0),
            mean,
        );
    }
}

#[test]
fn one_shot_in_400_is_critical_with_disadvantage() {
    assert_mean(
        &attack(RollMode::Disadvantage, 10, "3d10"),
        2_000_000,
        |shot| (shot.face == 20).into(),
        1.0 / 400.0,
    );
}

#[test]
fn a_d20_with_an_edge_has_its_mean() {
    for (mode, mean) in
        [(RollMode::Plain, 10.5), (RollMode::Advantage, 13.825), (RollMode::Disadvantage, 7.175)]
    {
        assert_mean(&attack(mode, 10, "1"), 1_000_000, |shot| shot.face, mean);
    }
}

/// One word gives both d20s and the damage, so a weak hash would tie them together.
#[test]
fn a_hundred_million_attacks_have_independent_faces_damage_and_table_rolls() {
    let mut seen = [[[0_u64; 6]; 17]; 21];
    let mut count = |shot: Sampled| {
        seen[shot.face as usize][shot.damage.unwrap_or(0) as usize][shot.table as usize] += 1
    };
    for shot in 0..4 {
        Sampler { shot, round: 1 + shot / 2, ..attack(RollMode::Advantage, 2, "1d8") }
            .run(25_000_000, &mut count);
    }
    let chance = |face: usize, damage: usize| {
        let of_damage = match (face, damage as i32) {
            (1, damage) => f64::from(damage == 0),
            (20, damage) => f64::from((8 - (damage - 9).abs()).max(0)) / 64.0,
            (_, damage) => f64::from((1..=8).contains(&damage)) / 8.0,
        };
        (2 * face - 1) as f64 / 400.0 * of_damage / 6.0
    };
    let cells = (1..=20).flat_map(|face| {
        (0..17).flat_map(move |damage| seen[face][damage].map(|seen| (seen, chance(face, damage))))
    });
    assert!(cells.clone().all(|(seen, chance)| chance > 0.0 || seen == 0));
    assert_fits(cells.filter(|cell| cell.1 > 0.0));
}

#[test]
fn neighbouring_keys_give_independent_dice() {
    let faces = |sampler: Sampler| {
        let mut faces = Vec::new();
        sampler.run(400_001, &mut |shot| faces.push(shot.face as usize - 1));
        faces
    };
    let plain = || attack(RollMode::Plain, 10, "1");
    let first = faces(plain());
    for neighbour in [
        first[1..].to_vec(),
        faces(Sampler { seed: 2, ..plain() }),
        faces(Sampler { ship: (1, 0), ..plain() }),
        faces(Sampler { ship: (0, 1), ..plain() }),
        faces(Sampler { round: 2, ..plain() }),
        faces(Sampler { shot: 1, ..plain() }),
    ] {
        let mut cells = [0; 400];
        first.iter().zip(neighbour).for_each(|(one, other)| cells[20 * one + other] += 1);
        assert_fits(cells.into_iter().map(|seen| (seen, 1.0 / 400.0)));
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
