//! `value`: what each ship is worth.

mod budgets;
mod counts;
mod prices;

use std::sync::Arc;

use seatrial_config::{Fault, Faults, Part, Side};
use seatrial_report::Document;
use seatrial_sim::Square;
use seatrial_sim::studies::break_even::{BreakEven, break_evens};
use seatrial_sim::studies::budget::budget;

use crate::ValueTable;
use crate::inputs::Inputs;
use crate::session::Session;

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    money: Option<u64>,
    table: ValueTable,
) -> Result<Document, Faults> {
    let read = inputs.game();
    let sides = inputs.sides(&read, typed);
    inputs.need_prices(&read, sides.iter().flatten());
    let ships = sides.and_then(|sides| inputs.faults.keep(single_ships(&sides, !typed.is_empty())));
    let (session, ships) = inputs.finish(read, ships)?;
    let mut document = session.document("What each ship is worth");
    let wanted = |budgets: bool| {
        !session.request.only_first_table || (table == ValueTable::Budget) == budgets
    };
    if wanted(false) {
        let runner = session.runner.part(if wanted(true) { 0.7 } else { 1.0 });
        add(
            &mut document,
            &session,
            &ships,
            &Arc::new(break_evens(&runner, &session.game, &ships).await),
        );
    }
    if wanted(true) {
        budgets::add(
            &mut document,
            &session,
            &budget(session.runner, &session.game, &ships, money.map(Into::into)).await,
        );
    }
    let first = (table as usize).min(document.tables.len() - 1);
    document.tables[..=first].rotate_right(1);
    Ok(document)
}

fn single_ships(sides: &[Side], typed: bool) -> Result<Vec<Part>, Fault> {
    if let Some(fleet) = sides.iter().find(|side| side.ships() > 1 && typed) {
        return Err(Fault::new(format!("`value` weighs single ships, and `{fleet}` is a fleet"))
            .help("it finds the fleets itself"));
    }
    let ships = ships_in(sides);
    if ships.len() < 2 {
        let message = format!(
            "`value` weighs ships against each other, so it needs at least two, and has only {}",
            sides[0]
        );
        return Err(Fault::new(message).help("add another ship, or use `seatrial duel`"));
    }
    Ok(ships)
}

/// Each ship of some sides, once.
pub fn ships_in(sides: &[Side]) -> Vec<Part> {
    let mut seen = std::collections::HashSet::new();
    sides
        .iter()
        .flat_map(Side::parts)
        .map(|&part| Part { count: 1, ..part })
        .filter(|part| seen.insert(*part))
        .collect()
}

/// Adds the fair prices and the break-even counts.
pub fn add(
    document: &mut Document,
    session: &Session,
    ships: &[Part],
    counts: &Arc<Square<BreakEven>>,
) {
    prices::add(document, session, ships, counts);
    counts::add(document, session, counts);
}
