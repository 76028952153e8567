//! What `audit` says of the other readings of a game's rulings.

use seatrial_config::Scalar;
use seatrial_sim::studies::audit::Trial;

use super::trials::{
    columns, largest_by, matters, most_affected_first, note_tactics, with_own_policies,
};
use crate::columns::add_dot_plot;
use crate::prelude::*;

/// Names a trial's reading as a setting of its key.
fn as_setting(Trial { variation, .. }: &Trial) -> String {
    let reading = variation.alternative.as_ref().map_or("none".into(), Scalar::to_string);
    format!("{} = {reading}", variation.key)
}

/// Names a trial's reading as a question and its answer.
fn as_question(Trial { variation, .. }: &Trial) -> String {
    format!("{}: {}", variation.about, answer_in_words(variation.alternative.as_ref()))
}

fn answer_in_words(reading: Option<&Scalar>) -> String {
    match reading {
        Some(Scalar::Bool(value)) => if *value { "yes" } else { "no" }.into(),
        Some(other) => other.to_string().replace('_', " "),
        None => "none".into(),
    }
}

/// Follows a question with what the trial's answer to it does.
fn finding(context: &Context, trial: &Trial, question: Message) -> Message {
    let ([a, b], [old, new]) = most_affected_first(trial);
    let [ours, other] =
        [Some(&trial.variation.value), trial.variation.alternative.as_ref()].map(answer_in_words);
    let finding = message!(
        "{}. With the answer {ours}, {} beats {} {old} of the time, but with {other}, {new}.",
        question,
        Term::side(a),
        Term::side(b)
    );
    context.with_assumptions(finding, trial.assumed)
}

/// Returns advice on the ruling that matters most under the ships' own policies, or else under any.
pub fn advice(context: &Context, pairings: &[[Side; 2]], trials: &[Trial]) -> Option<Message> {
    let large = || trials.iter().filter(|trial| matters(trial));
    let trial = large().find(|trial| pairings.contains(&trial.sides)).or(large().next())?;
    let about = if trial.variation.about.starts_with("Whether") {
        trial.variation.about.replacen('W', "w", 1)
    } else {
        format!("“{}”", trial.variation.about)
    };
    Some(finding(context, trial, message!("Settle {about}, which the rule text leaves open")))
}

/// Adds an audit's results. `is_detailed` names each ruling by its key, and gives the largest
/// changes a finding each.
pub fn add(
    document: &mut Document,
    context: &Context,
    pairings: &[[Side; 2]],
    trials: &[Trial],
    is_detailed: bool,
) {
    let label = if is_detailed { as_setting } else { as_question };
    let columns = columns(label);
    columns.store(document, "audit", trials);
    let largest = largest_by(trials, as_setting);
    let measured: Vec<_> =
        largest.iter().filter_map(|&trial| Some((trial, trial.largest_change()?.1))).collect();
    let has_own_policies = |trial: &&Trial| pairings.contains(&trial.sides);
    let as_given = |like| with_own_policies(trials, pairings, like).next();

    document.text(format!(
        "Each other reading was tried in {}: {}. This is where each moved either side's win rate most.",
        pluralize(pairings.len(), "pairing"),
        list_text(pairings.iter().map(versus)),
    ));
    let dots = measured.iter().map(|&(trial, change)| (label(trial), change));
    add_dot_plot(document, "largest change, in points", Unit::Points, dots);
    // Each reading is shown under the ships' own policies, and then under the policy that it affects most.
    let shown = measured.iter().flat_map(|&(trial, _)| {
        let own = as_given(trial);
        own.filter(|own| own.sides != trial.sides && matters(own)).into_iter().chain([trial])
    });
    columns.show(document, shown);
    note_tactics(document, context, pairings, trials);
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
        .map(|&(trial, _)| as_given(trial).filter(|own| matters(own)).unwrap_or(trial))
        .partition(has_own_policies);
    let size = |trial: &Trial| trial.effect_size().unwrap_or(0.0);
    with_own.sort_by(|one, other| size(other).total_cmp(&size(one)));
    for trial in with_own.iter().take(3).chain(with_other.iter().take(2)).filter(|_| is_detailed) {
        let question = message!("{} ({})", &trial.variation.about, Term::key(&trial.variation.key));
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
