//! How a ship's worth depends on the size of the fleet.

use seatrial_report::SmallMultiples;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::{CountAtSize, LARGE_BUDGET_FACTOR, WorthBySize};
use seatrial_sim::studies::worth::Price;

use super::break_even::{COUNT_KEYS, ROUGH, is_rough, reason};
use crate::columns::MAX_SHOWN_ROWS;
use crate::prelude::*;

pub fn add(document: &mut Document, fair: &Prices, sizes: &WorthBySize) {
    store(document, fair, sizes);
    let rows = Vec::from_iter(
        fair.prices
            .iter()
            .zip(&sizes.fair)
            .filter_map(|(price, by_size)| Some((price, (*by_size)?.map(|worth| worth.value)))),
    );
    if rows.is_empty() || fair.budget == 0 {
        return;
    }
    let steps =
        ["One ship".into(), thousands(fair.budget), thousands(LARGE_BUDGET_FACTOR * fair.budget)];
    document.heading("Worth by the size of the fight");
    document.text("Each ship's fair price when the stronger side has one ship, and when each side has more to spend:");
    let panels = rows
        .iter()
        .map(|(price, by_size)| (price.ship.to_string(), by_size.to_vec(), price.cost as f64));
    document.blocks.push(Block::SmallMultiples(SmallMultiples {
        title: "Fair price by the size of the fight. The dashed line is the listed price".into(),
        steps: steps.to_vec(),
        panels: panels.take(MAX_SHOWN_ROWS).collect(),
    }));
    let mut columns =
        Columns::<(&Price, [f64; 3])>::new().shown("Ship", |(price, _)| Cell::text(&price.ship));
    for (size, title) in steps.iter().enumerate() {
        columns = columns.shown(title, move |(_, by_size)| Cell::amount(by_size[size]));
    }
    columns.show_first(document, &rows);
}

fn store(document: &mut Document, fair: &Prices, sizes: &WorthBySize) {
    let ships = Vec::from_iter(fair.prices.iter().map(|price| price.ship.clone()));
    let counts = sizes.counts.clone();
    Columns::<([Side; 2], CountAtSize)>::new()
        .stored_group(SIDE_LETTERS, |(sides, _)| texts(sides))
        .stored("b_count", |(_, row)| Cell::integer(row.b_count))
        .estimate(COUNT_KEYS, &[], Unit::Amount, |(_, row)| row.count.ok())
        .stored("reason", |(sides, row)| match row.count {
            Ok(count) if row.b_count == 1 && is_rough(count) => ROUGH.into(),
            Ok(_) => "".into(),
            count => Cell::Text(reason(count, sides.each_ref())),
        })
        .width_if_empty(0)
        .store_streamed(document, "scale", move |sink| {
            counts.iter().try_for_each(|row| {
                sink((row.ships.map(|index| ships[index].clone()), row.clone()))
            })
        });
}
