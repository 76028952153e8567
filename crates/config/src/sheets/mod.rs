//! Spreadsheets: ship sheets and baselines, as CSV, TSV, xlsx or ods.

mod baseline;
mod cells;
mod grid;
mod number;
mod ships;
mod workbook;

pub use baseline::{Baseline, BaselineRow};
pub use ships::ShipSheet;
pub(crate) use ships::{read_ships, write_ships};
