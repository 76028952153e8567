//! Some of the kernel restates what its rules do: `largest`, each game's `analysis.rs`, `max_damage` and the
//! purposes of dice. These tests fail when a rule changes and one of those does not follow it.

use std::collections::BTreeSet;

use seatrial_config::Side;
use seatrial_kernel::dice::Script;
use seatrial_kernel::{Explanation, Pruning};

use super::keys::{collect_keys, places};
use super::*;

fn explain_with(game: &Game, sides: &[Side; 2], pruning: Pruning, width: Width) -> Explanation {
    let [a, b] = sides.each_ref().map(|side| game.lineup(side, None));
    let (matchup, duels) = (game.rules().matchup_with([&a, &b], pruning), Vec::from_iter(0..12));
    matchup
        .simulator(duels.len(), SimulatorOptions { width, ..SimulatorOptions::default() })
        .explain(5, &duels)
}

fn fingerprint(game: &Game, sides: &[Side; 2]) -> u64 {
    let [a, b] = sides.each_ref().map(|side| game.lineup(side, None));
    game.rules().fingerprint([&a, &b])
}

#[test]
fn no_two_rolls_of_a_duel_share_a_dice_key() {
    let mut rolls = 0;
    for (duel, Generated { game, text, sides }) in (0..).zip(games(300, Magnitudes::Usual)) {
        let [a, b] = sides.each_ref().map(|side| game.lineup(side, None));
        let script = Script::watching();
        game.rules().matchup([&a, &b]).run_scripted(duel, &script);
        let (draws, mut seen) = (script.draws(), BTreeSet::new());
        let repeated = draws.iter().position(|&draw| !seen.insert(draw));
        assert_eq!(
            repeated, None,
            "this roll of duel {duel} needs a `Purpose` or an `nth` of its own, in\n{text}"
        );
        rolls += draws.len();
    }
    assert!(rolls > 50_000, "only {rolls} rolls were watched");
}

#[test]
fn pruning_a_policy_changes_no_duel() {
    for Generated { game, text, sides } in games(500, Magnitudes::Usual) {
        let [pruned, whole] = [Pruning::On, Pruning::Off].map(|pruning| {
            let mut explanation = explain_with(&game, &sides, pruning, Width::Short);
            // A line's count says only whether it ran.
            let counts = explanation.lines.iter_mut().flat_map(|side| side.values_mut().flatten());
            counts.for_each(|count| *count = (*count).min(1));
            explanation
        });
        assert_eq!(pruned, whole, "`analysis.rs` drops a line that can act, in\n{text}");
    }
}

/// The keys come from the schema, so a new one is tried with no change here. A number that `largest` leaves
/// out either fails a debug assertion or wraps in 16-bit lanes, which a single 64-bit lane does not.
#[test]
fn largest_allows_for_every_number_in_a_game_file() {
    for ruleset in STOCK_GAMES {
        let mut keys = BTreeSet::new();
        collect_keys(Game::stock(ruleset).unwrap().ruleset().kind(), "", &mut keys);
        let mut tried = 0;
        for seed in 0..24 {
            let Generated { game, text, sides } = generate(ruleset, seed, Magnitudes::Usual);
            let (number, as_generated) =
                ([16_383, 33_000, 70_000][seed as usize % 3], fingerprint(&game, &sides));
            for (place, _) in keys.iter().flat_map(|key| places(&game, key)) {
                let edit = format!("{place}={number}");
                let Ok(edited) = game.with_setting("test", &edit) else { continue };
                if fingerprint(&edited, &sides) != as_generated {
                    let [narrow, single] = [Width::Short, Width::Single]
                        .map(|width| explain_with(&edited, &sides, Pruning::On, width));
                    assert_eq!(narrow, single, "`largest` must allow for {edit}, in\n{text}");
                    tried += 1;
                }
            }
        }
        assert!(tried > 500, "only {tried} large numbers came into a fight");
    }
}

#[test]
fn a_ship_that_cannot_hurt_another_never_does() {
    let mut harmless = 0;
    for (ruleset, [attacker, target]) in
        [("runegun", ["raider", "hauler"]), ("vessel", ["lancer", "courier"])]
    {
        let weapons = if ruleset == "runegun" { "guns" } else { "weapons" };
        for threshold in (10..200).step_by(10) {
            let text = format!(
                "extends = '{ruleset}'\nships.{target} = {{ hp = 5000, threshold = {threshold}, {weapons} = {{}} }}\n\
                 ships.{attacker} = {{ hp = 5000, {weapons} = {{}} }}"
            );
            let game = UncheckedGame::parse("harmless", &text).unwrap().check().unwrap();
            let sides =
                [format!("{attacker}@ram"), target.into()].map(|side| game.side(&side).unwrap());
            if game.rules().cannot_hurt(sides[0].groups()[0].ship, sides[1].groups()[0].ship) {
                let counts = explain_with(&game, &sides, Pruning::On, Width::Short).counts;
                let mut measures = game.catalog().legend.measures.iter().zip(counts);
                let (_, hits) =
                    measures.find(|(measure, _)| measure.label == "did damage").unwrap();
                assert_eq!(hits[1], 0, "{text}");
                harmless += 1;
            }
        }
    }
    assert!(harmless > 10);
}
