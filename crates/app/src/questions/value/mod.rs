//! `value`: what each ship is worth.

mod budgets;
mod counts;
mod findings;
mod prices;
mod repricing;
mod scale;

use std::sync::Arc;

use seatrial_config::{Fault, Faults, Game, Part, Side};
use seatrial_report::Document;
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::budget::budget;
use seatrial_sim::studies::prices::{Prices, prices, usual_budget};

use super::search::propose;
use crate::ValueTable;
use crate::inputs::{Inputs, Read};
use crate::session::Session;
pub use findings::advice;

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    pin: Option<&str>,
    table: ValueTable,
) -> Result<Document, Faults> {
    let read = inputs.game();
    let sides = inputs.sides(&read, typed);
    inputs.need_prices(&read, sides.iter().flatten());
    let ships = sides.and_then(|sides| inputs.faults.keep(single_ships(&sides, !typed.is_empty())));
    let pinned = pinned(&mut inputs, &read, ships.as_deref(), pin);
    let (session, ships) = inputs.finish(read, ships)?;
    let (session, only) = (session.pricing(1.0), session.request.only_first_table.then_some(table));
    let mut document = session.document("What each ship is worth");
    if only == Some(ValueTable::BreakEven) {
        counts::add(
            &mut document,
            &session,
            &Arc::new(break_evens(&session.runner, &session.game, &ships).await),
        );
        return Ok(document);
    }
    let priced = add(&mut document, &session.pricing(0.85), &ships, pinned).await;
    if only.is_none_or(|table| table == ValueTable::Budget) {
        budgets::add(
            &mut document,
            &session,
            &budget(&session.runner, &session.game, &ships, priced.budget).await,
            &priced,
        );
    }
    let name = ["prices", "break_even", "budget", "scale"][table as usize];
    document.tables.sort_by_key(|table| table.name != name);
    if let Ok(fair) = repricing::at_fair_prices(&session.game, &priced) {
        propose(&mut document, &fair, &session.opened)?;
    }
    Ok(document)
}

/// Adds the fair prices and the break-even counts.
pub async fn add(
    document: &mut Document,
    session: &Session<'_>,
    ships: &[Part],
    pinned: Option<usize>,
) -> Prices {
    let (runner, game) = (&session.runner, &session.game);
    let money = session.request.budget.map_or_else(|| usual_budget(game, ships), Into::into);
    let counts = Arc::new(break_evens(&runner.part(0.2), game, ships).await);
    let priced = prices(runner, game, ships, &counts, money, pinned).await;
    prices::add(document, session, &priced, pinned);
    scale::add(document, &priced);
    counts::add(document, session, &counts);
    priced
}

/// The place among `ships` of the one that keeps its price.
pub fn pinned(
    inputs: &mut Inputs,
    read: &Read,
    ships: Option<&[Part]>,
    pin: Option<&str>,
) -> Option<usize> {
    let side = inputs.faults.keep(read.names.as_ref()?.read(pin?))?;
    inputs.faults.keep(place_of(&side, read.game.as_ref()?, ships?))
}

fn place_of(pin: &Side, game: &Game, ships: &[Part]) -> Result<usize, Fault> {
    let alike = || ships.iter().position(|ship| pin.parts() == [Part { policy: None, ..*ship }]);
    match ships.iter().position(|ship| pin.parts() == [*ship]).or_else(alike) {
        None => Err(Fault::new(format!(
            "`{pin}` is pinned, but is not one of the single ships that are weighed"
        ))),
        Some(_) if game.fighting_cost(pin) == 0 => Err(Fault::new(format!(
            "none of the price of `{pin}` pays for fighting, so the others cannot be scaled to it"
        ))
        .help("pin another ship")),
        Some(place) => Ok(place),
    }
}

/// For a command that weighs single ships.
pub fn refuse_fleets(command: &str, typed: &[Side]) -> Result<(), Fault> {
    let Some(fleet) = typed.iter().find(|side| side.ships() > 1) else { return Ok(()) };
    Err(Fault::new(format!("`{command}` weighs single ships, and `{fleet}` is a fleet"))
        .help("it finds the fleets itself"))
}

fn single_ships(sides: &[Side], typed: bool) -> Result<Vec<Part>, Fault> {
    if typed {
        refuse_fleets("value", sides)?;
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
