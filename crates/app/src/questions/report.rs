//! `report`: the other answers, on one page.

use std::sync::Arc;

use seatrial_config::{Faults, Part, Side, key_of};
use seatrial_kernel::Outcome;
use seatrial_report::{Block, Cell, Document, Table, Unit, thousands};
use seatrial_sim::studies::audit::{audit, even_fleets};
use seatrial_sim::studies::balance::Dials;
use seatrial_sim::studies::balance::money::{MOST_SHIPS, Market};
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::matrix::{Row, matrix};
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::tactics::own_and_best;
use seatrial_sim::{Square, Tactics, Tally};

use super::value;
use crate::inputs::Inputs;
use crate::present::{
    amount, duel_record, interval, listed, more_money, pair, percent, undecided, unpriced, versus,
};
use crate::session::Session;

/// Tactics and rulings take many fights for each pairing, so a large roster gets a sample.
const MOST_STUDIED: usize = 12;

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    pin: Option<&str>,
) -> Result<Document, Faults> {
    let read = inputs.game();
    let sides = inputs.sides(&read, typed);
    let ships = sides.as_deref().map(value::ships_in);
    let pinned = value::pinned(&mut inputs, &read, ships.as_deref(), pin);
    let (session, (sides, ships)) = inputs.finish(read, sides.zip(ships))?;
    let (runner, game) = (&session.runner, &session.game);
    let (mut document, mut advice) =
        (session.document(format!("{}: balance report", game.title())), Vec::new());

    let rows = Arc::new(matrix(&runner.part(0.03), game, &sides).await);
    document.heading("Who beats whom");
    super::matrix::add(&mut document, &session, &sides, &rows);
    document.file_findings();
    document.heading("The ships");
    super::ships::add_stats(&mut document, game, |ship| ships.iter().any(|part| part.ship == ship));

    if let unpriced @ [_, ..] = &Vec::from_iter(unpriced(game, &sides))[..] {
        advice.push(format!(
            "Prices are not judged, since there is no cost for {}.",
            listed(unpriced)
        ));
    } else if ships.len() > 1 {
        let priced = value::add(&mut document, &session.pricing(0.45), &ships, pinned).await;
        advice = value::advice(&priced);
        if !advice.is_empty() {
            let played = if session.request.tactics == Some(Tactics::Own) {
                ""
            } else {
                ", with ships played at their best"
            };
            let basis = format!(
                "Those prices are for fights of {} a side{played}.",
                thousands(priced.budget)
            );
            advice.push(
                Vec::from_iter([basis].into_iter().chain(session.rests_on([priced.assumed])))
                    .join(" "),
            );
        }
        // They belong under the table of prices.
        let (findings, at) = (
            document.findings.drain(..).map(Block::Text),
            document.blocks.iter().rposition(|block| matches!(block, Block::DotPlot(_))),
        );
        document
            .blocks
            .splice(at.map_or(document.blocks.len()..document.blocks.len(), |at| at..at), findings);
        if ships.len() <= MOST_SHIPS {
            advice.extend(
                add_proposal(&mut document, &session.pricing(0.25), &ships, pinned, priced).await,
            );
        }
    }
    add_lengths(&mut document, &sides, &rows);
    document.file_findings();

    let mut pairings = super::audit::or_each_pair(
        even_fleets(&break_evens(&runner.part(0.05), game, &ships).await),
        &sides,
    );
    if pairings.len() > MOST_STUDIED {
        pairings = (0..MOST_STUDIED)
            .map(|at| pairings[at * pairings.len() / MOST_STUDIED].clone())
            .collect();
    }
    let tactics = add_tactics(
        &mut document,
        &session,
        &own_and_best(&runner.part(0.4), game, &pairings).await,
    );
    document.heading("Rulings that matter");
    let trials = audit(runner, game, &pairings).await?;
    super::audit::add(&mut document, &session, &pairings, &trials, false);
    document.file_findings();
    advice.extend(super::audit::advice(&session, &pairings, &trials).into_iter().chain(tactics));
    document.findings =
        if advice.is_empty() { vec!["Nothing here calls for a change.".into()] } else { advice };
    Ok(document)
}

/// Returns advice, if other prices would be more even.
async fn add_proposal(
    document: &mut Document,
    session: &Session<'_>,
    ships: &[Part],
    pinned: Option<usize>,
    priced: Prices,
) -> Option<String> {
    let price =
        |ship: &Part| key_of(["ships", &session.game.catalog().ships[ship.ship].name, "cost"]);
    let kept = Vec::from_iter(pinned.map(|at| price(&ships[at])));
    let dials = Dials::read(&session.game, &Vec::from_iter(ships.iter().map(price)), &kept).ok()?;
    let market = Market { ships, budget: session.request.budget.map(Into::into) };
    if market.too_dear(&session.game).is_some() {
        return None;
    }
    let evened =
        market.even_out(&session.runner, &session.game, &dials, Some(priced.ladders), 1).await;
    document.heading("Proposed prices");
    document.text("The fewest and roundest changes that even out fights for equal money. `seatrial balance --out FILE.toml` writes such prices as a game file.");
    super::balance::add_evened(document, session, ships, &evened);
    document.file_findings();
    let new = |ship: &Part| {
        let [old, new] =
            [&session.game, &evened.game].map(|game| game.catalog().ships[ship.ship].cost);
        (old != new)
            .then(|| format!("{} {}", session.game.catalog().ships[ship.ship].name, thousands(new)))
    };
    let worst = evened.needs[1].first().filter(|_| !evened.changes.is_empty())?;
    Some(format!(
        "For the most even fights, try {}, and keep any other price. Then no side needs over {} to draw level, for {} a side.",
        listed(ships.iter().filter_map(new)),
        more_money(worst.needs.value.max(1.0)),
        thousands(evened.budgets[1])
    ))
}

fn add_lengths(document: &mut Document, sides: &[Side], rows: &Square<Row>) {
    document.heading("Fight lengths");
    document.text("The mean length of each pairing, in rounds:");
    document.blocks.push(super::matrix::heat_map(sides, rows, Unit::Amount, Tally::mean_rounds));
    let rounds = |row: &Row| row.tally.mean_rounds().value;
    let by_length = |one: &&Row, other: &&Row| rounds(one).total_cmp(&rounds(other));
    if let (Some(shortest), Some(longest), 2..) =
        (rows.once().iter().min_by(by_length), rows.once().iter().max_by(by_length), sides.len())
    {
        let [shortest, longest] = [shortest, longest]
            .map(|row| format!("{} rounds ({})", amount(rounds(row)), versus(&row.sides)));
        document.findings.push(format!("Fights last from {shortest} to {longest}."));
    }
}

/// Returns advice, if tactics matter.
fn add_tactics(
    document: &mut Document,
    session: &Session,
    compared: &[[Row; 2]],
) -> Option<String> {
    let wins = |row: &Row| row.tally.rate(Outcome::AWins);
    let records = compared.iter().flat_map(|rows| {
        rows.iter()
            .zip([Tactics::Own, Tactics::Best])
            .map(|(row, tactics)| duel_record(row, tactics))
    });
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
    let swing = |[own, best]: &[Row; 2]| (wins(best).value - wins(own).value).abs();
    let [own, best] = compared
        .iter()
        .max_by(|one, other| swing(one).total_cmp(&swing(other)))
        .filter(|rows| swing(rows) >= 0.1)?;
    let ([a, b], [before, after]) = (&own.sides, [own, best].map(|row| percent(wins(row).value)));
    let told = format!(
        "Check that your players' tactics are the ones assumed: {a} beats {b} {before} of the time, but {after} when both fight their best."
    );
    Some(Vec::from_iter([told].into_iter().chain(session.rests_on([best.assumed]))).join(" "))
}
