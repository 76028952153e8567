//! What the commands that search for a better game share.

use seatrial_config::Patch;
use seatrial_report::GameFile;
use seatrial_sim::SearchCoverage;
use seatrial_sim::studies::balance::KeyChange;

use crate::prelude::*;

/// Adds a note on how much a search tried. The nouns are its candidates', singular and plural.
pub fn note_coverage(
    document: &mut Document,
    SearchCoverage { tried, is_exhaustive: is_whole }: SearchCoverage,
    [singular, plural]: [&str; 2],
) {
    let tried = format!("{} {}", thousands(tried), if tried == 1 { singular } else { plural });
    let coverage = match is_whole {
        true => message!("It tried everything: {tried}."),
        false => message!(
            "It tried {tried}, but not everything, so there may be better. A higher {} tries harder.",
            OptionName::Effort
        ),
    };
    document.note(message!(
        "{} The figures shown were measured on other dice than the search used.",
        coverage
    ));
}

/// Attaches a proposed game to the document, as a file whose comments are the findings so far.
pub fn propose(document: &mut Document, context: &Context, game: &Game) -> Result<(), Faults> {
    let Patch { extends, text } = game.patch(&context.base)?;
    let command = &document.about.command;
    let source = (!command.is_empty()).then(|| format!("From `{command}`."));
    let comments = source.into_iter().chain(document.worded_findings()).collect();
    document.game_file = Some(GameFile { comments, extends, text, better_policy: None });
    Ok(())
}

pub fn change_columns() -> Columns<'static, KeyChange> {
    Columns::<KeyChange>::new()
        .both("key", "Key", |change| Cell::text(&change.key))
        .both("old", "Old", |change| change.old.as_ref().map(scalar).into())
        .both("new", "New", |change| scalar(&change.new))
}

/// Stores and shows some changes to keys. Returns them in words, if there are any.
pub fn add_changes(document: &mut Document, changes: &[KeyChange]) -> Option<Message> {
    change_columns().store(document, "changes", changes);
    change_columns().show(document, changes);
    list(changes.iter().map(|KeyChange { key, old, new }| {
        let old = old.as_ref().map_or("none".into(), scalar);
        let new = scalar(new);
        message!("{} from {old} to {new}", Term::key(key))
    }))
}
