//! The part of `duel` that says what house rules did, and the table of events that it shares with
//! the stock rules.

use seatrial_kernel::{Catalog, HouseCounter};
use seatrial_sim::studies::matrix::{ExplainedRow, MatrixRow};

use crate::phrases::side_labels;
use crate::prelude::*;

/// How often one kind of event happened to each side, over all the duels.
pub struct EventRow<'a> {
    /// The topic or the house rule that the event belongs to.
    group: &'a str,
    /// Whether the row above is of another group, so that this one shows its group's name.
    starts_group: bool,
    event: &'a str,
    counts: [u128; 2],
}

impl<'a> EventRow<'a> {
    pub fn new(group: &'a str, event: &'a str, counts: [u128; 2]) -> Self {
        Self { group, starts_group: true, event, counts }
    }

    /// Prepares rows to be shown, with each group's name on its first row only.
    pub fn grouped(rows: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut previous = "";
        rows.map(|row| Self {
            starts_group: std::mem::replace(&mut previous, row.group) != row.group,
            ..row
        })
        .collect()
    }
}

/// Returns the columns of a table of events, whose groups are stored under `group_key`.
pub fn event_columns<'a>(group_key: &str, result: &MatrixRow) -> Columns<'a, EventRow<'a>> {
    let (duels, [a, b]) = (result.tally.duels(), &side_labels(result.fleets()));
    let mean =
        |side: usize| move |row: &EventRow| Cell::amount(row.counts[side] as f64 / duels as f64);
    Columns::<EventRow>::new()
        .stored(group_key, |row| row.group.into())
        .shown("", |row| row.starts_group.then_some(row.group).into())
        .both("measure", "", |row| row.event.into())
        .both("a_per_duel", a, mean(0))
        .both("b_per_duel", b, mean(1))
}

fn happened(event: &HouseCounter) -> bool {
    event.counts != [0; 2]
}

pub fn add(document: &mut Document, catalog: &Catalog, explained: &ExplainedRow) {
    let ExplainedRow { row, explanation, .. } = explained;
    if catalog.effects.is_empty() && explanation.house.is_empty() {
        return;
    }
    let events = || {
        explanation
            .house
            .iter()
            .flat_map(|(rule, events)| events.iter().map(move |event| (rule, event)))
    };
    let columns = event_columns("rule", row);
    let rows = || events().map(|(rule, event)| EventRow::new(rule, &event.what, event.counts));
    columns.store(document, "house_rules", rows());
    document.heading("House rules, in an average duel");
    let shown = EventRow::grouped(rows().filter(|row| row.counts != [0; 2]));
    columns.show(document, &shown);
    if !shown.is_empty() {
        let of_rules = match explanation.house.contains_key("rules") {
            true => " A line of [rules] counts for the ships that it was about.",
            false => "",
        };
        document.note(format!(
            "Each figure is under the side whose ship had the effect, or fired the shot.{of_rules}"
        ));
    }

    let came_up =
        |rule: &str| explanation.house.get(rule).is_some_and(|events| events.iter().any(happened));
    let not_given =
        Vec::from_iter(catalog.effects.iter().filter(|name| !came_up(&format!("effects.{name}"))));
    let columns = Columns::<&String>::new().stored("effect", |name| Cell::text(name));
    columns.store(document, "effects_never_given", &not_given);
    if !not_given.is_empty() {
        document
            .text(format!("Effects that nothing gave in these duels: {}.", list_text(&not_given)));
    }
    let never_ran = events().filter(|(rule, event)| {
        event.is_line && !happened(event) && (came_up(rule) || !rule.starts_with("effects."))
    });
    Columns::<(&String, &HouseCounter)>::new()
        .shown("Rule", |(rule, _)| Cell::text(rule))
        .shown("Line that never ran", |(_, event)| Cell::text(&event.what))
        .show(document, never_ran);
}
