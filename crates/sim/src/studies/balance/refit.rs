//! Changes to other keys than prices, which make each ship worth its price.

use seatrial_config::{Game, Part};

use super::dials::{Dials, Plan};
use crate::solve::bisection::find_change;
use crate::studies::prices::{Market, Prices, prices};
use crate::studies::worth::{CLOSE_ENOUGH, Price};
use crate::{Runner, Searched};

/// How many values of each key the search chooses from.
const VALUES: usize = 48;
/// How many times it goes through the ships. Fair prices share one total, so mending a ship moves the others.
const PASSES: usize = 4;
/// What a change costs, in the squares of the logs by which prices miss.
const PENALTY: f64 = 0.001;

/// A plan, with the game and the prices that it gives.
struct Priced {
    plan: Plan,
    game: Game,
    found: Prices,
    /// Less is better.
    misfit: f64,
}

/// The log of a ship's price over its worth.
fn miss(price: &Price) -> Option<f64> {
    price.markup().map(libm::log).filter(|log| log.is_finite())
}

/// Returns the best game that it finds, with its prices. `before` are the prices of `game`.
///
/// It takes the ships in turn, the most mispriced first. For each key that bears on a ship, it finds the
/// value at which the ship is worth its price, and it keeps the best of those changes.
pub async fn refit(
    runner: &Runner,
    game: &Game,
    dials: &Dials,
    before: &Prices,
) -> (Game, Prices, Searched) {
    let (market, tried): (&Market, _) = (&before.market, std::cell::Cell::new(0));
    let price = async |plan: Plan| {
        let game = dials.apply(game, &plan)?;
        let found = prices(&runner.part(0.02), &game, market).await;
        // A ship that has lost its fair price would only drop out of the misfit.
        let misses = found.prices.iter().zip(&before.prices).filter(|(_, old)| miss(old).is_some());
        let squares: Option<f64> = misses.map(|(price, _)| Some(miss(price)?.powi(2))).sum();
        tried.update(|tried| tried + 1);
        Some(Priced { misfit: squares? + PENALTY * dials.upheaval(&plan), plan, game, found })
    };
    let mut best = price(dials.untouched()).await.expect("the game as it is has been priced");
    for _ in 0..PASSES {
        let misfit = best.misfit;
        if best.found.are_fair() {
            break;
        }
        let mut ships = Vec::from_iter(0..market.ships.len());
        let size = |ship: &usize| miss(&best.found.prices[*ship]).map_or(0.0, f64::abs);
        ships.sort_by(|one, other| size(other).total_cmp(&size(one)));
        for ship in ships {
            let price_now = &best.found.prices[ship];
            let Some(now) = miss(price_now).filter(|_| price_now.is_off_by(CLOSE_ENOUGH)) else {
                continue;
            };
            let (from, as_it_is) = (best.plan.clone(), outline(&best.game, market.ships[ship]));
            for dial in 0..from.len() {
                let (plans, start) = dials.line(&from, dial, VALUES);
                let last = plans.len() as i64 - 1;
                let alters = |plan| {
                    dials
                        .apply(game, plan)
                        .is_some_and(|new| outline(&new, market.ships[ship]) != as_it_is)
                };
                if !plans.iter().step_by(1 + plans.len() / 4).chain(plans.last()).any(alters) {
                    continue;
                }
                let mut miss_at = async |at: i64| {
                    let priced = price(plans[at as usize].clone()).await?;
                    let miss = miss(&priced.found.prices[ship]);
                    if priced.misfit < best.misfit {
                        best = priced;
                    }
                    miss
                };
                // One probe shows which way to go, and about how far.
                let stride = if 2 * start > last { -1 } else { 1 } * (last / 6).max(1);
                let Some(slope) =
                    miss_at(start + stride).await.map(|miss| (miss - now) / stride as f64)
                else {
                    continue;
                };
                let guess = start.saturating_sub((now / slope).round() as i64);
                let is_past =
                    async |at| miss_at(at).await.map_or(at > start, |miss| miss * slope > 0.0);
                _ = find_change([0, last], guess, is_past).await;
            }
        }
        if best.misfit == misfit {
            break;
        }
    }
    (best.game, best.found, Searched { tried: tried.get(), is_whole: false })
}

/// Equal in two games if a ship has the same price in both, and fights alike under every policy.
fn outline(game: &Game, ship: Part) -> (u128, Vec<u64>) {
    let side = game.side_of([ship]);
    let fingerprint = |policy| game.rules().fingerprint([&game.lineup(&side, Some(policy)); 2]);
    let policies =
        (0..game.catalog().policies.len()).chain([game.catalog().ships[ship.ship].policy]);
    (game.fighting_cost(&side), policies.map(fingerprint).collect())
}
