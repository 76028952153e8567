//! Fights at equal budgets.

use std::collections::HashMap;
use std::sync::Arc;

use seatrial_config::Side;
use seatrial_kernel::{Outcome, limits};
use seatrial_report::{Cell, Data, Document, Unit, thousands};
use seatrial_sim::Mirror;
use seatrial_sim::studies::matrix::{Row, round_robin};
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::BySize;

use super::proposal::Evenness;
use crate::present::{
    columns, counted, duel_record, holds_record, interval, listed, more_money, show_first, versus,
};
use crate::session::Session;

/// Fights the fleets that the budget buys at the listed prices. `evenness` is that of those prices.
pub async fn add(
    document: &mut Document,
    session: &Session<'_>,
    priced: &Prices,
    sizes: &BySize,
    evenness: &Evenness,
) {
    let (game, money) = (&session.game, priced.budget);
    let bought =
        priced.prices.iter().enumerate().filter(|(_, price)| (1..=money).contains(&price.cost));
    let (fleets, places): (Vec<_>, Vec<_>) =
        bought.map(|(at, price)| (game.buy(&price.ship, money), at)).unzip();
    let rows = Arc::new(round_robin(&session.runner, game, &fleets, priced.market.effort).await);

    let counts =
        sizes.counts.iter().filter_map(|row| Some(((row.ships, row.b_count), row.count.ok()?)));
    let (counts, places) = (
        HashMap::<_, _>::from_iter(counts),
        HashMap::<_, _>::from_iter(fleets.iter().cloned().zip(places)),
    );
    let (unspent, tactics, stamps) =
        (move |cost: u128| Cell::whole(money - cost), session.runner.tactics(), document.stamps());
    let record = move |row: Row| {
        let [a, b] = &row.sides;
        let count = counts.get(&([places[a], places[b]], b.ships()));
        let needs = count
            .map(|count| count.map(|count| count * f64::from(b.ships()) / f64::from(a.ships())));
        [
            vec![("budget", Cell::whole(money))],
            duel_record(&row, tactics),
            ["a_unspent", "b_unspent"]
                .into_iter()
                .zip(row.costs.map(|cost| cost.map(unspent).into()))
                .collect(),
            columns(["a_needs", "a_needs_low", "a_needs_high"], needs, Unit::Amount),
            stamps.clone(),
            holds_record(&row),
        ]
        .concat()
    };
    let header = [
        "budget",
        "a",
        "b",
        "duels",
        "a_wins",
        "b_wins",
        "a_fled",
        "b_fled",
        "draws",
        "timeouts",
        "a_win_rate",
    ];
    let stored = rows.clone();
    document.store(Data::streamed("budget", &header, move |sink| {
        stored.rows().map(&record).try_for_each(sink)
    }));

    if !fleets.is_empty() {
        document.heading(format!("Equal budgets of {}, at the listed prices", thousands(money)));
    }
    let beaten =
        |at: usize| rows.row(at).filter(|row| row.judged.score_estimate().low > 0.0).count();
    document.show(fleets.iter().enumerate().map(|(at, fleet)| {
        vec![
            ("Fleet", Cell::text(fleet)),
            ("Cost", Cell::whole(game.cost(fleet))),
            ("Unspent", unspent(game.cost(fleet))),
            ("Fleets beaten", Cell::whole(beaten(at))),
        ]
    }));
    show_fights(document, rows.once(), evenness);
    if fleets.iter().any(|fleet| fleet.ships() == limits::SHIPS) {
        document.note(format!("A fleet stops at the limit of {}.", counted(limits::SHIPS, "ship")));
    }
    for (costs, why) in [
        (0..=0, "free, so no budget limits the fleet"),
        (money + 1..=u128::MAX, "the budget does not buy one"),
    ] {
        let ships = listed(
            priced
                .prices
                .iter()
                .filter(|price| costs.contains(&price.cost))
                .map(|price| &price.ship),
        );
        document.findings.extend(
            (!ships.is_empty()).then(|| format!("Left out at equal budgets: {ships} ({why}).")),
        );
    }
    if let Some(best) =
        (0..fleets.len()).rev().max_by_key(|&at| beaten(at)).filter(|&at| beaten(at) > 0)
    {
        let others = match fleets.len() - 1 {
            1 => "the other fleet".into(),
            others => format!("{} of the {}", beaten(best), counted(others, "other fleet")),
        };
        let (best, least) = (&fleets[best], fleets.iter().map(|fleet| game.cost(fleet)).min());
        let why = match least.filter(|&least| priced.are_fair() && least < game.cost(best)) {
            Some(least) => format!(
                " Its price is fair, but whole ships leave its foes with up to {} unspent. A larger --budget makes that matter less.",
                thousands(money - least)
            ),
            None => String::new(),
        };
        document.findings.push(format!(
            "At the listed prices, the best buy for {} is {best}, which beats {others}.{why}",
            thousands(money)
        ));
    }
}

fn show_fights(document: &mut Document, rows: &[Row], evenness: &Evenness) {
    let outspends =
        evenness.mismatches.iter().map(|mismatch| (&mismatch.fleets, mismatch.outspend.value));
    let outspends = HashMap::<&[Side; 2], _>::from_iter(outspends);
    // The loser comes first, since it is the one that needs more.
    let shown =
        rows.iter().cloned().map(|row| if row.judged.score() > 0.0 { row.mirrored() } else { row });
    let records = shown.map(|row| {
        let needs = match outspends.get(&row.sides) {
            Some(&outspend) if outspend >= 1.005 => more_money(outspend),
            Some(_) => "no more".into(),
            None if outspends.contains_key(&row.clone().mirrored().sides) => "no more".into(),
            None => "no count is known".into(),
        };
        let wins = row.judged.rate(Outcome::AWins);
        vec![
            ("a v b", Cell::text(versus(&row.sides))),
            ("a wins", Cell::rate(wins.value)),
            ("95% interval", interval(wins, Unit::Rate)),
            ("To draw level, a must spend", Cell::text(needs)),
        ]
    });
    show_first(document, records);
    if !rows.is_empty() {
        document.note("The last column is measured against what b spends. A fleet that needs no more than that lost because it left more money unspent.");
    }
}
