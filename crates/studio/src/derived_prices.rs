//! Keeps a ship with parts from becoming cheaper than its base, when the base is given a new price.

use seatrial_config::tree::{Node, Value, fold_name};
use seatrial_config::{Game, UncheckedGame};

use crate::typing::TypedCell;

/// Whether typing these cells could make a ship with parts cheaper than its base. A ship with no
/// `cost` of its own follows its base, and so cannot.
pub fn may_undercut_base(ships: &Node, cells: &[TypedCell]) -> bool {
    cells.iter().any(|(_, key, _)| key == "cost")
        && ships.children().any(|ship| ["base", "cost"].iter().all(|key| ship.get(key).is_some()))
}

/// Raises the `cost` of each ship with parts that the edit makes cheaper than its base, until it is
/// as much dearer as it was. `unchecked_games` are the game before and after the edit. A cost that was typed
/// stays. Returns whether any was raised.
pub fn restore_premiums(
    wanted: &mut Node,
    unchecked_games: [UncheckedGame; 2],
    cells: &[TypedCell],
) -> bool {
    let [Ok(before), Ok(after)] = unchecked_games.map(UncheckedGame::check) else { return false };
    let price = |game: &Game, ship: &str| {
        let listing =
            &game.catalog().ships[game.resolved().at("ships").table()?.get_index_of(ship)?];
        listing.hull_cost.map(|_| listing.cost as i64)
    };
    let hull = |ship: &str| after.resolved().at("ships").at(ship).at("cost").as_integer();
    let raised_cost = |name: &str, ship: &Node| {
        let base = fold_name(&ship.get("base")?.to_scalar().to_string());
        let has_parts = after.resolved().at("ships").at(name).at("parts").children().count() > 0;
        let is_typed = cells.iter().any(|(row, key, _)| fold_name(row) == name && key == "cost");
        let [old_premium, new_premium] =
            [&before, &after].map(|game| Some(price(game, name)? - price(game, &base)?));
        let (old_premium, new_premium) = old_premium
            .zip(new_premium)
            .filter(|&(old_premium, new_premium)| old_premium >= 0 && new_premium < 0)?;
        (has_parts && !is_typed).then_some(hull(name)? + old_premium - new_premium)
    };
    let ships = wanted.table_mut().and_then(|game| game.get_mut("ships")?.table_mut());
    let mut is_changed = false;
    for (name, ship) in ships.into_iter().flatten() {
        if let Some(cost) = raised_cost(name, ship)
            && let Some(own) = ship.table_mut().and_then(|keys| keys.get_mut("cost"))
        {
            (own.value, is_changed) = (Value::Integer(cost), true);
        }
    }
    is_changed
}
