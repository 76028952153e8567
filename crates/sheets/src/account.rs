//! What was understood of a sheet, and what was not used.

use indexmap::{IndexMap, IndexSet};
use seatrial_config::{Faults, Imported};
use seatrial_report::listed;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Note {
    Converted,
    Assumed,
    PassedOver,
}

#[derive(Default)]
pub(crate) struct Account {
    pub faults: Faults,
    notes: IndexMap<Note, IndexSet<String>>,
    /// Each a place and a cause, with all that it is true of.
    warnings: IndexMap<String, IndexSet<String>>,
}

impl Account {
    pub fn note(&mut self, note: Note, what: String) {
        self.notes.entry(note).or_default().insert(what);
    }

    pub fn warn(&mut self, place: impl std::fmt::Display, cause: &str, what: String) {
        self.warnings.entry(format!("{place}: {cause}")).or_default().insert(what);
    }

    /// For a cause that holds of a whole file or tab.
    pub fn warn_of_all(&mut self, place: impl std::fmt::Display, cause: &str) {
        self.warnings.entry(format!("{place}: {cause}")).or_default();
    }

    /// `read` says how many of what came from where.
    pub fn close(mut self, read: String) -> Imported {
        self.notes.sort_keys();
        let notes = self.notes.iter().map(|(note, items)| {
            format!(
                "{} {}.",
                ["Converted", "Assumed", "Passed over"][*note as usize],
                listed(items)
            )
        });
        let notes = [read, Vec::from_iter(notes).join(" ")]
            .into_iter()
            .filter(|note| !note.is_empty())
            .collect();
        let warnings = self
            .warnings
            .iter()
            .map(|(cause, items)| match items.is_empty() {
                true => cause.clone(),
                false => format!("{cause}: {}", listed(items)),
            })
            .collect();
        Imported { notes, warnings, faults: self.faults, ..Imported::default() }
    }
}
