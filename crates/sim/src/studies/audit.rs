//! Which readings of the rules matter.

use seatrial_config::{Assumed, Edit, Faults, Game, Metric, Part, Ruling, Scalar, Side};
use seatrial_kernel::{Explanation, Outcome};

use super::break_even::BreakEven;
use crate::solve::tactics::choices;
use crate::stats::Z95;
use crate::{Estimate, Paired, Pairing, Runner, Square};

const FIRST_DUELS: u64 = 1_000;
const LOOKS: u32 = 6;
const SHARP: f64 = 0.01;
const SHIP_ROUNDS: u64 = 1_500_000;
/// Enough to see whether a policy brings a ruling into play.
const PROBE_DUELS: u64 = 128;
/// Another policy is measured if it seems to move a win rate by this much more than the ships' own do.
const MORE: f64 = 0.05;
const MOST_RETRIED: usize = 3;

/// One other reading of one ruling, in one pairing.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The key under `[rulings]`.
    pub ruling: &'static str,
    /// What it settles, in words.
    pub about: &'static str,
    /// What the policies can bring in.
    pub assumed: Assumed,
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
    /// The change in one side's win rate, with its 95% interval.
    pub fn change(&self, side: usize) -> Option<Estimate> {
        self.exercised.then(|| self.paired.change(Metric::Rate(Outcome::won_by(side)), Z95))
    }

    /// The side whose win rate moved more, with its change. A tie goes to side a.
    pub fn largest(&self) -> Option<(usize, Estimate)> {
        let [a, b] = [self.change(0)?, self.change(1)?];
        Some(if b.value.abs() > a.value.abs() { (1, b) } else { (0, a) })
    }

    /// How large that change is, either way.
    pub fn size(&self) -> Option<f64> {
        self.largest().map(|(_, change)| change.value.abs())
    }
}

/// The whole fleets nearest to even, once for each pair of ships, with the larger fleet first.
pub fn even_fleets(counts: &Square<BreakEven>) -> Vec<[Side; 2]> {
    counts.rows().filter(|found| found.is_weaker_first).filter_map(|found| found.fleets).collect()
}

/// Tries every other reading in every pairing, and returns the largest change first. A reading is
/// tried again under the policies that make more of it.
pub async fn audit(
    runner: &Runner,
    game: &Game,
    pairings: &[[Side; 2]],
) -> Result<Vec<Trial>, Faults> {
    let mut readings = Vec::new();
    for ruling in game.rulings() {
        for alternative in &ruling.alternatives {
            let other = game.edit([Edit::new(["rulings", ruling.name], alternative)])?;
            readings.push((ruling.clone(), alternative.clone(), other));
        }
    }
    let runner = runner.stage("Trying other readings", false, readings.len());
    let seat =
        async |runner: Runner, sides: &[Side; 2]| runner.pairing(game, sides.each_ref()).await;
    let as_given = runner.part(0.05).each(pairings.iter(), seat).await;
    let try_everywhere =
        async |runner: Runner, (ruling, alternative, other): &(Ruling, Scalar, Game)| {
            let trial = async |runner: Runner, old: &Pairing| {
                try_reading(&runner, old, other, ruling, alternative).await
            };
            let mut trials = runner.part(0.4).each(as_given.iter(), trial).await;
            let as_given = trials.iter().filter_map(Trial::size).reduce(f64::max);
            let provoke = async |runner: Runner, sides: &[Side; 2]| {
                provoke(&runner, [game, other], sides).await
            };
            let mut provoked = Vec::from_iter(
                runner.part(0.7).each(pairings.iter(), provoke).await.into_iter().flatten(),
            );
            provoked.retain(|(effect, _)| as_given.is_none_or(|most| effect[0] >= most + MORE));
            provoked.sort_by(|one, other| other.0[0].total_cmp(&one.0[0]));
            let retry = async |runner: Runner, (_, sides): &(_, [Side; 2])| {
                trial(runner.part(1.0), &seat(runner.part(0.0), sides).await).await
            };
            trials.extend(runner.each(provoked.iter().take(MOST_RETRIED), retry).await);
            trials
        };
    let mut trials = runner.each(readings.iter(), try_everywhere).await.concat();
    let size = |trial: &Trial| trial.size().unwrap_or(-1.0);
    trials.sort_by(|one, other| size(other).total_cmp(&size(one)));
    Ok(trials)
}

async fn try_reading(
    runner: &Runner,
    old: &Pairing,
    other: &Game,
    ruling: &Ruling,
    alternative: &Scalar,
) -> Trial {
    let new = runner.pairing(other, old.sides().each_ref()).await;
    let looks = runner.verdict_looks(&[old, &new], FIRST_DUELS, LOOKS).await.within(SHIP_ROUNDS);
    let sharp = |paired: &Paired| {
        (0..2).all(|side| paired.change(Metric::Rate(Outcome::won_by(side)), Z95).margin() <= SHARP)
    };
    let paired = runner.compare_until([old, &new], &looks, sharp).await;
    Trial {
        ruling: ruling.name,
        about: ruling.about,
        assumed: old.assumed(),
        reading: ruling.reading.clone(),
        alternative: alternative.clone(),
        sides: old.sides().clone(),
        policies: old.policies(),
        exercised: exercised(runner, old, &new, &paired).await,
        paired,
    }
}

/// A reading can act without changing any ending. Then it still shows in the count of some event.
async fn exercised(runner: &Runner, old: &Pairing, new: &Pairing, paired: &Paired) -> bool {
    let watch = async |pairing| {
        let mut explanation = Explanation::default();
        runner.extend([pairing], &mut explanation, paired.duels().min(FIRST_DUELS)).await;
        explanation
    };
    paired.differs() || (!paired.identical && watch(old).await != watch(new).await)
}

/// The same sides, with the one policy on one of them that makes the two readings differ most, and
/// by how much in either win rate and the length.
async fn provoke(
    runner: &Runner,
    games: [&Game; 2],
    sides: &[Side; 2],
) -> Option<([f64; 2], [Side; 2])> {
    let under = |side: usize, policy: Option<usize>| {
        let mut sides = sides.clone();
        sides[side] = games[0].side_of(
            sides[side].parts().iter().map(|&part| Part { policy: part.policy.or(policy), ..part }),
        );
        sides
    };
    let others = |side| {
        choices(games[0], &sides[side]).into_iter().skip(1).map(move |policy| under(side, policy))
    };
    let probe = async |runner: Runner, sides: [Side; 2]| {
        let [old, new] = games.map(|game| Pairing::pure(game, sides.each_ref(), [None; 2]));
        // Every reading needs the same sample of the game as it is, and finds it in the cache.
        let (old, new) =
            (runner.standing(&old, PROBE_DUELS).await, runner.standing(&new, PROBE_DUELS).await);
        let moved = |metric| (new.whole().figure(metric) - old.whole().figure(metric)).abs();
        let [a, b] = [0, 1].map(|side| moved(Metric::Rate(Outcome::won_by(side))));
        let effect = [a.max(b), moved(Metric::MeanRounds)];
        (new != old).then_some((effect, sides))
    };
    let probed = runner.each(Vec::from_iter(others(0).chain(others(1))).into_iter(), probe).await;
    probed.into_iter().flatten().reduce(|most, next| if next.0 > most.0 { next } else { most })
}
