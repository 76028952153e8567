//! `sweep`: how results depend on one key.

use std::cmp::Ordering;
use std::rc::Rc;

use seatrial_config::values::ValueSeries;
use seatrial_report::xlsx::MAX_ROWS;
use seatrial_sim::Mirror;
use seatrial_sim::studies::matrix::MatrixRow;
use seatrial_sim::studies::sweep::{SweepPoint, check_count, sweep};

use super::key_values::{self, ValueRow, line_chart, only_a_price};
use crate::columns::MAX_APPENDIX_ROWS;
use crate::pairings::{holds_columns, note_policies, outcome_columns, stalemates, without_mirrors};
use crate::prelude::*;

const MAX_CHARTS: usize = 4;
/// If the share of duels that nobody wins moves by less than this, one side's win rate gives the other's.
const STEADY_UNDECIDED_SHARE: f64 = 0.02;

/// How does it depend on this? Fights at each value of one key
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial sweep ships.lantern.hp=200..500:50 lantern raider
  seatrial sweep guns.light.damage=2d10,3d10,4d10 skiff:6 raider --out sweep.html
  seatrial sweep rulings.threshold_subtracts=false,true")]
pub struct Sweep {
    /// A dotted key, then FROM..TO[:STEP] or a list with commas
    #[arg(value_name = "KEY=VALUES")]
    values: String,
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    #[command(flatten)]
    budget: FleetBudget,
}

impl Runnable for Sweep {
    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.buy_fleets(self.budget);
        let loaded = inputs.load_game();
        let values = inputs
            .faults
            .ok_or_record(ValueSeries::parse(&self.values))
            .map(ValueSeries::with_round_step);
        let values =
            values.filter(|values| inputs.faults.ok_or_record(check_count(values)).is_some());
        inputs.check_values(&loaded, values.as_ref());
        let sides = inputs.parse_sides(&loaded, &self.sides);
        inputs.check_affordable_at(&loaded, values.as_ref(), sides.as_deref().unwrap_or_default());
        if let (Some(values), Some(sides), true) = (&values, &sides, inputs.settings.for_a_workbook)
        {
            let rows = values.count() as u64 * (sides.len() as u64).pow(2);
            inputs.faults.ok_or_record(check_workbook_rows(rows));
        }
        let (context, (values, sides)) = inputs.finish(loaded, values.zip(sides))?;

        let (runner, game, key) = (&context.runner, &context.game, &values.key);
        let results = Rc::new(sweep(runner, game, &values, &sides).await?);
        let mut document = context.document(format!("How results depend on {key}"));
        store(&mut document, runner, key, results.clone());
        let mut series = Vec::from_iter(without_mirrors(&results[0].rows).map(|(index, _)| {
            Vec::from_iter(
                results.iter().map(|result| (&*result.value, &result.rows.unordered()[index])),
            )
        }));
        series.sort_by(|one, other| {
            movement(other).partial_cmp(&movement(one)).unwrap_or(Ordering::Equal)
        });
        let moving = series.iter().filter(|series| movement(series) > (0.0, 0.0)).count();
        show(&mut document, runner, key, &series, moving.clamp(1, MAX_CHARTS));

        let widest = &series[0];
        let ranges =
            moving_sides(widest).into_iter().filter_map(|side| describe_win_rates(widest, side));
        let count = pluralize(results.len(), "value");
        document.finding(match Message::join(ranges, " ").non_empty() {
            Some(ranges) => ranges,
            None if moving > 0 => message!(
                "Over {count}, {} changes how long these fights last, but no win rate.",
                Term::key(key)
            ),
            None if runner.budget().is_none() && values.changes_only_prices(game, &sides) => {
                only_a_price(key)
            }
            None => message!("Over {count}, {} changes nothing in these fights.", Term::key(key)),
        });
        document.findings.extend(context.assumptions(widest.iter().map(|(_, row)| row.assumed)));
        if moving == 0 {
            let last_rows = series.iter().filter_map(|series| series.last()).map(|(_, row)| *row);
            document.findings.extend(stalemates(game, last_rows));
        }
        Ok(document)
    }
}

fn check_workbook_rows(rows: u64) -> Result<(), Fault> {
    if rows <= MAX_ROWS {
        return Ok(());
    }
    let (rows, limit) = (pluralize(rows, "row"), thousands(MAX_ROWS));
    let fault = Fault::new(format!("this sweep has {rows}, and a workbook has room for {limit}"));
    Err(fault.help("write a CSV instead, or give fewer values or sides"))
}

fn store(document: &mut Document, runner: &Runner, key: &str, results: Rc<Vec<SweepPoint>>) {
    let columns = key_values::columns(runner, key).include(holds_columns(), |result| &result.row);
    columns.store_streamed(document, "sweep", move |sink| {
        for SweepPoint { value, game_hash, rows } in results.iter() {
            for row in rows.rows() {
                sink(ValueRow::new(value, game_hash, row))?;
            }
        }
        Ok(())
    });
}

/// One pairing's result at each value.
type Series<'a> = Vec<(&'a str, &'a MatrixRow)>;

/// Draws a chart for each of the first `charts` pairings, and lists every result in an appendix.
fn show(document: &mut Document, runner: &Runner, key: &str, series: &[Series], charts: usize) {
    let (charted, rest) = series.split_at(charts);
    for series in charted {
        // A chart follows side a, so the side whose win rate moves more is put there.
        let is_reversed = moving_sides(series).first() == Some(&1);
        let orient = |row: MatrixRow| if is_reversed { row.mirrored() } else { row };
        let rows = Vec::from_iter(series.iter().map(|&(_, row)| orient(row.clone())));
        let points = Vec::from_iter(series.iter().map(|(value, _)| *value).zip(&rows));
        document.blocks.push(line_chart(key, 0.5, &points));
    }
    if let Some(rest) = list(rest.iter().map(|series| pairing(&series[0].1.sides))) {
        document.note(message!("Moving less, or not at all: {}.", rest));
    }
    Columns::<(&str, &MatrixRow)>::new()
        .shown("Value", |&(value, _)| value.into())
        .include(outcome_columns(), |(_, row)| row)
        .show_appendix(document, "Every figure", series.iter().flatten().take(MAX_APPENDIX_ROWS));
    let policies = charted.iter().flatten().map(|(_, row)| (&row.sides, &row.policies));
    note_policies(document, runner, policies);
}

fn wins(row: &MatrixRow, side: usize) -> f64 {
    row.judged.rate(Outcome::won_by(side)).value
}

/// Returns the difference between the highest and the lowest of some measure over the values.
fn range(series: &Series, measure: impl Fn(&MatrixRow) -> f64) -> f64 {
    let numbers = series.iter().map(|(_, row)| measure(row));
    numbers.clone().fold(f64::MIN, f64::max) - numbers.fold(f64::MAX, f64::min)
}

/// Returns how far a pairing's win rates move over the values, and then how far its length does.
fn movement(series: &Series) -> (f64, f64) {
    let [a, b] = [0, 1].map(|side| range(series, |row| wins(row, side)));
    (a.max(b), range(series, |row| row.tally.mean_rounds().value))
}

/// Returns the sides whose win rates move, with the one that moves more first. Side b is left out if
/// its win rate only mirrors side a's.
fn moving_sides(series: &Series) -> Vec<usize> {
    let ranges @ [a, b] = [0, 1].map(|side| range(series, |row| wins(row, side)));
    if a > 0.0 && range(series, |row| wins(row, 0) + wins(row, 1)) < STEADY_UNDECIDED_SHARE {
        return vec![0];
    }
    let sides = if b > a { [1, 0] } else { [0, 1] };
    sides.into_iter().filter(|&side| ranges[side] > 0.0).collect()
}

/// Describes one side's lowest and highest win rates.
fn describe_win_rates(series: &Series, side: usize) -> Option<Message> {
    let by_rate = |one: &&(_, &MatrixRow), other: &&(_, &MatrixRow)| {
        wins(one.1, side).total_cmp(&wins(other.1, side))
    };
    let ((low_value, low), (high_value, high)) =
        (series.iter().min_by(by_rate)?, series.iter().max_by(by_rate)?);
    let [min, max] = [low, high].map(|row| percent(wins(row, side)));
    let [own, foe] = [side, 1 - side].map(|side| Term::side(&low.sides[side]));
    Some(message!(
        "Against {}, {} wins from {min} (at {low_value}) to {max} (at {high_value}).",
        foe,
        own
    ))
}
