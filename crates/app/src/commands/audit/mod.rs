//! `audit`: which rules, and which readings of them, decide the results.

mod rules;
pub mod rulings;
mod trials;

use seatrial_sim::studies::audit::{audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;

use super::value::ships_in;
use crate::prelude::*;

/// Which readings of the rules decide my results? Tries the other answer to each ruling
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial audit
  seatrial audit skiff:6 raider
  seatrial audit --rules
  seatrial audit --game vessel --out audit.xlsx")]
pub struct Audit {
    /// Sides, each fought against each other [default: the roster's break-even fleets]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    /// Rank the rules themselves: halve and double each number under [rules], and take away each table result, effect, kind of ammunition and line
    #[arg(long)]
    #[serde(default)]
    rules: bool,
}

impl Runnable for Audit {
    async fn run(&self, inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (context, sides) = inputs.finish_with_sides(&self.sides)?;
        let (runner, game) = (&context.runner, &context.game);
        let mut pairings = Vec::new();
        if self.sides.is_empty() {
            pairings =
                even_fleets(&break_evens(&runner.subtask(0.3), game, &ships_in(&sides), 1).await);
        }
        if pairings.is_empty() {
            pairings = all_pairings(&sides);
        }
        let (variations, title) = match self.rules {
            true => (game.rule_variations()?, "Which rules matter"),
            false => (game.ruling_variations()?, "Which readings of the rules matter"),
        };
        let trials = audit(runner, game, variations, &pairings).await;
        let mut document = context.document(title);
        match self.rules {
            true => rules::add(&mut document, &context, &pairings, &trials),
            false => rulings::add(&mut document, &context, &pairings, &trials, true),
        }
        Ok(document)
    }
}

/// Pairs each side with each later one. A single side is paired with itself.
pub fn all_pairings(sides: &[Side]) -> Vec<[Side; 2]> {
    let later = |index: usize| if sides.len() == 1 { sides } else { &sides[index + 1..] };
    let pairings = sides
        .iter()
        .enumerate()
        .flat_map(|(index, a)| later(index).iter().map(move |b| [a.clone(), b.clone()]));
    pairings.collect()
}
