//! One file for each command: its arguments, and what it shows.

mod audit;
mod check;
mod diff;
mod duel;
mod explanation;
mod init;
mod matrix;
mod replay;
mod report;
mod schema;
mod ships;
mod sweep;
mod tactics;
mod tow;
mod tune;
mod value;

use std::io::Write;

use clap::{CommandFactory, Subcommand};
use seatrial_config::Faults;

use crate::{Cli, Status, outputs};

#[derive(Subcommand)]
pub enum Command {
    Duel(duel::Args),
    Matrix(matrix::Args),
    Replay(replay::Args),
    Value(value::Args),
    Diff(diff::Args),
    Check(check::Args),
    Sweep(sweep::Args),
    Tune(tune::Args),
    Audit(audit::Args),
    Tactics(tactics::Args),
    Report(report::Args),
    Ships(ships::Args),
    Tow(tow::Args),
    Init(init::Args),
    Schema(schema::Args),
    /// Print a script that lets your shell complete seatrial's commands
    #[command(
        after_help = "Example:\n  seatrial completions bash > ~/.local/share/bash-completion/completions/seatrial"
    )]
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self) -> Result<Status, Faults> {
        match self {
            Self::Duel(args) => duel::run(args),
            Self::Matrix(args) => matrix::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Value(args) => value::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Check(args) => check::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Audit(args) => audit::run(args),
            Self::Tactics(args) => tactics::run(args),
            Self::Report(args) => report::run(args),
            Self::Ships(args) => ships::run(args),
            Self::Tow(args) => tow::run(args),
            Self::Init(args) => init::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "seatrial", &mut script);
                outputs::printed(std::io::stdout().write_all(&script))?;
                Ok(Status::Done)
            }
        }
    }
}
