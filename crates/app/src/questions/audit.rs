//! `audit`: which readings of the rules decide the results.

use seatrial_config::{Faults, Scalar, Side};
use seatrial_kernel::Outcome;
use seatrial_report::{Block, Cell, Document, Dot, DotPlot, Record, Table, Unit};
use seatrial_sim::studies::audit::{Trial, audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;

use super::value::ships_in;
use crate::inputs::Inputs;
use crate::present::{
    columns, counted, interval, listed, note_policies, pair, percent, scalar, span, versus,
};
use crate::session::Session;

/// A reading that moves a win rate this far is one that the rulebook should settle.
const MATTERS: f64 = 0.05;

pub async fn answer(inputs: Inputs<'_>, typed: &[String]) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_sides(typed)?;
    let mut pairings = Vec::new();
    if typed.is_empty() {
        pairings = even_fleets(
            &break_evens(&session.runner.part(0.3), &session.game, &ships_in(&sides), 1).await,
        );
    }
    let mut document = session.document("Which readings of the rules matter");
    let pairings = or_each_pair(pairings, &sides);
    add(
        &mut document,
        &session,
        &pairings,
        &audit(&session.runner, &session.game, &pairings).await?,
        true,
    );
    Ok(document)
}

/// `pairings`, or if there are none, each two of `sides`. One side alone fights itself.
pub fn or_each_pair(pairings: Vec<[Side; 2]>, sides: &[Side]) -> Vec<[Side; 2]> {
    if !pairings.is_empty() {
        return pairings;
    }
    let later = |at: usize| &sides[(at + 1).min(usize::from(sides.len() > 1) * sides.len())..];
    sides
        .iter()
        .enumerate()
        .flat_map(|(at, a)| later(at).iter().map(move |b| [a.clone(), b.clone()]))
        .collect()
}

fn reading(trial: &Trial) -> String {
    format!("{} = {}", trial.ruling, trial.alternative)
}

fn answer_in_words(reading: &Scalar) -> String {
    match reading {
        Scalar::Switch(switch) => if *switch { "yes" } else { "no" }.into(),
        other => other.to_string().replace('_', " "),
    }
}

fn in_words(trial: &Trial) -> String {
    format!("{}: {}", trial.about, answer_in_words(&trial.alternative))
}

fn matters(trial: &Trial) -> bool {
    trial
        .largest()
        .is_some_and(|(_, change)| change.value.abs() >= MATTERS && change.outside(0.0, 0.0))
}

/// What one reading does, and what that rests on.
fn finding(session: &Session, trial: &Trial, question: &str) -> String {
    let ([a, b], [old, new]) = as_told(trial);
    let [ours, other] = [&trial.reading, &trial.alternative].map(answer_in_words);
    let told = format!(
        "{question}. With the answer {ours}, {a} beats {b} {old} of the time, but with {other}, {new}."
    );
    Vec::from_iter([told].into_iter().chain(session.rests_on([trial.assumed]))).join(" ")
}

/// Where the same reading does most under the ships' own policies.
fn as_played<'t>(pairings: &[[Side; 2]], trials: &'t [Trial], like: &Trial) -> Option<&'t Trial> {
    trials.iter().find(|trial| reading(trial) == reading(like) && pairings.contains(&trial.sides))
}

/// The ruling that matters most, if any does: under the ships' own policies, or else under any.
pub fn advice(session: &Session, pairings: &[[Side; 2]], trials: &[Trial]) -> Option<String> {
    let telling = || trials.iter().filter(|trial| matters(trial));
    let trial = telling().find(|trial| pairings.contains(&trial.sides)).or(telling().next())?;
    let about = if trial.about.starts_with("Whether") {
        trial.about.replacen('W', "w", 1)
    } else {
        format!("“{}”", trial.about)
    };
    Some(finding(session, trial, &format!("Settle {about}, which the rule text leaves open")))
}

fn rates(trial: &Trial, side: usize) -> [f64; 2] {
    [trial.paired.old, trial.paired.new].map(|tally| tally.rate(Outcome::won_by(side)).value)
}

/// The sides, with the one whose win rate moved more first, and its old rate and its new.
fn as_told(trial: &Trial) -> ([Side; 2], [String; 2]) {
    let side = trial.largest().map_or(0, |(side, _)| side);
    ([side, 1 - side].map(|side| trial.sides[side].clone()), rates(trial, side).map(percent))
}

fn record(trial: &Trial) -> Record<'static> {
    let ([old, new], if_exercised) =
        (rates(trial, 0), |cell| Cell::from(Some(cell).filter(|_| trial.exercised)));
    let mut record =
        vec![("ruling", trial.ruling.into()), ("alternative", scalar(&trial.alternative))];
    record.extend(pair(["a", "b"], trial.sides.each_ref()));
    record.extend([("old_rate", Cell::rate(old)), ("new_rate", if_exercised(Cell::rate(new)))]);
    record.extend(columns(["change", "change_low", "change_high"], trial.change(0), Unit::Points));
    record.push(("status", if trial.exercised { "exercised" } else { "not exercised" }.into()));
    record.push(("reading", scalar(&trial.reading)));
    let (old, new) = (trial.paired.old, trial.paired.new);
    record.extend([
        ("old_rounds", Cell::amount(old.mean_rounds().value)),
        ("new_rounds", if_exercised(Cell::amount(new.mean_rounds().value))),
    ]);
    record.extend([
        ("old_undecided", Cell::whole(old.undecided())),
        ("new_undecided", if_exercised(Cell::whole(new.undecided()))),
    ]);
    record.push(("duels", Cell::whole(trial.paired.duels())));
    record.extend(pair(["a_policy", "b_policy"], trial.policies.each_ref()));
    let [old, new] = rates(trial, 1).map(Cell::rate);
    record.extend([("old_b_rate", old), ("new_b_rate", if_exercised(new))]);
    record.extend(columns(
        ["b_change", "b_change_low", "b_change_high"],
        trial.change(1),
        Unit::Points,
    ));
    record
}

pub fn add(
    document: &mut Document,
    session: &Session,
    pairings: &[[Side; 2]],
    trials: &[Trial],
    with_keys: bool,
) {
    let label = if with_keys { reading } else { in_words };
    document.store(Table::from_records("audit", trials.iter().map(record)));
    // The trials come largest first, so each reading's first is its largest.
    let mut seen = std::collections::HashSet::new();
    let largest: Vec<_> = trials.iter().filter(|trial| seen.insert(reading(trial))).collect();
    let measured: Vec<_> =
        largest.iter().filter_map(|&trial| Some((trial, trial.largest()?.1))).collect();

    document.text(format!(
        "Each other reading was tried in {}: {}. This is where each moved either side's win rate most.",
        counted(pairings.len(), "pairing"),
        listed(pairings.iter().map(versus)),
    ));
    if !measured.is_empty() {
        let dots = measured
            .iter()
            .map(|(trial, change)| Dot { label: label(trial), span: span(*change), mark: None })
            .collect();
        document.blocks.push(Block::DotPlot(DotPlot {
            dots,
            unit: Unit::Points,
            dot_name: "largest change, in points",
            mark_name: "",
        }));
    }
    // Under the ships' own policies first, and then under the policy that makes most of it.
    let shown = measured.iter().flat_map(|&(trial, _)| {
        let usual = as_played(pairings, trials, trial)
            .filter(|usual| usual.sides != trial.sides && matters(usual));
        usual.into_iter().chain([trial]).filter_map(|trial| Some((trial, trial.largest()?.1)))
    });
    document.show(shown.map(|(trial, change)| {
        let (sides, [old, new]) = as_told(trial);
        vec![
            ("If", Cell::text(label(trial))),
            ("a v b", Cell::text(versus(&sides))),
            ("a wins", Cell::text(format!("{old} → {new}"))),
            ("Points (95%)", interval(change, Unit::Points)),
        ]
    }));
    document.note("Each was also tried under the other policies. Where one of those made more of it, the side names that policy.");
    let as_given = trials
        .iter()
        .filter(|trial| reading(trial) == reading(largest[0]) && pairings.contains(&trial.sides));
    note_policies(document, &session.runner, as_given.map(|trial| (&trial.sides, &trial.policies)));
    let idle: Vec<_> =
        largest.iter().filter(|trial| !trial.exercised).map(|trial| label(trial)).collect();
    if !idle.is_empty() {
        document.text(format!(
            "These were not exercised under any policy, so nothing is known of them: {}.",
            idle.join("; ")
        ));
    }

    let telling = measured.iter().filter(|(trial, _)| matters(trial));
    let count = telling.clone().count();
    let usual = |trial| as_played(pairings, trials, trial).filter(|usual| matters(usual));
    let (mut told, provoked): (Vec<_>, Vec<_>) = telling
        .map(|&(trial, _)| usual(trial).unwrap_or(trial))
        .partition(|trial| pairings.contains(&trial.sides));
    let size = |trial: &Trial| trial.size().unwrap_or(0.0);
    told.sort_by(|one, other| size(other).total_cmp(&size(one)));
    for trial in told.iter().take(3).chain(provoked.iter().take(2)).filter(|_| with_keys) {
        document.findings.push(finding(
            session,
            trial,
            &format!("{} ({})", trial.about, trial.ruling),
        ));
    }
    let only = match provoked.len() {
        0 => String::new(),
        some => format!(", {some} of them only when a side changes its policy"),
    };
    document.findings.push(match count {
        0 => "No other reading is shown to move a win rate here by 5 points.".into(),
        _ => format!(
            "{count} of {} move a win rate by 5 points or more{only}: the rulebook should settle those.",
            counted(largest.len(), "other reading")
        ),
    });
}
