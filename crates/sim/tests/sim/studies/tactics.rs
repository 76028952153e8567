//! The best mixes of policies, and what `tactics` says of each policy and order.

use seatrial_sim::studies::tactics::tactics;
use seatrial_sim::{Mix, Pairing, Tactics, Tally};

use super::*;

#[test]
fn on_fresh_dice_no_policy_beats_a_mix_by_more_than_the_noise() {
    for (game, a, b, tactics) in [
        ("runegun", "raider", "lantern", Tactics::Best),
        ("vessel", "lancer", "corsair", Tactics::Best),
        // Here `brawl` is the haulers' worst answer to `standard`, and their only good one to `board`.
        ("runegun", "hauler:2+lantern:3", "hauler:7", Tactics::Win),
    ] {
        let game = Game::stock(game).unwrap();
        let (pair, fresh) =
            (sides(&game, a, b), Runner::default().with_effort(Effort::Duels(30_000)).with_seed(2));
        let best = fresh
            .block_on(fresh.with_seed(1).with_tactics(tactics).pairing(&game, pair.each_ref()));
        let is_to_win = tactics == Tactics::Win;
        let score = |pairing: &Pairing| {
            let tally = fresh.block_on(fresh.fight::<Tally>(pairing));
            if is_to_win { tally.with_fleeing_as_loss() } else { tally }.score()
        };
        // A search for mixes that play to win has fewer duels.
        let noise = if is_to_win { 0.1 } else { 0.025 };
        let value = score(&best);
        for (side, policy) in (0..2)
            .flat_map(|side| (0..game.catalog().policies.len()).map(move |policy| (side, policy)))
        {
            let mut mixes = best.mixes.clone();
            mixes[side] = Mix::pure(Some(policy));
            let gain = score(&Pairing::new(&game, pair.each_ref(), mixes)) - value;
            assert!(if side == 0 { gain } else { -gain } < noise, "{side} {policy} {gain}");
        }
    }
}

#[test]
fn an_idle_policy_is_dominated_and_an_order_is_worth_what_it_wins() {
    let game = edited(
        one_shot_game(60),
        &["policies.idle={ pilot = [], crew = [] }", "rulings.helps_per_round=0"],
    );
    let result = run_study!(
        tactics,
        &runner(Effort::Auto),
        &game,
        sides(&game, "gun", "mark@idle").each_ref()
    );
    let [own, idle] = ["shoot", "idle"]
        .map(|name| result.policies[0].iter().find(|choice| choice.policy == name).unwrap());
    assert_eq!((own.weight, idle.weight, idle.worst_case.value), (1.0, 0.0, 0.0));
    assert!(own.dominated_by.is_none() && idle.dominated_by.is_some());
    assert!((own.worst_case.value - gun_win_rate(60)).abs() < 0.01);
    assert!((result.orders[0][0].worth.unwrap().value - gun_win_rate(60)).abs() < 0.02);
    assert_eq!(result.policies[1].len(), 1);
}
