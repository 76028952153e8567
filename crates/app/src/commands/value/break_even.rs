//! Break-even counts: how many of one ship draw level with one of another.

use std::rc::Rc;

use seatrial_kernel::limits;
use seatrial_sim::PairTable;
use seatrial_sim::studies::break_even::{BreakEven, NoCount};

use crate::columns::{MAX_APPENDIX_ROWS, MAX_SHOWN_ROWS};
use crate::pairings::{POLICY_KEYS, policy_columns};
use crate::prelude::*;

/// How many pairings in which one ship cannot hurt the other get a finding of their own.
const MAX_HARMLESS_FINDINGS: usize = 3;

pub const COUNT_KEYS: [&str; 3] = ["count", "count_low", "count_high"];
/// The reason that is stored beside a count for which [`is_rough`] holds.
pub const ROUGH: &str = "a rough guide, since it lies between one ship and two";

/// Whether a count lies between one ship and two, either way round. Such a count is only a rough
/// guide, because a second ship changes a fight so much.
pub fn is_rough(count: Estimate) -> bool {
    (0.5..2.0).contains(&count.value) && count.outside(1.0, 1.0)
}

/// Explains why there is no count, or what a count below 1 means.
pub fn reason(count: Result<Estimate, NoCount>, sides: [&Side; 2]) -> String {
    let limit = || thousands(limits::SHIPS);
    match count {
        Err(NoCount::TooMany) => format!("it would take over {} ships", limit()),
        Err(NoCount::Undecided) => {
            "neither wins one against one: the duels end in timeouts or draws".into()
        }
        Err(NoCount::OutOfReach(side)) => {
            format!("even {} of {} do not beat one {}", limit(), sides[side], sides[1 - side])
        }
        Err(NoCount::Harmless(side)) => {
            format!("no number of {} can hurt {}", sides[side], sides[1 - side])
        }
        Err(NoCount::Stalemate(side)) => {
            format!(
                "over a wide range of fleets of {}, neither side is ahead, as when most duels are timeouts",
                sides[side]
            )
        }
        Ok(count) if count.value < 1.0 => format!(
            "it takes {} of {} to equal one {}{}",
            amount(1.0 / count.value),
            sides[1],
            sides[0],
            if is_rough(count) { format!(": {ROUGH}") } else { String::new() }
        ),
        Ok(count) if is_rough(count) => ROUGH.into(),
        Ok(_) => String::new(),
    }
}

fn reason_cell(row: &BreakEven) -> Cell {
    Cell::Text(reason(row.count, row.sides.each_ref()))
}

fn columns(game: &Game) -> Columns<'static, BreakEven> {
    let [weak_game, strong_game] = [game.clone(), game.clone()];
    Columns::<BreakEven>::new()
        .stored_group(SIDE_LETTERS, |row| texts(&row.sides))
        .estimate(COUNT_KEYS, &["It takes"], Unit::Amount, |row| row.count.ok())
        .shown(INTERVAL, |row| match row.count {
            Ok(count) if !is_rough(count) => interval(count, Unit::Amount),
            _ => "rough".into(),
        })
        .shown("of", |row| Cell::text(&row.sides[0]))
        .shown("costing", move |row| {
            let cost = weak_game.cost(&row.sides[0]) as f64;
            row.count.ok().map(|count| Cell::amount(count.value * cost)).into()
        })
        .shown("to equal one", |row| Cell::text(&row.sides[1]))
        .shown("costing", move |row| Cell::integer(strong_game.cost(&row.sides[1])))
        .stored("reason", reason_cell)
        .stored_group(POLICY_KEYS, |row| texts(&row.policies))
}

pub fn add(document: &mut Document, game: &Game, counts: Rc<PairTable<BreakEven>>) {
    let rows = Vec::from_iter(counts.rows().filter(|row| row.is_weaker_first));
    let (with_count, without_count): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row.count.is_ok());
    let columns = columns(game);
    document.heading("Break-even counts");
    document.text("How many of one ship win as often as they lose against one of another:");
    columns.show_first(document, with_count.iter().copied());
    if rows.iter().any(|row| row.count.is_ok_and(is_rough)) {
        document.note("A count between 1 and 2 is only a rough guide, since a second ship changes a fight utterly.");
    }
    if rows.len() > MAX_SHOWN_ROWS {
        columns.show_appendix(document, "Every break-even count", with_count);
    }
    columns.store_streamed(document, "break_even", move |sink| counts.rows().try_for_each(sink));
    let fights = rows.iter().filter_map(|row| Some((row.fleets.as_ref()?, &row.policies)));
    policy_columns::<Side>().show_appendix(
        document,
        "The policies in those fights",
        fights.take(MAX_APPENDIX_ROWS),
    );
    Columns::<BreakEven>::new()
        .shown("No count for", |row| Cell::text(versus(&row.sides)))
        .shown("Because", reason_cell)
        .show_first(document, without_count);

    let harmless =
        Vec::from_iter(rows.iter().filter(|row| matches!(row.count, Err(NoCount::Harmless(_)))));
    for (number, row) in (1..=MAX_HARMLESS_FINDINGS).zip(&harmless) {
        let [weak, strong] = row.sides.each_ref().map(Term::side);
        let mut finding = message!(
            "No number of {} can hurt {}: its heaviest blow takes no HP from it.",
            weak,
            strong
        );
        if let (MAX_HARMLESS_FINDINGS, more @ 1..) = (number, harmless.len() - number) {
            finding.append(format!(" The same holds for {}.", pluralize(more, "more pairing")));
        }
        document.finding(finding);
    }
}
