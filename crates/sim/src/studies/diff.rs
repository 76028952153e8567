//! What an edit changed.

use seatrial_config::{Game, Metric, Side};

use crate::square::{Pairs, swapped};
use crate::stats::{RISK, z_for};
use crate::{Effort, Estimate, Mirror, Paired, Pairing, Runner, Square};

const FIRST_DUELS: u64 = 10_000;
const LOOKS: u32 = 9;
const SHIP_ROUNDS: u64 = 100_000_000;

/// How large a change is too small to matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// For a rate, as a fraction. A fight's length may change by twice this share of itself.
    pub rate: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { rate: 0.01 }
    }
}

impl Tolerance {
    /// How far a metric may move from its `old` value.
    pub fn allows(self, metric: Metric, old: f64) -> f64 {
        if metric == Metric::MeanRounds { 2.0 * self.rate * old } else { self.rate }
    }
}

/// Whether a result changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Any change is shown to be within the tolerance.
    Same,
    /// Neither is shown.
    Unsure,
    /// It is shown to have changed, and not shown to be within the tolerance.
    Moved,
}

impl Verdict {
    /// Judges a change by its interval. The flag says that more duels could hardly alter that.
    pub(crate) fn of(change: Estimate, allowed: f64) -> (Self, bool) {
        match change {
            _ if change.within(-allowed, allowed) => (Self::Same, true),
            _ if change.outside(0.0, 0.0) => (Self::Moved, change.outside(-allowed, allowed)),
            _ => (Self::Unsure, false),
        }
    }
}

/// One pairing under the old game and the new.
#[derive(Clone, Debug)]
pub struct Change {
    /// Side a, then side b, as the old game spells them.
    pub sides: [Side; 2],
    /// The sides' policies in the old game, then in the new.
    pub policies: [[String; 2]; 2],
    /// The duels.
    pub paired: Paired,
    /// It holds for the whole table at once.
    pub verdict: Verdict,
    /// The metrics that moved, the rates from the largest move down, and then the length.
    pub moved: Vec<Metric>,
}

impl Mirror for Change {
    fn mirrored(self) -> Self {
        Self {
            sides: swapped(self.sides),
            policies: self.policies.map(swapped),
            paired: self.paired.mirrored(),
            moved: self.moved.into_iter().map(Metric::mirrored).collect(),
            ..self
        }
    }
}

impl Change {
    /// For ranking: the largest move in a rate, and then the change in length.
    pub fn size(&self) -> (f64, f64) {
        let rates = self.moved.iter().filter(|&&metric| metric != Metric::MeanRounds);
        (
            rates.map(|&metric| size(&self.paired, metric)).fold(0.0, f64::max),
            size(&self.paired, Metric::MeanRounds),
        )
    }
}

/// In points for a rate, and as a share of the old length for a length.
fn size(paired: &Paired, metric: Metric) -> f64 {
    let [old, new] = [paired.old, paired.new].map(|tally| tally.estimate(metric, 1.0).value);
    (new - old).abs() / if metric == Metric::MeanRounds { old } else { 1.0 }
}

/// Each of `sides` is one side in the old game and in the new.
pub async fn diff(
    runner: &Runner,
    games: [&Game; 2],
    sides: &[[Side; 2]],
    tolerance: Tolerance,
) -> Square<Change> {
    let pairs = Pairs { sides: sides.len(), mirrors: true };
    let compare = async |runner: Runner, pair: [usize; 2]| {
        let old = runner.pairing(games[0], pair.map(|at| &sides[at][0])).await;
        let new = runner.pairing(games[1], pair.map(|at| &sides[at][1])).await;
        compare(&runner, &old, &new, tolerance, RISK / pairs.count() as f64).await
    };
    Square::fill(
        &runner.stage("Comparing", runner.effort != Effort::Auto, pairs.count()),
        pairs,
        compare,
    )
    .await
}

/// One pairing, with at most `risk` of a wrong verdict.
async fn compare(
    runner: &Runner,
    old: &Pairing,
    new: &Pairing,
    tolerance: Tolerance,
    risk: f64,
) -> Change {
    let looks = runner.verdict_looks(&[old, new], FIRST_DUELS, LOOKS).await.within(SHIP_ROUNDS);
    let z = z_for(risk / (looks.counts.len() * Metric::ALL.len()) as f64);
    let (mut paired, mut verdicts) = (Paired::default(), [(Verdict::Unsure, false); 7]);
    let longest = [old, new].map(|pairing| f64::from(pairing.game().catalog().round_limit - 1));
    let settled = |paired: &Paired| {
        let allowed = |metric| tolerance.allows(metric, paired.old.estimate(metric, z).value);
        let change = |metric| match (metric, paired.change(metric, z)) {
            (Metric::MeanRounds, longer) if !paired.identical => {
                longer.with_unseen(paired.duels(), z, [-longest[0], longest[1]])
            }
            (_, change) => change,
        };
        verdicts = Metric::ALL.map(|metric| Verdict::of(change(metric), allowed(metric)));
        verdicts.contains(&(Verdict::Moved, true)) || verdicts.iter().all(|verdict| verdict.1)
    };
    runner.fight_until([old, new], &mut paired, &looks, settled).await;
    let judged = Metric::ALL.into_iter().zip(verdicts);
    let mut moved: Vec<_> = judged
        .filter(|(_, verdict)| verdict.0 == Verdict::Moved)
        .map(|(metric, _)| metric)
        .collect();
    let rank = |metric| if metric == Metric::MeanRounds { -1.0 } else { size(&paired, metric) };
    moved.sort_by(|&one, &other| rank(other).total_cmp(&rank(one)));
    let verdict = verdicts.iter().map(|verdict| verdict.0).fold(Verdict::Same, Verdict::max);
    Change {
        sides: old.sides().clone(),
        policies: [old.policies(), new.policies()],
        paired,
        verdict,
        moved,
    }
}
