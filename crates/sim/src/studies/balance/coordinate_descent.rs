//! Changes other keys than prices so that each ship is worth its price, by coordinate descent.

use std::cell::Cell;

use seatrial_config::{Game, ShipGroup};

use super::parameters::{Assignment, Parameters};
use crate::float_order::sort_descending;
use crate::solve::bisection::exponential_search;
use crate::studies::prices::{Prices, prices};
use crate::studies::worth::{PRICE_TOLERANCE, Price};
use crate::{Runner, SearchCoverage};

/// How many values of each key the search chooses from.
const VALUES: usize = 48;
/// How many times the search goes through the ships. Fair prices share one total, so changing a ship moves
/// the rest.
const MAX_PASSES: usize = 4;
/// The weight of the penalty for changes, beside the sum of the squared residuals.
const CHANGE_WEIGHT: f64 = 0.001;

/// An assignment, with the prices that it gives.
struct Evaluation {
    assignment: Assignment,
    prices: Prices,
    loss: f64,
}

/// Returns the logarithm of a ship's price over its worth.
fn residual(price: &Price) -> Option<f64> {
    price.markup().map(libm::log).filter(|log| log.is_finite())
}

/// Returns the best game that the search finds, with its prices. `before` holds the prices of `game`.
///
/// The search takes the ships in turn, the most mispriced first. For each key that affects a ship, it finds
/// the value at which the ship is worth its price, and it keeps the best of those changes.
pub async fn match_stats_to_prices(
    runner: &Runner,
    game: &Game,
    parameters: &Parameters,
    before: &Prices,
) -> (Game, Prices, SearchCoverage) {
    let (ships, tried) = (&before.options.ships, Cell::new(0));
    let evaluate = async |assignment: Assignment| {
        let game = parameters.apply(game, &assignment)?;
        let prices = prices(&runner.subtask(0.02), &game, &before.options).await;
        tried.update(|tried| tried + 1);
        // A ship that loses its fair price rules the assignment out, since its residual would merely vanish.
        let priced =
            prices.prices.iter().zip(&before.prices).filter(|(_, old)| residual(old).is_some());
        let squares: Option<f64> = priced.map(|(new, _)| Some(residual(new)?.powi(2))).sum();
        let loss = squares? + CHANGE_WEIGHT * parameters.change_penalty(&assignment);
        Some(Evaluation { assignment, prices, loss })
    };
    let mut best = evaluate(parameters.unchanged()).await.expect("the game as it is has prices");
    for _ in 0..MAX_PASSES {
        if best.prices.are_fair() {
            break;
        }
        let (old_loss, mut order) = (best.loss, Vec::from_iter(0..ships.len()));
        sort_descending(&mut order, |&at| residual(&best.prices.prices[at]).map_or(0.0, f64::abs));
        for ship in order {
            let price = &best.prices.prices[ship];
            let Some(now) = residual(price).filter(|_| price.is_off_by(PRICE_TOLERANCE)) else {
                continue;
            };
            let (from, old) = (best.assignment.clone(), signature(&best.prices.game, ships[ship]));
            for parameter in 0..from.len() {
                let (axis, start) = parameters.axis(&from, parameter, VALUES);
                let probes = axis.iter().step_by(1 + axis.len() / 4).chain(axis.last());
                let mut games = probes.filter_map(|probe| parameters.apply(game, probe));
                if games.all(|new| signature(&new, ships[ship]) == old) {
                    continue;
                }
                let residual_at = async |at: i64| {
                    let found = evaluate(axis[at as usize].clone()).await?;
                    let residual = residual(&found.prices.prices[ship]);
                    if found.loss < best.loss {
                        best = found;
                    }
                    residual
                };
                line_search(axis.len() as i64 - 1, start, now, residual_at).await;
            }
        }
        if best.loss == old_loss {
            break;
        }
    }
    (
        best.prices.game.clone(),
        best.prices,
        SearchCoverage { tried: tried.get(), is_exhaustive: false },
    )
}

/// Calls `residual_at` on indices from 0 to `last` that close in on its root. At `start`, its value is `now`.
async fn line_search(
    last: i64,
    start: i64,
    now: f64,
    mut residual_at: impl AsyncFnMut(i64) -> Option<f64>,
) {
    // One secant step shows which way to go, and about how far.
    let stride = if 2 * start > last { -1 } else { 1 } * (last / 6).max(1);
    let Some(probe) = residual_at(start + stride).await else { return };
    let slope = (probe - now) / stride as f64;
    let guess = start.saturating_sub((now / slope).round() as i64);
    let is_past = async |at| residual_at(at).await.map_or(at > start, |found| found * slope > 0.0);
    _ = exponential_search([0, last], guess, is_past).await;
}

/// A ship has the same signature in two games if its price is the same, and it fights alike under every policy.
fn signature(game: &Game, ship: ShipGroup) -> (u128, Vec<u64>) {
    let (side, catalog) = (game.side_of([ship]), game.catalog());
    let fingerprint = |policy| game.rules().fingerprint([&game.lineup(&side, Some(policy)); 2]);
    let policies = (0..catalog.policies.len()).chain([catalog.ships[ship.ship].policy]);
    (game.fighting_cost(&side), policies.map(fingerprint).collect())
}
