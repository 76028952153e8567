//! What `audit --rules` says of each rule of a game.

use seatrial_config::Variation;
use seatrial_sim::studies::audit::Trial;

use super::trials::{columns, largest_by, matters, most_affected_first, note_tactics};
use crate::columns::add_dot_plot;
use crate::prelude::*;

/// A rule that moves no win rate this far makes no difference that players could notice.
const SMALL_CHANGE: f64 = 0.02;
const MAX_PLOTTED: usize = 15;
const MAX_FINDINGS: usize = 3;

/// Names a rule as a game file has it, less the `rules.` that most keys start with. A line is named by its text and
/// its list, and not by its place in that list.
fn rule_name(Variation { key, value, alternative, .. }: &Variation) -> String {
    match key.rsplit_once('.').filter(|_| alternative.is_none()) {
        Some((list, place)) if place.parse::<usize>().is_ok() => format!("“{value}” in {list}"),
        Some((table, result)) if table.ends_with("_table") => format!("{result} on the table"),
        _ => key.strip_prefix("rules.").unwrap_or(key).into(),
    }
}

fn label(Trial { variation, .. }: &Trial) -> String {
    match &variation.alternative {
        Some(value) => format!("{} = {value}", rule_name(variation)),
        None => format!("no {}", rule_name(variation)),
    }
}

/// Names every one of some rules, however many they are.
fn name_all<'t>(trials: impl Iterator<Item = &'t &'t Trial>) -> Option<Message> {
    Message::join(trials.map(|trial| Term::key(rule_name(&trial.variation))), "; ").non_empty()
}

/// Whether a trial's change is small, and was measured finely enough to say so.
fn is_slight(trial: &Trial) -> bool {
    let is_small = |change: Estimate| change.value.abs().max(change.margin()) < SMALL_CHANGE;
    (0..2).all(|side| trial.change(side).is_some_and(is_small))
}

fn finding(context: &Context, trial: &Trial) -> Message {
    let (([a, b], [old, new]), variation) = (most_affected_first(trial), &trial.variation);
    let rule = Term::key(rule_name(variation));
    let change = match &variation.alternative {
        Some(other) => message!(
            "with {} at {} in place of {}",
            rule,
            other.to_string(),
            variation.value.to_string()
        ),
        None => message!("without {}", rule),
    };
    let finding = message!(
        "{} beats {} {old} of the time, but {}, {new}.",
        Term::side(a),
        Term::side(b),
        change
    );
    context.with_assumptions(finding, trial.assumed)
}

pub fn add(document: &mut Document, context: &Context, pairings: &[[Side; 2]], trials: &[Trial]) {
    let columns = columns(label);
    columns.store(document, "audit", trials);
    let by_rule = largest_by(trials, |trial| &trial.variation.key);
    let (ranked, idle): (Vec<&Trial>, Vec<&Trial>) =
        by_rule.iter().partition(|trial| trial.exercised);

    document.text(format!(
        "Each number under [rules] was halved and doubled, and each table result, effect, kind of ammunition and \
         line was taken away, in {}: {}. This is where each rule moved either side's win rate most.",
        pluralize(pairings.len(), "pairing"),
        list_text(pairings.iter().map(versus)),
    ));
    let dots = ranked.iter().filter_map(|trial| Some((label(trial), trial.largest_change()?.1)));
    add_dot_plot(document, "largest change, in points", Unit::Points, dots.take(MAX_PLOTTED));
    columns.show(document, ranked.iter().copied());
    note_tactics(document, context, pairings, trials);

    let mut large = Vec::from_iter(ranked.iter().filter(|trial| matters(trial)));
    document.finding(match large.len() {
        0 => "No rule is shown to move a win rate here by 5 points.".into(),
        count => format!(
            "{count} of {} can move a win rate by 5 points or more.",
            pluralize(by_rule.len(), "rule")
        ),
    });
    // Taking away an effect and taking away its only line come to the same.
    large.dedup_by_key(|trial| (&trial.sides, trial.paired.new));
    for trial in large.into_iter().take(MAX_FINDINGS) {
        document.finding(finding(context, trial));
    }
    let slight = ranked.iter().filter(|trial| is_slight(trial));
    if let Some(slight) = name_all(slight) {
        document.finding(message!(
            "These came up, but moved no win rate by as much as 2 points: {}.",
            slight
        ));
    }
    if let Some(idle) = name_all(idle.iter()) {
        document.finding(message!(
            "These never changed any of these duels, under any policy: {}.",
            idle
        ));
    }
}
