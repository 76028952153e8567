//! The names that nearly every command needs, to declare its arguments and to write its document.

pub use clap::Args;
pub use seatrial_config::message::{CommandName, Hint, Message, OptionName, Term};
pub use seatrial_config::{Fault, Faults, Game, Side, message};
pub use seatrial_kernel::Outcome;
pub use seatrial_report::{Block, Cell, Document, Unit, list, list_text, pluralize, thousands};
pub use seatrial_sim::{Estimate, Runner};
pub use serde::{Deserialize, Serialize};

pub use crate::columns::{Columns, INTERVAL, interval, scalar, texts};
pub use crate::context::Context;
pub use crate::inputs::Inputs;
pub use crate::options::{FleetBudget, SearchEffort};
pub use crate::phrases::{SIDE_LETTERS, amount, pairing, percent, versus, with_interval};
pub use crate::runnable::{OutputKind, Runnable};
