//! The table and the chart of a pairing at several values of a key, which `sweep` and `tune` share.

use seatrial_config::Scalar;
use seatrial_config::values::number;
use seatrial_report::{LineChart, Point};
use seatrial_sim::studies::matrix::MatrixRow;

use crate::columns::measurement;
use crate::pairings::{duel_columns, undecided};
use crate::prelude::*;

const MAX_LABEL_CHARS: usize = 16;

/// A pairing's result at one value of a key.
pub struct ValueRow {
    value: Scalar,
    /// The hash of the game with that value.
    game_hash: String,
    pub row: MatrixRow,
}

impl ValueRow {
    pub fn new(value: &str, game_hash: &str, row: MatrixRow) -> Self {
        Self { value: Scalar::parse(value), game_hash: game_hash.into(), row }
    }
}

/// Returns the stored columns of a [`ValueRow`], as far as the game's hash.
pub fn columns(runner: &Runner, key: &str) -> Columns<'static, ValueRow> {
    let (key, seed) = (Cell::text(key), runner.seed());
    Columns::<ValueRow>::new()
        .stored("key", move |_| key.clone())
        .stored("value", |result| scalar(&result.value))
        .include(duel_columns(runner.tactics(), runner.budget()), |result| &result.row)
        .stored("seed", move |_| Cell::integer(seed))
        .stored("game_hash", |result| Cell::text(&result.game_hash))
}

/// Charts side a's win rate at each value, with a line at the `reference` rate.
pub fn line_chart(key: &str, reference: f64, results: &[(&str, &MatrixRow)]) -> Block {
    let title = results.last().map_or(String::new(), |(_, row)| {
        format!("How often {} beats {}, by {key}", row.sides[0], row.sides[1])
    });
    let values = Vec::from_iter(results.iter().map(|(value, _)| *value));
    let points = results.iter().zip(labels(&values)).map(|((_, row), label)| {
        let fleets = row.bought.iter().map(|bought| versus(&bought.fleets));
        let rounds = format!("{} rounds", amount(row.tally.mean_rounds().value));
        let detail =
            Vec::from_iter(fleets.chain([rounds]).chain(undecided(&row.judged))).join("; ");
        Point { label, rate: measurement(row.judged.rate(Outcome::AWins)), detail }
    });
    Block::LineChart(LineChart {
        points: points.collect(),
        numbers: numbers(&values),
        title,
        reference,
    })
}

/// Returns the number in each value, if all are plain numbers or all are counts of the same die.
fn numbers(values: &[&str]) -> Option<Vec<f64>> {
    let (_, die) = number(values.first()?)?;
    let on_scale = |value: &&str| Some(number(value).filter(|read| read.1 == die)?.0 as f64);
    values.iter().map(on_scale).collect()
}

/// Shortens values to fit a chart. Long values lose the words that they all start or end with, and
/// are numbered if they are still long.
fn labels(values: &[&str]) -> Vec<String> {
    let is_long = |label: &str| label.chars().count() > MAX_LABEL_CHARS;
    if values.len() < 2 || !values.iter().any(|value| is_long(value)) {
        return values.iter().map(|&value| value.into()).collect();
    }
    let words = Vec::from_iter(
        values
            .iter()
            .map(|value| Vec::from_iter(value.split_inclusive([' ', '"', '\'', ']', '}']))),
    );
    let fewest = words.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let start = (0..fewest)
        .take_while(|&index| words.iter().all(|own| own[index] == words[0][index]))
        .count();
    let end = (0..fewest - start)
        .take_while(|&index| {
            words.iter().all(|own| own.iter().nth_back(index) == words[0].iter().nth_back(index))
        })
        .count();
    let dots = |cut: usize| if cut > 0 { "…" } else { "" };
    let short = Vec::from_iter(words.iter().map(|own| {
        format!("{}{}{}", dots(start), own[start..own.len() - end].concat(), dots(end))
    }));
    match short.iter().any(|label| is_long(label)) {
        true => (1..).zip(short).map(|(number, label)| format!("{number}: {label}")).collect(),
        false => short,
    }
}

/// Returns the finding for a key that is a price, in fights that have no budget.
pub fn only_a_price(key: &str) -> Message {
    message!(
        "{} is a price, and a price changes no duel between these sides. {}, so that it changes how many ships each side has.",
        Term::key(key),
        Hint::GiveBudget
    )
}
