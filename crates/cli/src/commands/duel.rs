use seatrial_config::Faults;
use seatrial_kernel::Outcome;
use seatrial_report::{Table, Unit};
use seatrial_sim::studies::matrix::{self, Row};

use super::explanation;
use crate::Status;
use crate::options::Options;
use crate::present::{
    amount, counted, duel_record, percent, stalemates, undecided, versus, with_interval,
};
use crate::session::Session;

/// Who wins one pairing, how, and why?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial duel raider lantern
  seatrial duel skiff:20@ram warship --duels 1M
  seatrial duel corsair+lancer@ram ironclad --game vessel --out duel.json")]
pub struct Args {
    /// One side: SHIP[:COUNT][@POLICY], joined by +
    a: String,
    /// The other side
    b: String,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let session = Session::open(args.options)?;
    let (sides, runner, game) = (session.pair(&args.a, &args.b)?, &session.runner, &session.game);
    // Counting every event is slower, and a CSV shows none of it.
    let explained = session
        .outputs
        .wants_more_than_csv()
        .then(|| matrix::explain(runner, game, sides.each_ref()));
    let row = explained.as_ref().map_or_else(
        || matrix::duel(runner, game, sides.each_ref()),
        |explained| explained.row.clone(),
    );

    let mut document =
        session.document(format!("{}: {}", versus(&sides), counted(row.tally.duels(), "duel")));
    document.store(Table::from_records("duel", [duel_record(&row, runner)]));
    if let Some(explained) = &explained {
        explanation::add(&mut document, &session, explained);
    }
    document.findings.push(finding(&row));
    document.findings.extend(stalemates(game, [&row]));
    session.finish(&document, Status::Done)
}

fn finding(row: &Row) -> String {
    let ([a, b], tally) = (explanation::labels(&row.sides), &row.tally);
    let others = Some(undecided(tally))
        .filter(|told| !told.is_empty())
        .map_or(String::new(), |told| format!(" The rest: {told}."));
    format!(
        "{a} wins {} and {b} wins {}, in {} rounds on average.{others}",
        with_interval(tally.rate(Outcome::AWins), Unit::Rate),
        percent(tally.rate(Outcome::BWins).value),
        amount(tally.mean_rounds().value),
    )
}
