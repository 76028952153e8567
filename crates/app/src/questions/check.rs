//! `check`: whether the goals hold, and the baseline.

use std::collections::HashSet;

use seatrial_config::{Fault, Faults};
use seatrial_report::{self as report, Cell, Document, Record, Table};
use seatrial_sheets::Baseline;
use seatrial_sim::stats::RISK;
use seatrial_sim::studies::baseline::{Held, hold};
use seatrial_sim::studies::check::{Checked, Verdict, check};
use seatrial_sim::studies::diff::Tolerance;

use crate::inputs::Inputs;
use crate::present::{
    bought_record, columns, counted, interval, listed, note_policies, pair, show_first, unit_of,
    versus, versus_for,
};

pub const VERDICTS: [&str; 3] = ["pass", "unsure", "fail"];

pub async fn answer(
    mut inputs: Inputs<'_>,
    baseline: Option<&str>,
    tolerance: f64,
) -> Result<Document, Faults> {
    inputs.within("tolerance", tolerance, [0.0, 1.0]);
    let read = inputs.game();
    let goals =
        read.game.as_ref().and_then(|game| inputs.faults.keep(game.goals()).map(<[_]>::to_vec));
    if let (Some(game), Some([]), None) = (&read.game, goals.as_deref(), baseline) {
        let fault = Fault::new(format!(
            "there is nothing to check: {} has no [[expect]] goals",
            game.name()
        ));
        inputs
            .faults
            .push(fault.help("add a goal, as `seatrial check --help` shows, or give --baseline"));
    }
    inputs.can_buy_for(&read, goals.iter().flatten());
    let baseline = baseline.and_then(|name| inputs.faults.keep(Baseline::open(name, inputs.files)));
    let tactics = inputs.request.tactics.unwrap_or_default().name();
    if let Some(stored) =
        baseline.as_ref().map(|baseline| baseline.tactics).filter(|stored| *stored != tactics)
    {
        let fault = Fault::new("the baseline was fought with other tactics than this check");
        inputs.faults.push(fault.help(format!("set --tactics to {stored}")));
    }
    let (session, goals) = inputs.finish(read, goals)?;

    let (runner, game) = (&session.runner, &session.game);
    let risk = if baseline.is_some() && !goals.is_empty() { RISK / 2.0 } else { RISK };
    let rows = baseline.as_ref().map_or(0, |baseline| baseline.rows.len());
    let checked =
        check(&runner.part(goals.len() as f64 / (goals.len() + rows) as f64), game, &goals, risk)
            .await;
    let held = match &baseline {
        Some(baseline) => {
            Some(hold(runner, game, baseline, Tolerance { rate: tolerance }, risk).await)
        }
        None => None,
    };

    let mut document = session.document("Balance check");
    let mut table = Table::from_records("check", checked.iter().map(|goal| record(goal, None)));
    if !goals.is_empty() {
        add_goals(&mut document, &checked);
    }
    let mut worst = checked.iter().map(|goal| goal.verdict).max().unwrap_or(Verdict::Pass);
    if let Some(held) = &held {
        table = Table::from_records(
            "check",
            checked.iter().map(|goal| record(goal, None)).chain(baseline_records(held)),
        );
        add_baseline(&mut document, held);
        let gone = held.gone.first().map(|_| Verdict::Unsure);
        worst =
            held.checked.iter().map(|(row, _)| row.verdict).chain(gone).fold(worst, Verdict::max);
    }
    document.store(table);
    let mut fought: Vec<_> = checked
        .iter()
        .chain(held.iter().flat_map(|held| &held.checked).map(|(row, _)| row))
        .map(|row| (&row.sides, &row.policies))
        .collect();
    fought.dedup();
    note_policies(&mut document, runner, fought);
    document.note("The chance that this check passes wrongly is at most 5%, and so is the chance that it fails wrongly. So the verdicts use wider intervals than those shown.");
    document.verdict = overall(worst);
    Ok(document)
}

/// How a command comes out, given its worst verdict.
pub fn overall(worst: Verdict) -> report::Verdict {
    [report::Verdict::Done, report::Verdict::Unsure, report::Verdict::Failed][worst as usize]
}

pub fn record(checked: &Checked, baseline: Option<f64>) -> Record<'static> {
    let unit = unit_of(checked.metric);
    let mut record = pair(["a", "b"], checked.sides.each_ref());
    record.push(("measure", checked.metric.name().into()));
    record.extend(columns(["value", "low", "high"], Some(checked.found), unit));
    record.push(("verdict", VERDICTS[checked.verdict as usize].into()));
    record.extend(
        ["goal_low", "goal_high"]
            .into_iter()
            .zip(checked.bounds.map(|bound| Cell::Number(bound, unit))),
    );
    record.push(("baseline", baseline.map(|stored| Cell::Number(stored, unit)).into()));
    record.push(("duels", Cell::whole(checked.duels)));
    record.extend(pair(["a_policy", "b_policy"], checked.policies.each_ref()));
    record.extend(bought_record(checked.bought.as_deref()));
    record
}

fn baseline_records(held: &Held) -> impl Iterator<Item = Record<'static>> {
    let gone = held.gone.iter().map(|sides| {
        let mut record = pair(["a", "b"], sides.each_ref());
        record.extend([
            ("measure", "missing".into()),
            ("value", Cell::Empty),
            ("low", Cell::Empty),
            ("high", Cell::Empty),
            ("verdict", "unsure".into()),
        ]);
        record.extend(
            ["goal_low", "goal_high", "baseline", "duels", "a_policy", "b_policy"]
                .map(|column| (column, Cell::Empty)),
        );
        record.extend(bought_record(None));
        record
    });
    held.checked.iter().map(|(row, stored)| record(row, Some(*stored))).chain(gone)
}

fn shown(checked: &Checked, wanted: (&'static str, Cell)) -> Record<'static> {
    let unit = unit_of(checked.metric);
    vec![
        ("a v b", Cell::text(versus_for(&checked.sides, checked.bought.as_deref()))),
        ("Measure", checked.metric.name().into()),
        wanted,
        ("Now", Cell::Number(checked.found.value, unit)),
        ("95% interval", interval(checked.found, unit)),
        ("", VERDICTS[checked.verdict as usize].into()),
    ]
}

fn add_goals(document: &mut Document, goals: &[Checked]) {
    let bounds =
        |goal: &Checked| Cell::Interval(goal.bounds[0], goal.bounds[1], unit_of(goal.metric));
    document.heading("Goals");
    document.show(goals.iter().map(|goal| shown(goal, ("Goal", bounds(goal)))));
    let told = |goal: &Checked| {
        let found = unit_of(goal.metric).show(goal.found.value);
        format!(
            "{} of {} is {found}, against a goal of {}",
            goal.metric.name(),
            versus_for(&goal.sides, goal.bought.as_deref()),
            bounds(goal)
        )
    };
    for (verdict, lead) in
        [(Verdict::Fail, "Failed"), (Verdict::Unsure, "Too near a bound to tell")]
    {
        let found = goals.iter().filter(|goal| goal.verdict == verdict);
        document.findings.extend(found.take(5).map(|goal| format!("{lead}: {}.", told(goal))));
    }
    let passed = goals.iter().filter(|goal| goal.verdict == Verdict::Pass).count();
    document.findings.push(format!("{passed} of {} met.", counted(goals.len(), "goal")));
}

fn add_baseline(document: &mut Document, held: &Held) {
    // A row and its mirror tell the same story.
    let listed_rows: HashSet<_> =
        held.checked.iter().map(|(row, _)| row.sides.each_ref()).collect();
    let listed_too = |[a, b]: &[String; 2]| listed_rows.contains(&[b, a]);
    let mut doubtful: Vec<_> =
        held.checked.iter().filter(|(row, _)| row.verdict != Verdict::Pass).collect();
    doubtful.retain(|(row, _)| row.sides[0] <= row.sides[1] || !listed_too(&row.sides));
    doubtful.sort_by_key(|(row, _)| std::cmp::Reverse(row.verdict));
    document.heading("Baseline");
    let pairings = held.checked.len() / seatrial_config::Metric::ALL.len();
    document
        .text(format!("Compared the six rates and the length in {}.", counted(pairings, "row")));
    show_first(
        document,
        doubtful
            .iter()
            .map(|(row, stored)| shown(row, ("Was", Cell::Number(*stored, unit_of(row.metric))))),
    );

    let with = |verdict| {
        let mut pairings: Vec<_> = doubtful
            .iter()
            .filter(|(row, _)| row.verdict == verdict)
            .map(|(row, _)| versus(&row.sides))
            .collect();
        pairings.dedup();
        pairings
    };
    let findings = [
        ("In the baseline but missing from the game", held.gone.iter().map(versus).collect()),
        (
            "In the roster but missing from the baseline, and so not checked",
            held.unlisted.iter().map(versus).collect(),
        ),
        (
            "Unsure, since a change is too near the tolerance for the duels in the baseline or here",
            with(Verdict::Unsure),
        ),
        ("Moved by more than the tolerance since the baseline", with(Verdict::Fail)),
    ];
    for (lead, pairings) in findings.iter().filter(|(_, pairings)| !pairings.is_empty()) {
        document.findings.push(format!("{lead}: {}.", listed(pairings)));
    }
    if doubtful.is_empty() && pairings > 0 {
        document
            .findings
            .push("Every pairing that was compared still matches the baseline.".into());
    }
}
