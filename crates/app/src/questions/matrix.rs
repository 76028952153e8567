//! `matrix`: who beats whom.

use std::sync::Arc;

use seatrial_config::{Faults, Side};
use seatrial_kernel::{Outcome, Word};
use seatrial_report::terminal::MOST_IN_A_SQUARE;
use seatrial_report::{Block, Cell, Data, Document, HeatMap, Table, Unit, thousands};
use seatrial_sim::studies::matrix::{Row, matrix};
use seatrial_sim::{Estimate, Square, Tally};

use crate::inputs::Inputs;
use crate::present::{
    MOST_DRAWN, UNDECIDED, between_others, counted, duel_record, holds_record, note_fleets,
    note_policies, percent, show_first, span, stalemates, versus,
};
use crate::session::Session;

pub async fn answer(inputs: Inputs<'_>, typed: &[String]) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_sides(typed)?;
    let square = Arc::new(matrix(&session.runner, &session.game, &sides).await);
    let mut document = session.document("Who beats whom");
    add(&mut document, &session, &sides, &square);
    Ok(document)
}

pub fn heat_map(
    sides: &[Side],
    square: &Square<Row>,
    unit: Unit,
    figure: impl Fn(&Tally) -> Estimate,
) -> Block {
    let mut cells = Vec::with_capacity(sides.len().pow(2));
    cells.extend(square.rows().map(|row| span(figure(&row.judged))));
    Block::HeatMap(HeatMap { sides: sides.iter().map(Side::to_string).collect(), cells, unit })
}

pub fn add(document: &mut Document, session: &Session, sides: &[Side], square: &Arc<Square<Row>>) {
    let (stored, tactics, stamps) = (square.clone(), session.runner.tactics(), document.stamps());
    document.store(Data::streamed("matrix", &[], move |sink| {
        stored.rows().try_for_each(|row| {
            let mut record = duel_record(&row, tactics);
            record.extend(stamps.iter().cloned().chain(holds_record(&row)));
            sink(record)
        })
    }));
    let counts = square.once().iter().map(|row| row.tally.duels());
    let (fewest, most) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));
    let duels = if fewest == most {
        counted(most, "duel")
    } else {
        format!("{} to {}", thousands(fewest), counted(most, "duel"))
    };
    let margin = square.once().iter().map(|row| row.judged.margin()).fold(0.0, f64::max);
    let (what, each) = match sides.len() > MOST_IN_A_SQUARE {
        true => ("side beats the others", "pairing's 95% interval"),
        false => ("row beats each column", "95% interval"),
    };
    document.text(format!("How often each {what}, in {duels} a pairing:"));
    document.blocks.push(heat_map(sides, square, Unit::Rate, |tally| tally.rate(Outcome::AWins)));
    document
        .note(format!("Each {each} is within ±{:.2} points.", (10_000.0 * margin).ceil() / 100.0));

    note_fleets(document, square.once());
    let mut undecided: Vec<_> =
        square.once().iter().filter(|row| row.judged.undecided() > 0).collect();
    undecided.sort_by(|one, other| share_undecided(other).total_cmp(&share_undecided(one)));
    if square.once().iter().all(|row| row.tally.undecided() == 0) {
        document.note("No duel ended in an escape, a draw or a timeout.");
    }
    note_policies(
        document,
        &session.runner,
        square.once().iter().map(|row| (&row.sides, &row.policies)),
    );
    if !undecided.is_empty() {
        document.text("Duels that nobody won:");
    }
    let outcomes = |row: &Row, outcomes: &[Outcome], cell: fn(&Row, Outcome) -> Cell| {
        let titles = ["a wins", "b wins", "a fled", "b fled", "Draws", "Timeouts"];
        let cells = outcomes.iter().map(|&outcome| (titles[outcome as usize], cell(row, outcome)));
        [("a v b", Cell::text(versus(&row.sides)))].into_iter().chain(cells).collect()
    };
    show_first(
        document,
        undecided.iter().map(|row| {
            outcomes(row, &UNDECIDED, |row, outcome| Cell::rate(row.judged.rate(outcome).value))
        }),
    );
    if sides.len() <= MOST_DRAWN {
        let counts = square.once().iter().map(|row| {
            outcomes(row, Outcome::ALL, |row, outcome| Cell::whole(row.tally.count(outcome)))
        });
        document.blocks.push(Block::Appendix(
            "Every pairing, in duels".into(),
            Table::from_records("", counts),
        ));
    }
    document.findings.extend(findings(square));
    document.findings.extend(session.rests_on(square.once().iter().map(|row| row.assumed)));
    document.findings.extend(stalemates(&session.game, square.once().iter()));
}

fn share_undecided(row: &Row) -> f64 {
    row.judged.undecided() as f64 / row.tally.duels() as f64
}

fn findings(square: &Square<Row>) -> Vec<String> {
    let (sides, wins) = (square.sides(), |row: &Row, outcome| row.judged.rate(outcome).value);
    let mut against_others = vec![(None, 0.0); sides];
    for (places, row) in square.placed().filter(|([a, b], _)| a != b) {
        for (side, outcome) in [Outcome::AWins, Outcome::BWins].into_iter().enumerate() {
            let (name, sum) = &mut against_others[places[side]];
            (*name, *sum) = (Some(&row.sides[side]), *sum + wins(row, outcome));
        }
    }
    let decided =
        between_others(square).map(|(_, row)| row).filter(|row| share_undecided(row) < 0.5);
    let closest = decided
        .min_by(|one, other| one.judged.score().abs().total_cmp(&other.judged.score().abs()));
    let mut findings = Vec::new();
    let strongest = against_others.into_iter().rev().max_by(|one, other| one.1.total_cmp(&other.1));
    if let Some((Some(side), sum)) = strongest.filter(|(_, sum)| sides > 2 && *sum > 0.0) {
        findings.push(format!(
            "{side} wins most often: {} of its duels against the others.",
            percent(sum / (sides - 1) as f64)
        ));
    }
    if let Some(row) = closest {
        let lead = if sides > 2 { "The closest pairing is " } else { "" };
        let [a, b] = [Outcome::AWins, Outcome::BWins].map(|outcome| percent(wins(row, outcome)));
        findings.push(format!("{lead}{}: {a} to {b}.", versus(&row.sides)));
    }
    findings
}
