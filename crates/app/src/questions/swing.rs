//! The part of `duel` that says how swingy a fight is.

use seatrial_kernel::{Explanation, Factor};
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::stats::{Z95, wilson};

use crate::present::{columns, interval, listed, percent, with_interval};

pub fn add(
    document: &mut Document,
    Explanation { initiative, behind, .. }: &Explanation,
    [a, b]: &[String; 2],
) {
    let rate = |factor: Factor| (factor.duels > 0).then(|| wilson(factor.wins, factor.duels, Z95));
    let comebacks = [0, 1].map(|side| behind.of(side, side));
    let either = Factor {
        duels: comebacks[0].duels + comebacks[1].duels,
        wins: comebacks[0].wins + comebacks[1].wins,
    };
    let [first, second] = [0, 1].map(|side| initiative.of(side, 0));
    let worth = rate(first).zip(rate(second)).map(|(first, second)| first.since(second));
    let measures = [
        ("comeback", "The side that is behind at half time wins".to_owned(), either),
        ("a_comeback", format!("{a} wins from behind"), comebacks[0]),
        ("b_comeback", format!("{b} wins from behind"), comebacks[1]),
        ("a_wins_with_initiative", format!("{a} wins, having won initiative"), first),
        ("a_wins_without_initiative", format!("{a} wins, having lost it"), second),
    ];
    let record = |measure: &str, duels: u64, figure| {
        [
            vec![("measure", measure.into()), ("duels", Cell::whole(duels))],
            columns(["rate", "low", "high"], figure, Unit::Rate),
        ]
        .concat()
    };
    let records =
        measures.iter().map(|&(measure, _, factor)| record(measure, factor.duels, rate(factor)));
    document.store(Table::from_records(
        "swing",
        records.chain([record("initiative_worth", first.duels + second.duels, worth)]),
    ));

    document.heading("How swingy it is");
    document.show(measures.iter().filter_map(|&(_, ref told, factor)| {
        let rate = rate(factor)?;
        Some(vec![
            ("How often", Cell::text(told)),
            ("Share", Cell::rate(rate.value)),
            ("95% interval", interval(rate, Unit::Rate)),
            ("Of duels", Cell::whole(factor.duels)),
        ])
    }));
    document.note("A side is behind if it has the smaller share of its HP left after half of that duel's rounds. It has won initiative if it takes the first turn.");
    let from_behind = [a, b].into_iter().zip(comebacks).filter_map(|(side, factor)| {
        Some(format!("{side} wins {} of the time", percent(rate(factor)?.value)))
    });
    let comeback = Some(listed(from_behind))
        .filter(|told| !told.is_empty())
        .map(|told| format!("When it is behind at half time, {told}."));
    let worth = worth.map(|worth| {
        format!(
            "Winning initiative is worth {} points of {a}'s win rate.",
            with_interval(worth, Unit::Points)
        )
    });
    document.findings.extend(
        Some(Vec::from_iter(comeback.into_iter().chain(worth)).join(" "))
            .filter(|told| !told.is_empty()),
    );
}
