//! The first screen's heat map of win rates, and the marks for what an edit moved on it.

use std::collections::HashMap;

use seatrial_config::{Metric, UncheckedGame};
use seatrial_kernel::Outcome;
use seatrial_report::{Cell, Document, Unit, list_text, thousands};
use serde::Serialize;
use tsify::Tsify;

use crate::Project;
use crate::records::records;

const UNDECIDED_NOTE: &str = "Where two sides' wins add up to less than 100%, the rest are duels that nobody won, such as timeouts.";
/// A fleet that leaves this share of its money unspent loses most fights that would otherwise be even.
const MUCH_UNSPENT: f64 = 0.1;

#[derive(Debug, Serialize, Tsify)]
pub struct WinRateMap {
    pub sides: Vec<String>,
    /// The cells of the map, row by row.
    pub squares: Vec<Square>,
    /// The widest margin of error of any win rate, in percentage points.
    pub margin: String,
    /// What each side bought, if the sides had a budget.
    pub purchases: Vec<Purchase>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Purchase {
    pub fleet: String,
    pub unspent: String,
    /// Whether so much money is left that the fleet is at a clear disadvantage.
    pub is_short: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Square {
    pub rate: String,
    pub interval: String,
    pub colour: String,
}

/// A pairing that `diff` shows to have moved.
#[derive(Debug, Serialize, Tsify)]
pub struct RateChange {
    pub a: String,
    pub b: String,
    /// A short mark to go under the pairing's win rate.
    pub mark: String,
    /// The change in words.
    pub told: String,
}

pub fn win_rate_map(document: &Document) -> Option<WinRateMap> {
    let map = document.win_rates()?;
    let colour = map.colours();
    let squares = map.cells.iter().map(|cell| Square {
        rate: map.unit.show(cell.value),
        interval: Cell::Interval(cell.low, cell.high, map.unit).to_string(),
        colour: colour(cell.value),
    });
    let margin = map.cells.iter().map(|cell| (cell.high - cell.low) / 2.0).fold(0.0, f64::max);
    let count = map.sides.len();
    let undecided = |index: usize| {
        1.0 - map.cells[index].value - map.cells[index % count * count + index / count].value
    };
    let has_undecided = (0..map.cells.len()).any(|index| undecided(index) > 2.0 * margin + 0.01);
    let diagonal = records(document, "matrix").into_iter().step_by(count + 1);
    let purchases = diagonal.filter_map(|row| match (row.get("budget")?, &row["a_cost"]) {
        (Cell::Integer(budget), Cell::Integer(cost)) => Some(Purchase {
            fleet: row["a_fleet"].to_string(),
            unspent: thousands(budget - cost),
            is_short: (budget - cost) as f64 >= MUCH_UNSPENT * *budget as f64,
        }),
        _ => None,
    });
    Some(WinRateMap {
        purchases: purchases.collect(),
        notes: has_undecided.then(|| UNDECIDED_NOTE.into()).into_iter().collect(),
        sides: map.sides.clone(),
        squares: squares.collect(),
        margin: format!("{:.1}", (1_000.0 * margin).ceil() / 10.0),
    })
}

/// Whether any ship that the kept version also has now has another price.
pub fn is_repriced(project: &Project) -> bool {
    let games = [project.parse(), project.with_text(project.kept.clone()).parse()];
    let [Ok(now), Ok(kept)] = games.map(|unchecked| unchecked.and_then(UncheckedGame::check))
    else {
        return false;
    };
    let old =
        HashMap::<_, _>::from_iter(kept.catalog().ships.iter().map(|ship| (&ship.name, ship.cost)));
    now.catalog().ships.iter().any(|ship| old.get(&ship.name).is_some_and(|&old| old != ship.cost))
}

pub fn rate_changes(document: &Document) -> Vec<RateChange> {
    let moved = records(document, "diff").into_iter().filter_map(|row| {
        let cell = |name: &str| row.get(name);
        let (&Cell::Number(change, _), moved_in) = (cell("change")?, cell("moved_in")?.to_string())
        else {
            return None;
        };
        let metrics = Vec::from_iter(moved_in.split_whitespace());
        let (points, [arrow, direction]) = (
            Unit::Points.show(change.abs()).replace('+', ""),
            if change > 0.0 { ["▲", "up"] } else { ["▼", "down"] },
        );
        let (mark, told) = match metrics.contains(&Metric::Rate(Outcome::AWins).name()) {
            true => (
                format!("{arrow}{points}"),
                format!("{direction} {points} points from {}", cell("old_rate")?),
            ),
            false => {
                ("•".into(), format!("with a change in {}", list_text(&metrics).replace('_', " ")))
            }
        };
        (!metrics.is_empty()).then_some(RateChange {
            a: cell("a")?.to_string(),
            b: cell("b")?.to_string(),
            mark,
            told,
        })
    });
    moved.collect()
}
