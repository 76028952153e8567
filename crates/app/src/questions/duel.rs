//! `duel`: who wins one pairing.

use seatrial_config::Faults;
use seatrial_kernel::Outcome;
use seatrial_report::{Document, Table, Unit};
use seatrial_sim::studies::matrix::{self, Row};

use super::explanation;
use crate::inputs::Inputs;
use crate::present::{
    amount, counted, duel_record, percent, stalemates, undecided, versus, with_interval,
};

pub async fn answer(inputs: Inputs<'_>, typed: [&str; 2]) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_pair(typed)?;
    let (runner, game) = (session.runner, &session.game);
    // Counting every event is slower, and the first table shows none of it.
    let (row, explained) = if session.request.only_first_table {
        (matrix::duel(runner, game, sides.each_ref()).await, None)
    } else {
        let explained = matrix::explain(runner, game, sides.each_ref()).await;
        (explained.row.clone(), Some(explained))
    };

    let mut document =
        session.document(format!("{}: {}", versus(&sides), counted(row.tally.duels(), "duel")));
    document.store(Table::from_records("duel", [duel_record(&row, runner.tactics())]));
    if let Some(explained) = &explained {
        explanation::add(&mut document, &session, explained);
    }
    document.findings.push(finding(&row));
    document.findings.extend(stalemates(game, [&row]));
    Ok(document)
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
