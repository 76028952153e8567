//! What the searches share.

use seatrial_config::{Draft, Faults, Game, Patch, Scalar};
use seatrial_report::{Cell, Document, GameFile, Record, Table, thousands};
use seatrial_sim::Searched;
use seatrial_sim::studies::balance::Change;

use crate::inputs::{Inputs, Read};
use crate::present::{listed, scalar};

const MOST_EFFORT: f64 = 100.0;

pub fn open(inputs: &mut Inputs, effort: u32) -> Read {
    inputs.within("effort", effort.into(), [1.0, MOST_EFFORT]);
    inputs.game()
}

pub fn note(
    document: &mut Document,
    Searched { tried, is_whole }: Searched,
    [one, many]: [&str; 2],
) {
    let tried = format!("{} {}", thousands(tried), if tried == 1 { one } else { many });
    let how = match is_whole {
        true => format!("It tried everything: {tried}."),
        false => format!(
            "It tried {tried}, but not everything, so there may be better. A higher --effort tries harder."
        ),
    };
    document
        .note(format!("{how} The figures shown were measured on other dice than the search used."));
}

/// Gives the document a game file, with its findings for comments.
pub fn propose(document: &mut Document, game: &Game, opened: &Draft) -> Result<(), Faults> {
    let Patch { extends, text } = game.patch(opened)?;
    let from = Some(format!("From `{}`.", document.about.command))
        .filter(|_| !document.about.command.is_empty());
    let comments = from.into_iter().chain(document.findings.clone()).collect();
    document.game_file = Some(GameFile { comments, extends, text });
    Ok(())
}

fn change_record(change: &Change, [key, old, new]: [&'static str; 3]) -> Record<'static> {
    vec![
        (key, Cell::text(&change.key)),
        (old, change.old.as_ref().map(scalar).into()),
        (new, scalar(&change.new)),
    ]
}

/// Stores the table `changes`.
pub fn store_changes(document: &mut Document, changes: &[Change]) {
    let header = ["key", "old", "new"];
    let records = changes.iter().map(|change| change_record(change, header));
    document.store(Table::from_records("changes", records).or_header(&header));
}

/// Stores and shows some changes, and returns them in words.
pub fn add_changes(document: &mut Document, changes: &[Change]) -> String {
    store_changes(document, changes);
    document.show(changes.iter().map(|change| change_record(change, ["Key", "Old", "New"])));
    let told = |value: Option<&Scalar>| match value {
        Some(Scalar::Whole(number)) => thousands(number),
        Some(other) => other.to_string(),
        None => "none".into(),
    };
    listed(changes.iter().map(|Change { key, old, new }| {
        format!("{key} from {} to {}", told(old.as_ref()), told(Some(new)))
    }))
}
