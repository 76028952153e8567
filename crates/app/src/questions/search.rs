//! What the searches share.

use seatrial_config::{Draft, Faults, Game, Patch};
use seatrial_report::{Document, GameFile, thousands};
use seatrial_sim::Searched;

use crate::inputs::{Inputs, Read};

const MOST_EFFORT: f64 = 100.0;

pub fn open(inputs: &mut Inputs, effort: u32) -> Read {
    inputs.within("effort", effort.into(), [1.0, MOST_EFFORT]);
    inputs.game()
}

pub fn note(document: &mut Document, Searched { tried, is_whole }: Searched, candidates: &str) {
    let tried = format!("{} {candidates}", thousands(tried));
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
