//! Fair prices, fitted to fights of the size that a designer plays.

use seatrial_config::{AssumptionSet, Game, ShipGroup, Side};

use super::break_even::{BreakEven, start_curves};
use super::worth::{MISPRICED_SHARE, Price, Worth, WorthInFight};
use crate::float_order::{sort_ascending, sort_descending};
use crate::run::pair_table::swapped;
use crate::run::pairing::policy_names;
use crate::solve::break_even::{BreakEvenPoint, Measurement};
use crate::solve::curve::Curve;
use crate::solve::root_finder::Fidelity;
use crate::stats::Z95;
use crate::stats::least_squares::{FittedPrice, LogRatio, fit_prices};
use crate::{Estimate, Mix, PairTable, Pairing, Runner};

/// The ships to price, and the terms on which they are priced.
#[derive(Clone, Debug, Default)]
pub struct PricingOptions {
    /// One of each ship to price.
    pub ships: Vec<ShipGroup>,
    /// The money for each side. By default it is the price of the dearest ship.
    pub budget: Option<u128>,
    /// The indices of the ships whose fair prices add up to their listed ones. By default that is all of them.
    pub pinned: Vec<usize>,
    /// How hard to search, from 1.
    pub effort: u32,
    /// Whether rough prices will do, for a quick first answer.
    pub is_preview: bool,
}

impl PricingOptions {
    /// Returns the money for each side, at a game's prices.
    pub fn budget_in(&self, game: &Game) -> u128 {
        let prices = self.ships.iter().map(|ship| game.catalog().ships[ship.ship].cost.into());
        self.budget.or(prices.max()).unwrap_or(0)
    }

    pub(super) fn fidelity(&self) -> Fidelity {
        let full = Fidelity::full(self.ships.len(), self.effort);
        if self.is_preview { full.with_fewer_duels() } else { full }
    }
}

/// The fight whose break-even count does most to set the prices of two ships.
#[derive(Clone)]
pub(super) struct PricingFight {
    /// The weaker ship, then the stronger.
    pub ships: [ShipGroup; 2],
    /// The number of the stronger ship.
    pub foes: u32,
    pub point: BreakEvenPoint,
}

/// The result of the study. It keeps its break-even counts, so that later questions can start from them.
pub struct Prices {
    /// The options with which the ships were priced.
    pub options: PricingOptions,
    /// The money that each side has.
    pub budget: u128,
    /// Each ship's price, in the order of the ships.
    pub prices: Vec<Price>,
    /// The rules that the policies can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
    /// The fight of each two ships that have a break-even count.
    pub(super) fights: Vec<PricingFight>,
    pub(super) game: Game,
    pub(super) curves: PairTable<Curve>,
}

/// Each ship's fitted price, if it has a break-even count.
pub(super) type Fit = Vec<Option<FittedPrice>>;

impl Prices {
    /// Returns how many of each ship equal one of each other.
    pub fn break_evens(&self) -> PairTable<BreakEven> {
        self.curves.map(BreakEven::from)
    }

    /// Whether every ship's listed price is near its fair price.
    pub fn are_fair(&self) -> bool {
        !self.prices.iter().any(|price| price.is_off_by(MISPRICED_SHARE))
    }

    fn other_worth(&self, ship: usize) -> f64 {
        self.game.catalog().ships[self.options.ships[ship].ship].other_worth as f64
    }

    /// Returns a ship's fitted price plus its `other_worth`.
    pub(super) fn fair_price(&self, fit: &Fit, ship: usize) -> Option<Estimate> {
        Some(fit[ship]?.price.map(|price| price + self.other_worth(ship)))
    }

    /// Returns how many of a ship some money buys at its fair price. That is at least 1, and need not be whole.
    pub(super) fn affordable(&self, fit: &Fit, ship: usize, money: u128) -> f64 {
        let price = self.fair_price(fit, ship).filter(|price| price.value > 0.0);
        price.map_or(1.0, |price| (money as f64 / price.value).max(1.0))
    }

    /// Lists each pair of ships, the weaker first, with their count and the measurement nearest to it.
    /// `foes` gives the number of a ship in the pairs in which it is the stronger.
    fn counts(
        &self,
        foes: impl Fn(usize) -> f64,
    ) -> impl Iterator<Item = ([usize; 2], Estimate, &Measurement)> {
        self.curves.indexed().filter_map(move |(indices, curve)| {
            let ships = curve.weaker_first(indices);
            Some((ships, curve.interpolate(foes(ships[1]))?, curve.nearest(foes(ships[1]))?.1))
        })
    }

    pub(super) fn fit(&self, foes: impl Fn(usize) -> f64) -> Fit {
        let ratios = self.counts(foes).map(|(ships, count, _)| {
            let log = count.map(libm::log);
            LogRatio { ships, log: log.value, error: (log.high - log.low) / (2.0 * Z95) }
        });
        let cost = |&ship: &ShipGroup| self.game.fighting_cost(&self.game.side_of([ship]));
        let costs = Vec::from_iter(self.options.ships.iter().map(cost));
        fit_prices(&costs, &Vec::from_iter(ratios), &self.options.pinned)
    }

    /// Fits prices to the fights that `money` buys at the fair prices. Those fights depend on the fit, so
    /// this iterates twice from `fit`. Returns the new fit, and the number of each ship that its counts
    /// were against.
    pub(super) async fn fit_to_budget(
        &mut self,
        runner: &Runner,
        money: u128,
        mut fit: Fit,
        fidelity: Fidelity,
    ) -> (Fit, Vec<f64>) {
        let mut foes = Vec::new();
        for fraction in [0.8, 1.0] {
            foes = (0..fit.len()).map(|ship| self.affordable(&fit, ship, money)).collect();
            let extend = async |runner: Runner, (indices, curve): ([usize; 2], &mut Curve)| {
                curve.extend_to(&runner, foes[curve.weaker_first(indices)[1]], fidelity).await
            };
            let stage = runner.subtask(fraction).stage(
                "Fitting prices",
                false,
                self.curves.unordered().len(),
            );
            stage.fan_out(self.curves.indexed_mut(), extend).await;
            fit = self.fit(|ship| foes[ship]);
        }
        (fit, foes)
    }

    /// Returns what each of two ships is worth at the other's fair price, if `count` of the first equal one
    /// of the second.
    pub(super) fn worths(
        &self,
        fit: &Fit,
        ships: [usize; 2],
        count: f64,
        fleets: &[Side; 2],
    ) -> [WorthInFight; 2] {
        let [a, b] = ships.map(|ship| fit[ship].map_or(0.0, |fitted| fitted.price.value));
        let [a_other, b_other] = ships.map(|ship| self.other_worth(ship));
        [
            WorthInFight { worth: b / count + a_other, fleets: fleets.clone() },
            WorthInFight { worth: a * count + b_other, fleets: swapped(fleets.clone()) },
        ]
    }

    fn list_prices(&self, fit: &Fit, foes: &[f64]) -> Vec<Price> {
        let (mut worths, mut mixes) = (vec![Vec::new(); foes.len()], vec![Vec::new(); foes.len()]);
        for (ships, count, nearest) in self.counts(|ship| foes[ship]) {
            let both = self.worths(fit, ships, count.value, &nearest.fleets);
            for (side, worth) in both.into_iter().enumerate() {
                worths[ships[side]].push(worth);
                mixes[ships[side]].push(&nearest.point.profile.mixes[side]);
            }
        }
        let prices = worths.into_iter().enumerate().map(|(at, mut worths)| {
            let ship = self.game.side_of([self.options.ships[at]]);
            let other_worth = self.other_worth(at);
            sort_ascending(&mut worths, |fight| fight.worth);
            let worth = fit[at].map(|fitted| Worth {
                fair: fitted.price.map(|price| price + other_worth),
                relative_to_weakest: fitted.relative_to_weakest,
                by_foe: [0, worths.len() - 1].map(|end| worths[end].clone()),
            });
            let (cost, policies) = (self.game.cost(&ship), self.policy_shares(&ship, &mixes[at]));
            Price { ship, cost, other_worth: other_worth as u128, worth, policies }
        });
        prices.collect()
    }

    fn policy_shares(&self, side: &Side, mixes: &[&Mix]) -> Vec<(String, f64)> {
        let mut shares = Vec::new();
        for policy in [None].into_iter().chain((0..self.game.catalog().policies.len()).map(Some)) {
            let share =
                mixes.iter().map(|mix| mix.probability(policy)).sum::<f64>() / mixes.len() as f64;
            shares.extend((share > 0.0).then(|| (policy_names(&self.game, side, policy), share)));
        }
        sort_descending(&mut shares, |&(_, share)| share);
        shares
    }
}

/// Finds the fair price of each ship.
pub async fn prices(runner: &Runner, game: &Game, options: &PricingOptions) -> Prices {
    let fidelity = options.fidelity();
    let mut found = Prices {
        options: options.clone(),
        budget: options.budget_in(game),
        prices: Vec::new(),
        assumed: AssumptionSet::default(),
        fights: Vec::new(),
        game: game.clone(),
        curves: start_curves(&runner.subtask(0.3), game, &options.ships, fidelity).await,
    };
    let fidelity = if options.is_preview { fidelity.with_fewer_policies() } else { fidelity };
    let (fit, foes) = found.fit_to_budget(runner, found.budget, found.fit(|_| 1.0), fidelity).await;
    found.prices = found.list_prices(&fit, &foes);
    let assumed = found.counts(|ship| foes[ship]).map(|(.., nearest)| {
        Pairing::new(game, nearest.fleets.each_ref(), nearest.point.profile.mixes.clone()).assumed()
    });
    found.assumed = game.without_fleeing(assumed.collect());
    let fights = found.curves.indexed().filter_map(|(indices, curve)| {
        let (foes, nearest) = curve.nearest(foes[curve.weaker_first(indices)[1]])?;
        Some(PricingFight { ships: curve.ships, foes: foes as u32, point: nearest.point.clone() })
    });
    found.fights = fights.collect();
    found
}
