//! `check`: whether the game's goals hold, and whether it still matches a baseline.

use std::cmp::Reverse;
use std::collections::HashSet;

use clap::ValueHint;
use seatrial_config::Metric;
use seatrial_report::Status;
use seatrial_sheets::Baseline;
use seatrial_sim::stats::RISK;
use seatrial_sim::studies::baseline::{BaselineComparison, compare_with_baseline};
use seatrial_sim::studies::check::{CheckResult, Verdict, check};
use seatrial_sim::studies::diff::Tolerance;

use crate::pairings::{POLICY_KEYS, fleet_columns, note_policies};
use crate::phrases::{pairing_with_budget, unit_of};
use crate::prelude::*;
use crate::quantity;
use crate::settings::file_name;

/// How many failed goals, and how many unsure ones, get a finding each.
const MAX_GOAL_FINDINGS: usize = 5;

/// Do my balance goals still hold? Tests the game's [[expect]] entries, or a stored matrix
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial check
  seatrial check --baseline results/runegun.csv

A goal stands in the game file:
  [[expect]]
  a = \"raider:4\"
  b = \"warship\"
  a_win_rate = [0.45, 0.60]

Exit status: 1 if anything failed, or else 3 if anything is unsure.")]
pub struct Check {
    /// Also hold the game against a table that `seatrial matrix` wrote earlier
    #[arg(long, value_name = "CSV", value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    baseline: Option<String>,
    /// A baseline's rates may move this many points, and its lengths twice that percentage
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = quantity::tolerance)]
    tolerance: f64,
}

impl Runnable for Check {
    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.check_range("tolerance", self.tolerance, [0.0, 1.0]);
        let loaded = inputs.load_game();
        let goals = inputs.goals(&loaded);
        if let (Some(game), Some([]), None) = (&loaded.game, goals.as_deref(), &self.baseline) {
            let message =
                format!("there is nothing to check: {} has no [[expect]] goals", game.name());
            let help =
                message!("add a goal{}, or give {}", Hint::WhereGoalsGo, OptionName::Baseline);
            inputs.faults.push(Fault::new(message).help(help));
        }
        let baseline = self
            .baseline
            .as_ref()
            .and_then(|name| inputs.faults.ok_or_record(Baseline::open(name, inputs.files)));
        let tactics = inputs.settings.sampling.tactics.unwrap_or_default().name();
        if let Some(baseline) = baseline.as_ref().filter(|baseline| baseline.tactics != tactics) {
            let fault = Fault::new("the baseline was fought with other tactics than this check");
            let help = message!("set {} to {}", OptionName::Tactics, baseline.tactics);
            inputs.faults.push(fault.help(help));
        }
        let (context, goals) = inputs.finish(loaded, goals)?;

        let (runner, game) = (&context.runner, &context.game);
        let risk = if baseline.is_some() && !goals.is_empty() { RISK / 2.0 } else { RISK };
        let baseline_rows = baseline.as_ref().map_or(0, |baseline| baseline.rows.len());
        let share = goals.len() as f64 / (goals.len() + baseline_rows) as f64;
        let goals = check(&runner.subtask(share), game, &goals, risk).await;
        let comparison = match &baseline {
            Some(baseline) => Some(
                compare_with_baseline(
                    runner,
                    game,
                    baseline,
                    Tolerance { rate: self.tolerance },
                    risk,
                )
                .await,
            ),
            None => None,
        };

        let mut document = context.document("Balance check");
        let mut rows = Vec::from_iter(goals.iter().map(|goal| GoalRow { goal, baseline: None }));
        let mut missing: &[_] = &[];
        if !goals.is_empty() {
            add_goals(&mut document, &rows);
        }
        if let Some(comparison) = &comparison {
            rows.extend(baseline_rows_of(comparison));
            missing = &comparison.missing_from_game;
            add_baseline(&mut document, comparison);
        }
        store(&mut document, &rows, missing);
        let mut fought =
            Vec::from_iter(rows.iter().map(|row| (&row.goal.sides, &row.goal.policies)));
        fought.dedup();
        note_policies(&mut document, runner, fought);
        document.note("The chance that this check passes wrongly is at most 5%, and so is the chance that it fails wrongly. So the verdicts use wider intervals than those shown.");
        let verdicts = rows.iter().map(|row| row.goal.verdict);
        document.status = status(verdicts.chain(missing.iter().map(|_| Verdict::Unsure)));
        Ok(document)
    }
}

/// Returns a command's status, which follows its worst verdict.
pub fn status(verdicts: impl Iterator<Item = Verdict>) -> Status {
    match verdicts.max() {
        None | Some(Verdict::Pass) => Status::Success,
        Some(Verdict::Unsure) => Status::Unsure,
        Some(Verdict::Fail) => Status::Failed,
    }
}

/// A goal that was checked, which may be to stay near a baseline's value.
#[derive(Clone, Copy)]
pub struct GoalRow<'a> {
    pub goal: &'a CheckResult,
    pub baseline: Option<f64>,
}

fn baseline_rows_of(comparison: &BaselineComparison) -> impl Iterator<Item = GoalRow<'_>> {
    comparison.checked.iter().map(|(goal, value)| GoalRow { goal, baseline: Some(*value) })
}

pub fn pairing_of(goal: &CheckResult) -> Message {
    pairing_with_budget(&goal.sides, goal.bought.as_deref())
}

pub fn bounds(goal: &CheckResult) -> Cell {
    Cell::Interval(goal.bounds[0], goal.bounds[1], unit_of(goal.metric))
}

/// Returns the columns of a table of goals. The measured value is shown under `value_title`.
pub fn columns<'a>(value_title: &str) -> Columns<'a, GoalRow<'a>> {
    let number = |row: &GoalRow, value| Cell::Number(value, unit_of(row.goal.metric));
    Columns::<GoalRow>::new()
        .stored_group(SIDE_LETTERS, |row| texts(&row.goal.sides))
        .shown("a v b", |row| Cell::text(pairing_of(row.goal).for_command_line()))
        .both("measure", "Measure", |row| row.goal.metric.name().into())
        .estimate_with_unit(["value", "low", "high"], &[value_title, INTERVAL], |row| {
            Some((row.goal.estimate, unit_of(row.goal.metric)))
        })
        .both("verdict", "", |row| ["pass", "unsure", "fail"][row.goal.verdict as usize].into())
        .stored_group(["goal_low", "goal_high"], move |row| {
            row.goal.bounds.map(|bound| number(row, bound))
        })
        .shown("Goal", |row| bounds(row.goal))
        .shown_before(value_title)
        .both("baseline", "Was", move |row| row.baseline.map(|value| number(row, value)).into())
        .shown_before(value_title)
        .stored("duels", |row| Cell::integer(row.goal.duels))
        .stored_group(POLICY_KEYS, |row| texts(&row.goal.policies))
        .include(fleet_columns(), |row| &row.goal.bought)
}

/// Stores the goals, and then a mostly blank row for each pairing that only the baseline has.
fn store(document: &mut Document, rows: &[GoalRow], missing: &[[String; 2]]) {
    let mut table = columns("Now").stored_table("check", rows);
    for [a, b] in missing {
        let cells = table.columns.iter().map(|key| match key.as_str() {
            "a" => Cell::text(a),
            "b" => Cell::text(b),
            "measure" => "missing".into(),
            "verdict" => "unsure".into(),
            _ => Cell::Empty,
        });
        table.rows.push(cells.collect());
    }
    document.store(table);
}

fn add_goals(document: &mut Document, rows: &[GoalRow]) {
    document.heading("Goals");
    columns("Now").hide("Was").show(document, rows);
    let with =
        |verdict| rows.iter().map(|row| row.goal).filter(move |goal| goal.verdict == verdict);
    for (verdict, lead) in
        [(Verdict::Fail, "Failed"), (Verdict::Unsure, "Too near a bound to tell")]
    {
        for goal in with(verdict).take(MAX_GOAL_FINDINGS) {
            let (metric, bounds) = (goal.metric.name(), bounds(goal));
            let value = unit_of(goal.metric).show(goal.estimate.value);
            let sides = pairing_of(goal);
            document.finding(message!(
                "{lead}: {metric} of {} is {value}, against a goal of {bounds}.",
                sides
            ));
        }
    }
    let (met, goals) = (with(Verdict::Pass).count(), pluralize(rows.len(), "goal"));
    document.finding(format!("{met} of {goals} met."));
}

fn add_baseline(document: &mut Document, comparison: &BaselineComparison) {
    // A pairing and its reverse say the same, so only one of the two is shown.
    let compared: HashSet<_> =
        comparison.checked.iter().map(|(goal, _)| goal.sides.each_ref()).collect();
    let is_shown = |[a, b]: &[String; 2]| a <= b || !compared.contains(&[b, a]);
    let mut doubtful = Vec::from_iter(baseline_rows_of(comparison));
    doubtful.retain(|row| row.goal.verdict != Verdict::Pass && is_shown(&row.goal.sides));
    doubtful.sort_by_key(|row| Reverse(row.goal.verdict));
    document.heading("Baseline");
    let pairings = comparison.checked.len() / Metric::ALL.len();
    document
        .text(format!("Compared the six rates and the length in {}.", pluralize(pairings, "row")));
    columns("Now").hide("Goal").show_first(document, &doubtful);

    let with = |verdict| {
        let rows = doubtful.iter().filter(|row| row.goal.verdict == verdict);
        let mut pairings = Vec::from_iter(rows.map(|row| pairing(&row.goal.sides)));
        pairings.dedup();
        pairings
    };
    document.list_finding(
        "In the baseline but missing from the game",
        comparison.missing_from_game.iter().map(pairing),
    );
    document.list_finding(
        "In the roster but missing from the baseline, and so not checked",
        comparison.missing_from_baseline.iter().map(pairing),
    );
    document.list_finding(
        "Unsure, since a change is too near the tolerance for the duels in the baseline or here",
        with(Verdict::Unsure),
    );
    document
        .list_finding("Moved by more than the tolerance since the baseline", with(Verdict::Fail));
    if doubtful.is_empty() && pairings > 0 {
        document.finding("Every pairing that was compared still matches the baseline.");
    }
}
