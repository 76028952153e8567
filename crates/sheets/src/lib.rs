//! Reads spreadsheets and the tables of rulebooks: a ship sheet into the entries of a game, and a stored
//! matrix into a [`Baseline`]. Every filled cell is used, or is named as not used.
//!
//! Bytes become grids (`text`, `workbook`), grids become tables (`table`), and the columns (`columns`) and
//! rows (`entries`) of those that are wanted (`selection`) become sections of a game (`import`).

mod account;
mod baseline;
mod cells;
mod columns;
mod entries;
mod export;
mod grid;
mod headers;
mod import;
mod leftovers;
mod quoting;
mod recognition;
mod selection;
mod table;
mod text;
mod workbook;

pub use baseline::{Baseline, BaselineRow};
pub use cells::{read as read_cell, write as write_cell};
pub use export::{export, fitted_ships};
pub use import::take_ships;
pub use recognition::is_a_sheet;
