//! The options that commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use seatrial_config::{Draft, Faults, STOCK_GAMES};

use crate::quantity;

/// The game file that is used when no other is named.
pub const OWN_GAME: &str = "seatrial.toml";

#[derive(Args, Clone)]
#[command(next_help_heading = "The game")]
pub struct GameOptions {
    /// runegun, vessel or a game file [default: seatrial.toml if it is here, else runegun]
    #[arg(short, long)]
    pub game: Option<PathBuf>,

    /// Change one key, as in ships.raider.hp=220; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,

    /// Take the ships from a CSV, TSV, xlsx or ods sheet
    #[arg(long, value_name = "FILE")]
    pub ships: Option<PathBuf>,
}

impl GameOptions {
    pub fn draft(&self) -> Result<Draft, Faults> {
        let usual = if Path::new(OWN_GAME).exists() { OWN_GAME } else { STOCK_GAMES[0] };
        let mut draft = Draft::open(self.game.as_deref().unwrap_or(usual.as_ref()))?;
        if let Some(sheet) = &self.ships {
            draft.ships(sheet);
        }
        self.set.iter().for_each(|setting| draft.set("--set", setting));
        Ok(draft)
    }

    /// As they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let paths = [("--game", &self.game), ("--ships", &self.ships)];
        let paths = paths.into_iter().filter_map(|(option, path)| {
            Some([option.into(), path.as_ref()?.display().to_string()])
        });
        paths
            .chain(self.set.iter().map(|setting| ["--set".into(), setting.clone()]))
            .flatten()
            .collect()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Tactics {
    /// Each ship follows the policy that the game file gives it
    #[default]
    #[value(alias = "default")]
    Own,
    /// Each side draws its policy from its best mix for the pairing
    Best,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The duels")]
pub struct DuelOptions {
    /// Exactly this many for each pairing: 2000000, 2e6 or 2M [default: 100k for duel and matrix; a study picks its own]
    #[arg(short = 'n', long, value_parser = quantity::duels)]
    pub duels: Option<u64>,

    /// Instead, fight until both win rates are known within ± this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = quantity::precision, conflicts_with = "duels")]
    pub precision: Option<f64>,

    /// The same seed gives the same result on any machine
    #[arg(long, default_value_t = 1)]
    pub seed: u64,

    /// Which policy a ship follows when its side names none
    #[arg(long, value_enum, default_value_t)]
    pub tactics: Tactics,

    /// It never changes a result [default: every core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The output")]
pub struct OutputOptions {
    /// Write a .csv, .json, .md, .xlsx or .html file; repeatable. - is CSV on standard output
    #[arg(short, long, value_name = "PATH")]
    pub out: Vec<PathBuf>,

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

/// Words as a shell needs them.
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    let plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=:@./%,".contains(c))
    };
    let quote = |word: String| match shlex::try_quote(&word) {
        Ok(quoted) if !plain(&word) => quoted.into_owned(),
        _ => word,
    };
    ["seatrial".into()]
        .into_iter()
        .chain(words.into_iter().map(quote))
        .collect::<Vec<_>>()
        .join(" ")
}

/// This run's command, less the options that change no result.
pub fn recorded_command() -> String {
    let mut typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut kept = Vec::new();
    while let Some(word) = typed.next() {
        match word.as_str() {
            "--" => kept.extend([word].into_iter().chain(&mut typed)),
            "--threads" | "--out" | "-o" => drop(typed.next()),
            _ if ["--threads=", "--out=", "-o", "--quiet"]
                .iter()
                .any(|option| word.starts_with(option)) => {}
            _ => kept.push(word),
        }
    }
    command_line(kept)
}
