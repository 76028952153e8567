//! Break-even counts.

use std::sync::Arc;

use seatrial_config::Game;
use seatrial_kernel::limits;
use seatrial_report::{Block, Cell, Data, Document, Table, Unit, thousands};
use seatrial_sim::Square;
use seatrial_sim::studies::break_even::{BreakEven, NoCount};

use crate::present::{
    MOST_SHOWN, amount, columns, counted, interval, note_policies, pair, show_first, versus,
};
use crate::session::Session;

/// How many pairings in which one ship cannot hurt the other get a finding of their own.
const MOST_HARMLESS: usize = 3;

fn reason(found: &BreakEven) -> String {
    match found.count {
        Err(NoCount::Undecided) => {
            "neither wins one against one: the duels end in timeouts, escapes or draws".into()
        }
        Err(NoCount::OutOfReach(side)) => {
            format!(
                "even {} of {} do not beat one {}",
                thousands(limits::SHIPS),
                found.sides[side],
                found.sides[1 - side]
            )
        }
        Err(NoCount::Harmless(side)) => {
            format!("no number of {} can hurt {}", found.sides[side], found.sides[1 - side])
        }
        Err(NoCount::Stalemate(side)) => format!(
            "where fleets of {} stop losing, nearly every duel is a timeout",
            found.sides[side]
        ),
        Ok(count) if count.value < 1.0 => format!(
            "it takes {} of {} to equal one {}",
            amount(1.0 / count.value),
            found.sides[1],
            found.sides[0]
        ),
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

    let weaker_first: Vec<_> = counts.rows().filter(BreakEven::weaker_first).collect();
    let record = |found: &BreakEven| {
        let count = found.count.ok()?;
        Some(vec![
            ("It takes", Cell::amount(count.value)),
            ("95% interval", interval(count, Unit::Amount)),
            ("of", Cell::text(&found.sides[0])),
            ("costing", Cell::amount(count.value * game.cost(&found.sides[0]) as f64)),
            ("to equal one", Cell::text(&found.sides[1])),
            ("costing", Cell::whole(game.cost(&found.sides[1]))),
        ])
    };
    document.heading("Break-even counts");
    document.text("How many of one ship win as often as they lose against one of another:");
    show_first(document, weaker_first.iter().filter_map(record));
    if weaker_first.len() > MOST_SHOWN {
        document.blocks.push(Block::Appendix(
            "Every break-even count".into(),
            Table::from_records("", weaker_first.iter().filter_map(record)),
        ));
    }
    note_policies(
        document,
        session.runner,
        weaker_first
            .iter()
            .map(|found| (found.fleets.as_ref().unwrap_or(&found.sides), &found.policies)),
    );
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
    let measured =
        weaker_first.iter().filter_map(|found| Some((found.count.ok()?.value, &found.sides)));
    if let Some((count, [a, b])) = measured.max_by(|one, other| one.0.total_cmp(&other.0)) {
        let [fleet, single] = [amount(count * game.cost(a) as f64), thousands(game.cost(b))];
        document.findings.push(format!(
            "It takes {} of {a} (costing {fleet}) to equal one {b} ({single}).",
            amount(count)
        ));
    }
}
