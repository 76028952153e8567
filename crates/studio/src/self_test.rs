//! A few duels with known results, which show whether a browser's SIMD instructions work.

use seatrial_config::UncheckedGame;
use seatrial_kernel::{Outcome, SimulatorOptions, Width};

/// These are enough duels to fill the longest column, and to refill some of its lanes.
const DUELS: u64 = 48;

/// A stock game, two sides, and what [`counts`] gives for them. Each game has a pair and a pair of
/// fleets, since those use different schedulers.
const KNOWN: [(&str, [&str; 2], [u32; 2]); 4] = [
    ("runegun", ["lantern", "raider"], [2, 449]),
    ("runegun", ["raider:2", "skiff:3+lantern"], [48, 358]),
    ("vessel", ["corsair", "lancer"], [23, 290]),
    ("vessel", ["corsair:2", "courier:2+lancer"], [20, 405]),
];

/// Returns the first side's wins and the total of the duels' rounds, for each width of lane.
fn counts(game: &str, sides: [&str; 2], widths: &[Width]) -> Vec<[u32; 2]> {
    let game =
        UncheckedGame::parse("", &format!("extends = '{game}'")).and_then(UncheckedGame::check);
    let game = game.expect("the stock games are sound");
    let [a, b] = sides.map(|side| game.lineup(&game.side(side).expect("it is a stock side"), None));
    let (matchup, duels) = (game.rules().matchup([&a, &b]), Vec::from_iter(0..DUELS));
    let count = |&width: &Width| {
        let mut simulator = matchup
            .simulator(duels.len(), SimulatorOptions { width, ..SimulatorOptions::default() });
        simulator.fight(1, &duels).iter().fold([0, 0], |[wins, rounds], ending| {
            [wins + u32::from(ending.outcome == Outcome::AWins), rounds + ending.rounds]
        })
    };
    widths.iter().map(count).collect()
}

/// Whether every width of SIMD lane gives the known results on this machine.
pub fn passes_self_test() -> bool {
    KNOWN.into_iter().all(|(game, sides, known)| {
        counts(game, sides, &[Width::Short, Width::Narrow, Width::Wide]) == [known; 3]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change to a stock game, a rule or the dice needs new counts in `KNOWN`.
    #[test]
    fn the_known_counts_are_those_of_duels_fought_without_simd() {
        let scalar = KNOWN.map(|(game, sides, _)| counts(game, sides, &[Width::Single])[0]);
        assert_eq!(scalar, KNOWN.map(|(.., known)| known));
        assert!(passes_self_test());
    }
}
