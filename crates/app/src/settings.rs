//! The part of a request that all commands share. The doc comments on the fields of [`GameSource`]
//! and [`Sampling`] are the text of `--help`.

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use seatrial_sim::{Effort, Tactics};
use serde::{Deserialize, Serialize};

use crate::quantity;

/// The game file that is used, if it exists, when no game is named.
pub const DEFAULT_GAME_FILE: &str = "seatrial.toml";
pub const DEFAULT_SEED: u64 = 1;

/// The options that commands share, and what the front end knows of how a document will be used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The game that the command is about.
    pub game: GameSource,
    /// How the duels are fought.
    pub sampling: Sampling,
    /// Whether only the document's first table will be read, so that the rest can be skipped.
    pub only_first_table: bool,
    /// Whether fair prices are wanted soon, and may be rough.
    pub rough_prices: bool,
    /// Whether `diff` should skip the fights for equal money that a change of price would add.
    pub only_given_sides: bool,
    /// Whether the document will be written as a workbook, whose sheets have a limit on rows.
    pub for_a_workbook: bool,
    /// The command line that makes the same request, for the document to record.
    pub command_line: String,
}

/// Where a game comes from.
#[derive(Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "The game")]
#[serde(default, deny_unknown_fields)]
pub struct GameSource {
    /// runegun, vessel or a game file [default: seatrial.toml if it is here, else runegun]
    #[arg(short, long, value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    pub game: Option<String>,

    /// Change one key, as in ships.raider.hp=220; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,

    /// Take the ships, and any guns or crews, from a workbook, a CSV, a Markdown table or stat lines
    #[arg(long, value_name = "FILE", value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    pub ships: Option<String>,
}

/// How many duels are fought, with which dice and which policies.
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[command(next_help_heading = "The duels")]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    /// Exactly this many for each pairing: 2000000, 2e6 or 2M [default: 100k for duel and matrix; a study picks its own]. For prices, large fleets get fewer
    #[arg(short = 'n', long, value_parser = quantity::duels)]
    pub duels: Option<u64>,

    /// Instead, fight until both win rates are known within ± this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = quantity::precision, conflicts_with = "duels")]
    pub precision: Option<f64>,

    /// The same seed gives the same result on any machine
    #[arg(long, default_value_t = DEFAULT_SEED)]
    pub seed: u64,

    /// Which policy a ship follows when its side names none [default: own; for prices, win]
    #[arg(long, value_parser = tactics())]
    pub tactics: Option<Tactics>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { duels: None, precision: None, seed: DEFAULT_SEED, tactics: None }
    }
}

impl Sampling {
    pub(crate) fn effort(&self) -> Effort {
        self.duels.map(Effort::Duels).or(self.precision.map(Effort::Precision)).unwrap_or_default()
    }
}

/// Parses a path into the text by which a request names a file.
pub fn file_name() -> impl TypedValueParser<Value = String> {
    PathBufValueParser::new().map(|path| path.display().to_string())
}

fn tactics() -> impl TypedValueParser<Value = Tactics> {
    let values = [
        PossibleValue::new("own")
            .alias("default")
            .help("Each ship follows the policy that the game file gives it"),
        PossibleValue::new("best")
            .help("Each side draws its policy from its best mix for the pairing"),
        PossibleValue::new("win").help(
            "The same, but a side that flees has lost, and a ship with a policy of its own keeps it. Ships are priced this way",
        ),
    ];
    PossibleValuesParser::new(values).map(|name| match name.as_str() {
        "best" => Tactics::Best,
        "win" => Tactics::Win,
        _ => Tactics::Own,
    })
}
