//! The game with its ships at their fair prices.

use indexmap::IndexMap;
use seatrial_config::{Faults, Game, key_of};
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::worth::MISPRICED;

use crate::present::round_price;

/// Any two prices of a hull show how the whole price follows it.
const TRIAL: u64 = 1_000_000;

/// Those that are well off change. A fair price is a whole price, with guns, parts and any discount, and
/// a ship's `cost` is only its hull's.
pub fn at_fair_prices(game: &Game, found: &Prices) -> Result<Game, Faults> {
    let ships = &game.catalog().ships;
    let setting = |(ship, cost): (usize, u64)| {
        format!("{}={cost}", key_of(["ships", &ships[ship].name, "cost"]))
    };
    let mut hulls = IndexMap::new();
    for price in &found.prices {
        let is_off = price.markup().is_some_and(|markup| (markup - 1.0).abs() > MISPRICED);
        let (Some(worth), ship) =
            (price.worth.as_ref().filter(|_| is_off), price.ship.parts()[0].ship)
        else {
            continue;
        };
        let whole =
            |hull| game.with("", &setting((ship, hull))).map(|game| game.cost(&price.ship) as f64);
        let (bare, dear) = (whole(0)?, whole(TRIAL)?);
        let hull = (round_price(worth.fair.value) as f64 - bare) / (dear - bare) * TRIAL as f64;
        hulls.entry(ship).or_insert(hull.round() as u64);
    }
    // A ship that copies a repriced one must keep its own price.
    let changed = game.with_all("", hulls.clone().into_iter().map(setting))?;
    let copies =
        ships.iter().zip(&changed.catalog().ships).enumerate().filter_map(|(ship, (old, new))| {
            Some((
                ship,
                old.hull_cost
                    .filter(|_| old.hull_cost != new.hull_cost && !hulls.contains_key(&ship))?,
            ))
        });
    changed.with_all("", copies.map(setting))
}
