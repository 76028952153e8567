//! Reads spreadsheets, as CSV, TSV, xlsx or ods: a ship sheet into the ships of a game, and a stored
//! matrix into a [`Baseline`].

mod baseline;
mod cells;
mod grid;
mod number;
mod sheet;
mod ships;
mod workbook;

pub use baseline::{Baseline, BaselineRow};
pub use ships::{ShipSheet, take_ships};
