//! The tables and charts of `diff`.

use std::rc::Rc;

use seatrial_config::{KeyChange, Metric};
use seatrial_sim::Mirror;
use seatrial_sim::stats::Z95;
use seatrial_sim::studies::diff::{GameDiff, PairingDiff};

use crate::columns::{MAX_SHOWN_ROWS, add_dot_plot};
use crate::pairings::{POLICY_KEYS, UNDECIDED, fleet_cells, fleet_columns};
use crate::phrases::{pairing_with_budget, unit_of};
use crate::prelude::*;

const A_WINS: Metric = Metric::Rate(Outcome::AWins);

/// Names a compared pairing, with its budget if it has one.
pub fn name(change: &PairingDiff) -> Message {
    pairing_with_budget(&change.sides, change.bought[0].as_deref())
}

/// Returns a metric's value in the old game and in the new one.
pub fn old_and_new(change: &PairingDiff, metric: Metric) -> [Cell; 2] {
    [change.paired.old, change.paired.new]
        .map(|tally| Cell::Number(tally.estimate(metric, Z95).value, unit_of(metric)))
}

fn old_to_new(change: &PairingDiff, metric: Metric) -> Cell {
    let [old, new] = old_and_new(change, metric);
    Cell::Text(format!("{old} → {new}"))
}

pub fn columns(new: &Game) -> Columns<'static, PairingDiff> {
    let values = |metric| move |change: &PairingDiff| old_and_new(change, metric);
    let difference = |metric| move |change: &PairingDiff| change.paired.change(metric, Z95);
    let counts = |outcome| {
        move |change: &PairingDiff| {
            [change.paired.old, change.paired.new].map(|tally| Cell::integer(tally.count(outcome)))
        }
    };
    let rounds_keys = ["rounds_change", "rounds_change_low", "rounds_change_high"];
    let new = new.clone();
    Columns::<PairingDiff>::new()
        .stored_group(SIDE_LETTERS, |change| texts(&change.sides))
        .shown("a v b", |change| Cell::text(name(change).for_command_line()))
        .stored("duels", |change| Cell::integer(change.paired.duels()))
        .stored_group(["old_rate", "new_rate"], values(A_WINS))
        .shown("a wins", |change| old_to_new(change, A_WINS))
        .estimate(
            ["change", "change_low", "change_high"],
            &["Points", INTERVAL],
            Unit::Points,
            difference(A_WINS),
        )
        .stored_group(["old_rounds", "new_rounds"], values(Metric::MeanRounds))
        .shown("Rounds", |change| old_to_new(change, Metric::MeanRounds))
        .stored("verdict", |change| ["same", "unsure", "moved"][change.verdict as usize].into())
        .stored("moved_in", |change| {
            Cell::text(Vec::from_iter(change.moved.iter().map(|metric| metric.name())).join(" "))
        })
        .estimate(rounds_keys, &[], Unit::Signed, difference(Metric::MeanRounds))
        .stored_group(["old_b_rate", "new_b_rate"], values(Metric::Rate(Outcome::BWins)))
        .stored_group(["old_a_fled", "new_a_fled"], counts(Outcome::AFled))
        .stored_group(["old_b_fled", "new_b_fled"], counts(Outcome::BFled))
        .stored_group(["old_draws", "new_draws"], counts(Outcome::Draw))
        .stored_group(["old_timeouts", "new_timeouts"], counts(Outcome::Timeout))
        .stored("saving", |change| change.paired.variance_reduction().map(Cell::amount).into())
        .stored("changed_duel", |change| change.paired.first_change.map(Cell::integer).into())
        .stored_group(POLICY_KEYS, |change| texts(&change.policies[0]))
        .stored_group(["new_a_policy", "new_b_policy"], |change| texts(&change.policies[1]))
        .stored("new_game_hash", move |_| Cell::text(new.hash()))
        .include(fleet_columns(), |change| &change.bought[0])
        .stored_group(["new_a_fleet", "new_b_fleet"], |change| fleet_cells(&change.bought[1]))
        .width_if_empty(11)
}

/// Stores every pairing both ways round.
pub fn store_changes(document: &mut Document, changes: Rc<GameDiff>, new: &Game) {
    columns(new).store_streamed(document, "diff", move |sink| {
        let repriced =
            changes.repriced.iter().flat_map(|change| [change.clone(), change.clone().mirrored()]);
        changes.pairings.rows().chain(repriced).try_for_each(sink)
    });
}

/// Adds the keys whose values differ between the two games.
pub fn add_keys(document: &mut Document, old: &Game, new: &Game) {
    let keys = old.changes(new);
    let columns = Columns::<KeyChange>::new()
        .both("key", "Key", |change| Cell::text(&change.key))
        .both("old", "Old", |change| change.old.as_deref().unwrap_or("(none)").into())
        .both("new", "New", |change| change.new.as_deref().unwrap_or("(none)").into());
    columns.store(document, "keys", &keys);
    document.heading("Keys that differ");
    if keys.is_empty() {
        document.text("None: the two games have the same rules and ships.");
    }
    columns.show_first(document, &keys);
}

/// Adds a section for some pairings, unless there are none.
pub fn show_changes(document: &mut Document, heading: &str, changes: &[&PairingDiff], new: &Game) {
    if changes.is_empty() {
        return;
    }
    document.heading(heading);
    for (metric, unit, legend) in [
        (A_WINS, Unit::Points, "change in a's win rate, in points"),
        (Metric::MeanRounds, Unit::Signed, "change in rounds"),
    ] {
        let dot = |change: &&PairingDiff| {
            (name(change).for_command_line(), change.paired.change(metric, Z95))
        };
        add_dot_plot(document, legend, unit, changes.iter().take(MAX_SHOWN_ROWS).map(dot));
    }
    columns(new).show_first(document, changes.iter().copied());
    let undecided = changes.iter().flat_map(|&change| {
        let happens = |&outcome: &Outcome| {
            change.paired.old.count(outcome) + change.paired.new.count(outcome) > 0
        };
        UNDECIDED.into_iter().filter(happens).map(move |outcome| (change, Metric::Rate(outcome)))
    });
    Columns::<(&PairingDiff, Metric)>::new()
        .shown("a v b", |(change, _)| Cell::text(name(change).for_command_line()))
        .shown("Nobody wins", |(_, metric)| metric.name().into())
        .shown("Old → new", |&(change, metric)| old_to_new(change, metric))
        .show_first(document, undecided);
}
