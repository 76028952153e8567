//! The parts and prices that `upgrades` proposes.

use indexmap::IndexMap;
use seatrial_config::tree::Value;
use seatrial_config::{Edit, KeyPath, Scalar, UpgradeStep};
use seatrial_kernel::keys::MAX_ITEMS;
use seatrial_kernel::limits;

use super::appraisal::Appraisal;
use crate::phrases::round_price;
use crate::prelude::*;

fn as_a_price(worth: f64) -> i64 {
    round_price(worth.clamp(0.0, limits::PRICE as f64)) as i64
}

/// Returns edits that price each part at its mean worth, and add a part for each other step that gains.
pub fn price_list(game: &Game, appraisals: &[Appraisal]) -> Vec<Edit> {
    let (mut new_parts, mut surplus_by_part) = (Vec::new(), IndexMap::<_, Vec<f64>>::new());
    for item in appraisals {
        let Some(worth) = item.worth else { continue };
        // Guns and hands may have prices of their own, which a part that adds them already pays.
        let surplus = worth.value - item.upgrade.cost as f64;
        match &item.part {
            Some(part) if item.upgrade.step.value == Scalar::Integer(1) => {
                surplus_by_part.entry(part).or_default().push(surplus)
            }
            None if item.share() > 0.0 => new_parts.extend(new_part(game, item, surplus)),
            _ => {}
        }
    }
    let parts = game.resolved().at("parts");
    new_parts.truncate(MAX_ITEMS - parts.names().count());
    let repriced = surplus_by_part.into_iter().map(|(part, surpluses)| {
        let cost = parts.find(part).and_then(|part| part.at("cost").as_integer()).unwrap_or(0);
        let price = cost as f64 + surpluses.iter().sum::<f64>() / surpluses.len() as f64;
        Edit::new(["parts", part, "cost"], as_a_price(price))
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
