//! Fights at equal budgets.

use std::collections::HashMap;
use std::sync::Arc;

use seatrial_kernel::{Outcome, limits};
use seatrial_report::{Cell, Data, Document, Unit, thousands};
use seatrial_sim::Mirror;
use seatrial_sim::studies::budget::Budget;
use seatrial_sim::studies::matrix::Row;
use seatrial_sim::studies::prices::Prices;

use crate::present::{
    columns, counted, duel_record, interval, listed, more_money, show_first, versus,
};
use crate::session::Session;

pub fn add(document: &mut Document, session: &Session, found: &Budget, priced: &Prices) {
    let (money, tactics, rows) = (found.budget, session.runner.tactics(), found.rows.clone());
    let counts = HashMap::<_, _>::from_iter(
        priced.scale.iter().filter_map(|row| Some(((row.ships, row.b_count), row.count.ok()?))),
    );
    let places =
        HashMap::<_, _>::from_iter(found.fleets.iter().cloned().zip(found.places.iter().copied()));
    let needs = Arc::new(move |Row { sides: [a, b], .. }: &Row| {
        let count = counts.get(&([places[a], places[b]], b.ships()))?;
        Some(count.map(|count| count * f64::from(b.ships()) / f64::from(a.ships())))
    });
    let (unspent, stored_needs) = (move |cost: u128| Cell::whole(money - cost), needs.clone());
    let record = move |row: Row| {
        let left = Vec::from_iter(
            ["a_unspent", "b_unspent"]
                .into_iter()
                .zip(row.costs.map(|cost| cost.map(unspent).into())),
        );
        let needs =
            columns(["a_needs", "a_needs_low", "a_needs_high"], stored_needs(&row), Unit::Amount);
        [vec![("budget", Cell::whole(money))], duel_record(&row, tactics), left, needs].concat()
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
    document.store(Data::streamed("budget", &header, move |sink| {
        rows.rows().map(&record).try_for_each(sink)
    }));

    if !found.fleets.is_empty() {
        document.heading(format!("Equal budgets of {}", thousands(found.budget)));
    }
    let others = found.fleets.len().saturating_sub(1);
    let beaten = |at: usize| {
        found
            .rows
            .row(at)
            .map(|row| session.runner.judged(row.tally))
            .filter(|tally| tally.score() > 2.0 * tally.score_error())
            .count()
    };
    document.show(found.fleets.iter().enumerate().map(|(at, fleet)| {
        let cost = session.game.cost(fleet);
        vec![
            ("Fleet", Cell::text(fleet)),
            ("Cost", Cell::whole(cost)),
            ("Unspent", unspent(cost)),
            ("Fleets beaten", Cell::whole(beaten(at))),
        ]
    }));
    // The loser comes first, since it is the one that needs more.
    let shown = Vec::from_iter(found.rows.once().iter().cloned().map(|row| {
        if session.runner.judged(row.tally).score() > 0.0 { row.mirrored() } else { row }
    }));
    show_first(
        document,
        shown.iter().map(|row| {
            let wins = session.runner.judged(row.tally).rate(Outcome::AWins);
            let needs = needs(row).map(|needs| {
                Cell::text(if needs.value < 1.005 {
                    "no more".into()
                } else {
                    more_money(needs.value)
                })
            });
            vec![
                ("a v b", Cell::text(versus(&row.sides))),
                ("a wins", Cell::rate(wins.value)),
                ("95% interval", interval(wins, Unit::Rate)),
                ("To draw level, a must spend", needs.unwrap_or("no count is known".into())),
            ]
        }),
    );
    if !shown.is_empty() {
        document.note("That is more than a spends here, which may be less than b does.");
    }
    let mut left_out = Vec::new();
    for (ships, why) in [
        (&found.free, "free, so no budget limits the fleet"),
        (&found.too_dear, "the budget does not buy one"),
    ] {
        left_out.extend(
            (!ships.is_empty())
                .then(|| format!("Left out at equal budgets: {} ({why}).", listed(ships))),
        );
    }
    if found.fleets.iter().any(|fleet| fleet.ships() == limits::SHIPS) {
        document.note(format!("A fleet stops at the limit of {}.", counted(limits::SHIPS, "ship")));
    }
    document.findings.extend(left_out);
    if let Some(best) =
        (0..found.fleets.len()).rev().max_by_key(|&at| beaten(at)).filter(|&at| beaten(at) > 0)
    {
        let (budget, fleet) = (thousands(found.budget), &found.fleets[best]);
        document.findings.push(format!(
            "The best buy for {budget} is {fleet}, which beats {} of the {}.",
            beaten(best),
            counted(others, "other fleet")
        ));
    }
}
