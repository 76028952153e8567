//! The arguments of each command. The command line parses them, and the studio makes its forms of them.

mod commands;
mod options;
mod order;
mod quantity;

pub use commands::Cli;
pub use options::OutputOptions;
pub use order::{Form, Order};
