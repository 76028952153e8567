//! `duel`: who wins one pairing, how, and why.

mod characters;
mod explanation;
mod house_rules;
mod swing;
mod waves;

use seatrial_sim::Tactics;
use seatrial_sim::studies::matrix::{self, MatrixRow};
use seatrial_sim::studies::other_policies::{NOTABLE_GAIN, PolicySwitch, other_policies};

use crate::pairings::{
    FLIGHT_LOSES, WIN_RATE_KEYS, matrix_columns, note_fleets, stalemates, undecided,
};
use crate::phrases::side_labels;
use crate::prelude::*;

/// Who wins one pairing, how, and why?
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial duel raider lantern
  seatrial duel skiff raider --budget 60k
  seatrial duel skiff:20@ram warship --duels 1M
  seatrial duel raider 'skiff:3 then hauler then lantern'
  seatrial duel corsair+lancer@ram ironclad --game vessel --out duel.json")]
pub struct Duel {
    /// One side: SHIP[:COUNT][@POLICY], joined by +, with `then` before each later wave
    a: String,
    /// The other side
    b: String,
    #[command(flatten)]
    budget: FleetBudget,
}

impl Runnable for Duel {
    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.buy_fleets(self.budget);
        let (context, sides) = inputs.finish_with_pair([&self.a, &self.b])?;
        let (runner, game) = (&context.runner, &context.game);
        // Counting every event is slower, and the first table shows none of it.
        let (row, explained) = if context.settings.only_first_table {
            (matrix::duel(runner, game, sides.each_ref()).await, None)
        } else {
            let explained = matrix::explain(&runner.subtask(0.95), game, sides.each_ref()).await;
            (explained.row.clone(), Some(explained))
        };

        let title = format!("{}: {}", versus(row.fleets()), pluralize(row.tally.duels(), "duel"));
        let mut document = context.document(title);
        matrix_columns(&document, runner).store(&mut document, "duel", [&row]);
        note_fleets(&mut document, [&row]);
        document.finding(summary(&row));
        if row.judged != row.tally {
            document.finding(FLIGHT_LOSES);
        }
        document.findings.extend(context.assumptions([row.assumed]));
        document.findings.extend(stalemates(game, [&row]));
        if let Some(explained) = &explained {
            explanation::add(&mut document, &context, explained);
            if runner.tactics() == Tactics::Own {
                let others = other_policies(runner, game, &row).await;
                add_other_policies(&mut document, &context, &row, &others);
            }
        }
        Ok(document)
    }
}

fn summary(row: &MatrixRow) -> Message {
    let ([a, b], tally) = (side_labels(row.fleets()), &row.judged);
    message!(
        "{} wins {} and {} wins {}, in {} rounds on average.{}",
        Term::Side(a),
        with_interval(tally.rate(Outcome::AWins), Unit::Rate),
        Term::Side(b),
        percent(tally.rate(Outcome::BWins).value),
        amount(tally.mean_rounds().value),
        undecided(tally).map_or(String::new(), |rest| format!(" The rest: {rest}.")),
    )
}

/// Adds how each side would do with other policies, and a finding for each that is far better.
fn add_other_policies(
    document: &mut Document,
    context: &Context,
    fought: &MatrixRow,
    others: &[PolicySwitch],
) {
    let wins = |row: &MatrixRow, side: usize| row.tally.rate(Outcome::won_by(side));
    Columns::<PolicySwitch>::new()
        .stored("side", |other| SIDE_LETTERS[other.side].into())
        .stored("policy", |other| Cell::text(&other.row.policies[other.side]))
        .stored("duels", |other| Cell::integer(other.row.tally.duels()))
        .estimate(WIN_RATE_KEYS, &[], Unit::Rate, |other| wins(&other.row, other.side))
        .store(document, "other_policies", others);
    for &PolicySwitch { side, ref row } in others {
        let (own, other) = (wins(fought, side), wins(row, side));
        if other.value - own.value >= NOTABLE_GAIN && other.minus(own).low >= NOTABLE_GAIN / 2.0 {
            let gain = message!(
                "The policy matters: with {} in place of {}, {} would win {}.",
                &row.policies[side],
                &fought.policies[side],
                Term::side(&side_labels(fought.fleets())[side]),
                with_interval(other, Unit::Rate),
            );
            let gain = context.with_assumptions(gain, row.assumed.without(fought.assumed));
            document.finding(message!("{} {} weighs them all.", gain, CommandName::Tactics));
        }
    }
}
