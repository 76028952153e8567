//! What an edit changed, measured with common random numbers.

use std::collections::BTreeSet;

use seatrial_config::{AssumptionSet, Game, Metric, Side};

use crate::float_order::sort_descending;
use crate::run::pair_table::{Pairs, swapped};
use crate::run::stopping::Schedule;
use crate::stats::{RISK, z_for};
use crate::{Effort, Estimate, Mirror, PairTable, PairedTally, Pairing, Purchase, Runner};

const SCHEDULE: Schedule = Schedule { first: 10_000, looks: 9, max_ship_rounds: 100_000_000 };
/// To show what a new price buys, a budget may be up to this many times the dearest price.
pub const MAX_BUDGET_MULTIPLE: u128 = 10;

/// How large a change is too small to matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// The tolerance for a rate, as a fraction. A fight's length may change by twice this share of itself.
    pub rate: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { rate: 0.01 }
    }
}

impl Tolerance {
    /// Returns how far a metric may move from its `old` value.
    pub(super) fn allows(self, metric: Metric, old: f64) -> f64 {
        if metric == Metric::MeanRounds { 2.0 * self.rate * old } else { self.rate }
    }
}

/// Whether a result changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Any change is shown to be within the tolerance.
    Same,
    /// The result is shown neither to be the same nor to have moved.
    Unsure,
    /// The result is shown to have changed, and is not shown to be within the tolerance.
    Moved,
}

impl Verdict {
    /// Judges a change by its interval. The flag says whether the verdict is final, so that more duels are
    /// not needed.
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
pub struct PairingDiff {
    /// Side a, then side b, as the old game spells them.
    pub sides: [Side; 2],
    /// The fleets that the budget bought in the old game, then in the new.
    pub bought: [Option<Box<Purchase>>; 2],
    /// The rules that the sides' policies can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
    /// The sides' policies in the old game, then in the new.
    pub policies: [[String; 2]; 2],
    /// The duels under both games.
    pub paired: PairedTally,
    /// The verdict, which is corrected for the number of pairings that are compared.
    pub verdict: Verdict,
    /// The metrics that moved. The rates come first, from the largest move down, and then the length.
    pub moved: Vec<Metric>,
}

impl Mirror for PairingDiff {
    fn mirrored(self) -> Self {
        Self {
            sides: swapped(self.sides),
            bought: self.bought.map(|bought| bought.map(Purchase::mirrored)),
            policies: self.policies.map(swapped),
            paired: self.paired.mirrored(),
            moved: self.moved.into_iter().map(Metric::mirrored).collect(),
            ..self
        }
    }
}

impl PairingDiff {
    /// Returns the fleets that fought in the old game (0) or in the new (1).
    pub fn fleets(&self, game: usize) -> &[Side; 2] {
        self.bought[game].as_ref().map_or(&self.sides, |bought| &bought.fleets)
    }

    /// Returns a key for ranking changes: the largest move in a rate, and then the change in length.
    pub fn size(&self) -> (f64, f64) {
        let rates = self.moved.iter().filter(|&&metric| metric != Metric::MeanRounds);
        let largest = rates.map(|&metric| size(&self.paired, metric)).fold(0.0, f64::max);
        (largest, size(&self.paired, Metric::MeanRounds))
    }
}

/// Returns the size of a change, in points for a rate, and as a share of the old length for a length.
fn size(paired: &PairedTally, metric: Metric) -> f64 {
    let [old, new] = [paired.old, paired.new].map(|tally| tally.estimate(metric, 1.0).value);
    (new - old).abs() / if metric == Metric::MeanRounds { old } else { 1.0 }
}

/// The result of the study, with every pairing before and after the edit.
#[derive(Clone, Debug)]
pub struct GameDiff {
    /// The change for each two sides, and for each side against itself.
    pub pairings: PairTable<PairingDiff>,
    /// If there is no budget, this repeats for equal money each fight of a side whose price changed.
    pub repriced: Vec<PairingDiff>,
    /// The sides whose price changed, but for which no fight in `repriced` can show that.
    pub price_not_shown: Vec<Side>,
    /// The sides whose price changed too little to alter what any of the budgets buys.
    pub same_fleet: Vec<Side>,
    /// The foes that a budget could not be spent on.
    pub skipped_foes: Vec<Side>,
}

/// The fights for equal money that show a change of price. Its other fields are those of [`GameDiff`].
#[derive(Default)]
struct PriceFights {
    fights: BTreeSet<(u128, [usize; 2])>,
    price_not_shown: BTreeSet<usize>,
    same_fleet: BTreeSet<usize>,
    skipped_foes: BTreeSet<usize>,
}

impl PriceFights {
    fn new(games: [&Game; 2], sides: &[[Side; 2]]) -> Self {
        let prices = |at: usize| [0, 1].map(|game| games[game].price(&sides[at][game]));
        let dearest = (0..sides.len()).flat_map(prices).flatten().max().unwrap_or(0);
        let can_buy = |at: usize, budget| {
            (0..2).all(|game| games[game].check_budget(&sides[at][game], budget).is_ok())
        };
        let mut found = Self::default();
        for at in (0..sides.len()).filter(|&at| prices(at)[0] != prices(at)[1]) {
            // The dearest price often buys one ship before and one after, which shows nothing.
            let copies = |budget: u128| prices(at).map(|price| budget.checked_div(price?));
            let mut multiples = (1..=MAX_BUDGET_MULTIPLE).map(|times| times * dearest);
            let revealing = multiples.find(|&budget| copies(budget)[0] != copies(budget)[1]);
            let mut is_shown = false;
            let budgets = [dearest].into_iter().chain(revealing);
            for budget in budgets.filter(|&budget| can_buy(at, budget)) {
                for foe in (0..sides.len()).filter(|&foe| foe != at) {
                    if can_buy(foe, budget) {
                        found.fights.insert((budget, [at.min(foe), at.max(foe)]));
                        is_shown |= budget == revealing.unwrap_or(dearest);
                    } else {
                        found.skipped_foes.insert(foe);
                    }
                }
            }
            found.price_not_shown.extend((!is_shown).then_some(at));
            found.same_fleet.extend((is_shown && revealing.is_none()).then_some(at));
        }
        found
    }
}

/// Compares two games. Each item of `sides` is one side in the old game and in the new. With `show_prices`,
/// a change of price adds fights for equal money.
pub async fn diff(
    runner: &Runner,
    games: [&Game; 2],
    sides: &[[Side; 2]],
    tolerance: Tolerance,
    show_prices: bool,
) -> GameDiff {
    let found = (show_prices && runner.budget.is_none()).then(|| PriceFights::new(games, sides));
    let found = found.unwrap_or_default();
    let pairs = Pairs { sides: sides.len(), diagonal: true };
    let all = pairs.count() + found.fights.len();
    let compare = async |runner: Runner, pair: [usize; 2]| {
        let old = runner.pairing(games[0], pair.map(|at| &sides[at][0])).await;
        let new = runner.pairing(games[1], pair.map(|at| &sides[at][1])).await;
        compare(&runner, &old, &new, tolerance, RISK / all as f64).await
    };
    let first = runner.subtask(pairs.count() as f64 / all as f64);
    let stage = first.stage("Comparing", runner.effort != Effort::Auto, pairs.count());
    let table = PairTable::fill(&stage, pairs, compare).await;
    drop(stage);
    let for_money = async |runner: Runner, (budget, pair)| {
        compare(runner.with_budget(Some(budget)), pair).await
    };
    let runner = runner.stage("Comparing for equal money", false, found.fights.len());
    let named =
        |indices: BTreeSet<usize>| indices.into_iter().map(|at| sides[at][0].clone()).collect();
    GameDiff {
        pairings: table,
        repriced: runner.fan_out(found.fights, for_money).await,
        price_not_shown: named(found.price_not_shown),
        same_fleet: named(found.same_fleet),
        skipped_foes: named(found.skipped_foes),
    }
}

/// Compares one pairing by a sequential test, with at most `risk` of a wrong verdict.
async fn compare(
    runner: &Runner,
    old: &Pairing,
    new: &Pairing,
    tolerance: Tolerance,
    risk: f64,
) -> PairingDiff {
    let looks = runner.looks(&[old, new], SCHEDULE).await;
    let z = z_for(risk / (looks.duels.len() * Metric::ALL.len()) as f64);
    let mut verdicts = [(Verdict::Unsure, false); 7];
    let longest = [old, new].map(|pairing| f64::from(pairing.game.catalog().round_limit - 1));
    let is_settled = |paired: &PairedTally| {
        let allowed = |metric| tolerance.allows(metric, paired.old.estimate(metric, z).value);
        let change = |metric| match (metric, paired.change(metric, z)) {
            (Metric::MeanRounds, longer) if !paired.identical => {
                longer.widened_for_unseen(paired.duels(), z, [-longest[0], longest[1]])
            }
            (_, change) => change,
        };
        verdicts = Metric::ALL.map(|metric| Verdict::of(change(metric), allowed(metric)));
        verdicts.contains(&(Verdict::Moved, true)) || verdicts.iter().all(|verdict| verdict.1)
    };
    let paired = runner.compare_until([old, new], &looks, is_settled).await;
    let judged = Metric::ALL.into_iter().zip(verdicts);
    let moved = judged.filter(|(_, verdict)| verdict.0 == Verdict::Moved);
    let mut moved = Vec::from_iter(moved.map(|(metric, _)| metric));
    let rank = |metric| if metric == Metric::MeanRounds { -1.0 } else { size(&paired, metric) };
    sort_descending(&mut moved, |&metric| rank(metric));
    let verdict = verdicts.iter().map(|verdict| verdict.0).fold(Verdict::Same, Verdict::max);
    PairingDiff {
        sides: old.requested.clone(),
        bought: [old.bought(), new.bought()],
        assumed: old.assumed() | new.assumed(),
        policies: [old.policies(), new.policies()],
        paired,
        verdict,
        moved,
    }
}
