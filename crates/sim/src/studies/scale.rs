//! How far fair prices hold: against each foe, and in fights of other sizes.

use seatrial_config::{Game, Side};
use seatrial_kernel::limits;

use super::break_even::NoCount;
use super::prices::{Fit, Prices};
use super::worth::WorthInFight;
use crate::float_order::sort_descending;
use crate::solve::curve::Curve;
use crate::stats::least_squares::FittedPrice;
use crate::{Estimate, Runner};

/// A large fight has this many times the budget.
pub const LARGE_BUDGET_FACTOR: u128 = 5;

/// How far from even one pairing is, when both sides have the same money.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// One of the ship that loses, then one of its foe.
    pub sides: [Side; 2],
    /// The fleet of each ship that the money buys.
    pub fleets: [Side; 2],
    /// How many of the loser, for each of its foe, break even with the foe's fleet.
    pub count: Estimate,
    /// What the loser must spend on fighting to break even, as a multiple of what its foe spends.
    pub spending_ratio: Estimate,
}

/// How many of ship a break even with a given number of ship b.
#[derive(Clone, Debug)]
pub struct CountAtSize {
    /// The indices of ship a and ship b.
    pub ships: [usize; 2],
    /// The number of ship b.
    pub b_count: u32,
    /// How many of ship a there are for each ship b.
    pub count: Result<Estimate, NoCount>,
}

/// How the ships' worth depends on the size of the fight.
#[derive(Clone, Debug)]
pub struct WorthBySize {
    /// Each ship's count against one of each other ship, and against as many as each of the two budgets buys.
    pub counts: Vec<CountAtSize>,
    /// Each ship's fair price against single ships, at the budget, and at [`LARGE_BUDGET_FACTOR`] times it.
    pub fair: Vec<Option<[Estimate; 3]>>,
    /// The fights, of any size, in which each ship is worth least and most.
    pub extremes: Vec<Option<[WorthInFight; 2]>>,
    /// The lesser of the two budgets, if either, at which a side would have too many ships.
    pub budget_over_limit: Option<u128>,
}

impl Prices {
    /// Finds how uneven each pairing is at the prices of `game`, the worst first. `game` must differ from the
    /// one that was priced only in its prices.
    pub async fn mismatches(
        &mut self,
        runner: &Runner,
        game: &Game,
        budget: u128,
    ) -> Vec<Mismatch> {
        let fidelity = self.options.fidelity().with_fewer_policies();
        let find = async |runner: Runner, (_, curve): (_, &mut Curve)| {
            let mut sides = curve.ships.map(|ship| game.side_of([ship]));
            let cost = |side: &Side| game.fighting_cost(side) as f64;
            let ratio = |[a, b]: &[Side; 2]| cost(a) / cost(b);
            let count = curve.interpolate(game.buy(&sides[1], budget).ship_count().into())?;
            let spending_ratio =
                Some(count.value * ratio(&sides)).filter(|times| times.is_normal())?;
            let winner = usize::from(spending_ratio >= 1.0);
            sides.rotate_left(1 - winner);
            let fleets = sides.each_ref().map(|side| game.buy(side, budget));
            let count = curve
                .count_against(&runner, winner, fleets[1].ship_count(), fidelity)
                .await
                .ok()?;
            let spending_ratio = count.map(|count| count * ratio(&sides));
            Some(Mismatch { spending_ratio, count, sides, fleets })
        };
        let runner = runner.stage("Fighting for equal money", false, self.curves.unordered().len());
        let found = runner.fan_out(self.curves.indexed_mut(), find).await;
        let mut found = Vec::from_iter(found.into_iter().flatten());
        sort_descending(&mut found, |mismatch| mismatch.spending_ratio.value);
        found
    }

    /// Fights each pairing at the other sizes that the listed and the fair prices give.
    pub async fn by_size(&mut self, runner: &Runner) -> WorthBySize {
        let fidelity = self.options.fidelity().with_fewer_policies();
        let budgets = [self.budget, LARGE_BUDGET_FACTOR * self.budget];
        let usual = Vec::from_iter(self.prices.iter().map(|listed| {
            let worth = listed.worth.as_ref()?;
            let price = worth.fair.map(|fair| fair - listed.other_worth as f64);
            Some(FittedPrice { price, relative_to_weakest: worth.relative_to_weakest })
        }));
        // The largest fights come first, so that more of the others can be interpolated.
        let counts = self.counts_by_size(&runner.subtask(0.8), budgets).await;
        let (large, _) = self.fit_to_budget(runner, budgets[1], usual.clone(), fidelity).await;

        let single = self.fit(|_| 1.0);
        let fair = (0..usual.len()).map(|ship| {
            let price = |fit: &Fit| self.fair_price(fit, ship);
            Some([price(&single)?, price(&usual)?, price(&large)?])
        });
        let (mut extremes, mut over_limit) = (vec![None; usual.len()], Vec::new());
        let linked = self.curves.indexed().filter(|(_, curve)| curve.against_one().is_ok());
        for (indices, curve) in linked {
            let ships = curve.weaker_first(indices);
            let foes = |money| self.affordable(&usual, ships[1], money);
            over_limit.extend(budgets.into_iter().find(|&money| foes(money) > curve.max_foes()));
            for (_, measured) in curve.measurements() {
                let worths = self.worths(&usual, ships, measured.count().value, &measured.fleets);
                for (ship, seen) in ships.into_iter().zip(worths) {
                    match extremes[ship].get_or_insert_with(|| [seen.clone(), seen.clone()]) {
                        [least, _] if seen.worth < least.worth => *least = seen,
                        [_, most] if seen.worth > most.worth => *most = seen,
                        _ => {}
                    }
                }
            }
        }
        WorthBySize {
            counts,
            fair: fair.collect(),
            extremes,
            budget_over_limit: over_limit.into_iter().min(),
        }
    }

    async fn counts_by_size(
        &mut self,
        runner: &Runner,
        [usual, large]: [u128; 2],
    ) -> Vec<CountAtSize> {
        let (game, fidelity) = (&self.game, self.options.fidelity().with_fewer_policies());
        let rows = async |runner: Runner, (indices, curve): ([usize; 2], &mut Curve)| {
            let (mut rows, indices) = (Vec::new(), curve.weaker_first(indices));
            for (budget, b) in [large, usual, 0].map(|money| [(money, 0), (money, 1)]).concat() {
                let b_count = game.buy(&game.side_of([curve.ships[b]]), budget).ship_count();
                let mut count =
                    curve.count_against(&runner.subtask(0.3), b, b_count, fidelity).await;
                let a_count = count.map_or(0.0, |count| count.value * f64::from(b_count));
                if a_count > limits::SHIPS.into() {
                    count = Err(NoCount::TooMany);
                }
                rows.push(CountAtSize { ships: [indices[1 - b], indices[b]], b_count, count });
            }
            rows
        };
        let runner = runner.stage("Trying larger fleets", false, self.curves.unordered().len());
        let mut rows = runner.fan_out(self.curves.indexed_mut(), rows).await.concat();
        rows.sort_by_key(|row| (row.ships, row.b_count));
        rows.dedup_by_key(|row| (row.ships, row.b_count));
        rows
    }
}
