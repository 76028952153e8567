//! The options that commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::quantity;

#[derive(Args, Clone)]
#[command(next_help_heading = "The game")]
pub struct GameOptions {
    /// runegun, vessel or a game file [default: seatrial.toml if it is here, else runegun]
    #[arg(short, long)]
    pub game: Option<PathBuf>,

    /// Change one key, as in ships.raider.hp=220; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,

    /// Take the ships, and any guns or crews, from a workbook, a CSV, a Markdown table or stat lines
    #[arg(long, value_name = "FILE")]
    pub ships: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Tactics {
    /// Each ship follows the policy that the game file gives it
    #[value(alias = "default")]
    Own,
    /// Each side draws its policy from its best mix for the pairing
    Best,
    /// The same, but a side that flees has lost, and a ship with a policy of its own keeps it. Ships are priced this way
    Win,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The duels")]
pub struct DuelOptions {
    /// Exactly this many for each pairing: 2000000, 2e6 or 2M [default: 100k for duel and matrix; a study picks its own]. For prices, large fleets get fewer
    #[arg(short = 'n', long, value_parser = quantity::duels)]
    pub duels: Option<u64>,

    /// Instead, fight until both win rates are known within ± this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = quantity::precision, conflicts_with = "duels")]
    pub precision: Option<f64>,

    /// The same seed gives the same result on any machine
    #[arg(long, default_value_t = 1)]
    pub seed: u64,

    /// Which policy a ship follows when its side names none [default: own; for prices, win]
    #[arg(long, value_enum)]
    pub tactics: Option<Tactics>,

    /// It never changes a result [default: every core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

/// Where results go.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The output")]
pub struct OutputOptions {
    /// Write a .csv, .json, .md, .xlsx or .html file, or from value or a search a .toml game file; repeatable. - is CSV on standard output
    #[arg(short, long, value_name = "PATH")]
    pub out: Vec<PathBuf>,

    /// Let --out replace a game file or a sheet of ships that is there already
    #[arg(long)]
    pub force: bool,

    /// Write CSV with 0,5 and semicolons, for European spreadsheets
    #[arg(long)]
    pub decimal_comma: bool,

    /// Show no progress or remarks on standard error; warnings and errors stay
    #[arg(long)]
    pub quiet: bool,
}

/// For every command that runs fights.
#[derive(Args, Clone)]
pub struct Options {
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub duels: DuelOptions,
    #[command(flatten)]
    pub output: OutputOptions,
}

/// For a command whose sides can be bought.
#[derive(Args, Clone)]
pub struct Buying {
    /// Make each side as many copies of itself as this money buys: 60000 or 60k
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub options: Options,
}

/// How hard a search tries.
#[derive(Args, Clone)]
pub struct Effort {
    /// Try about this many times as hard, and take as much longer
    #[arg(long = "effort", id = "effort", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
    pub times: u32,
}

/// For a command that prices ships.
#[derive(Args, Clone)]
pub struct Pricing {
    /// The money for each side, in the fights that the prices are for [default: the cost of the dearest ship]
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    pub budget: Option<u64>,
    /// This ship keeps its listed price, and the others are scaled to it
    #[arg(long, value_name = "SHIP")]
    pub pin: Option<String>,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub options: Options,
}

/// For a command that searches.
#[derive(Args, Clone)]
pub struct Searching {
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub options: Options,
}
