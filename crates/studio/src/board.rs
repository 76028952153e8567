//! The first screen's heat map, and what moved on it.

use seatrial_config::Metric;
use seatrial_kernel::Outcome;
use seatrial_report::{Block, Cell, Document, Unit, listed};
use serde::Serialize;
use tsify::Tsify;

const UNDECIDED: &str =
    "Where two sides' wins add up to less than 100%, the rest are draws, escapes and timeouts.";

#[derive(Debug, Serialize, Tsify)]
pub struct Board {
    pub sides: Vec<String>,
    /// Row by row.
    pub squares: Vec<Square>,
    /// How far any of its figures may be out, in points.
    pub margin: String,
    /// What the money bought, and the like.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Square {
    pub rate: String,
    pub interval: String,
    pub colour: String,
}

/// A pairing that `diff` shows to have moved.
#[derive(Debug, Serialize, Tsify)]
pub struct Move {
    pub a: String,
    pub b: String,
    /// To go under its figure.
    pub mark: String,
    /// The same in words.
    pub told: String,
}

pub fn board(document: &Document, for_money: bool) -> Option<Board> {
    let map = document.win_rates()?;
    let colour = map.colours();
    let squares = map.cells.iter().map(|cell| Square {
        rate: map.unit.show(cell.value),
        interval: Cell::Interval(cell.low, cell.high, map.unit).to_string(),
        colour: colour(cell.value),
    });
    let margin = map.cells.iter().map(|cell| (cell.high - cell.low) / 2.0).fold(0.0, f64::max);
    let count = map.sides.len();
    let undecided =
        |at: usize| 1.0 - map.cells[at].value - map.cells[at % count * count + at / count].value;
    let rest = (0..map.cells.len()).any(|at| undecided(at) > 2.0 * margin + 0.01);
    // `matrix` notes its margin, and then what any budget bought.
    let mut notes = document
        .blocks
        .iter()
        .filter_map(|block| if let Block::Note(note) = block { Some(note.clone()) } else { None });
    let notes =
        notes.nth(1).filter(|_| for_money).into_iter().chain(rest.then(|| UNDECIDED.into()));
    Some(Board {
        notes: notes.collect(),
        sides: map.sides.clone(),
        squares: squares.collect(),
        margin: format!("{:.1}", (1_000.0 * margin).ceil() / 10.0),
    })
}

pub fn moves(document: &Document) -> Vec<Move> {
    let Some(table) = document.tables.iter().find(|table| table.name == "diff") else {
        return Vec::new();
    };
    let moved = table.rows.to_vec().into_iter().filter_map(|row| {
        let cell = |name: &str| Some(&row[table.columns.iter().position(|column| column == name)?]);
        let (&Cell::Number(change, _), moved_in) = (cell("change")?, cell("moved_in")?.to_string())
        else {
            return None;
        };
        let metrics = Vec::from_iter(moved_in.split_whitespace());
        let (by, [arrow, way]) = (
            Unit::Points.show(change.abs()).replace('+', ""),
            if change > 0.0 { ["▲", "up"] } else { ["▼", "down"] },
        );
        let (mark, told) = match metrics.contains(&Metric::Rate(Outcome::AWins).name()) {
            true => {
                (format!("{arrow}{by}"), format!("{way} {by} points from {}", cell("old_rate")?))
            }
            false => {
                ("•".into(), format!("with a change in {}", listed(&metrics).replace('_', " ")))
            }
        };
        (!metrics.is_empty()).then_some(Move {
            a: cell("a")?.to_string(),
            b: cell("b")?.to_string(),
            mark,
            told,
        })
    });
    moved.collect()
}
