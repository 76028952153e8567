//! Fair prices, fitted to fights of the size that a designer plays, and how far they hold.

use seatrial_config::{Assumed, Game, Part, Side};

use super::break_even::{BreakEven, Level};
use super::scale::{Ladder, Scaled, scale};
use super::worth::{LARGE, Price, Sighting, Worth, span};
use crate::fit::{Ratio, fit};
use crate::pairing::policy_names;
use crate::square::swapped;
use crate::stats::Z95;
use crate::{Estimate, Mix, Runner, Square};

/// A pairing that some prices leave uneven.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The ship that loses for equal money, then its foe.
    pub sides: [Side; 2],
    /// How many times its foe's spending on fighting it needs to draw level.
    pub needs: Estimate,
}

/// What the study found. Mismatches are the worst first.
#[derive(Clone, Debug)]
pub struct Prices {
    /// The money that each side has.
    pub budget: u128,
    /// In the order of the ships.
    pub prices: Vec<Price>,
    /// Break-even counts by the size of the fleet.
    pub scale: Vec<Scaled>,
    /// At the listed prices and the budget.
    pub as_listed: Vec<Mismatch>,
    /// At the fair prices: at the budget, and at [`LARGE`] times it.
    pub at_best: [Vec<Mismatch>; 2],
    /// The lesser of those two sums, if either, at which a side would have too many ships.
    pub outgrown: Option<u128>,
    /// Every count that was found, for another study to go on from.
    pub ladders: Vec<Ladder>,
    /// What the policies bring in.
    pub assumed: Assumed,
}

/// Each ship's fair price for fighting, and its worth in the weakest.
type Fitted = Vec<Option<(Estimate, f64)>>;

struct Market<'a> {
    game: &'a Game,
    sides: Vec<Side>,
    /// For fighting.
    costs: Vec<u128>,
    pinned: Option<usize>,
}

/// A fit, and for each ladder, the number of the stronger ship that it used.
struct Fit {
    fitted: Fitted,
    foes: Vec<f64>,
}

impl Fit {
    fn rungs<'l>(
        &self,
        ladders: &'l [Ladder],
    ) -> impl Iterator<Item = ([usize; 2], Estimate, &'l Level)> {
        let rungs =
            ladders.iter().zip(&self.foes).map(|(ladder, &foes)| (ladder.ships, ladder.at(foes)));
        rungs.filter_map(|(ships, rung)| rung.map(|(count, level)| (ships, count, level)))
    }

    fn price(&self, ship: usize) -> f64 {
        self.fitted[ship].map_or(0.0, |(fair, _)| fair.value)
    }
}

impl Market<'_> {
    fn other_worth(&self, ship: usize) -> u128 {
        self.game.catalog().ships[self.sides[ship].parts()[0].ship].other_worth.into()
    }

    fn fit(&self, ladders: &[Ladder], foes: Vec<f64>) -> Fit {
        let unfitted = Fit { fitted: Vec::new(), foes };
        let ratios = unfitted.rungs(ladders).map(|(ships, count, _)| {
            let log = count.map(libm::log);
            Ratio { ships, log: log.value, error: (log.high - log.low) / (2.0 * Z95) }
        });
        Fit { fitted: fit(&self.costs, &Vec::from_iter(ratios), self.pinned), ..unfitted }
    }

    /// Fits the fights that `money` buys at the fair prices. Those depend on the fit, so it goes round twice.
    async fn fit_to(
        &self,
        runner: &Runner,
        ladders: &mut [Ladder],
        money: u128,
        earlier: &Fit,
    ) -> Fit {
        let mut latest = None;
        for share in [0.7, 1.0] {
            let so_far = latest.as_ref().unwrap_or(earlier);
            let price = |ship| so_far.price(ship) + self.other_worth(ship) as f64;
            let foes = ladders
                .iter()
                .map(|ladder| price(ladder.ships[1]))
                .map(|price| if price > 0.0 { money as f64 / price } else { 1.0 });
            let foes = Vec::from_iter(foes.map(|foes| foes.max(1.0)));
            let reach = async |runner: Runner, (ladder, &foes): (&mut Ladder, &f64)| {
                ladder.reach(&runner, self.game, foes).await
            };
            runner
                .part(share)
                .stage("Fitting prices", false, foes.len())
                .each(ladders.iter_mut().zip(&foes), reach)
                .await;
            latest = Some(self.fit(ladders, foes));
        }
        latest.expect("it went round")
    }

    /// Each count is how many of the first ship equal one of the second.
    fn mismatches(
        &self,
        counts: impl Iterator<Item = ([usize; 2], Estimate)>,
        price: impl Fn(usize) -> f64,
    ) -> Vec<Mismatch> {
        let mismatches = counts.filter_map(|(ships, count)| {
            let needs = Some(count.map(|count| count * price(ships[0]) / price(ships[1])))
                .filter(|needs| needs.value.is_normal())?;
            let (ships, needs) = if needs.value >= 1.0 {
                (ships, needs)
            } else {
                (swapped(ships), needs.map(f64::recip))
            };
            Some(Mismatch { sides: ships.map(|at| self.sides[at].clone()), needs })
        });
        let mut mismatches = Vec::from_iter(mismatches);
        // Three ships miss by the same amount but for rounding, and then stay in their order.
        mismatches.sort_by_key(|mismatch| -(1e9 * libm::log(mismatch.needs.value)).round() as i64);
        mismatches
    }

    fn prices(&self, ladders: &[Ladder], fits: [&Fit; 3]) -> Vec<Price> {
        let (usual, count) = (fits[1], self.sides.len());
        let worths = |[weak, strong]: [usize; 2], count: Estimate| {
            [(weak, usual.price(strong) / count.value), (strong, usual.price(weak) * count.value)]
                .map(|(ship, worth)| (ship, worth + self.other_worth(ship) as f64))
        };
        let mut extremes = vec![None::<[Sighting; 2]>; count];
        for (ships, (_, count, level)) in
            ladders.iter().flat_map(|ladder| ladder.rungs().map(|rung| (ladder.ships, rung)))
        {
            let Some(fleets) = &level.fleets else { continue };
            for ((ship, worth), fleets) in
                worths(ships, count).into_iter().zip([fleets.clone(), swapped(fleets.clone())])
            {
                let seen = Sighting { worth, fleets };
                let [least, most] =
                    extremes[ship].get_or_insert_with(|| [seen.clone(), seen.clone()]);
                if worth < least.worth {
                    *least = seen;
                } else if worth > most.worth {
                    *most = seen;
                }
            }
        }
        let (mut by_foe, mut mixes) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (ships, count, level) in usual.rungs(ladders) {
            for ((ship, worth), mix) in worths(ships, count).into_iter().zip(&level.mixes) {
                by_foe[ship].push(worth);
                mixes[ship].push(mix);
            }
        }
        let prices = extremes.into_iter().enumerate().map(|(ship, extremes)| {
            let (side, other_worth) = (&self.sides[ship], self.other_worth(ship));
            let whole =
                |fit: &Fit| Some(fit.fitted[ship]?.0.map(|price| price + other_worth as f64));
            let worth = || {
                let by_size = [whole(fits[0])?, whole(fits[1])?, whole(fits[2])?];
                let (in_weakest, by_foe) =
                    (usual.fitted[ship]?.1, span(by_foe[ship].iter().copied()));
                Some(Worth { fair: by_size[1], in_weakest, by_size, by_foe, extremes: extremes? })
            };
            Price {
                ship: side.clone(),
                cost: self.game.cost(side),
                other_worth,
                worth: worth(),
                policies: self.shares(side, &mixes[ship]),
            }
        });
        prices.collect()
    }

    fn shares(&self, side: &Side, mixes: &[&Mix]) -> Vec<(String, f64)> {
        let policies = [None].into_iter().chain((0..self.game.catalog().policies.len()).map(Some));
        let share =
            |policy| mixes.iter().map(|mix| mix.weight(policy)).sum::<f64>() / mixes.len() as f64;
        let used = policies.map(|policy| (policy, share(policy))).filter(|(_, share)| *share > 0.0);
        let mut shares = Vec::from_iter(
            used.map(|(policy, share)| (policy_names(self.game, side, policy), share)),
        );
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));
        shares
    }
}

/// By default, a budget is the cost of the dearest ship.
pub fn usual_budget(game: &Game, ships: &[Part]) -> u128 {
    ships.iter().map(|ship| game.catalog().ships[ship.ship].cost.into()).max().unwrap_or(0)
}

/// `counts` are those of [`super::break_even::break_evens`] for the same single `ships`. The one that is
/// `pinned` keeps its listed price.
pub async fn prices(
    runner: &Runner,
    game: &Game,
    ships: &[Part],
    counts: &Square<BreakEven>,
    budget: u128,
    pinned: Option<usize>,
) -> Prices {
    let sides = Vec::from_iter(ships.iter().map(|&ship| game.side_of([ship])));
    let market = Market {
        game,
        costs: sides.iter().map(|side| game.fighting_cost(side)).collect(),
        sides,
        pinned,
    };
    let mut ladders = Ladder::all(ships, counts);
    let scale = scale(&runner.part(0.75), game, &mut ladders, [budget, LARGE * budget]).await;
    let single = market.fit(&ladders, vec![1.0; ladders.len()]);
    let usual = market.fit_to(&runner.part(0.3), &mut ladders, budget, &single).await;
    let large = market.fit_to(runner, &mut ladders, LARGE * budget, &usual).await;

    let at_budget = scale
        .iter()
        .filter(|row| row.b_count == game.buy(&market.sides[row.ships[1]], budget).ships());
    let at_budget = at_budget.filter_map(|row| Some((row.ships, row.count.ok()?)));
    Prices {
        budget,
        prices: market.prices(&ladders, [&single, &usual, &large]),
        as_listed: market.mismatches(at_budget, |ship| market.costs[ship] as f64),
        at_best: [&usual, &large].map(|fit| {
            market.mismatches(fit.rungs(&ladders).map(|(ships, count, _)| (ships, count)), |ship| {
                usual.price(ship)
            })
        }),
        outgrown: [(budget, &usual), (LARGE * budget, &large)]
            .into_iter()
            .find(|(_, fit)| {
                ladders.iter().zip(&fit.foes).any(|(ladder, &foes)| ladder.stops_short_of(foes))
            })
            .map(|(money, _)| money),
        assumed: usual.rungs(&ladders).map(|(.., level)| level.assumed).collect(),
        scale,
        ladders,
    }
}
