//! What every command provides, besides its arguments.

use seatrial_config::Faults;
use seatrial_report::Document;

use crate::inputs::Inputs;

/// A command. The struct that implements this is the command's only declaration: its fields are
/// the arguments, and its doc comments are the text of `--help`.
pub trait Runnable: clap::Args {
    /// Decides which shared options follow the command's own.
    const SCOPE: Scope = Scope::Duels;

    /// Says how a front end should write the command's document.
    fn output(&self) -> OutputKind {
        OutputKind::Tables
    }

    /// Reads the command's inputs, runs its study and describes the result.
    async fn run(&self, inputs: Inputs<'_>) -> Result<Document, Faults>;
}

/// How much a command works with, and so which of the shared options it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// The command reads no game, and takes none of them.
    Standalone,
    /// The command reads a game and writes tables.
    Game,
    /// The command also fights duels.
    Duels,
}

/// What a command's document is, for the front end that writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// Tables and findings, in any format.
    Tables,
    /// Tables and findings, whose CSV is the grid of win rates.
    Grid,
    /// Tables and findings, with a proposed game that can be written as TOML.
    Proposal,
    /// A page to read in a browser. A terminal gets only its findings.
    Page,
    /// A sheet that designers edit, so an existing file that differs from it is kept.
    ShipSheet,
    /// A game file, to be created under this name.
    NewGame(String),
    /// A JSON Schema, to be written under this name.
    Schema(String),
}
