//! Fights at equal budgets.

use seatrial_kernel::limits;
use seatrial_report::{Cell, Data, Document, thousands};
use seatrial_sim::studies::budget::Budget;
use seatrial_sim::studies::matrix::Row;

use crate::present::{counted, duel_record, listed, note_policies, result_record, show_first};
use crate::session::Session;

pub fn add(document: &mut Document, session: &Session, found: &Budget) {
    let (money, tactics, rows) = (found.budget, session.runner.tactics(), found.rows.clone());
    let unspent = move |cost: u128| Cell::whole(money - cost);
    let record = move |row: Row| {
        let left = Vec::from_iter(
            ["a_unspent", "b_unspent"]
                .into_iter()
                .zip(row.costs.map(|cost| cost.map(unspent).into())),
        );
        [vec![("budget", Cell::whole(money))], duel_record(&row, tactics), left].concat()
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
        rows.rows().map(record).try_for_each(sink)
    }));

    document.heading(format!("Equal budgets of {}", thousands(found.budget)));
    let others = found.fleets.len().saturating_sub(1);
    let beaten = |at: usize| {
        found.rows.row(at).filter(|row| row.tally.score() > 2.0 * row.tally.score_error()).count()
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
    let once = || found.rows.once().iter();
    show_first(document, once().map(result_record));
    note_policies(document, session.runner, once().map(|row| (&row.sides, &row.policies)));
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
