//! The verdicts of `diff` and `check`, and the results of `tune`, `sweep` and `audit`.

use seatrial_config::values::ValueSeries;
use seatrial_config::{Goal, Metric};
use seatrial_kernel::{Keyword, Outcome};
use seatrial_sheets::{Baseline, BaselineRow};
use seatrial_sim::studies::baseline::compare_with_baseline;
use seatrial_sim::studies::diff::{PairingDiff, Tolerance, Verdict, diff};
use seatrial_sim::studies::matrix::matrix;
use seatrial_sim::studies::tune::{TargetStatus, tune};
use seatrial_sim::studies::{audit, check, sweep};

use super::*;

fn diff_all(runner: &Runner, old: &Game, new: &Game) -> Vec<PairingDiff> {
    let shared: Vec<_> = old.roster().iter().map(|side| [side.clone(), side.clone()]).collect();
    run_study!(diff, runner, [old, new], &shared, Tolerance::default(), true)
        .pairings
        .rows()
        .collect()
}

fn any_moved(changes: &[PairingDiff]) -> bool {
    changes.iter().any(|change| change.verdict == Verdict::Moved)
}

#[test]
fn the_same_odds_on_other_dice_seldom_move() {
    // A 6 or more on one die is as likely as an 11 or more on the better of two.
    let old = edited(one_shot_game(1), &["ships.mark.ac=11", "ships.gun.crew=3"]);
    let new = edited(
        one_shot_game(1),
        &["ships.mark.ac=16", "ships.gun.crew=3", "policies.shoot.crew=['help', 'fire']"],
    );
    let rates = [&old, &new].map(|game| {
        run_study!(matrix, &runner(Effort::Duels(50_000)), game, game.roster()).unordered()[1]
            .tally
            .rate(Outcome::AWins)
    });
    assert!(rates.iter().all(|rate| (rate.value - 0.75).abs() < 0.007));
    assert!(diff_all(&runner(Effort::Duels(2_000)), &old, &new)[1].paired.differs());
    assert!(
        count_seeds(100, Effort::Duels(2_000), |runner| any_moved(&diff_all(runner, &old, &new)))
            <= 5
    );
    assert!(count_seeds(20, Effort::Auto, |runner| any_moved(&diff_all(runner, &old, &new))) <= 1);
}

#[test]
fn a_planted_change_of_2_points_is_found() {
    let (old, new) = (one_shot_game(60), one_shot_game(58));
    assert!((gun_win_rate(58) - gun_win_rate(60) - 0.02).abs() < 0.002);
    assert_eq!(
        count_seeds(10, Effort::Auto, |runner| diff_all(runner, &old, &new)[1].verdict
            == Verdict::Moved),
        10
    );
}

#[test]
fn a_real_change_within_the_tolerance_is_the_same() {
    let (old, new) = (
        edited(one_shot_game(600), &["guns.light.damage=1d1000"]),
        edited(one_shot_game(597), &["guns.light.damage=1d1000"]),
    );
    let change = &diff_all(&runner(Effort::Auto), &old, &new)[1];
    assert_eq!((change.verdict, change.paired.differs()), (Verdict::Same, true));
}

#[test]
fn an_edit_that_touches_no_fight_changes_exactly_nothing() {
    let old = Game::stock("vessel").unwrap();
    for change in diff_all(
        &runner(Effort::Duels(5)),
        &old,
        &old.with_setting("test", "ships.lancer.cost=1").unwrap(),
    ) {
        let gain = change.paired.change(Metric::Rate(Outcome::AWins), 2.0);
        assert_eq!((change.verdict, gain.low, gain.high), (Verdict::Same, 0.0, 0.0));
    }
}

#[test]
fn a_foregone_fight_that_gets_longer_has_moved() {
    let old = edited(one_shot_game(1), &["fight.round_limit=999"]);
    let change = &diff_all(
        &runner(Effort::Auto),
        &old,
        &old.with_setting("test", "ships.mark.hp=200").unwrap(),
    )[1];
    assert_eq!((change.verdict, &change.moved[..]), (Verdict::Moved, &[Metric::MeanRounds][..]));
}

#[test]
fn too_few_duels_are_unsure() {
    assert_eq!(
        diff_all(&runner(Effort::Duels(20)), &one_shot_game(60), &one_shot_game(58))[1].verdict,
        Verdict::Unsure
    );
}

fn verdicts(runner: &Runner, game: &Game, bounds: &[[f64; 2]]) -> Vec<check::Verdict> {
    let goal = |&bounds| Goal {
        budget: None,
        budget_origin: Default::default(),
        sides: sides(game, "gun", "mark"),
        metric: Metric::Rate(Outcome::AWins),
        bounds,
    };
    run_study!(check::check, runner, game, &bounds.iter().map(goal).collect::<Vec<_>>(), 0.05)
        .iter()
        .map(|goal| goal.verdict)
        .collect()
}

#[test]
fn check_keeps_to_its_5_percent_on_the_very_edge_of_its_goals() {
    let (game, truth) = (one_shot_game(60), gun_win_rate(60));
    let (met, missed) = ([truth - 1e-9, 1.0], [truth + 1e-9, 1.0]);
    let wrong = |runner: &Runner| {
        let found = verdicts(runner, &game, &[met, missed]);
        found[0] == check::Verdict::Fail || found[1] == check::Verdict::Pass
    };
    assert!(count_seeds(300, Effort::Duels(500), wrong) <= 15);
}

#[test]
fn check_fights_on_until_a_near_goal_is_settled() {
    let (game, truth) = (one_shot_game(60), gun_win_rate(60));
    let goals = [[truth - 0.005, 1.0], [truth + 0.005, 1.0]];
    assert_eq!(verdicts(&runner(Effort::Duels(1_000)), &game, &goals), [check::Verdict::Unsure; 2]);
    assert_eq!(
        verdicts(&runner(Effort::Auto), &game, &goals),
        [check::Verdict::Pass, check::Verdict::Fail]
    );
}

#[test]
fn a_baseline_passes_the_same_game_and_fails_one_that_moved() {
    let game = one_shot_game(60);
    let tally =
        run_study!(matrix, &runner(Effort::Duels(150_000)).with_seed(99), &game, game.roster())
            .unordered()[1]
            .tally;
    let row = |sides: [&str; 2]| BaselineRow {
        budget: None,
        sides: sides.map(Into::into),
        outcomes: std::array::from_fn(|at| tally.count(Outcome::ALL[at])),
        mean_rounds: 1.0,
        sd_rounds: None,
    };
    let baseline = Baseline {
        rows: vec![row(["gun", "mark"]), row(["gun", "gone"])],
        rounding: 0.0,
        tactics: "own",
    };
    let [same, other] = [&game, &one_shot_game(58)].map(|game| {
        run_study!(
            compare_with_baseline,
            &runner(Effort::Auto),
            game,
            &baseline,
            Tolerance::default(),
            0.05
        )
    });
    assert!(same.checked.iter().all(|(row, _)| row.verdict == check::Verdict::Pass));
    assert_eq!(
        (
            other.checked[0].0.verdict,
            same.missing_from_game.len(),
            same.missing_from_baseline.len()
        ),
        (check::Verdict::Fail, 1, 2)
    );
}

fn tune_to(game: &Game, values: &str, target: f64) -> (String, TargetStatus, bool) {
    let result = run_study!(
        tune,
        &runner(Effort::Auto),
        game,
        &ValueSeries::parse(values).unwrap(),
        sides(game, "gun", "mark").each_ref(),
        target,
    )
    .unwrap();
    (result.trials[0].value.clone(), result.status, result.monotonic)
}

#[test]
fn tune_finds_the_value_or_says_why_there_is_none() {
    let game = one_shot_game(1);
    assert_eq!(
        tune_to(&game, "ships.mark.threshold=1..100", gun_win_rate(37)),
        ("37".into(), TargetStatus::Met, true)
    );
    assert_eq!(
        tune_to(&game, "ships.mark.threshold=70..90", 0.5),
        ("70".into(), TargetStatus::OutOfReach, true)
    );
    assert_eq!(
        tune_to(&game, "ships.gun.guns.light=0..1", 0.6),
        ("1".into(), TargetStatus::SteppedOver, true)
    );
    assert!(!tune_to(&game, "ships.mark.threshold=90,10,80", 0.5).2);
}

#[test]
fn a_sweep_follows_the_arithmetic_and_stamps_each_value() {
    let game = one_shot_game(1);
    let swept = run_study!(
        sweep::sweep,
        &runner(Effort::Auto),
        &game,
        &ValueSeries::parse("ships.mark.threshold=80..20:30").unwrap(),
        game.roster(),
    )
    .unwrap();
    for (at, threshold) in swept.iter().zip([80, 50, 20]) {
        assert_eq!(
            (&at.value, &*at.game_hash),
            (&threshold.to_string(), one_shot_game(threshold).hash())
        );
        assert!(
            (at.rows.unordered()[1].tally.rate(Outcome::AWins).value - gun_win_rate(threshold))
                .abs()
                < 0.01
        );
    }
}

#[test]
fn values_may_be_dice_lists_or_tables() {
    let all = |text| {
        let values = ValueSeries::parse(text).unwrap().with_round_step();
        (0..values.count()).map(|at| values.value(at)).collect::<Vec<_>>()
    };
    assert_eq!(all("k=2d10..4d10"), ["2d10", "3d10", "4d10"]);
    assert_eq!(all("k=-1..1"), ["-1", "0", "1"]);
    assert_eq!(all("k=[1, 2], {a=1,b=2},true"), ["[1, 2]", "{a=1,b=2}", "true"]);
    assert_eq!(all("k=0..1000").len(), 21);
    assert!(
        ["k", "k=", "k=1..", "k=1..5:0", "k=1d6..2d8", "k=1,,2", "k=1.5..3"]
            .iter()
            .all(|text| ValueSeries::parse(text).is_err())
    );
}

#[test]
fn audit_ranks_the_readings_and_never_calls_an_unreached_one_0() {
    let game = Game::stock("runegun").unwrap();
    let trials = run_study!(
        audit::audit,
        &runner(Effort::Duels(2_000)),
        &game,
        game.ruling_variations().unwrap(),
        &[sides(&game, "skiff:6", "raider")]
    );
    let of =
        |ruling: &'static str| trials.iter().filter(move |trial| trial.variation.key == ruling);
    // Measured by two other models of the rules: 85%, and 16% with the smallest crews.
    let as_given = of("full_crews").find(|trial| trial.policies == ["standard"; 2]).unwrap();
    assert!((as_given.change(0).unwrap().value + 0.688).abs() < 0.04);
    assert!(trials.windows(2).all(|two| two[0].effect_size() >= two[1].effect_size()));
    assert!(
        of("repairs_per_round").chain(of("lamp_is_gun")).all(|trial| trial.effect_size().is_none())
    );
    let rams: Vec<_> = of("ram_backs_off")
        .map(|trial| (trial.exercised, trial.policies.contains(&"ram".into())))
        .collect();
    assert_eq!(rams, [(true, true), (false, false)]);
}
