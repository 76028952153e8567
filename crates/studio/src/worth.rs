//! The Worth column of the table of ships.

use seatrial_config::Game;
use seatrial_report::{Cell, Document, thousands};
use serde::Serialize;
use tsify::Tsify;

use crate::records::records;

/// The time to price a roster grows with the square of its size, so a larger one has no Worth
/// column.
pub const MAX_PRICED_SHIPS: usize = 30;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Worth {
    /// The money for each side, in the fights that the prices are for.
    pub budget: String,
    pub ships: Vec<ShipWorth>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ShipWorth {
    /// The name of the ship's row.
    pub row: String,
    /// The ship's fair price, which is blank if it has none.
    pub fair: String,
    /// The verdict on the listed price, as `value` words it.
    pub verdict: String,
    /// A sentence that gives the fair price's interval, and the range of the ship's worth by its
    /// foe.
    pub told: String,
    /// The `cost` that is proposed for the ship, if that differs from its present one.
    pub proposed: Option<String>,
}

/// Reads the table `prices` from the document that `value` gave for this game.
pub fn worth(document: &Document, game: &Game) -> Option<Worth> {
    let prices = records(document, "prices");
    let ships = prices.iter().filter_map(|price| {
        let ship = game.side(&price["ship"].to_string()).ok()?.groups()[0].ship;
        let if_changed = |column: &str| match (&price[column], &price["hull_cost"]) {
            (Cell::Integer(cost), Cell::Integer(hull)) if cost != hull => Some(thousands(cost)),
            _ => None,
        };
        let told = match price["fair_cost"] {
            Cell::Empty => "No number of any other ship draws level with it.".into(),
            _ => format!(
                "Its fair price is {} ({} to {}). By its foe, it is worth {} to {}.",
                price["fair_cost"],
                price["fair_low"],
                price["fair_high"],
                price["worth_low"],
                price["worth_high"]
            ),
        };
        Some(ShipWorth {
            row: game.catalog().ships[ship].name.clone(),
            fair: price["fair_cost"].to_string(),
            verdict: price["verdict"].to_string(),
            told,
            proposed: if_changed("proposed_hull_cost"),
        })
    });
    Some(Worth { ships: ships.collect(), budget: prices.first()?["budget"].to_string() })
}
