use seatrial_sim::solve::matrix_game::{best_mix, guarantee, transposed};
use seatrial_sim::studies::tactics::tactics;
use seatrial_sim::{Mix, Pairing, Tactics, Tally};

use super::*;

#[test]
fn the_solver_finds_known_solutions() {
    let third = 1.0 / 3.0;
    for (scores, mix, value) in [
        (
            vec![vec![0.0, -1.0, 1.0], vec![1.0, 0.0, -1.0], vec![-1.0, 1.0, 0.0]],
            vec![third; 3],
            0.0,
        ),
        (vec![vec![2.0, -1.0], vec![-1.0, 1.0]], vec![0.4, 0.6], 0.2),
        (vec![vec![0.1, 0.9], vec![0.3, 0.4], vec![-1.0, 1.0]], vec![0.0, 1.0, 0.0], 0.3),
        (vec![vec![1.0, -1.0], vec![-0.5, -0.5], vec![-1.0, 1.0]], vec![0.5, 0.0, 0.5], 0.0),
        (vec![vec![-1.0; 2]; 2], vec![1.0, 0.0], -1.0),
    ] {
        let (found, other_side) = (best_mix(&scores, 0.0), transposed(&scores));
        assert!(
            found.iter().zip(&mix).all(|(found, known)| (found - known).abs() < 1e-7),
            "{found:?}"
        );
        assert!((guarantee(&scores, &found) - value).abs() < 1e-7);
        assert!((guarantee(&other_side, &best_mix(&other_side, 0.0)) + value).abs() < 1e-7);
    }
}

#[test]
fn on_fresh_dice_no_policy_beats_a_mix_by_more_than_the_noise() {
    for (game, a, b) in [("runegun", "raider", "lantern"), ("vessel", "lancer", "corsair")] {
        let game = Game::stock(game).unwrap();
        let (pair, fresh) =
            (sides(&game, a, b), Runner::default().with_effort(Effort::Duels(30_000)).with_seed(2));
        let best = fresh
            .wait(fresh.with_seed(1).with_tactics(Tactics::Best).pairing(&game, pair.each_ref()));
        let score = |pairing: &Pairing| fresh.wait(fresh.count::<Tally>(pairing)).score();
        let value = score(&best);
        for (side, policy) in (0..2)
            .flat_map(|side| (0..game.catalog().policies.len()).map(move |policy| (side, policy)))
        {
            let mut mixes = best.mixes().clone();
            mixes[side] = Mix::only(Some(policy));
            let gain = score(&Pairing::new(&game, pair.each_ref(), mixes)) - value;
            assert!(if side == 0 { gain } else { -gain } < 0.025, "{side} {policy} {gain}");
        }
    }
}

#[test]
fn an_idle_policy_is_dominated_and_an_order_is_worth_what_it_wins() {
    let game =
        edited(coin(60), &["policies.idle={ pilot = [], crew = [] }", "rulings.helps_per_round=0"]);
    let advice =
        ask!(tactics, &runner(Effort::Auto), &game, sides(&game, "gun", "mark@idle").each_ref());
    let [own, idle] = ["shoot", "idle"]
        .map(|name| advice.choices[0].iter().find(|choice| choice.policy == name).unwrap());
    assert_eq!((own.weight, idle.weight, idle.worst_case.value), (1.0, 0.0, 0.0));
    assert!(own.dominated_by.is_none() && idle.dominated_by.is_some());
    assert!((own.worst_case.value - coin_rate(60)).abs() < 0.01);
    assert!((advice.orders[0][0].worth.unwrap().value - coin_rate(60)).abs() < 0.02);
    assert_eq!(advice.choices[1].len(), 1);
}
