//! The `seatrial` program.

mod commands;
mod options;
mod outputs;
mod present;
mod progress;
mod quantity;
mod session;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  seatrial matrix                         Who beats whom?
  seatrial duel skiff:6 raider            One pairing, explained
  seatrial value                          What is each ship worth?
  seatrial init                           Write seatrial.toml, a game to edit
  seatrial diff -g runegun --new seatrial.toml
  seatrial report --out report.html       One page to share

A side is SHIP[:COUNT][@POLICY], joined by +: raider, skiff:20@ram, raider+skiff:3.

Exit status: 0 done; 1 a check failed or a result moved; 2 bad input; 3 a verdict is unsure; 130 interrupted.";

/// Fights millions of seeded ship duels, to show what each ship is worth and what a rule change moved
#[derive(Parser)]
#[command(name = "seatrial", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// How a command ended.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Unsure = 3,
    Interrupted = 130,
}

fn main() -> ExitCode {
    let status = Cli::parse().command.run().unwrap_or_else(|faults| {
        outputs::tell(&faults.coloured());
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
