//! Writes seatrial's results for terminals, spreadsheets and browsers.
//!
//! Every command builds one [`Document`]. Its [`Block`]s are for people to read, in a terminal,
//! Markdown or HTML. Its [`Table`]s are for programs and spreadsheets, as CSV, JSON or xlsx.
//! Each writer keeps users' text from being run as a formula, markup or an escape sequence.
//!
//! ```
//! use seatrial_report::{Cell, Table, csv};
//!
//! let row = vec![("ship", Cell::text("=1+1")), ("wins", Cell::rate(0.25))];
//! let bytes = csv::write(&Table::from_records("example", [row]), csv::Dialect::default());
//! assert_eq!(bytes, b"ship,wins\n'=1+1,0.25\n");
//! ```

pub mod csv;
pub mod html;
pub mod json;
pub mod markdown;
pub mod terminal;
pub mod xlsx;

mod cell;
mod document;
mod palette;

pub use cell::{Cell, Span, Unit, thousands};
pub use document::{About, Bar, Block, Curve, Document, Dot, DotPlot, HeatMap, Record, Table};
