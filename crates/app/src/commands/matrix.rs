//! `matrix`: who beats whom.

use std::rc::Rc;

use seatrial_kernel::Keyword;
use seatrial_report::HeatMap;
use seatrial_report::terminal::MAX_HEAT_MAP_SIDES;
use seatrial_sim::studies::matrix::{MatrixRow, matrix};
use seatrial_sim::{PairTable, Tally};

use crate::columns::measurement;
use crate::pairings::{
    MAX_APPENDIX_SIDES, UNDECIDED, matrix_columns, note_fleets, note_policies, stalemates,
    without_mirrors,
};
use crate::prelude::*;

/// Who beats whom? Fights every pairing
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial matrix --duels 1M --out results/runegun.csv
  seatrial matrix skiff:6 hauler:2 raider --precision 0.1
  seatrial matrix --ships fleet.xlsx --out win-rates.xlsx")]
pub struct Matrix {
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    /// Write CSV as a square: each row's win rate against each column
    #[arg(long)]
    grid: bool,
    #[command(flatten)]
    budget: FleetBudget,
}

impl Runnable for Matrix {
    fn output(&self) -> OutputKind {
        if self.grid { OutputKind::Grid } else { OutputKind::Tables }
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.buy_fleets(self.budget);
        let (context, sides) = inputs.finish_with_sides(&self.sides)?;
        let pair_table = Rc::new(matrix(&context.runner, &context.game, &sides).await);
        let mut document = context.document("Who beats whom");
        add(&mut document, &context, &sides, &pair_table);
        Ok(document)
    }
}

pub fn heat_map(
    sides: &[Side],
    pair_table: &PairTable<MatrixRow>,
    unit: Unit,
    estimate: impl Fn(&Tally) -> Estimate,
) -> Block {
    let mut cells = Vec::with_capacity(sides.len().pow(2));
    cells.extend(pair_table.rows().map(|row| measurement(estimate(&row.judged))));
    Block::HeatMap(HeatMap { sides: sides.iter().map(Side::to_string).collect(), cells, unit })
}

pub fn add(
    document: &mut Document,
    context: &Context,
    sides: &[Side],
    pair_table: &Rc<PairTable<MatrixRow>>,
) {
    let (stored, rows) = (pair_table.clone(), pair_table.unordered());
    matrix_columns(document, &context.runner)
        .store_streamed(document, "matrix", move |sink| stored.rows().try_for_each(sink));
    let counts = rows.iter().map(|row| row.tally.duels());
    let (min, max) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));
    let duels = if min == max {
        pluralize(max, "duel")
    } else {
        format!("{} to {}", thousands(min), pluralize(max, "duel"))
    };
    let margin = rows.iter().map(|row| row.judged.margin()).fold(0.0, f64::max);
    let (subject, interval) = match sides.len() > MAX_HEAT_MAP_SIDES {
        true => ("side beats the others", "pairing's 95% interval"),
        false => ("row beats each column", "95% interval"),
    };
    document.text(format!("How often each {subject}, in {duels} a pairing:"));
    document
        .blocks
        .push(heat_map(sides, pair_table, Unit::Rate, |tally| tally.rate(Outcome::AWins)));
    let points = (10_000.0 * margin).ceil() / 100.0;
    document.note(format!("Each {interval} is within ±{points:.2} points."));

    note_fleets(document, rows);
    if rows.iter().all(|row| row.tally.undecided() == 0) {
        document.note("No duel ended in an escape, a draw or a timeout.");
    }
    note_policies(document, &context.runner, rows.iter().map(|row| (&row.sides, &row.policies)));
    let mut undecided = Vec::from_iter(rows.iter().filter(|row| row.judged.undecided() > 0));
    undecided.sort_by(|one, other| share_undecided(other).total_cmp(&share_undecided(one)));
    if !undecided.is_empty() {
        document.text("Duels that nobody won:");
    }
    by_outcome(&UNDECIDED, |row, outcome| Cell::rate(row.judged.rate(outcome).value))
        .show_first(document, undecided);
    if sides.len() <= MAX_APPENDIX_SIDES {
        let columns =
            by_outcome(Outcome::ALL, |row, outcome| Cell::integer(row.tally.count(outcome)));
        columns.show_appendix(document, "Every pairing, in duels", rows);
    }
    add_findings(document, pair_table);
    document.findings.extend(context.assumptions(rows.iter().map(|row| row.assumed)));
    document.findings.extend(stalemates(&context.game, rows));
}

/// Returns shown columns for the pairing, and then for each of some outcomes.
fn by_outcome(
    outcomes: &[Outcome],
    cell: fn(&MatrixRow, Outcome) -> Cell,
) -> Columns<'static, MatrixRow> {
    let titles = ["a wins", "b wins", "a fled", "b fled", "Draws", "Timeouts"];
    let mut columns =
        Columns::<MatrixRow>::new().shown("a v b", |row| Cell::text(versus(&row.sides)));
    for &outcome in outcomes {
        columns = columns.shown(titles[outcome as usize], move |row| cell(row, outcome));
    }
    columns
}

fn share_undecided(row: &MatrixRow) -> f64 {
    row.judged.undecided() as f64 / row.tally.duels() as f64
}

/// Adds findings that name the strongest side and the closest pairing.
fn add_findings(document: &mut Document, pair_table: &PairTable<MatrixRow>) {
    let wins = |row: &MatrixRow, side| row.judged.rate(Outcome::won_by(side)).value;
    let sides = pair_table.side_count();
    let mut totals = vec![(None, 0.0); sides];
    for (indices, row) in pair_table.indexed().filter(|([a, b], _)| a != b) {
        for (side, index) in indices.into_iter().enumerate() {
            totals[index] = (Some(&row.sides[side]), totals[index].1 + wins(row, side));
        }
    }
    let strongest = totals.into_iter().rev().max_by(|one, other| one.1.total_cmp(&other.1));
    if let Some((Some(side), total)) = strongest.filter(|(_, total)| sides > 2 && *total > 0.0) {
        let rate = percent(total / (sides - 1) as f64);
        document.finding(message!(
            "{} wins most often: {rate} of its duels against the others.",
            Term::side(side)
        ));
    }
    let decided =
        without_mirrors(pair_table).map(|(_, row)| row).filter(|row| share_undecided(row) < 0.5);
    let closest = decided
        .min_by(|one, other| one.judged.score().abs().total_cmp(&other.judged.score().abs()));
    if let Some(row) = closest {
        let lead = if sides > 2 { "The closest pairing is " } else { "" };
        let [a, b] = [0, 1].map(|side| percent(wins(row, side)));
        document.finding(message!("{lead}{}: {a} to {b}.", pairing(&row.sides)));
    }
}
