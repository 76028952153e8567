use seatrial_config::{Faults, Side};
use seatrial_kernel::Outcome;
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::studies::audit::{audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::matrix::{Row, matrix};
use seatrial_sim::studies::tactics::own_and_best;
use seatrial_sim::{Tactics, Tally};

use crate::Status;
use crate::options::Options;
use crate::present::{amount, duel_record, each_once, interval, pair, percent, undecided, versus};
use crate::session::Session;

const USUAL_FILE: &str = "report.html";
/// Tactics and rulings take many fights for each pairing, so a large roster gets a sample.
const MOST_STUDIED: usize = 12;

/// All of it, on one page to read and share
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial report
  seatrial report --ships fleet.xlsx --out fleet.html --out fleet-results.xlsx

With no --out, it writes report.html.")]
pub struct Args {
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(mut args: Args) -> Result<Status, Faults> {
    if args.options.output.out.is_empty() {
        args.options.output.out.push(USUAL_FILE.into());
    }
    let session = Session::open(args.options)?;
    let (sides, runner, game) = (session.sides(&args.sides)?, &session.runner, &session.game);
    let mut document = session.document(format!("Balance report: {}", game.name()));

    let rows = matrix(runner, game, &sides);
    document.heading("Who beats whom");
    super::matrix::add(&mut document, &session, &sides, &rows);

    let ships = super::value::ships_in(&sides);
    let counts = break_evens(runner, game, &ships);
    if ships.len() > 1 {
        super::value::add(&mut document, &session, &ships, &counts);
    }
    add_lengths(&mut document, &sides, &rows);

    let mut pairings = super::audit::or_each_pair(even_fleets(&counts), &sides);
    if pairings.len() > MOST_STUDIED {
        pairings = (0..MOST_STUDIED)
            .map(|at| pairings[at * pairings.len() / MOST_STUDIED].clone())
            .collect();
    }
    add_tactics(&mut document, &session, &pairings);
    document.heading("Rulings that matter");
    super::audit::add(&mut document, &session, &pairings, &audit(runner, game, &pairings)?);

    session.clear_progress();
    session.outputs.save(&document)?;
    // The page is the place to read it. The terminal gets only the findings.
    session.outputs.show(&Document { blocks: Vec::new(), ..document })?;
    Ok(Status::Done)
}

fn add_lengths(document: &mut Document, sides: &[Side], rows: &[Row]) {
    document.heading("Fight lengths");
    document.text("The mean length of each pairing, in rounds:");
    document.blocks.push(super::matrix::heat_map(sides, rows, Unit::Amount, Tally::mean_rounds));
    let rounds = |row: &Row| row.tally.mean_rounds().value;
    let by_length = |one: &&Row, other: &&Row| rounds(one).total_cmp(&rounds(other));
    if let (Some(shortest), Some(longest), 2..) = (
        each_once(rows, true).min_by(by_length),
        each_once(rows, true).max_by(by_length),
        sides.len(),
    ) {
        let [shortest, longest] = [shortest, longest]
            .map(|row| format!("{} rounds ({})", amount(rounds(row)), versus(&row.sides)));
        document.findings.push(format!("Fights last from {shortest} to {longest}."));
    }
}

fn add_tactics(document: &mut Document, session: &Session, pairings: &[[Side; 2]]) {
    let compared = own_and_best(&session.runner, &session.game, pairings);
    let wins = |row: &Row| row.tally.rate(Outcome::AWins);
    let runners = [Tactics::Own, Tactics::Best].map(|tactics| session.runner.with_tactics(tactics));
    let records = compared
        .iter()
        .flat_map(|rows| rows.iter().zip(&runners).map(|(row, runner)| duel_record(row, runner)));
    document.store(Table::from_records("tactics", records));

    document.heading("Tactics");
    document.text("Near-even fleets with their own policies, and then with each side's best mix of all the policies:");
    document.show(compared.iter().map(|[own, best]| {
        let before = vec![
            ("a v b", Cell::text(versus(&own.sides))),
            ("a wins", Cell::rate(wins(own).value)),
        ];
        let after = vec![
            ("Then a wins", Cell::rate(wins(best).value)),
            ("95% interval", interval(wins(best), Unit::Rate)),
            ("Nobody wins", Cell::text(undecided(&best.tally))),
        ];
        [before, pair(["Best for a", "Best for b"], best.policies.each_ref()), after].concat()
    }));
    let swing = |[own, best]: &[Row; 2]| (best.tally.score() - own.tally.score()).abs();
    if let Some([own, best]) = compared
        .iter()
        .max_by(|one, other| swing(one).total_cmp(&swing(other)))
        .filter(|rows| swing(rows) >= 0.1)
    {
        let ([a, b], [before, after]) =
            (&own.sides, [own, best].map(|row| percent(wins(row).value)));
        document.findings.push(format!("Tactics matter: {a} beats {b} {before} of the time, but {after} when both fight their best."));
    }
}
