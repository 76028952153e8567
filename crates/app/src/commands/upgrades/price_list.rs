//! The parts and prices that `upgrades` proposes.

use indexmap::IndexMap;
use seatrial_config::tree::Value;
use seatrial_config::{Edit, KeyPath, Scalar, UpgradeStep};
use seatrial_kernel::keys::MAX_ITEMS;
use seatrial_kernel::limits;

use super::appraisal::Appraisal;
use crate::phrases::round_price;
use crate::prelude::*;

const PRICE_KEYS: [&str; 2] = ["cost", "cost_percent"];

fn as_a_price(worth: f64) -> i64 {
    round_price(worth.clamp(0.0, limits::PRICE as f64)) as i64
}

/// What a part is worth on one ship, beyond the price of any guns and hands that it brings.
struct WorthOnShip {
    worth: f64,
    /// The ship's price without parts.
    ship_price: f64,
}

/// Returns the `cost` and the `cost_percent` of a part, one of which is 0. Its price is its mean worth, or else
/// its mean share of a ship's price, whichever misprices the ships by the smaller shares.
fn fitted_price(worths: &[WorthOnShip]) -> [i64; 2] {
    let mean =
        |of: fn(&WorthOnShip) -> f64| worths.iter().map(of).sum::<f64>() / worths.len() as f64;
    let percent =
        (100.0 * mean(|it| it.worth / it.ship_price)).clamp(0.0, limits::PART_PERCENT.into());
    let [flat, share] = [[as_a_price(mean(|it| it.worth)), 0], [0, percent.round() as i64]];
    let error = |[cost, percent]: [i64; 2]| -> f64 {
        let off =
            |it: &WorthOnShip| (cost as f64 - it.worth) / it.ship_price + percent as f64 / 100.0;
        worths.iter().map(|it| off(it).powi(2)).sum()
    };
    // Ships of one price cannot show that worth goes with price.
    let prices_differ = worths.iter().any(|it| it.ship_price != worths[0].ship_price);
    if prices_differ && error(share) < error(flat) { share } else { flat }
}

/// Returns edits that price each part at its worth, and add a part for each other step that gains.
pub fn price_list(game: &Game, appraisals: &[Appraisal]) -> Vec<Edit> {
    let (mut new_parts, mut worths_by_part) = (Vec::new(), IndexMap::<_, Vec<_>>::new());
    let parts = game.resolved().at("parts");
    let key_of = |part: &str, key| parts.find(part).and_then(|part| part.at(key).as_integer());
    for item in appraisals {
        let Some(worth) = item.worth else { continue };
        // Guns and hands may have prices of their own, which a part that adds them already pays.
        let surplus = worth.value - item.upgrade.cost as f64;
        match &item.part {
            Some(part) if item.upgrade.step.value == Scalar::Integer(1) => {
                let ship_price =
                    game.catalog().ships[item.upgrade.ship.ship].cost_without_parts as f64;
                let [cost, percent] = PRICE_KEYS.map(|key| key_of(part, key).unwrap_or(0) as f64);
                let worth = cost + percent / 100.0 * ship_price + surplus;
                worths_by_part.entry(part).or_default().push(WorthOnShip { worth, ship_price })
            }
            None if item.share() > 0.0 => new_parts.extend(new_part(game, item, surplus)),
            _ => {}
        }
    }
    new_parts.truncate(MAX_ITEMS - parts.names().count());
    let repriced = worths_by_part.into_iter().flat_map(|(part, worths)| {
        let prices = PRICE_KEYS.into_iter().zip(fitted_price(&worths));
        let changed = prices.filter(move |&(key, price)| price != key_of(part, key).unwrap_or(0));
        changed.map(move |(key, price)| Edit::new(["parts", part, key], price))
    });
    new_parts.into_iter().flatten().chain(repriced).collect()
}

/// Returns the edits that turn a step into a part for its one ship, if the game accepts them.
fn new_part(game: &Game, item: &Appraisal, price: f64) -> Option<[Edit; 3]> {
    let UpgradeStep { key, value: by } = &item.upgrade.step;
    let ship = &game.catalog().ships[item.upgrade.ship.ship].name;
    let name = format!("{ship} {}", item.name())
        .replace(['"', '+', '='], "")
        .replace(['.', ' '], "_")
        .replace("__", "_");
    let part = KeyPath::from(["parts", &game.unused_name("parts", &name)]);
    let action = if matches!(by, Scalar::Integer(_)) { "adds" } else { "sets" };
    let edits = [
        Edit::new(part.join(&[action].into()).join(key), by),
        Edit::new(part.join(&["cost"].into()), as_a_price(price)),
        Edit::new(part.join(&["only"].into()), Value::texts([&**ship])),
    ];
    game.edit(edits.clone()).is_ok().then_some(edits)
}
