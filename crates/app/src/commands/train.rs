//! `train`: a better policy than any yet written.

use seatrial_kernel::Keyword;
use seatrial_kernel::policy::{PolicyList, Target};
use seatrial_sim::studies::train::{PolicyScore, TrainResult, train};

use super::search;
use crate::pairings::{SCORE_KEYS, WIN_RATE_KEYS, WORTH_KEYS};
use crate::prelude::*;

/// Is there a better way to fight than any policy yet written?
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial train lantern raider
  seatrial train reaver leviathan --game vessel --out trained.toml")]
pub struct Train {
    /// The side that learns
    pub a: String,
    /// Its foe, which follows its own policy
    pub b: String,
    #[command(flatten)]
    effort: SearchEffort,
}

impl Runnable for Train {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let effort = inputs.effort(self.effort);
        let (context, sides) = inputs.finish_with_pair([&self.a, &self.b])?;
        let runner = context.runner.for_pricing(Some(context.runner.tactics()));
        let trained = train(&runner, &context.game, sides.each_ref(), effort).await;
        let trained = trained.ok_or(Fault::new(
            "the game has as many policies as it may, so there is no room for another",
        ))?;

        let mut document = context.document(format!("Training {}", versus(&sides)));
        add_lines(&mut document, &trained);
        add_scores(&mut document, &trained);
        document.note(format!(
            "A win is +1, a loss or a flight -1, and all else 0. {} follows {}.",
            sides[1], trained.foe_policy
        ));
        search::note_coverage(&mut document, trained.coverage, ["policy", "policies"]);
        add_findings(&mut document, &trained, &sides);
        document.findings.extend(context.assumptions([trained.assumed]));
        search::propose(&mut document, &context, &trained.game)?;
        if let Some(file) = &mut document.game_file {
            file.better_policy = trained.gain.map(|_| trained.trained.name);
        }
        Ok(document)
    }
}

fn add_lines(document: &mut Document, trained: &TrainResult) {
    let columns = Columns::<(PolicyList, String, Estimate)>::new()
        .both("list", "List", |(list, ..)| list.name().into())
        .both("line", "Line", |(_, line, _)| Cell::text(line))
        .estimate(WORTH_KEYS, &["Worth", INTERVAL], Unit::Signed, |&(.., worth)| worth)
        .stored("target", |_| Cell::text(&trained.target))
        .width_if_empty(3);
    columns.store(document, "train", &trained.lines);
    document.text(format!(
        "The policy {}, and the score that it loses without each line:",
        trained.trained.name
    ));
    columns.show(document, &trained.lines);
    for list in
        PolicyList::ALL.iter().filter(|&list| trained.lines.iter().all(|line| line.0 != *list))
    {
        document.text(format!("The {} has no line, and does nothing.", list.name()));
    }
    if trained.target != Target::Weakest.name() {
        document.text(format!("Its target is {}.", trained.target));
    }
}

/// Adds the written policies' scores, after the trained policy's if that one is better.
fn add_scores(document: &mut Document, trained: &TrainResult) {
    let policies = || trained.gain.iter().map(|_| &trained.trained).chain(&trained.existing);
    let columns = Columns::<PolicyScore>::new()
        .both("policy", "Policy", |policy| Cell::text(&policy.name))
        .estimate(SCORE_KEYS, &["Score", INTERVAL], Unit::Signed, |policy| policy.score)
        .estimate(WIN_RATE_KEYS, &["Wins"], Unit::Rate, |policy| policy.win_rate);
    columns.store(document, "policies", policies());
    document.heading("Beside the written policies");
    columns.show_first(document, policies());
}

fn add_findings(document: &mut Document, trained: &TrainResult, sides: &[Side; 2]) {
    let [a, b] = sides.each_ref().map(Term::side);
    let [(new, new_rate), (old, old_rate)] = [&trained.trained, &trained.existing[0]]
        .map(|policy| (&policy.name, percent(policy.win_rate.value)));
    let Some(gain) = trained.gain.map(|gain| with_interval(gain, Unit::Signed)) else {
        return document.finding(message!(
            "No gain was found over {old}, with which {} beats {} {old_rate} of the time. The policy {new} is a copy of it.",
            a, b
        ));
    };
    document.finding(message!(
        "With the policy {new}, {} beats {} {new_rate} of the time. With {old}, the best that was written, it is {old_rate}. The score gains {gain}.",
        a, b.clone()
    ));
    document.finding(message!(
        "It is made for this one foe, and leaves out lines that other fights need. Once it is {}, {} shows how {} can answer it.",
        Hint::ProposalKept, CommandName::Tactics, b
    ));
}
