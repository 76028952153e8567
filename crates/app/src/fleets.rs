//! Which ships a player can buy, and how a bought fleet is put into words.

use seatrial_config::ShipGroup;
use seatrial_sim::{FleetListing, SquadronListing, describe_parts};

use crate::phrases::counted_ships;
use crate::prelude::*;

/// Says why a fleet cannot be built with a ship, whatever the budget.
fn why_not_for_sale(game: &Game, ship: ShipGroup) -> Option<&'static str> {
    match game.price(&game.side_of([ship])) {
        None => Some("it has no cost"),
        Some(0) => Some("it is free, so no budget limits its number"),
        Some(_) => None,
    }
}

/// Returns those of some ships that a budget can be spent on.
pub fn ships_for_sale(game: &Game, ships: &[ShipGroup]) -> Vec<ShipGroup> {
    ships.iter().copied().filter(|&ship| why_not_for_sale(game, ship).is_none()).collect()
}

/// Lists those of some ships that no fleet can have, each with the reason.
pub fn not_for_sale(game: &Game, ships: &[ShipGroup]) -> Option<Message> {
    list(ships.iter().filter_map(|&ship| {
        Some(message!("{} ({})", Term::side(game.side_of([ship])), why_not_for_sale(game, ship)?))
    }))
}

/// Lists a squadron's parts as a sheet's cell would, as in `2 armour, 1 topsails`.
pub fn parts_cell(squadron: &SquadronListing) -> String {
    Vec::from_iter(squadron.parts.iter().map(|(name, count)| format!("{count} {name}"))).join(", ")
}

/// Lists the parts of each kind of ship in a fleet, as in `raider: 2 armour; skiff: 1 topsails`.
pub fn parts_by_ship(fleet: &FleetListing) -> String {
    let equipped = fleet.squadrons.iter().filter(|squadron| !squadron.parts.is_empty());
    Vec::from_iter(equipped.map(|it| format!("{}: {}", it.ship, parts_cell(it)))).join("; ")
}

/// Puts a fleet into words, as in `3 raiders (2 armour, topsails) and 1 skiff`.
pub fn describe_fleet(fleet: &FleetListing) -> String {
    list_text(fleet.squadrons.iter().map(|squadron| {
        let ships = counted_ships(squadron.count, squadron.ship.as_ref());
        if squadron.is_refitted {
            format!("{ships} ({})", describe_parts(&squadron.parts))
        } else {
            ships
        }
    }))
}
