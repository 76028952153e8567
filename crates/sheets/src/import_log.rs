//! Collects the faults, warnings and notes of one import.

use std::fmt::Display;

use indexmap::{IndexMap, IndexSet};
use seatrial_config::{Faults, SheetImport};
use seatrial_report::list_text;

/// The kinds of note, in the order that they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Note {
    Converted,
    Assumed,
    PassedOver,
}

#[derive(Default)]
pub(crate) struct ImportLog {
    pub faults: Faults,
    notes: IndexMap<Note, IndexSet<String>>,
    /// Each key is a location with a cause, and its value lists the items that have that cause.
    warnings: IndexMap<String, IndexSet<String>>,
}

impl ImportLog {
    pub fn note(&mut self, note: Note, item: String) {
        self.notes.entry(note).or_default().insert(item);
    }

    pub fn warn(&mut self, location: impl Display, cause: &str, item: String) {
        self.warnings.entry(format!("{location}: {cause}")).or_default().insert(item);
    }

    pub fn warn_of_file(&mut self, file: &str, cause: &str) {
        self.warnings.entry(format!("{file}: {cause}")).or_default();
    }

    /// Words the log. `summary` is the first note, which says how many entries came from where.
    pub fn finish(mut self, summary: String) -> SheetImport {
        self.notes.sort_keys();
        let sentences = self.notes.iter().map(|(note, items)| match note {
            Note::Converted => format!("Converted {}.", list_text(items)),
            Note::Assumed => format!("Assumed {}.", list_text(items)),
            Note::PassedOver => format!("Passed over {}.", list_text(items)),
        });
        let mut notes = vec![summary, Vec::from_iter(sentences).join(" ")];
        notes.retain(|note| !note.is_empty());
        let warnings = self.warnings.iter().map(|(cause, items)| match items.is_empty() {
            true => cause.clone(),
            false => format!("{cause}: {}", list_text(items)),
        });
        SheetImport {
            notes,
            warnings: warnings.collect(),
            faults: self.faults,
            ..SheetImport::default()
        }
    }
}
