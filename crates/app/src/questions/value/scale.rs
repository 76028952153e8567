//! Worth by the size of the fleet.

use seatrial_report::{Block, Cell, Data, Document, Trends, Unit, thousands};
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::{BySize, LARGE, Scaled};

use super::counts::{ROUGH, is_rough, why};
use crate::present::{MOST_SHOWN, columns, pair, show_first};

pub fn add(document: &mut Document, found: &Prices, sizes: &BySize) {
    let (ships, rows) =
        (Vec::from_iter(found.prices.iter().map(|price| price.ship.clone())), sizes.counts.clone());
    let record = move |row: &Scaled| {
        let sides = row.ships.map(|at| &ships[at]);
        let reason = match row.count {
            Ok(count) if row.b_count == 1 && is_rough(count) => ROUGH.into(),
            Ok(_) => String::new(),
            count => why(count, sides),
        };
        let count = columns(["count", "count_low", "count_high"], row.count.ok(), Unit::Amount);
        [
            pair(["a", "b"], sides),
            vec![("b_count", Cell::whole(row.b_count))],
            count,
            vec![("reason", Cell::Text(reason))],
        ]
        .concat()
    };
    document.store(Data::streamed("scale", &[], move |sink| {
        rows.iter().map(&record).try_for_each(sink)
    }));

    let priced =
        || found.prices.iter().zip(&sizes.fair).filter_map(|(price, fair)| Some((price, (*fair)?)));
    if priced().next().is_none() || found.budget == 0 {
        return;
    }
    let steps = ["One ship".into(), thousands(found.budget), thousands(LARGE * found.budget)];
    document.heading("Worth by the size of the fight");
    document.text("Each ship's fair price when the stronger side has one ship, and when each side has more to spend:");
    let panels = priced().map(|(price, by_size)| {
        (price.ship.to_string(), by_size.map(|fair| fair.value).into(), price.cost as f64)
    });
    let title = "Fair price by the size of the fight. The dashed line is the listed price".into();
    document.blocks.push(Block::Trends(Trends {
        title,
        steps: steps.to_vec(),
        panels: panels.take(MOST_SHOWN).collect(),
    }));
    show_first(
        document,
        priced().map(|(price, by_size)| {
            let fair =
                steps.iter().map(String::as_str).zip(by_size.map(|fair| Cell::amount(fair.value)));
            [("Ship", Cell::text(&price.ship))].into_iter().chain(fair).collect()
        }),
    );
}
