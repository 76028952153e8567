use seatrial_config::{Faults, Side};
use seatrial_kernel::{Outcome, Word};
use seatrial_report::{Block, Cell, Document, HeatMap, Table, Unit, thousands};
use seatrial_sim::studies::matrix::{Row, matrix};
use seatrial_sim::{Estimate, Tally};

use crate::Status;
use crate::options::Options;
use crate::present::{
    UNDECIDED, counted, duel_record, each_once, note_policies, percent, show_first, span,
    stalemates, versus,
};
use crate::session::Session;

/// Nobody reads a square larger than this, and a page of it would be enormous.
const MOST_DRAWN: usize = 120;

/// Who beats whom? Fights every pairing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial matrix --duels 1M --out results/runegun.csv
  seatrial matrix skiff:6 hauler:2 raider --precision 0.1
  seatrial matrix --ships fleet.xlsx --out win-rates.xlsx")]
pub struct Args {
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    /// Write CSV as a square: each row's win rate against each column
    #[arg(long)]
    grid: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let mut session = Session::open(args.options)?;
    session.outputs.grid = args.grid;
    let sides = session.sides(&args.sides)?;
    let rows = matrix(&session.runner, &session.game, &sides);
    let mut document = session.document("Who beats whom");
    add(&mut document, &session, &sides, &rows);
    session.finish(&document, Status::Done)
}

pub fn heat_map(
    sides: &[Side],
    rows: &[Row],
    unit: Unit,
    figure: impl Fn(&Tally) -> Estimate,
) -> Block {
    let cells = rows.iter().map(|row| span(figure(&row.tally))).collect();
    Block::HeatMap(HeatMap { sides: sides.iter().map(Side::to_string).collect(), cells, unit })
}

pub fn add(document: &mut Document, session: &Session, sides: &[Side], rows: &[Row]) {
    document.store(Table::from_records(
        "matrix",
        rows.iter().map(|row| duel_record(row, &session.runner)),
    ));
    let counts = rows.iter().map(|row| row.tally.duels());
    let (fewest, most) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));
    let duels = if fewest == most {
        counted(most, "duel")
    } else {
        format!("{} to {}", thousands(fewest), counted(most, "duel"))
    };
    let margin = rows.iter().map(|row| row.tally.rate(Outcome::AWins).margin()).fold(0.0, f64::max);
    document.text(format!("How often each row beats each column, in {duels} a pairing:"));
    document.blocks.push(heat_map(sides, rows, Unit::Rate, |tally| tally.rate(Outcome::AWins)));
    document.note(format!(
        "Each 95% interval is within ±{:.2} points.",
        (10_000.0 * margin).ceil() / 100.0
    ));

    let mut undecided: Vec<_> =
        each_once(rows, true).filter(|row| row.tally.undecided() > 0).collect();
    undecided.sort_by(|one, other| share_undecided(other).total_cmp(&share_undecided(one)));
    if undecided.is_empty() {
        document.note("No duel ended in an escape, a draw or a timeout.");
    }
    note_policies(
        document,
        &session.runner,
        each_once(rows, true).map(|row| (&row.sides, &row.policies)),
    );
    if !undecided.is_empty() {
        document.text("Duels that nobody won:");
    }
    let outcomes = |row: &Row, outcomes: &[Outcome], cell: fn(&Tally, Outcome) -> Cell| {
        let titles = ["a wins", "b wins", "a fled", "b fled", "Draws", "Timeouts"];
        let cells =
            outcomes.iter().map(|&outcome| (titles[outcome as usize], cell(&row.tally, outcome)));
        [("a v b", Cell::text(versus(&row.sides)))].into_iter().chain(cells).collect()
    };
    show_first(
        document,
        undecided.iter().map(|row| {
            outcomes(row, &UNDECIDED, |tally, outcome| Cell::rate(tally.rate(outcome).value))
        }),
    );
    if sides.len() <= MOST_DRAWN {
        let counts = each_once(rows, true).map(|row| {
            outcomes(row, Outcome::ALL, |tally, outcome| Cell::whole(tally.count(outcome)))
        });
        document.blocks.push(Block::Appendix(
            "Every pairing, in duels".into(),
            Table::from_records("", counts),
        ));
    }
    document.findings.extend(findings(rows));
    document.findings.extend(stalemates(&session.game, each_once(rows, true)));
}

fn share_undecided(row: &Row) -> f64 {
    row.tally.undecided() as f64 / row.tally.duels() as f64
}

fn findings(rows: &[Row]) -> Vec<String> {
    let sides = rows.len().isqrt();
    let wins = |row: &Row, outcome| row.tally.rate(outcome).value;
    let against_others = |own: &[Row]| {
        own.iter()
            .filter(|row| row.sides[0] != row.sides[1])
            .map(|row| wins(row, Outcome::AWins))
            .sum::<f64>()
            / (sides - 1) as f64
    };
    let decided = each_once(rows, false).filter(|row| share_undecided(row) < 0.5);
    let closest =
        decided.min_by(|one, other| one.tally.score().abs().total_cmp(&other.tally.score().abs()));
    let mut findings = Vec::new();
    let strongest = rows
        .chunks(sides)
        .rev()
        .max_by(|one, other| against_others(one).total_cmp(&against_others(other)));
    if let Some(own) = strongest.filter(|own| sides > 2 && against_others(own) > 0.0) {
        findings.push(format!(
            "{} wins most often: {} of its duels against the others.",
            own[0].sides[0],
            percent(against_others(own))
        ));
    }
    if let Some(row) = closest {
        let lead = if sides > 2 { "The closest pairing is " } else { "" };
        let [a, b] = [Outcome::AWins, Outcome::BWins].map(|outcome| percent(wins(row, outcome)));
        findings.push(format!("{lead}{}: {a} to {b}.", versus(&row.sides)));
    }
    findings
}
