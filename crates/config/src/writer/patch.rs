//! Writes a new game file that holds only what a game changes in another.

use super::diff::table_diffs;
use super::document::Document;
use super::style::Style;
use crate::tree::Node;
use crate::{Faults, Game, Ruleset, UncheckedGame};

/// A game file that holds only changes.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The file that the patch must extend. It is `None` if `text` names a stock game to start from.
    pub extends: Option<String>,
    /// The changes, as TOML.
    pub text: String,
}

impl Game {
    /// Returns a file that turns `original` into this game. A file cannot remove ships, so a game
    /// whose ships came from a sheet is written against its bare ruleset instead.
    pub fn patch(&self, original: &UncheckedGame) -> Result<Patch, Faults> {
        let (ruleset, mut document) = (self.ruleset(), Document::new(Style::Canonical));
        let (mut old, mut new) = (original.root.clone(), self.unchecked().root.clone());
        let mut extends = None;
        if self.unchecked().sheet.is_some() {
            document.set(&[], &Node::synthetic("ruleset", ruleset.name));
            (old, new) = (UncheckedGame::parse("", &document.to_string())?.root, self.flattened());
            if self.goals().is_err() {
                new.remove("expect");
            }
        } else if Ruleset::named(&original.name).is_some() {
            document.set(&[], &Node::synthetic("extends", ruleset.name));
        } else {
            extends = Some(original.name.clone());
        }
        for diff in table_diffs(ruleset, &old, &new) {
            for key in diff.keys(diff.new).into_iter().filter(|key| diff.is_changed(key)) {
                document.set(&diff.path, diff.new.at(key));
            }
        }
        // The caller puts an `extends` line first, and a blank line must separate it from a header.
        let text = document.to_string();
        Ok(Patch { extends, text: if text.starts_with('[') { format!("\n{text}") } else { text } })
    }
}
