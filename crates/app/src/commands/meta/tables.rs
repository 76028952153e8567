//! The tables of the field, and of each ship's and part's gaps.

use seatrial_sim::studies::meta::{Gap, ItemResult, Meta, OTHER_BUDGETS, VIABLE_GAP, Viability};
use seatrial_sim::{FleetListing, Item, Tactics};

use crate::fleets::{describe_fleet, parts_by_ship};
use crate::prelude::*;

/// Formats a share as a whole percentage, since a gap is known no better than that.
pub fn whole_percent(share: f64) -> String {
    format!("{}%", thousands((100.0 * share).round() as u64))
}

/// Rounds a gap to a whole percentage, but never up to the limit for being viable.
pub fn rounded_gap(gap: f64) -> f64 {
    let rounded = (100.0 * gap).round() / 100.0;
    if gap < VIABLE_GAP { rounded.min(VIABLE_GAP - 0.01) } else { rounded }
}

/// Formats a gap as extra money, as in `+12%`.
fn extra_money(gap: &Gap) -> String {
    match gap.money.value {
        f64::INFINITY => "too much".into(),
        ..0.005 => "0%".into(),
        share => format!("+{}", whole_percent(rounded_gap(share))),
    }
}

/// Adds both tables, with notes on how to read them.
pub fn add(document: &mut Document, context: &Context, found: &Meta) {
    add_field(document, found);
    add_items(document, found);
    let [least, most] = OTHER_BUDGETS.map(|share| thousands(found.budget * share / 100));
    let play = match context.runner.tactics() {
        Tactics::Own => "Ships follow their own policies",
        _ => "Each side chooses its policy after it has seen the other's fleet",
    };
    document.note(format!(
        "The extra money is what a fleet needs to win 45% of its fights against the field, as a mean over budgets of \
         {least}, {} and {most}. It is blank if there is no such fleet. Under {} is viable. It catches gross errors in a price, and misses small ones. \
         {play}. A side that flees has lost, and a timeout is half a win.",
        thousands(found.budget),
        whole_percent(VIABLE_GAP),
    ));
}

fn add_field(document: &mut Document, found: &Meta) {
    let columns = Columns::<(FleetListing, f64)>::new()
        .stored("side", |(fleet, _)| Cell::text(&fleet.side))
        .stored("weight", |&(_, weight)| Cell::rate(weight))
        .shown("Fleet", |(fleet, _)| Cell::text(describe_fleet(fleet)))
        .both("cost", "Cost", |(fleet, _)| Cell::integer(fleet.cost))
        .stored("parts", |(fleet, _)| Cell::text(parts_by_ship(fleet)));
    columns.store(document, "field", &found.field);
    let (order, them) = match found.field.len() {
        1 => ("", "it"),
        _ => (", the most common fleet first", "the mix of them"),
    };
    document.text(format!(
        "The field is what competitive players would bring{order}. No fleet was found that beats {them} over {} of the time:",
        whole_percent(found.unbeaten_at)
    ));
    columns.show(document, &found.field);
    document.note("Other dice can give other fleets that are as good, so take these as examples.");
}

fn add_items(document: &mut Document, found: &Meta) {
    let verdict = |item: &ItemResult| match item.viability {
        Viability::Viable => "viable",
        Viability::TooWeak => "too weak",
        Viability::Compulsory => "compulsory",
        Viability::Unaffordable => "unaffordable",
        Viability::Unsure => "unsure",
    };
    let example = |gap: &Option<Gap>| match gap.as_ref().map(|gap| &gap.example) {
        Some(fleet) => {
            [Cell::text(&fleet.side), Cell::integer(fleet.cost), Cell::text(parts_by_ship(fleet))]
        }
        None => Default::default(),
    };
    let kind = |item: &ItemResult| if matches!(item.item, Item::Ship(_)) { "ship" } else { "part" };
    let money = |gap: &Option<Gap>| Some(gap.as_ref()?.money);
    let has_parts = found.items.iter().any(|item| kind(item) == "part");
    let columns = Columns::<ItemResult>::new()
        .both("item", if has_parts { "Ship or part" } else { "Ship" }, |item| {
            Cell::text(&item.name)
        })
        .stored("kind", move |item| kind(item).into())
        .estimate(["take_gap", "take_gap_low", "take_gap_high"], &[], Unit::Rate, move |item| {
            money(&item.take)
        })
        .estimate(["leave_gap", "leave_gap_low", "leave_gap_high"], &[], Unit::Rate, move |item| {
            money(&item.leave)
        })
        .both("verdict", "Verdict", move |item| verdict(item).into())
        .shown("With it", |item| item.take.as_ref().map(extra_money).map(Cell::Text).into())
        .shown("Without", |item| item.leave.as_ref().map(extra_money).map(Cell::Text).into())
        .shown("A fleet that holds its own with it", |item| {
            item.take.as_ref().map(|gap| Cell::text(describe_fleet(&gap.example))).into()
        })
        .shown("Its cost", |item| {
            item.take.as_ref().map(|gap| Cell::integer(gap.example.cost)).into()
        })
        .stored_group(["example", "example_cost", "example_parts"], move |item| example(&item.take))
        .stored_group(
            ["example_without", "example_without_cost", "example_without_parts"],
            move |item| example(&item.leave),
        );
    columns.store(document, "items", &found.items);
    document.text(format!(
        "The extra money that a fleet needs to hold its own, with a quarter of its money in each ship{}, and without it:",
        if has_parts { " or in ships that carry each part" } else { "" }
    ));
    // A long table is cut short, so it starts with what needs attention.
    let mut rows = Vec::from_iter(&found.items);
    if rows.len() > crate::columns::MAX_SHOWN_ROWS {
        rows.sort_by_key(|item| item.viability == Viability::Viable);
    }
    columns.show_first(document, rows);
}
