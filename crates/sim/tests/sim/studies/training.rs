//! Tests training on games whose best policy is known.

use seatrial_config::Game;
use seatrial_sim::studies::train::{LineChangeKind, train, train_whole_game};
use seatrial_sim::{Effort, Tactics};

use super::{edited, one_shot_game, pricing_options, runner, sides};

#[test]
fn train_finds_the_one_order_that_wins_and_claims_no_gain_where_there_is_none() {
    let trained = |game: &Game| {
        let runner = runner(Effort::Duels(256)).for_pricing(Some(Tactics::Own));
        run_study!(train, &runner, game, sides(game, "gun", "mark").each_ref(), 1).unwrap().trained
    };
    let game = edited(
        one_shot_game(101),
        &[
            "ships.mark.crew=40",
            "ships.mark.threshold=999",
            "effects.doom.on_gain=['self wins']",
            "ships.gun.uses.doom=1",
        ],
    );
    let found = trained(&game).unwrap();
    let [only] = &found.lines[..] else { panic!("{:?}", found.lines) };
    assert!(
        only.line.text.starts_with("use doom")
            && only.worth.value == 1.0
            && found.gain.value == 1.0
    );

    assert!(
        trained(&edited(one_shot_game(10), &["ships.mark.hp=1000", "ships.mark.crew=40"]))
            .is_none()
    );
}

/// Returns a game of two like ships that can do nothing useful but fire, and whose one policy does that.
fn gunnery_game(settings: &[&str]) -> Game {
    let plain = [
        "fight={ round_limit = 100, start_range = 10, policy = 'shoot', roster = ['gun', 'mark'] }",
        "guns.light={ damage = '2d10', reload = 0 }",
        "rulings.repair_hp=0",
        "ships.gun={ hp = 60, crew = 40 }",
        "ships.mark={ guns = { light = 1 }, threshold = 0 }",
    ];
    edited(one_shot_game(10), &[&plain, settings].concat())
}

#[test]
fn training_the_whole_game_finds_an_unused_ability_and_raises_that_ships_price() {
    let game = gunnery_game(&[
        "effects.rally.on_gain=['self heals 60']",
        "effects.rally.max=0",
        "ships.gun.uses.rally=2",
        "ships.mark.uses.rally=0",
    ]);
    let runner = runner(Effort::Auto).for_pricing(None);
    let mut options = pricing_options(&game);
    options.budget = Some(40);
    let found = run_study!(train_whole_game, &runner, &game, &options).unwrap();

    let mut changes = found.policies.iter().flat_map(|policy| &policy.changes);
    assert!(
        changes.any(|it| it.kind == LineChangeKind::Added && it.line.order == "use"),
        "{:?}",
        found.policies
    );
    let [before, after] =
        found.prices.each_ref().map(|fair| fair.prices[0].worth.as_ref().unwrap().fair.value);
    assert!((before - 10.0).abs() < 0.3 && after > 10.7, "{before} to {after}");
    let written = game.catalog().policies.len();
    assert_eq!(found.game.catalog().policies.len(), written + found.policies.len());
    assert!(
        game.changes(&found.game).iter().all(|change| change.key.starts_with("policies.trained"))
    );
}
