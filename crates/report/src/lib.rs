//! Writes seatrial's results for terminals, spreadsheets and browsers.
//!
//! Every command builds one [`Document`]. Its [`Block`]s are for people to read, in a terminal,
//! Markdown or HTML. Its [`DataTable`]s are for programs and spreadsheets, as CSV, JSON or xlsx.
//! Each writer keeps users' text from being run as a formula, markup or an escape sequence.
//!
//! ```
//! use seatrial_report::{Cell, Table, csv};
//!
//! let row = vec![("ship", Cell::text("=1+1")), ("wins", Cell::rate(0.25))];
//! let (table, mut bytes) = (Table::from_records("example", [row]), Vec::new());
//! csv::write(&table.into(), csv::Dialect::default(), &mut bytes)?;
//! assert_eq!(bytes, b"ship,wins\n'=1+1,0.25\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod csv;
pub mod html;
pub mod json;
pub mod markdown;
pub mod terminal;
pub mod xlsx;

mod cell;
mod chart;
mod document;
mod format;
mod game_file;
mod palette;
mod phrases;
mod replay;
mod table;

pub use cell::{Cell, Measurement, Unit, thousands};
pub use chart::{Bar, Dot, DotPlot, HeatMap, LineChart, Point, SmallMultiples};
pub use document::{Block, Document, Provenance, Status};
pub use format::Format;
pub use game_file::GameFile;
pub use phrases::{list, list_text, pluralize};
pub use replay::{GameVersion, ReplayOffer, ReplayTurn, ShipState};
pub use table::{DataTable, Record, Sink, Stream, Table};
