//! Break-even counts.

use std::sync::Arc;

use seatrial_config::{Game, Side};
use seatrial_kernel::limits;
use seatrial_report::{Block, Cell, Data, Document, Table, Unit, thousands};
use seatrial_sim::studies::break_even::{BreakEven, NoCount};
use seatrial_sim::{Estimate, Square};

use crate::present::{MOST_SHOWN, amount, columns, counted, interval, pair, show_first, versus};
use crate::session::Session;

/// How many pairings in which one ship cannot hurt the other get a finding of their own.
const MOST_HARMLESS: usize = 3;
const MOST_LISTED: usize = 10_000;

/// The reason beside a count for which [`is_rough`] holds.
pub const ROUGH: &str = "a rough guide, since it lies between one ship and two";

/// Whether a count against one ship lies between one ship and two, either way round. A second ship changes a fight utterly.
pub fn is_rough(count: Estimate) -> bool {
    (0.5..2.0).contains(&count.value) && count.outside(1.0, 1.0)
}

fn reason(found: &BreakEven) -> String {
    why(found.count, found.sides.each_ref())
}

/// Why there is no count, or what one below 1 means.
pub fn why(count: Result<Estimate, NoCount>, sides: [&Side; 2]) -> String {
    match count {
        Err(NoCount::TooMany) => format!("it would take over {} ships", thousands(limits::SHIPS)),
        Err(NoCount::Undecided) => {
            "neither wins one against one: the duels end in timeouts or draws".into()
        }
        Err(NoCount::OutOfReach(side)) => {
            format!(
                "even {} of {} do not beat one {}",
                thousands(limits::SHIPS),
                sides[side],
                sides[1 - side]
            )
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

pub fn add(document: &mut Document, session: &Session, counts: &Arc<Square<BreakEven>>) {
    let game: &Game = &session.game;
    let record = |found: &BreakEven| {
        let count = columns(["count", "count_low", "count_high"], found.count.ok(), Unit::Amount);
        let policies = pair(["a_policy", "b_policy"], found.policies.each_ref());
        [
            pair(["a", "b"], found.sides.each_ref()),
            count,
            vec![("reason", Cell::text(reason(found)))],
            policies,
        ]
        .concat()
    };
    let stored = counts.clone();
    document.store(Data::streamed("break_even", &[], move |sink| {
        stored.rows().try_for_each(|found| sink(record(&found)))
    }));

    let weaker_first: Vec<_> = counts.rows().filter(|found| found.is_weaker_first).collect();
    let record = |found: &BreakEven| {
        let count = found.count.ok()?;
        Some(vec![
            ("It takes", Cell::amount(count.value)),
            (
                "95% interval",
                if is_rough(count) { "rough".into() } else { interval(count, Unit::Amount) },
            ),
            ("of", Cell::text(&found.sides[0])),
            ("costing", Cell::amount(count.value * game.cost(&found.sides[0]) as f64)),
            ("to equal one", Cell::text(&found.sides[1])),
            ("costing", Cell::whole(game.cost(&found.sides[1]))),
        ])
    };
    document.heading("Break-even counts");
    document.text("How many of one ship win as often as they lose against one of another:");
    show_first(document, weaker_first.iter().filter_map(record));
    if weaker_first.iter().any(|found| found.count.is_ok_and(is_rough)) {
        document.note("A count between 1 and 2 is only a rough guide, since a second ship changes a fight utterly.");
    }
    if weaker_first.len() > MOST_SHOWN {
        document.blocks.push(Block::Appendix(
            "Every break-even count".into(),
            Table::from_records("", weaker_first.iter().filter_map(record)),
        ));
    }

    let policies = weaker_first.iter().filter_map(|found| {
        let sides = vec![("a v b", Cell::text(versus(found.fleets.as_ref()?)))];
        Some([sides, pair(["a follows", "b follows"], found.policies.each_ref())].concat())
    });
    document.blocks.push(Block::Appendix(
        "The policies in those fights".into(),
        Table::from_records("", policies.take(MOST_LISTED)),
    ));
    let without = weaker_first.iter().filter(|found| found.count.is_err());
    show_first(
        document,
        without.map(|found| {
            vec![
                ("No count for", Cell::text(versus(&found.sides))),
                ("Because", Cell::text(reason(found))),
            ]
        }),
    );

    let harmless =
        weaker_first.iter().filter(|found| matches!(found.count, Err(NoCount::Harmless(_))));
    for (at, found) in harmless.clone().take(MOST_HARMLESS).enumerate() {
        let more =
            if at + 1 == MOST_HARMLESS { harmless.clone().count() - MOST_HARMLESS } else { 0 };
        let more = if more > 0 {
            format!(" The same holds for {}.", counted(more, "more pairing"))
        } else {
            String::new()
        };
        let [weak, strong] = &found.sides;
        document.findings.push(format!(
            "No number of {weak} can hurt {strong}: its heaviest blow takes no HP from it.{more}"
        ));
    }
}
