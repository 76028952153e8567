//! What an edit changed.

use std::collections::BTreeSet;

use seatrial_config::{Assumed, Game, Metric, Side};

use crate::run::square::{Pairs, swapped};
use crate::stats::{RISK, z_for};
use crate::{Bought, Effort, Estimate, Mirror, Paired, Pairing, Runner, Square};

const FIRST_DUELS: u64 = 10_000;
const LOOKS: u32 = 9;
const SHIP_ROUNDS: u64 = 100_000_000;
/// How many times the dearest price a budget may be, to show what a new price buys.
pub const MOST_TIMES: u128 = 10;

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
    fn of(change: Estimate, allowed: f64) -> (Self, bool) {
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
    /// What a budget made of them in the old game, then in the new.
    pub bought: [Option<Box<Bought>>; 2],
    /// What their policies can bring in.
    pub assumed: Assumed,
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
            bought: self.bought.map(Bought::mirrored),
            policies: self.policies.map(swapped),
            paired: self.paired.mirrored(),
            moved: self.moved.into_iter().map(Metric::mirrored).collect(),
            ..self
        }
    }
}

impl Change {
    /// Who fought in the old game (0), or in the new.
    pub fn fleets(&self, game: usize) -> &[Side; 2] {
        self.bought[game].as_ref().map_or(&self.sides, |bought| &bought.fleets)
    }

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

/// Every pairing, before and after.
#[derive(Clone, Debug)]
pub struct Changes {
    /// Each two sides, and each against itself.
    pub square: Square<Change>,
    /// With no budget: each fight of a side whose price changed, once more for equal money.
    pub repriced: Vec<Change>,
    /// The sides whose price changed, and that have no such fight.
    pub unbought: Vec<Side>,
    /// Those whose price changed too little to change what any budget here buys.
    pub unaltered: Vec<Side>,
    /// The foes that a budget could not be spent on.
    pub left_out: Vec<Side>,
}

/// The fights for equal money that show a change of price.
#[derive(Default)]
struct Shopping {
    fights: BTreeSet<(u128, [usize; 2])>,
    unbought: BTreeSet<usize>,
    unaltered: BTreeSet<usize>,
    left_out: BTreeSet<usize>,
}

impl Shopping {
    fn new(games: [&Game; 2], sides: &[[Side; 2]]) -> Self {
        let prices = |at: usize| [0, 1].map(|game| games[game].price(&sides[at][game]));
        let dearest = (0..sides.len()).flat_map(prices).flatten().max().unwrap_or(0);
        let is_bought = |at: usize, budget| {
            (0..2).all(|game| games[game].check_budget(&sides[at][game], budget).is_ok())
        };
        let mut shopping = Self::default();
        for at in (0..sides.len()).filter(|&at| prices(at)[0] != prices(at)[1]) {
            // The dearest price often buys one ship before and one after, which shows nothing.
            let copies = |budget: u128| prices(at).map(|price| budget.checked_div(price?));
            let telling = (1..=MOST_TIMES)
                .map(|times| times * dearest)
                .find(|&budget| copies(budget)[0] != copies(budget)[1]);
            let mut is_shown = false;
            for budget in
                [dearest].into_iter().chain(telling).filter(|&budget| is_bought(at, budget))
            {
                for foe in (0..sides.len()).filter(|&foe| foe != at) {
                    if is_bought(foe, budget) {
                        shopping.fights.insert((budget, [at.min(foe), at.max(foe)]));
                        is_shown |= budget == telling.unwrap_or(dearest);
                    } else {
                        shopping.left_out.insert(foe);
                    }
                }
            }
            shopping.unbought.extend((!is_shown).then_some(at));
            shopping.unaltered.extend((is_shown && telling.is_none()).then_some(at));
        }
        shopping
    }
}

/// Each of `sides` is one side in the old game and in the new. If it `shops`, a change of price adds
/// fights for equal money.
pub async fn diff(
    runner: &Runner,
    games: [&Game; 2],
    sides: &[[Side; 2]],
    tolerance: Tolerance,
    shops: bool,
) -> Changes {
    let shopping = (shops && runner.budget.is_none()).then(|| Shopping::new(games, sides));
    let Shopping { fights: repriced, unbought, unaltered, left_out } = shopping.unwrap_or_default();
    let pairs = Pairs { sides: sides.len(), mirrors: true };
    let all = pairs.count() + repriced.len();
    let compare = async |runner: Runner, pair: [usize; 2]| {
        let old = runner.pairing(games[0], pair.map(|at| &sides[at][0])).await;
        let new = runner.pairing(games[1], pair.map(|at| &sides[at][1])).await;
        compare(&runner, &old, &new, tolerance, RISK / all as f64).await
    };
    let (first, is_even) =
        (runner.part(pairs.count() as f64 / all as f64), runner.effort != Effort::Auto);
    let square =
        Square::fill(&first.stage("Comparing", is_even, pairs.count()), pairs, compare).await;
    let for_money = async |runner: Runner, (budget, pair)| {
        compare(runner.with_budget(Some(budget)), pair).await
    };
    let runner = runner.stage("Comparing for equal money", false, repriced.len());
    let named =
        |places: BTreeSet<usize>| places.into_iter().map(|at| sides[at][0].clone()).collect();
    Changes {
        square,
        repriced: runner.each(repriced.into_iter(), for_money).await,
        unbought: named(unbought),
        unaltered: named(unaltered),
        left_out: named(left_out),
    }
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
    let mut verdicts = [(Verdict::Unsure, false); 7];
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
    let paired = runner.compare_until([old, new], &looks, settled).await;
    let judged = Metric::ALL.into_iter().zip(verdicts);
    let moved = judged.filter(|(_, verdict)| verdict.0 == Verdict::Moved);
    let mut moved = Vec::from_iter(moved.map(|(metric, _)| metric));
    let rank = |metric| if metric == Metric::MeanRounds { -1.0 } else { size(&paired, metric) };
    moved.sort_by(|&one, &other| rank(other).total_cmp(&rank(one)));
    let verdict = verdicts.iter().map(|verdict| verdict.0).fold(Verdict::Same, Verdict::max);
    Change {
        sides: old.asked().clone(),
        bought: [old.bought(), new.bought()],
        assumed: old.assumed() | new.assumed(),
        policies: [old.policies(), new.policies()],
        paired,
        verdict,
        moved,
    }
}
