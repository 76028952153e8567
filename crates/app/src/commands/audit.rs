//! `audit`: which readings of the rules decide the results.

use std::collections::HashSet;

use seatrial_config::Scalar;
use seatrial_sim::Tally;
use seatrial_sim::studies::audit::{RulingEffect, audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;

use super::value::ships_in;
use crate::columns::add_dot_plot;
use crate::pairings::{POLICY_KEYS, note_policies};
use crate::prelude::*;

/// A reading that moves a win rate this far is one that the rulebook should settle.
const LARGE_CHANGE: f64 = 0.05;

/// Which readings of the rules decide my results? Tries the other answer to each ruling
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial audit
  seatrial audit skiff:6 raider
  seatrial audit --game vessel --out audit.xlsx")]
pub struct Audit {
    /// Sides, each fought against each other [default: the roster's break-even fleets]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
}

impl Runnable for Audit {
    async fn run(&self, inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (context, sides) = inputs.finish_with_sides(&self.sides)?;
        let (runner, game) = (&context.runner, &context.game);
        let mut pairings = Vec::new();
        if self.sides.is_empty() {
            pairings =
                even_fleets(&break_evens(&runner.subtask(0.3), game, &ships_in(&sides), 1).await);
        }
        if pairings.is_empty() {
            pairings = all_pairings(&sides);
        }
        let trials = audit(runner, game, &pairings).await?;
        let mut document = context.document("Which readings of the rules matter");
        add(&mut document, &context, &pairings, &trials, true);
        Ok(document)
    }
}

/// Pairs each side with each later one. A single side is paired with itself.
pub fn all_pairings(sides: &[Side]) -> Vec<[Side; 2]> {
    let later = |index: usize| if sides.len() == 1 { sides } else { &sides[index + 1..] };
    let pairings = sides
        .iter()
        .enumerate()
        .flat_map(|(index, a)| later(index).iter().map(move |b| [a.clone(), b.clone()]));
    pairings.collect()
}

/// Names a trial's reading as a setting of its key.
fn as_setting(trial: &RulingEffect) -> String {
    format!("{} = {}", trial.ruling, trial.alternative)
}

/// Names a trial's reading as a question and its answer.
fn as_question(trial: &RulingEffect) -> String {
    format!("{}: {}", trial.about, answer_in_words(&trial.alternative))
}

fn answer_in_words(reading: &Scalar) -> String {
    match reading {
        Scalar::Bool(value) => if *value { "yes" } else { "no" }.into(),
        other => other.to_string().replace('_', " "),
    }
}

fn matters(trial: &RulingEffect) -> bool {
    trial
        .largest_change()
        .is_some_and(|(_, change)| change.value.abs() >= LARGE_CHANGE && change.outside(0.0, 0.0))
}

/// Follows a question with what the trial's answer to it does.
fn finding(context: &Context, trial: &RulingEffect, question: Message) -> Message {
    let ([a, b], [old, new]) = most_affected_first(trial);
    let [ours, other] = [&trial.reading, &trial.alternative].map(answer_in_words);
    let finding = message!(
        "{}. With the answer {ours}, {} beats {} {old} of the time, but with {other}, {new}.",
        question,
        Term::side(a),
        Term::side(b)
    );
    context.with_assumptions(finding, trial.assumed)
}

/// Returns advice on the ruling that matters most under the ships' own policies, or else under any.
pub fn advice(
    context: &Context,
    pairings: &[[Side; 2]],
    trials: &[RulingEffect],
) -> Option<Message> {
    let large = || trials.iter().filter(|trial| matters(trial));
    let trial = large().find(|trial| pairings.contains(&trial.sides)).or(large().next())?;
    let about = if trial.about.starts_with("Whether") {
        trial.about.replacen('W', "w", 1)
    } else {
        format!("“{}”", trial.about)
    };
    Some(finding(context, trial, message!("Settle {about}, which the rule text leaves open")))
}

/// Returns a side's win rate under the current reading and under the alternative.
fn win_rates(trial: &RulingEffect, side: usize) -> [f64; 2] {
    [trial.paired.old, trial.paired.new].map(|tally| tally.rate(Outcome::won_by(side)).value)
}

/// Returns the sides, with the one whose win rate moved more first, and that side's two win rates.
fn most_affected_first(trial: &RulingEffect) -> ([&Side; 2], [String; 2]) {
    let side = trial.largest_change().map_or(0, |(side, _)| side);
    ([side, 1 - side].map(|side| &trial.sides[side]), win_rates(trial, side).map(percent))
}

/// Returns the cells for the two readings. The second is blank if the ruling never came up.
fn old_and_new(trial: &RulingEffect, cell: impl Fn(Tally) -> Cell) -> [Cell; 2] {
    [cell(trial.paired.old), trial.exercised.then(|| cell(trial.paired.new)).into()]
}

fn columns(label: fn(&RulingEffect) -> String) -> Columns<'static, RulingEffect> {
    let win_rate = |outcome| {
        move |trial: &RulingEffect| {
            old_and_new(trial, |tally| Cell::rate(tally.rate(outcome).value))
        }
    };
    Columns::<RulingEffect>::new()
        .stored("ruling", |trial| trial.ruling.into())
        .stored("alternative", |trial| scalar(&trial.alternative))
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
        .stored("reading", |trial| scalar(&trial.reading))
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

/// Adds an audit's results. `is_detailed` names each ruling by its key, and gives the largest
/// changes a finding each.
pub fn add(
    document: &mut Document,
    context: &Context,
    pairings: &[[Side; 2]],
    trials: &[RulingEffect],
    is_detailed: bool,
) {
    let label = if is_detailed { as_setting } else { as_question };
    let columns = columns(label);
    columns.store(document, "audit", trials);
    // The trials come largest first, so each reading's first is its largest.
    let mut seen = HashSet::new();
    let largest: Vec<_> = trials.iter().filter(|trial| seen.insert(as_setting(trial))).collect();
    let measured: Vec<_> =
        largest.iter().filter_map(|&trial| Some((trial, trial.largest_change()?.1))).collect();
    let has_own_policies = |trial: &&RulingEffect| pairings.contains(&trial.sides);
    let with_own_policies = |like: &RulingEffect| {
        let setting = as_setting(like);
        trials.iter().filter(move |trial| as_setting(trial) == setting).filter(has_own_policies)
    };

    document.text(format!(
        "Each other reading was tried in {}: {}. This is where each moved either side's win rate most.",
        pluralize(pairings.len(), "pairing"),
        list_text(pairings.iter().map(versus)),
    ));
    let dots = measured.iter().map(|&(trial, change)| (label(trial), change));
    add_dot_plot(document, "largest change, in points", Unit::Points, dots);
    // Each reading is shown under the ships' own policies, and then under the policy that it affects most.
    let shown = measured.iter().flat_map(|&(trial, _)| {
        let own = with_own_policies(trial).next();
        own.filter(|own| own.sides != trial.sides && matters(own)).into_iter().chain([trial])
    });
    columns.show(document, shown);
    document.note("Each was also tried under the other policies. Where one of those made more of it, the side names that policy.");
    let fought = largest.iter().take(1).flat_map(|trial| with_own_policies(trial));
    note_policies(document, &context.runner, fought.map(|trial| (&trial.sides, &trial.policies)));
    let unexercised: Vec<_> =
        largest.iter().filter(|trial| !trial.exercised).map(|trial| label(trial)).collect();
    if !unexercised.is_empty() {
        document.text(format!(
            "These were not exercised under any policy, so nothing is known of them: {}.",
            unexercised.join("; ")
        ));
    }

    let (mut with_own, with_other): (Vec<_>, Vec<_>) = measured
        .iter()
        .filter(|(trial, _)| matters(trial))
        .map(|&(trial, _)| {
            with_own_policies(trial).next().filter(|own| matters(own)).unwrap_or(trial)
        })
        .partition(has_own_policies);
    let size = |trial: &RulingEffect| trial.effect_size().unwrap_or(0.0);
    with_own.sort_by(|one, other| size(other).total_cmp(&size(one)));
    for trial in with_own.iter().take(3).chain(with_other.iter().take(2)).filter(|_| is_detailed) {
        let question = message!("{} ({})", trial.about, Term::key(trial.ruling));
        document.finding(finding(context, trial, question));
    }
    let only = match with_other.len() {
        0 => String::new(),
        some => format!(", {some} of them only when a side changes its policy"),
    };
    document.finding(match with_own.len() + with_other.len() {
        0 => "No other reading is shown to move a win rate here by 5 points.".into(),
        count => format!(
            "{count} of {} move a win rate by 5 points or more{only}: the rulebook should settle those.",
            pluralize(largest.len(), "other reading")
        ),
    });
}
