//! Options that some commands list among their own. The doc comments on their fields are the text
//! of `--help`.

use clap::Args;
use serde::{Deserialize, Serialize};

use crate::quantity;

pub const MAX_EFFORT: u32 = 100;

/// The option of a command whose sides can be bought with a budget.
#[derive(Args, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FleetBudget {
    /// Make each side as many copies of itself as this money buys: 60000 or 60k
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    pub budget: Option<u64>,
}

/// The option of a command that searches.
#[derive(Args, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SearchEffort {
    /// Try about this many times as hard, and take as much longer
    #[arg(long = "effort", id = "effort", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MAX_EFFORT.into()))]
    pub times: u32,
}

/// The options of a command that prices ships.
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PricingArgs {
    /// The money for each side, in the fights that the prices are for [default: the cost of the dearest ship]
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    pub budget: Option<u64>,
    /// This ship keeps its listed price, and the others are scaled to it
    #[arg(long, value_name = "SHIP")]
    pub pin: Option<String>,
    #[command(flatten)]
    pub effort: SearchEffort,
}
