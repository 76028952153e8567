//! Fair prices, fitted to fights of the size that a designer plays.

use seatrial_config::{Assumed, Game, Part, Side};

use super::break_even::{BreakEven, curves};
use super::worth::{MISPRICED, Price, Worth, WorthInFight};
use crate::run::pairing::policy_names;
use crate::run::square::swapped;
use crate::solve::curve::Curve;
use crate::solve::level::Level;
use crate::solve::level_search::Care;
use crate::stats::Z95;
use crate::stats::fit::{Ratio, fit};
use crate::{Estimate, Mix, Pairing, Runner, Square};

/// The ships to price, and the terms on which they are priced.
#[derive(Clone, Debug, Default)]
pub struct Market {
    /// One of each ship.
    pub ships: Vec<Part>,
    /// The money for each side. By default it is the price of the dearest ship.
    pub budget: Option<u128>,
    /// The places of the ships whose fair prices add up to their listed ones. By default all do.
    pub pinned: Vec<usize>,
    /// How hard to try, from 1.
    pub effort: u32,
    /// Whether rough prices will do, for a quick first answer.
    pub is_first_glance: bool,
}

impl Market {
    /// The money for each side, at a game's prices.
    pub fn budget_in(&self, game: &Game) -> u128 {
        let prices = self.ships.iter().map(|ship| game.catalog().ships[ship.ship].cost.into());
        self.budget.or(prices.max()).unwrap_or(0)
    }

    pub(super) fn care(&self) -> Care {
        let care = Care::thorough(self.ships.len(), self.effort);
        if self.is_first_glance { care.rough() } else { care }
    }
}

/// What the study found. It keeps its counts, so that other questions about the prices can go on from them.
pub struct Prices {
    /// What was priced.
    pub market: Market,
    /// The money that each side has.
    pub budget: u128,
    /// In the order of the ships.
    pub prices: Vec<Price>,
    /// What the policies bring in.
    pub assumed: Assumed,
    pub(super) game: Game,
    pub(super) curves: Square<Curve>,
}

/// By ship: its fair price for fighting, and its worth in the weakest ship.
pub(super) type Fitted = Vec<Option<(Estimate, f64)>>;

/// The places of a curve's weaker ship and its stronger, from the places that it was started with.
pub(super) fn weaker_first(places: [usize; 2], curve: &Curve) -> [usize; 2] {
    if curve.is_swapped { swapped(places) } else { places }
}

impl Prices {
    /// How many of each ship equal one of each other.
    pub fn break_evens(&self) -> Square<BreakEven> {
        self.curves.map(BreakEven::from)
    }

    /// Whether every ship's listed price is near its fair price.
    pub fn are_fair(&self) -> bool {
        !self.prices.iter().any(|price| price.is_off_by(MISPRICED))
    }

    pub(super) fn other_worth(&self, ship: usize) -> f64 {
        self.game.catalog().ships[self.market.ships[ship].ship].other_worth as f64
    }

    /// How many of a ship some money buys at its fitted price. It is at least 1, and need not be whole.
    pub(super) fn bought(&self, fitted: &Fitted, ship: usize, money: u128) -> f64 {
        match fitted[ship].map(|(fair, _)| fair.value + self.other_worth(ship)) {
            Some(price) if price > 0.0 => (money as f64 / price).max(1.0),
            _ => 1.0,
        }
    }

    /// Each pair that has a count, with its count and its nearest level for so many `foes` of the stronger ship.
    fn counts(
        &self,
        foes: impl Fn(usize) -> f64,
    ) -> impl Iterator<Item = ([usize; 2], Estimate, &Level)> {
        self.curves.placed().filter_map(move |(places, curve)| {
            let ships = weaker_first(places, curve);
            Some((ships, curve.count(foes(ships[1]))?, curve.nearest(foes(ships[1]))?.1))
        })
    }

    pub(super) fn fit(&self, foes: impl Fn(usize) -> f64) -> Fitted {
        let ratios = self.counts(foes).map(|(ships, count, _)| {
            let log = count.map(libm::log);
            Ratio { ships, log: log.value, error: (log.high - log.low) / (2.0 * Z95) }
        });
        let Self { game, market, .. } = self;
        let costs = market.ships.iter().map(|&ship| game.fighting_cost(&game.side_of([ship])));
        fit(&Vec::from_iter(costs), &Vec::from_iter(ratios), &market.pinned)
    }

    /// Fits the fights that `money` buys at the fair prices. Those fights depend on the fit, so it goes round
    /// twice. Returns the fit, and by ship, the number that its counts were against.
    pub(super) async fn fit_to(
        &mut self,
        runner: &Runner,
        money: u128,
        mut fitted: Fitted,
        care: Care,
    ) -> (Fitted, Vec<f64>) {
        let mut foes = Vec::new();
        for share in [0.8, 1.0] {
            foes = (0..fitted.len()).map(|ship| self.bought(&fitted, ship, money)).collect();
            let extend = async |runner: Runner, (places, curve): ([usize; 2], &mut Curve)| {
                curve.extend_to(&runner, foes[weaker_first(places, curve)[1]], care).await
            };
            let stage = runner.part(share).stage("Fitting prices", false, self.curves.once().len());
            stage.each(self.curves.placed_mut(), extend).await;
            fitted = self.fit(|ship| foes[ship]);
        }
        (fitted, foes)
    }

    /// What each ship of a pair is worth at the other's fitted price, if `count` of the first equal one of the second.
    pub(super) fn worths(
        &self,
        fitted: &Fitted,
        ships: [usize; 2],
        count: f64,
        fleets: &[Side; 2],
    ) -> [WorthInFight; 2] {
        let price = |side: usize| fitted[ships[side]].map_or(0.0, |(fair, _)| fair.value);
        [(0, price(1) / count, fleets.clone()), (1, price(0) * count, swapped(fleets.clone()))].map(
            |(side, worth, fleets)| WorthInFight {
                worth: worth + self.other_worth(ships[side]),
                fleets,
            },
        )
    }

    fn list_prices(&self, fitted: &Fitted, foes: &[f64]) -> Vec<Price> {
        let mut fights = vec![(Vec::new(), Vec::new()); fitted.len()];
        for (ships, count, level) in self.counts(|ship| foes[ship]) {
            let worths = self.worths(fitted, ships, count.value, &level.fleets);
            for (side, worth) in worths.into_iter().enumerate() {
                fights[ships[side]].0.push(worth);
                fights[ships[side]].1.push(&level.guess.play.mixes[side]);
            }
        }
        let prices = fights.into_iter().enumerate().map(|(at, (mut worths, mixes))| {
            let ship = self.game.side_of([self.market.ships[at]]);
            worths.sort_by(|one, other| one.worth.total_cmp(&other.worth));
            let worth = fitted[at].map(|(fair, in_weakest)| Worth {
                fair: fair.map(|price| price + self.other_worth(at)),
                in_weakest,
                by_foe: [0, worths.len() - 1].map(|end| worths[end].clone()),
            });
            Price {
                cost: self.game.cost(&ship),
                other_worth: self.other_worth(at) as u128,
                worth,
                policies: self.policy_shares(&ship, &mixes),
                ship,
            }
        });
        prices.collect()
    }

    fn policy_shares(&self, side: &Side, mixes: &[&Mix]) -> Vec<(String, f64)> {
        let policies = [None].into_iter().chain((0..self.game.catalog().policies.len()).map(Some));
        let share =
            |policy| mixes.iter().map(|mix| mix.weight(policy)).sum::<f64>() / mixes.len() as f64;
        let used = policies.map(|policy| (policy, share(policy))).filter(|(_, share)| *share > 0.0);
        let mut shares = Vec::from_iter(
            used.map(|(policy, share)| (policy_names(&self.game, side, policy), share)),
        );
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));
        shares
    }
}

/// Finds the fair price of each ship of a market.
pub async fn prices(runner: &Runner, game: &Game, market: &Market) -> Prices {
    let mut found = Prices {
        market: market.clone(),
        budget: market.budget_in(game),
        prices: Vec::new(),
        assumed: Assumed::default(),
        game: game.clone(),
        curves: curves(&runner.part(0.3), game, &market.ships, market.care()).await,
    };
    let care = if market.is_first_glance { market.care().quick() } else { market.care() };
    let (fitted, foes) = found.fit_to(runner, found.budget, found.fit(|_| 1.0), care).await;
    found.prices = found.list_prices(&fitted, &foes);
    let assumed = found.counts(|ship| foes[ship]).map(|(.., level)| {
        Pairing::new(game, level.fleets.each_ref(), level.guess.play.mixes.clone()).assumed()
    });
    found.assumed = game.without_flight(assumed.collect());
    found
}
