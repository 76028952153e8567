//! The one list of prices that `value`, `balance`, `report` and the studio propose.

use std::collections::BTreeMap;

use seatrial_config::{Edit, KeyValue};
use seatrial_kernel::limits;
use seatrial_sim::studies::balance::KeyChange;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::worth::{PRICE_TOLERANCE, Price};

use crate::phrases::round_price;
use crate::prelude::*;

/// A whole price is linear in the hull's price, so the hull's is tried at 0 and at this to find the line.
const PROBE_PRICE: i64 = 1_000_000;

/// Returns one price for each ship. A ship that was weighed under several policies gets its highest.
fn highest_prices(fair: &Prices) -> impl Iterator<Item = &Price> {
    let fair_price = |price: &Price| price.worth.as_ref().map_or(0.0, |worth| worth.fair.value);
    let mut rising = Vec::from_iter(&fair.prices);
    rising.sort_by(|one, other| fair_price(one).total_cmp(&fair_price(other)));
    BTreeMap::from_iter(rising.into_iter().map(|price| (price.ship.groups()[0].ship, price)))
        .into_values()
}

/// Returns `game` with its fair prices, rounded, if any ship's price is not fair. Prices that are
/// close enough stay. `allowed` is given a ship and the price wanted for its hull, and returns the
/// nearest price that the hull may have, or `None` if its price must stay.
pub fn reprice(
    game: &Game,
    fair: &Prices,
    allowed: impl Fn(usize, i64) -> Option<i64>,
) -> Result<Game, Faults> {
    if fair.are_fair() {
        return Ok(game.clone());
    }
    let edit = |(ship, cost): (usize, i64)| Edit::new(game.price_key(ship), cost);
    let mut hulls = BTreeMap::new();
    for price in highest_prices(fair).filter(|price| price.is_off_by(PRICE_TOLERANCE)) {
        let (Some(worth), ship) = (&price.worth, price.ship.groups()[0].ship) else { continue };
        // A fair price is a whole price, with guns, parts and any discount, and a ship's `cost` is only its hull's.
        let whole =
            |hull| game.edit([edit((ship, hull))]).map(|game| game.cost(&price.ship) as f64);
        let (bare, probed) = (whole(0)?, whole(PROBE_PRICE)?);
        // Only what pays for fighting is judged, so only that is rounded.
        let other = price.other_worth as f64;
        let wanted = round_price(worth.fair.value - other).max(1) as f64 + other;
        let hull = (wanted - bare) / (probed - bare) * PROBE_PRICE as f64;
        if let Some(hull) = allowed(ship, (hull.round() as i64).clamp(0, limits::PRICE as i64)) {
            hulls.entry(ship).or_insert(hull);
        }
    }
    // A copy of a repriced ship keeps its price if that was found fair, or may not change. Any other follows
    // its base, so that an upgraded ship stays dearer than the plain one.
    let is_priced = |ship| {
        fair.prices.iter().any(|price| price.worth.is_some() && price.ship.groups()[0].ship == ship)
    };
    let changed = game.edit(hulls.clone().into_iter().map(edit))?;
    for (ship, (old, new)) in game.catalog().ships.iter().zip(&changed.catalog().ships).enumerate()
    {
        let Some((old, new)) = old.hull_cost.zip(new.hull_cost) else { continue };
        if old != new && (is_priced(ship) || allowed(ship, new as i64) != Some(new as i64)) {
            hulls.entry(ship).or_insert(old as i64);
        }
    }
    game.edit(hulls.into_iter().map(edit))
}

/// Lists the ships whose hulls have another price in `new`.
pub fn price_changes(old: &Game, new: &Game) -> Vec<KeyChange> {
    let keys = (0..old.catalog().ships.len()).map(|ship| old.price_key(ship));
    keys.filter_map(|key| KeyChange::of(&KeyValue { value: old.value_at(&key), key }, new))
        .collect()
}
