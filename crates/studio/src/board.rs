//! The first screen's heat map, and what moved on it.

use seatrial_config::Metric;
use seatrial_kernel::Outcome;
use seatrial_report::{Cell, Document, Unit};
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
pub struct Board {
    pub sides: Vec<String>,
    /// Row by row.
    pub squares: Vec<Square>,
    /// How far any of its figures may be out, in points.
    pub margin: String,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Square {
    pub rate: String,
    pub interval: String,
    pub colour: String,
}

/// A win rate that `diff` shows to have moved.
#[derive(Debug, Serialize, Tsify)]
pub struct Move {
    pub a: String,
    pub b: String,
    pub is_up: bool,
    /// In points, with no sign.
    pub by: String,
    pub was: String,
}

pub fn board(document: &Document) -> Option<Board> {
    let map = document.win_rates()?;
    let colour = map.colours();
    let squares = map.cells.iter().map(|cell| Square {
        rate: map.unit.show(cell.value),
        interval: Cell::Interval(cell.low, cell.high, map.unit).to_string(),
        colour: colour(cell.value),
    });
    let margin = map.cells.iter().map(|cell| (cell.high - cell.low) / 2.0).fold(0.0, f64::max);
    Some(Board {
        sides: map.sides.clone(),
        squares: squares.collect(),
        margin: format!("{:.1}", (1_000.0 * margin).ceil() / 10.0),
    })
}

/// `for_money` is whether the board's sides are bought. If not, `diff`'s rows for a new price are of other fights.
pub fn moves(document: &Document, for_money: bool) -> Vec<Move> {
    let Some(table) = document.tables.iter().find(|table| table.name == "diff") else {
        return Vec::new();
    };
    let moved = table.rows.to_vec().into_iter().filter_map(|row| {
        let cell = |name: &str| Some(&row[table.columns.iter().position(|column| column == name)?]);
        let Cell::Number(change, _) = *cell("change")? else { return None };
        let is_on_board = for_money || *cell("budget")? == Cell::Empty;
        let has_moved = cell("moved_in")?
            .to_string()
            .split(' ')
            .any(|metric| metric == Metric::Rate(Outcome::AWins).name());
        (is_on_board && has_moved).then_some(Move {
            a: cell("a")?.to_string(),
            b: cell("b")?.to_string(),
            is_up: change > 0.0,
            by: Unit::Points.show(change.abs()).replace('+', ""),
            was: cell("old_rate")?.to_string(),
        })
    });
    moved.collect()
}
