//! `train`: a better policy than any yet written.

use seatrial_config::{Fault, Faults};
use seatrial_kernel::Word;
use seatrial_kernel::policy::{List, Target};
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::studies::train::{Showing, Trained, train};

use super::search;
use crate::inputs::Inputs;
use crate::present::{columns, interval, percent, show_first, versus, with_interval};

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: [&str; 2],
    effort: u32,
) -> Result<Document, Faults> {
    let read = search::open(&mut inputs, effort);
    let sides = inputs.pair(&read, typed);
    let (session, sides) = inputs.finish(read, sides)?;
    let runner = session.runner.for_pricing(Some(session.runner.tactics()));
    let trained = train(&runner, &session.game, sides.each_ref(), effort).await;
    let trained = trained.ok_or(Fault::new(
        "the game has as many policies as it may, so there is no room for another",
    ))?;

    let mut document = session.document(format!("Training {}", versus(&sides)));
    add_lines(&mut document, &trained);
    add_scores(&mut document, &trained);
    let ([a, b], new, old) = (&sides, &trained.showing, &trained.written[0]);
    document.note(format!(
        "A win is +1, a loss or a flight -1, and all else 0. {b} follows {}.",
        trained.foe_policy
    ));
    search::note(&mut document, trained.searched, ["policy", "policies"]);
    match trained.gain {
        Some(gain) => document.findings.extend([
            format!(
                "With the policy {}, {a} beats {b} {} of the time. With {}, the best that was written, it is {}. The score gains {}.",
                new.name, percent(new.win_rate.value), old.name, percent(old.win_rate.value), with_interval(gain, Unit::Signed)
            ),
            format!("It is made for this one foe, and leaves out lines that other fights need. Once it is saved with --out, `seatrial tactics` shows how {b} can answer it."),
        ]),
        None => document.findings.push(format!(
            "No gain was found over {}, with which {a} beats {b} {} of the time. The policy {} is a copy of it.",
            old.name, percent(old.win_rate.value), new.name
        )),
    }
    document.findings.extend(session.rests_on([trained.assumed]));
    search::propose(&mut document, &trained.game, &session.opened)?;
    Ok(document)
}

fn add_lines(document: &mut Document, trained: &Trained) {
    let records = trained.lines.iter().map(|(list, line, worth)| {
        let worth = columns(["worth", "worth_low", "worth_high"], Some(*worth), Unit::Signed);
        [
            vec![("list", list.name().into()), ("line", Cell::text(line))],
            worth,
            vec![("target", Cell::text(&trained.target))],
        ]
        .concat()
    });
    document.store(Table::from_records("train", records).or_header(&["list", "line", "worth"]));
    document.text(format!(
        "The policy {}, and the score that it loses without each line:",
        trained.showing.name
    ));
    document.show(trained.lines.iter().map(|(list, line, worth)| {
        vec![
            ("List", list.name().into()),
            ("Line", Cell::text(line)),
            ("Worth", Cell::Number(worth.value, Unit::Signed)),
            ("95% interval", interval(*worth, Unit::Signed)),
        ]
    }));
    for list in List::ALL.iter().filter(|&list| trained.lines.iter().all(|line| line.0 != *list)) {
        document.text(format!("The {} has no line, and does nothing.", list.name()));
    }
    if trained.target != Target::Weakest.name() {
        document.text(format!("Its target is {}.", trained.target));
    }
}

fn add_scores(document: &mut Document, trained: &Trained) {
    let showings = || trained.gain.iter().map(|_| &trained.showing).chain(&trained.written);
    let record = |Showing { name, score, win_rate }: &Showing| {
        [
            vec![("policy", Cell::text(name))],
            columns(["score", "score_low", "score_high"], Some(*score), Unit::Signed),
            columns(["win_rate", "win_low", "win_high"], Some(*win_rate), Unit::Rate),
        ]
        .concat()
    };
    document.store(Table::from_records("policies", showings().map(record)));
    document.heading("Beside the written policies");
    show_first(
        document,
        showings().map(|Showing { name, score, win_rate }| {
            vec![
                ("Policy", Cell::text(name)),
                ("Score", Cell::Number(score.value, Unit::Signed)),
                ("95% interval", interval(*score, Unit::Signed)),
                ("Wins", Cell::rate(win_rate.value)),
            ]
        }),
    );
}
