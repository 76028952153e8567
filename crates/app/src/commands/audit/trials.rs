//! The table of an audit's trials, and what the audits of rulings and of rules both say about them.

use std::collections::HashSet;
use std::hash::Hash;

use seatrial_sim::Tally;
use seatrial_sim::studies::audit::Trial;

use crate::pairings::{POLICY_KEYS, note_policies};
use crate::prelude::*;

/// A variation that moves a win rate this far is one that matters.
const LARGE_CHANGE: f64 = 0.05;

pub fn matters(trial: &Trial) -> bool {
    trial
        .largest_change()
        .is_some_and(|(_, change)| change.value.abs() >= LARGE_CHANGE && change.outside(0.0, 0.0))
}

/// Returns a side's win rate without the variation, and with it.
fn win_rates(trial: &Trial, side: usize) -> [f64; 2] {
    [trial.paired.old, trial.paired.new].map(|tally| tally.rate(Outcome::won_by(side)).value)
}

/// Returns the sides, with the one whose win rate moved more first, and that side's two win rates.
pub fn most_affected_first(trial: &Trial) -> ([&Side; 2], [String; 2]) {
    let side = trial.largest_change().map_or(0, |(side, _)| side);
    ([side, 1 - side].map(|side| &trial.sides[side]), win_rates(trial, side).map(percent))
}

/// Returns the cells for the two games. The second is blank if the variation never came up.
fn old_and_new(trial: &Trial, cell: impl Fn(Tally) -> Cell) -> [Cell; 2] {
    [cell(trial.paired.old), trial.exercised.then(|| cell(trial.paired.new)).into()]
}

pub fn columns(label: fn(&Trial) -> String) -> Columns<'static, Trial> {
    let win_rate = |outcome| {
        move |trial: &Trial| old_and_new(trial, |tally| Cell::rate(tally.rate(outcome).value))
    };
    Columns::<Trial>::new()
        .stored("ruling", |trial| Cell::text(&trial.variation.key))
        .stored("alternative", |trial| {
            trial.variation.alternative.as_ref().map_or("none".into(), scalar)
        })
        .shown("If", move |trial| Cell::text(label(trial)))
        .stored_group(SIDE_LETTERS, |trial| texts(&trial.sides))
        .shown("a v b", |trial| Cell::text(versus(&most_affected_first(trial).0)))
        .stored_group(["old_rate", "new_rate"], win_rate(Outcome::AWins))
        .shown("a wins", |trial| Cell::text(most_affected_first(trial).1.join(" → ")))
        .estimate(["change", "change_low", "change_high"], &[], Unit::Points, |trial| {
            trial.change(0)
        })
        .shown("Points (95%)", |trial| {
            trial.largest_change().map(|(_, change)| interval(change, Unit::Points)).into()
        })
        .stored("status", |trial| {
            if trial.exercised { "exercised" } else { "not exercised" }.into()
        })
        .stored("reading", |trial| scalar(&trial.variation.value))
        .stored_group(["old_rounds", "new_rounds"], |trial| {
            old_and_new(trial, |tally| Cell::amount(tally.mean_rounds().value))
        })
        .stored_group(["old_undecided", "new_undecided"], |trial| {
            old_and_new(trial, |tally| Cell::integer(tally.undecided()))
        })
        .stored("duels", |trial| Cell::integer(trial.paired.duels()))
        .stored_group(POLICY_KEYS, |trial| texts(&trial.policies))
        .stored_group(["old_b_rate", "new_b_rate"], win_rate(Outcome::BWins))
        .estimate(["b_change", "b_change_low", "b_change_high"], &[], Unit::Points, |trial| {
            trial.change(1)
        })
}

/// Returns the largest trial of each group. The trials must come largest first, as an audit returns them.
pub fn largest_by<'t, K: Hash + Eq>(
    trials: &'t [Trial],
    group: impl Fn(&'t Trial) -> K,
) -> Vec<&'t Trial> {
    let mut seen = HashSet::new();
    trials.iter().filter(|trial| seen.insert(group(trial))).collect()
}

/// Lists the trials of the same variation as `like`, in the `pairings` as they were given.
pub fn with_own_policies<'t>(
    trials: &'t [Trial],
    pairings: &[[Side; 2]],
    like: &Trial,
) -> impl Iterator<Item = &'t Trial> {
    trials
        .iter()
        .filter(|trial| trial.variation == like.variation && pairings.contains(&trial.sides))
}

/// Adds the notes on which policies the sides followed.
pub fn note_tactics(
    document: &mut Document,
    context: &Context,
    pairings: &[[Side; 2]],
    trials: &[Trial],
) {
    document.note("Each was also tried under the other policies. Where one of those made more of it, the side names that policy.");
    let fought = trials.iter().take(1).flat_map(|first| with_own_policies(trials, pairings, first));
    note_policies(document, &context.runner, fought.map(|trial| (&trial.sides, &trial.policies)));
}
