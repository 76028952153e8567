//! `value`: what each ship is worth.

mod budgets;
mod counts;
pub mod findings;
mod prices;
pub mod proposal;
mod repricing;
mod scale;

use std::sync::Arc;

use seatrial_config::{Fault, Faults, Game, Part, Side};
use seatrial_report::Document;
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::prices::{Market, Prices, prices};
use seatrial_sim::studies::scale::{BySize, LARGE};

use super::search;
use crate::ValueTable;
use crate::inputs::{Inputs, Read};
use crate::session::Session;
use proposal::Evenness;
pub use repricing::reprice;

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    pin: Option<&str>,
    table: ValueTable,
    effort: u32,
) -> Result<Document, Faults> {
    let read = search::open(&mut inputs, effort);
    let sides = inputs.sides(&read, typed);
    inputs.need_prices(&read, sides.iter().flatten());
    let ships = sides.and_then(|sides| inputs.faults.keep(single_ships(&sides, !typed.is_empty())));
    let market = market(&mut inputs, &read, ships, pin, effort);
    let (session, market) = inputs.finish(read, market)?;
    let (session, only) = (session.pricing(1.0), session.request.only_first_table.then_some(table));
    let (runner, game) = (&session.runner, &session.game);
    let mut document = session.document("What each ship is worth");
    if only == Some(ValueTable::BreakEven) {
        counts::add(
            &mut document,
            &session,
            &Arc::new(break_evens(runner, game, &market.ships, effort).await),
        );
        return Ok(document);
    }
    let part = if only == Some(ValueTable::Prices) { 1.0 } else { 0.4 };
    let (mut found, proposed) = add_prices(&mut document, &session.pricing(part), &market).await?;
    if only != Some(ValueTable::Prices) {
        let (sizes, listed) =
            add_limits(&mut document, &session.pricing(0.7), &mut found, &proposed).await;
        if only != Some(ValueTable::Scale) {
            budgets::add(&mut document, &session, &found, &sizes, &listed).await;
        }
    }
    document.findings.extend(session.rests_on([found.assumed]));
    document.findings.extend(findings::proposed_prices(&found, &proposed));
    let name = ["prices", "break_even", "budget", "scale"][table as usize];
    document.tables.sort_by_key(|table| table.name != name);
    search::propose(&mut document, &proposed, &session.opened)?;
    Ok(document)
}

/// Adds the fair prices. Returns them, and the game with the prices that are proposed.
pub async fn add_prices(
    document: &mut Document,
    session: &Session<'_>,
    market: &Market,
) -> Result<(Prices, Game), Faults> {
    let found = prices(&session.runner, &session.game, market).await;
    let proposed = reprice(&session.game, &found, |_, hull| Some(hull))?;
    prices::add(document, session, &found, &proposed);
    search::store_changes(document, &proposal::price_changes(&session.game, &proposed));
    Ok((found, proposed))
}

/// Adds how far the prices hold, and the break-even counts. Returns the counts by size, and how even the listed prices are.
pub async fn add_limits(
    document: &mut Document,
    session: &Session<'_>,
    found: &mut Prices,
    proposed: &Game,
) -> (BySize, Evenness) {
    let runner = &session.runner;
    let [listed, after] =
        Evenness::before_and_after(&runner.part(0.2), found, [&session.game, proposed]).await;
    let sizes = found.by_size(&runner.part(0.9)).await;
    let large = Evenness::find(runner, found, proposed, LARGE).await;

    let is_repriced = findings::proposed_prices(found, proposed).is_some();
    let prices = if is_repriced { "the proposed prices" } else { "these prices" };
    if is_repriced {
        listed.show(document, "At the listed prices");
        let worst = listed
            .worst()
            .map(|told| format!("At the listed prices, the worst mismatch is that {told}."));
        document.findings.extend(worst);
    }
    [&after, &large].iter().for_each(|stage| stage.show(document, &format!("At {prices}")));
    document.findings.extend(findings::limits(prices, &[&after, &large]));
    document.findings.extend(findings::other_sizes(found, &sizes));
    proposal::store_needs(document, [&listed, &after]);
    scale::add(document, found, &sizes);
    counts::add(document, session, &Arc::new(found.break_evens()));
    (sizes, listed)
}

/// Reads the terms on which `ships` are to be priced. `pin` names the ship that keeps its price.
pub fn market(
    inputs: &mut Inputs,
    read: &Read,
    ships: Option<Vec<Part>>,
    pin: Option<&str>,
    effort: u32,
) -> Option<Market> {
    let pin = pin.and_then(|pin| inputs.faults.keep(read.names.as_ref()?.read(pin)));
    let (game, ships) = read.game.as_ref().zip(ships)?;
    Some(Market {
        pinned: pin
            .and_then(|pin| inputs.faults.keep(place_of(&pin, game, &ships)))
            .into_iter()
            .collect(),
        ships,
        budget: inputs.request.budget.map(Into::into),
        effort,
        is_first_glance: inputs.request.is_first_glance,
    })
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
