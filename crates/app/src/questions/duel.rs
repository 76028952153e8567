//! `duel`: who wins one pairing.

use seatrial_config::Faults;
use seatrial_kernel::Outcome;
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::Tactics;
use seatrial_sim::studies::matrix::{self, Row};
use seatrial_sim::studies::other_policies::{A_LOT, Switch, other_policies};

use super::explanation;
use crate::inputs::Inputs;
use crate::present::{
    FLIGHT_LOSES, amount, columns, counted, duel_record, holds_record, note_fleets, percent,
    stalemates, undecided, versus, with_interval,
};
use crate::session::Session;

pub async fn answer(inputs: Inputs<'_>, typed: [&str; 2]) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_pair(typed)?;
    let (runner, game) = (&session.runner, &session.game);
    // Counting every event is slower, and the first table shows none of it.
    let (row, explained) = if session.request.only_first_table {
        (matrix::duel(runner, game, sides.each_ref()).await, None)
    } else {
        let explained = matrix::explain(&runner.part(0.95), game, sides.each_ref()).await;
        (explained.row.clone(), Some(explained))
    };

    let mut document = session.document(format!(
        "{}: {}",
        versus(row.fleets()),
        counted(row.tally.duels(), "duel")
    ));
    document.store(Table::from_records(
        "duel",
        [[duel_record(&row, runner.tactics()), document.stamps(), holds_record(&row)].concat()],
    ));
    note_fleets(&mut document, [&row]);
    document.findings.push(finding(&row));
    document.findings.extend((row.judged != row.tally).then(|| FLIGHT_LOSES.into()));
    document.findings.extend(session.rests_on([row.assumed]));
    document.findings.extend(stalemates(game, [&row]));
    if let Some(explained) = &explained {
        explanation::add(&mut document, &session, explained);
    }
    if explained.is_some() && runner.tactics() == Tactics::Own {
        add_switches(&mut document, &session, &row, &other_policies(runner, game, &row).await);
    }
    Ok(document)
}

fn finding(row: &Row) -> String {
    let ([a, b], tally) = (explanation::labels(row.fleets()), &row.judged);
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

fn add_switches(document: &mut Document, session: &Session, fought: &Row, switches: &[Switch]) {
    let wins = |row: &Row, side: usize| row.tally.rate([Outcome::AWins, Outcome::BWins][side]);
    let header = ["side", "policy", "duels", "win_rate", "win_low", "win_high"];
    let records = switches.iter().map(|&Switch { side, ref row }| {
        let which = vec![
            ("side", ["a", "b"][side].into()),
            ("policy", Cell::text(&row.policies[side])),
            ("duels", Cell::whole(row.tally.duels())),
        ];
        [which, columns(["win_rate", "win_low", "win_high"], Some(wins(row, side)), Unit::Rate)]
            .concat()
    });
    document.store(Table::from_records("other_policies", records).or_header(&header));
    for &Switch { side, ref row } in switches {
        let (now, then) = (wins(fought, side), wins(row, side));
        if then.value - now.value >= A_LOT && then.since(now).low >= A_LOT / 2.0 {
            let ours = session.rests_on([row.assumed.without(fought.assumed)]);
            document.findings.push(format!(
                "The policy matters: with {} in place of {}, {} would win {}.{} `seatrial tactics` weighs them all.",
                row.policies[side],
                fought.policies[side],
                explanation::labels(fought.fleets())[side],
                with_interval(then, Unit::Rate),
                ours.map_or(String::new(), |ours| format!(" {ours}")),
            ));
        }
    }
}
