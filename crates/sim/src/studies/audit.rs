//! Which readings of the rules matter.

use seatrial_config::{Faults, Game, Metric, Part, Ruling, Scalar, Side};
use seatrial_kernel::Outcome;

use super::break_even::BreakEven;
use crate::runner::is_spent;
use crate::stats::Z95;
use crate::{Estimate, Paired, Pairing, Runner};

const FIRST_DUELS: u64 = 2_000;
const LOOKS: u32 = 5;
const SHARP: f64 = 0.01;
const SHIP_ROUNDS: u64 = 1_500_000;
/// Enough to see whether a policy brings a ruling into play.
const PROBE_DUELS: u64 = 100;

/// One other reading of one ruling, in one pairing.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The key under `[rulings]`.
    pub ruling: &'static str,
    /// The game's own reading.
    pub reading: Scalar,
    /// The one that was tried.
    pub alternative: Scalar,
    /// Who fought.
    pub sides: [Side; 2],
    /// Their policies, in words.
    pub policies: [String; 2],
    /// The duels under both readings.
    pub paired: Paired,
    /// If not, the reading bore on nothing that happened in any duel, and these duels say nothing
    /// about it.
    pub exercised: bool,
}

impl Trial {
    /// The change in a's win rate, with its 95% interval.
    pub fn change(&self) -> Option<Estimate> {
        self.exercised.then(|| self.paired.change(Metric::Rate(Outcome::AWins), Z95))
    }
}

/// The whole fleets nearest to even, once for each pair of ships, with the larger fleet first.
pub fn even_fleets(counts: &[BreakEven]) -> Vec<[Side; 2]> {
    counts
        .iter()
        .filter(|found| found.weaker_first())
        .filter_map(|found| found.fleets.clone())
        .collect()
}

/// Tries every other reading in every pairing, and returns the largest change first. A reading
/// that no pairing exercises is tried again under whichever policy makes the most of it.
pub fn audit(runner: &Runner, game: &Game, pairings: &[[Side; 2]]) -> Result<Vec<Trial>, Faults> {
    let mut readings = Vec::new();
    for ruling in game.rulings() {
        for alternative in &ruling.alternatives {
            let other =
                game.with("the reading", &format!("rulings.{}={alternative}", ruling.name))?;
            readings.push((ruling.clone(), alternative.clone(), other));
        }
    }
    let as_given: Vec<_> =
        pairings.iter().map(|sides| runner.pairing(game, sides.each_ref())).collect();
    let trials =
        runner.stage("Trying other readings", false, readings, |(ruling, alternative, other)| {
            let trial = |old: &Pairing| try_reading(runner, old, &other, &ruling, &alternative);
            let mut trials: Vec<_> = as_given.iter().map(trial).collect();
            if trials.iter().all(|trial| !trial.exercised) {
                let retried =
                    pairings.iter().filter_map(|sides| provoke(runner, [game, &other], sides));
                trials.extend(retried.map(|sides| trial(&runner.pairing(game, sides.each_ref()))));
            }
            trials
        });
    let mut trials = trials.concat();
    let size = |trial: &Trial| trial.change().map_or(-1.0, |change| change.value.abs());
    trials.sort_by(|one, other| size(other).total_cmp(&size(one)));
    Ok(trials)
}

fn try_reading(
    runner: &Runner,
    old: &Pairing,
    other: &Game,
    ruling: &Ruling,
    alternative: &Scalar,
) -> Trial {
    let (new, mut paired) = (runner.pairing(other, old.sides().each_ref()), Paired::default());
    for duels in runner.verdict_looks(&[old, &new], FIRST_DUELS, LOOKS) {
        runner.extend_paired(old, &new, &mut paired, duels);
        if paired.change(Metric::Rate(Outcome::AWins), Z95).margin() <= SHARP
            || is_spent(old, &paired.old, SHIP_ROUNDS)
        {
            break;
        }
    }
    Trial {
        ruling: ruling.name,
        reading: ruling.reading.clone(),
        alternative: alternative.clone(),
        sides: old.sides().clone(),
        policies: old.policies(),
        exercised: exercised(runner, old, &new, &paired),
        paired,
    }
}

/// A reading can act without changing any ending. Then it still shows in the count of some event.
fn exercised(runner: &Runner, old: &Pairing, new: &Pairing, paired: &Paired) -> bool {
    let watched = paired.duels().min(FIRST_DUELS);
    paired.differs()
        || (!paired.identical && runner.explain(old, watched) != runner.explain(new, watched))
}

/// The same sides, with the one policy on one of them that makes the two readings differ most.
fn provoke(runner: &Runner, games: [&Game; 2], sides: &[Side; 2]) -> Option<[Side; 2]> {
    let runner = runner.with_tactics(crate::Tactics::Own);
    let mut best = None;
    for side in 0..2 {
        for policy in crate::mixes::choices(games[0], &sides[side]).into_iter().skip(1) {
            let mut sides = sides.clone();
            sides[side] = games[0].side_of(
                sides[side]
                    .parts()
                    .iter()
                    .map(|&part| Part { policy: part.policy.or(policy), ..part }),
            );
            let ([old, new], mut paired) =
                (games.map(|game| runner.pairing(game, sides.each_ref())), Paired::default());
            runner.extend_paired(&old, &new, &mut paired, PROBE_DUELS);
            let effect = (
                paired.change(Metric::Rate(Outcome::AWins), Z95).value.abs(),
                paired.change(Metric::MeanRounds, Z95).value.abs(),
            );
            if paired.differs() && best.as_ref().is_none_or(|(most, _)| effect > *most) {
                best = Some((effect, sides));
            }
        }
    }
    best.map(|(_, sides)| sides)
}
