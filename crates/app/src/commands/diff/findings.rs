//! The findings of `diff`.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use seatrial_config::Metric;
use seatrial_sim::studies::diff::{GameDiff, MAX_BUDGET_MULTIPLE, PairingDiff};

use super::tables::{name, old_and_new};
use crate::prelude::*;

/// Adds findings on what a budget buys after a change of prices.
pub fn add_purchases(document: &mut Document, changes: &GameDiff) {
    let mut by_budget = BTreeMap::<u128, IndexSet<[&str; 2]>>::new();
    for change in changes.pairings.unordered().iter().chain(&changes.repriced) {
        let Some(before) = &change.bought[0] else { continue };
        let fleets = before
            .fleets
            .iter()
            .zip(change.fleets(1))
            .map(|(old, new)| [old.as_ref(), new.as_ref()]);
        by_budget.entry(before.budget).or_default().extend(fleets.filter(|[old, new]| old != new));
    }
    let purchases = by_budget.into_iter().map(|(budget, fleets)| {
        let fleets = fleets
            .iter()
            .map(|[old, new]| message!("{} in place of {}", Term::side(new), Term::side(old)));
        let fleets = list(fleets).unwrap_or("the same fleets as before".into());
        message!("{} now buys {}", thousands(budget), fleets)
    });
    if let Some(purchases) = Message::join(purchases, "; and ").non_empty() {
        document.finding(message!("In fights for equal money, {}.", purchases));
    }
    if let Some(sides) = list(changes.same_fleet.iter().map(Term::side)) {
        document.finding(message!(
            "The new price of {} buys no other fleet at up to {MAX_BUDGET_MULTIPLE} times the dearest price. A larger {} would show it.",
            sides,
            OptionName::Budget
        ));
    }
    if let Some(sides) = list(changes.price_not_shown.iter().map(Term::side)) {
        document.finding(message!(
            "The price of {} changed, but no fight for equal money could be bought to show it. Try {}, with another side.",
            sides,
            OptionName::Budget
        ));
    }
    document.list_finding(
        "Left out of fights for equal money, for want of a price or because it buys too many",
        changes.skipped_foes.iter().map(Term::side),
    );
}

/// Adds findings on how many of the pairings moved, and how many are unsure.
pub fn add_verdicts(
    document: &mut Document,
    pairings: usize,
    moved: &[&PairingDiff],
    unsure: &[&PairingDiff],
) {
    if let Some((largest, &metric)) =
        moved.first().and_then(|change| Some((change, change.moved.first()?)))
    {
        let [a, b] = largest.sides.each_ref().map(Term::side);
        let subject = match metric {
            Metric::Rate(Outcome::AWins) => message!("the win rate of {}", a),
            Metric::Rate(Outcome::BWins) => message!("the win rate of {}", b),
            Metric::MeanRounds => "the mean length in rounds".into(),
            other => other.name().into(),
        };
        let [old, new] = old_and_new(largest, metric);
        let (count, pairings) = (moved.len(), pluralize(pairings, "pairing"));
        document.finding(message!(
            "{count} of {pairings} moved. The largest is {}: {} went from {old} to {new}.",
            name(largest),
            subject
        ));
    }
    if !unsure.is_empty() {
        let unsure = pluralize(unsure.len(), "pairing");
        document.finding(message!(
            "Unsure of {unsure}: more duels, or a wider {}, would settle it.",
            OptionName::Tolerance
        ));
    }
    if pairings == 0 {
        document.finding("The two games have no side in common, so nothing could be compared.");
    }
}

/// Returns the finding for when no pairing moved. `all_shared` is whether both games have every side.
pub fn nothing_moved(changes: &GameDiff, all_shared: bool, tolerance: f64) -> String {
    let lead = match (all_shared, changes.price_not_shown.is_empty()) {
        (false, _) => "Among the sides that both games have",
        (true, false) => "With no regard to money",
        (true, true) if !changes.same_fleet.is_empty() => "In the fights that were tried",
        (true, true) => "Nothing moved",
    };
    let points = (1e6 * tolerance).round() / 1e4;
    format!(
        "{lead}: every rate is the same within ±{points} points, and every length within {}%.",
        2.0 * points
    )
}
