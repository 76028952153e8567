//! Reads spreadsheets and the tables of rulebooks: a ship sheet into the entries of a game, and a stored
//! matrix into a [`Baseline`]. Every filled cell is either used, or reported as not used.
//!
//! An import has four steps:
//!
//! 1. `text` and `workbook` turn the bytes of any format into grids of cells.
//! 2. `table` finds the header rows in each grid, which split it into tables.
//! 3. `selection` decides which section of the game each table lists, and whether to read it.
//! 4. `columns` matches headers to keys, and `entries` turns each row into an entry.
//!
//! An error of type `String` is a cause, such as "it is blank", to which the caller adds the location.

mod baseline;
mod cells;
mod columns;
mod entries;
mod export;
mod grid;
mod headers;
mod import;
mod import_log;
mod labels;
mod location;
mod quoting;
mod recognition;
mod selection;
mod table;
mod text;
mod unused;
mod workbook;

pub use baseline::{Baseline, BaselineRow};
pub use cells::{read as read_cell, write as write_cell};
pub use export::{export, fitted_ships};
pub use import::take_ships;
pub use recognition::is_a_sheet;
