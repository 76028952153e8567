//! `train`: better policies than any yet written, for one side or for the whole game.

mod one_side;
mod whole_game;

use seatrial_kernel::Keyword;
use seatrial_sim::studies::train::TrainedLine;

use crate::pairings::WORTH_KEYS;
use crate::prelude::*;
use crate::quantity;

/// Is there a better way to fight than any policy yet written?
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial train                          Are the policies good enough to price ships by?
  seatrial train --budget 100k --out trained.toml
  seatrial train lantern raider           One side against one foe
  seatrial train reaver leviathan --game vessel --out trained.toml")]
pub struct Train {
    /// The side that learns [default: every ship, in the fights that set its price]
    #[arg(requires = "b")]
    pub a: Option<String>,
    /// Its foe, which follows its own policy
    #[arg(requires = "a")]
    pub b: Option<String>,
    /// The money for each side [default: with no sides, the cost of the dearest ship]
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    budget: Option<u64>,
    #[command(flatten)]
    effort: SearchEffort,
}

impl Runnable for Train {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let effort = inputs.effort(self.effort);
        match (&self.a, &self.b) {
            (None, None) => whole_game::run(inputs, self.budget, effort).await,
            (Some(a), Some(b)) => {
                inputs.buy_fleets(FleetBudget { budget: self.budget });
                one_side::run(inputs, [a, b], effort).await
            }
            _ => Err(Fault::new("a side that learns needs a foe")
                .help("name both sides, or neither to train the whole game")
                .into()),
        }
    }
}

/// One line of a trained policy, with that policy's name and its rule for which enemy gets each shot.
struct LineRow<'a> {
    policy: &'a str,
    target: &'a str,
    line: &'a TrainedLine,
}

fn line_columns<'a>() -> Columns<'a, LineRow<'a>> {
    Columns::<LineRow>::new()
        .both("list", "List", |row| row.line.line.list.name().into())
        .both("line", "Line", |row| Cell::text(&row.line.line.text))
        .estimate(WORTH_KEYS, &["Worth", INTERVAL], Unit::Signed, |row| row.line.worth)
        .stored("target", |row| row.target.into())
        .stored("policy", |row| row.policy.into())
        .stored("meaning", |row| {
            Cell::text(format!("The {} {}.", row.line.line.list.name(), row.line.line.description))
        })
}
