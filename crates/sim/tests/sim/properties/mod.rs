//! Property tests, which hold the manual's promises against random games of both rulesets.

mod drift;
mod executors;
mod games;
mod keys;
mod sheets;

use games::{Generated, Magnitudes, generate};
use seatrial_config::{Game, STOCK_GAMES, UncheckedGame};
use seatrial_kernel::{Instructions, Keyword, Outcome, SimulatorOptions, Width};
use seatrial_sim::studies::matrix::{ExplainedRow, duel, explain, matrix};
use seatrial_sim::{Effort, Runner, Tactics, Tally};

fn games(count: u64, numbers: Magnitudes) -> impl Iterator<Item = Generated> {
    STOCK_GAMES
        .into_iter()
        .flat_map(move |ruleset| (0..count).map(move |seed| generate(ruleset, seed, numbers)))
}

fn runner(duels: u64) -> Runner {
    Runner::default().with_effort(Effort::Duels(duels))
}

/// Asserts that every width, instruction set and scheduler gives the same endings and counts, as does a replay.
fn assert_the_same_everywhere(Generated { game, text, sides }: &Generated, duels: u64) {
    let [a, b] = sides.each_ref().map(|side| game.lineup(side, None));
    let (matchup, duels) = (game.rules().matchup([&a, &b]), Vec::from_iter(0..duels));
    let mut plain = matchup.simulator(duels.len(), SimulatorOptions::default());
    let (explanation, endings) = (plain.explain(5, &duels), plain.fight(5, &duels));
    for (width, instructions, always_pool) in [
        (Width::Short, Instructions::Avx2, true),
        (Width::Narrow, Instructions::Best, true),
        (Width::Narrow, Instructions::Avx2, false),
        (Width::Wide, Instructions::Avx2, false),
        (Width::Wide, Instructions::Portable, true),
        (Width::Single, Instructions::Portable, false),
    ] {
        let options = SimulatorOptions { width, instructions, always_pool };
        // The simulator has room for fewer duels than there are, so lanes are reused.
        let mut simulator = matchup.simulator(duels.len().div_ceil(2).max(3), options);
        assert_eq!(simulator.fight(5, &duels), endings, "{options:?} in\n{text}");
        assert_eq!(simulator.explain(5, &duels), explanation, "{options:?} in\n{text}");
    }
    assert!(endings.iter().all(|ending| (1..=game.catalog().round_limit).contains(&ending.rounds)));
    assert_eq!(
        Some(&matchup.replay(5, duels.len() as u64 - 1, ['a', 'b'], &mut drop)),
        endings.last(),
        "{text}"
    );
}

#[test]
fn a_duel_is_the_same_however_it_is_fought() {
    games(300, Magnitudes::Usual).for_each(|generated| assert_the_same_everywhere(&generated, 80));
}

#[test]
fn a_duel_of_stock_ships_under_any_policy_is_the_same_however_it_is_fought() {
    for name in STOCK_GAMES {
        let stock = Game::stock(name).unwrap();
        let (ships, policies) = (&stock.catalog().ships, &stock.catalog().policies);
        for at in 0..ships.len() * ships.len() * 3 {
            let side = |ship: usize, count, policy: usize| {
                format!(
                    "{}:{count}@{}",
                    ships[ship % ships.len()].name,
                    policies[policy % policies.len()]
                )
            };
            let [a, b] = [[1, 1], [12, 1], [4, 6]][at % 3];
            let sides = [side(at / 3, a, at / 2), side(at / 3 / ships.len(), b, 0)];
            let (text, sides) =
                (format!("{sides:?}"), sides.map(|side| stock.side(&side).unwrap()));
            assert_the_same_everywhere(
                &Generated { game: Game::stock(name).unwrap(), text, sides },
                100,
            );
        }
    }
}

#[test]
fn no_game_at_the_limits_panics_overflows_or_never_ends() {
    games(200, Magnitudes::Extreme).for_each(|generated| assert_the_same_everywhere(&generated, 4));
}

/// Most extreme games start in wide lanes. Here one number at a time is as large as narrow lanes hold, or a
/// little larger, so that a number that the choice of width overlooks will show.
#[test]
fn one_large_number_never_wraps() {
    for ruleset in STOCK_GAMES {
        for seed in 0..600 {
            assert_the_same_everywhere(&generate(ruleset, seed, Magnitudes::OneLarge), 6);
        }
    }
}

#[test]
fn numbers_that_grow_during_a_fight_move_to_wider_lanes() {
    let chase = "policies.standard.pilot = ['flee']\npolicies.brawl.pilot = ['full_sail to 0']\nfight.round_limit = 2000";
    for (ruleset, edits, sides) in [
        ("runegun", format!("{chase}\nships.raider.hp = 16000\nguns.light.damage = '0'\nguns.heavy.damage = '0'"), ["raider", "raider:2@brawl"]),
        ("runegun", format!("{chase}\nships.hauler = {{ speed = 1000000, guns = {{}} }}"), ["hauler", "hauler@brawl"]),
        ("runegun", "rules.breach_damage = 16000\nrules.damage_table = { hull_breach = 1 }\nrules.damage_table_at = 1".into(), ["warship", "raider"]),
        ("runegun", "policies.standard.crew = ['fire if self.hp * foe.hp * round * 9999 / 7 > 60000000']".into(), ["raider", "lantern"]),
        ("vessel", "weapons.ballista = { attack = 100, damage = '0', critical_effects = ['rigging_sheared'] }\nfight.round_limit = 3000\n\
            policies.standard.crew = ['fire']\nrules.discord_dc = 0\nrulings.critical_table = {}\nships.courier.weapons = {}\n\
            ships.merchantman = { crew = 60, weapons = { ballista = 12 } }".into(), ["merchantman", "courier"]),
    ] {
        let text = format!("extends = '{ruleset}'\n{edits}");
        let game = UncheckedGame::parse("growing", &text).unwrap().check().unwrap();
        let sides = sides.map(|side| game.side(side).unwrap());
        assert_the_same_everywhere(&Generated { game, text, sides }, 6);
    }
}

#[test]
fn the_largest_fleets_ships_and_dice_fight_to_an_end() {
    let runegun = "extends = 'runegun'\nfight.round_limit = 2\nguns.light.damage = '200d1000+1000000'\n\
        [ships.huge]\nbase = 'raider'\ncrew = 10000\nhp = 1000000\nguns = { light = 1000 }\ncost = 1000000000000";
    let vessel = "extends = 'vessel'\nfight.round_limit = 2\nweapons.ballista.damage = '200d1000+1000000'\n\
        [ships.huge]\nbase = 'corsair'\ncrew = 10000\nhp = 1000000\nweapons = { ballista = 1000 }\ncost = 1000000000000";
    for text in [runegun, vessel] {
        let game = UncheckedGame::parse("huge", text).unwrap().check().unwrap();
        let side = game.side("huge:1000").unwrap();
        let row = run_study!(explain, &runner(2), &game, [&side, &side]).row;
        assert_eq!((row.tally.duels(), row.costs), (2, [Some(10_u128.pow(15)); 2]));
    }
}

#[test]
fn no_total_overflows_over_very_many_duels() {
    let mut tally = Tally::default();
    tally.add(seatrial_kernel::Ending { outcome: Outcome::Timeout, rounds: 10_000 });
    for _ in 0..40 {
        tally += tally;
    }
    assert_eq!(
        (tally.duels(), tally.mean_rounds().value, tally.rounds_variance()),
        (1 << 40, 10_000.0, 0.0)
    );
}

#[test]
fn naming_the_sides_the_other_way_round_gives_the_mirror_and_the_matrix_agrees() {
    let runner = runner(200);
    for Generated { game, text, sides: [a, b] } in
        games(40, Magnitudes::Usual).filter(|generated| generated.sides[0] != generated.sides[1])
    {
        let [forward, backward] =
            [[&a, &b], [&b, &a]].map(|sides| run_study!(duel, &runner, &game, sides).tally);
        assert_eq!(forward, backward.mirrored(), "{text}");
        assert_eq!(
            run_study!(explain, &runner, &game, [&a, &b]).explanation,
            run_study!(explain, &runner, &game, [&b, &a]).explanation.mirrored()
        );
        let rows =
            run_study!(matrix, &runner, &game, &[b.clone(), game.roster()[0].clone(), a.clone()]);
        assert_eq!(
            [6, 2].map(|at| rows.rows().nth(at).unwrap().tally),
            [forward, backward],
            "{text}"
        );
    }
}

#[test]
fn a_longer_run_starts_with_the_shorter_and_the_outcomes_sum_to_the_duels() {
    let runner = runner(1);
    for Generated { game, text, sides } in games(25, Magnitudes::Usual) {
        let (pairing, mut replayed, mut tally) = (
            runner.block_on(runner.pairing(&game, sides.each_ref())),
            Tally::default(),
            Tally::default(),
        );
        for duels in [1, 3, 7] {
            (replayed.duels()..duels)
                .for_each(|duel| replayed.add(pairing.replay(1, duel, &mut drop, &mut |_| {})));
            runner.block_on(runner.fight_up_to([&pairing], &mut tally, duels));
            assert_eq!(
                (tally, Outcome::ALL.iter().map(|&outcome| tally.count(outcome)).sum()),
                (replayed, duels),
                "{text}"
            );
            let (rate, rounds) = (tally.rate(Outcome::AWins), tally.mean_rounds());
            assert!(
                0.0 <= rate.low
                    && rate.low < rate.high
                    && rate.high <= 1.0
                    && rounds.high.is_finite()
            );
        }
    }
}

#[test]
fn precision_stops_at_a_count_that_a_fixed_run_reproduces() {
    for Generated { game, sides, .. } in games(6, Magnitudes::Usual) {
        let precise = run_study!(
            duel,
            &runner(1).with_effort(Effort::Precision(0.02)),
            &game,
            sides.each_ref()
        )
        .tally;
        assert!(precise.margin() <= 0.02 && precise.duels() <= 3_000);
        assert_eq!(
            run_study!(duel, &runner(precise.duels()), &game, sides.each_ref()).tally,
            precise
        );
    }
}

#[test]
fn any_mirror_match_is_even() {
    let runner = runner(1_500);
    for Generated { game, text, sides } in games(40, Magnitudes::Usual) {
        let tally = run_study!(duel, &runner, &game, [&sides[0]; 2]).tally;
        for [one, other] in [[Outcome::AWins, Outcome::BWins], [Outcome::AFled, Outcome::BFled]]
            .map(|pair| pair.map(|each| tally.count(each)))
        {
            assert!(
                one.abs_diff(other) as f64 <= 4.2 * ((one + other) as f64).sqrt(),
                "{one} to {other} in\n{text}"
            );
        }
    }
}

#[test]
fn best_tactics_mirror_and_replay_exactly() {
    let game = Game::stock("runegun").unwrap();
    let [a, b] = ["raider", "lantern"].map(|side| game.side(side).unwrap());
    let (runner, mut replayed) = (runner(300).with_tactics(Tactics::Best), Tally::default());
    let [forward, backward] =
        [[&a, &b], [&b, &a]].map(|sides| runner.block_on(runner.pairing(&game, sides)));
    assert!(forward.policies()[0].contains('%'), "this pairing calls for a mix");
    (0..300).for_each(|duel| replayed.add(forward.replay(1, duel, &mut drop, &mut |_| {})));
    let tally = |pairing| runner.block_on(runner.fight::<Tally>(pairing));
    assert_eq!([tally(&forward), tally(&backward).mirrored()], [replayed; 2]);
}
