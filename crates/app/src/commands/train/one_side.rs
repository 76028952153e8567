//! `train` with two sides: a better policy for one against the other.

use seatrial_kernel::Keyword;
use seatrial_kernel::policy::{PolicyList, Target};
use seatrial_sim::studies::train::{PolicyScore, TrainResult, Trained, train};

use super::{LineRow, line_columns};
use crate::commands::search;
use crate::pairings::{SCORE_KEYS, WIN_RATE_KEYS};
use crate::prelude::*;

pub async fn run(inputs: Inputs<'_>, sides: [&str; 2], effort: u32) -> Result<Document, Faults> {
    let (context, sides) = inputs.finish_with_pair(sides)?;
    let bought = |side: Side| {
        context.runner.budget().map_or(side.clone(), |money| context.game.buy(&side, money))
    };
    let (sides, runner) =
        (sides.map(bought), context.runner.for_pricing(Some(context.runner.tactics())));
    let result = train(&runner, &context.game, sides.each_ref(), effort).await;
    let result = result.ok_or(Fault::new(
        "the game has as many policies as it may, so there is no room for another",
    ))?;

    let mut document = context.document(format!("Training {}", versus(&sides)));
    line_columns().store(&mut document, "train", result.trained.iter().flat_map(rows));
    result.trained.iter().for_each(|trained| show_lines(&mut document, trained));
    add_scores(&mut document, &result);
    document.note(format!(
        "A win is +1, a loss or a flight -1, and all else 0. {} follows {}.",
        sides[1], result.foe_policy
    ));
    search::note_coverage(&mut document, result.coverage, ["policy", "policies"]);
    add_findings(&mut document, &result, &sides);
    document.findings.extend(context.assumptions([result.assumed]));
    let game = result.trained.as_ref().map_or(&context.game, |trained| &trained.game);
    search::propose(&mut document, &context, game)?;
    if let Some(file) = &mut document.game_file {
        file.better_policy = result.trained.map(|trained| trained.score.name);
    }
    Ok(document)
}

fn rows(trained: &Trained) -> impl Iterator<Item = LineRow<'_>> {
    trained.lines.iter().map(|line| LineRow {
        policy: &trained.score.name,
        target: &trained.target,
        line,
    })
}

fn show_lines(document: &mut Document, trained: &Trained) {
    document.text(format!(
        "The policy {}, and the score that it loses without each line:",
        trained.score.name
    ));
    line_columns().show(document, rows(trained));
    for &list in PolicyList::ALL {
        let lines = trained.lines.iter().filter(|it| it.line.list == list);
        let lines = Vec::from_iter(lines.map(|it| it.line.description.as_str()));
        document.text(match (list, &lines[..]) {
            (_, []) => format!("The {} has no line, and does nothing.", list.name()),
            (PolicyList::Pilot, _) => format!("The pilot {}.", lines.join("; or else ")),
            (PolicyList::Crew, _) => format!("The crew {}.", lines.join("; then ")),
        });
    }
    if let Some(target) = Target::named(&trained.target).filter(|&target| target != Target::Weakest)
    {
        document.text(format!("The ship fires on {}.", target.row()));
    }
}

/// Adds the written policies' scores, after the trained policy's if that one is better.
fn add_scores(document: &mut Document, result: &TrainResult) {
    let policies = || result.trained.iter().map(|trained| &trained.score).chain(&result.existing);
    let columns = Columns::<PolicyScore>::new()
        .both("policy", "Policy", |policy| Cell::text(&policy.name))
        .estimate(SCORE_KEYS, &["Score", INTERVAL], Unit::Signed, |policy| policy.score)
        .estimate(WIN_RATE_KEYS, &["Wins"], Unit::Rate, |policy| policy.win_rate);
    columns.store(document, "policies", policies());
    document.heading(if result.trained.is_some() {
        "Beside the written policies"
    } else {
        "The written policies"
    });
    columns.show_first(document, policies());
}

fn add_findings(document: &mut Document, result: &TrainResult, sides: &[Side; 2]) {
    let [a, b] = sides.each_ref().map(Term::side);
    let (old, old_rate) = (&result.existing[0].name, percent(result.existing[0].win_rate.value));
    let Some(Trained { score, gain, .. }) = &result.trained else {
        return document.finding(message!(
            "No gain was found over {old}, with which {} beats {} {old_rate} of the time. No policy is proposed.",
            a, b
        ));
    };
    let (new, new_rate, gain) =
        (&score.name, percent(score.win_rate.value), with_interval(*gain, Unit::Signed));
    document.finding(message!(
        "With the policy {new}, {} beats {} {new_rate} of the time. With {old}, the best that was written, it is {old_rate}. The score gains {gain}.",
        a, b.clone()
    ));
    document.finding(message!(
        "It is made for this one foe, and leaves out lines that other fights need. Once it is {}, {} shows how {} can answer it.",
        Hint::ProposalKept, CommandName::Tactics, b
    ));
}
