//! The edits that a designer can make through the tables, and how each changes the game's text.

use seatrial_config::tree::{Node, fold_name};
use seatrial_config::{Fault, Faults, Ruleset};
use seatrial_kernel::keys::{Key, Kind};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::renaming::Renaming;
use crate::rows::{not_found, section_key, section_mut};
use crate::typing::{TypedCell, set_cells};
use crate::{Project, derived_prices, new_rows};

/// A new price passes down a chain of at most this many upgraded copies of a ship.
const MAX_REPRICE_DEPTH: usize = 8;

/// One change to a table. A `row` is an entry's name, or an item's index in a list. A section of keys
/// has one row, and ignores `row`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum TableEdit {
    /// Sets some cells. Each is given as its row, its key and the typed text.
    Type { section: String, cells: Vec<(String, String, String)> },
    /// Adds a copy of the row `like`, or else a default row.
    Add { section: String, like: Option<String> },
    /// Adds blank rows with these names.
    AddBlank { section: String, rows: Vec<String> },
    /// Renames a row, and every reference to it.
    Rename { section: String, row: String, name: String },
    /// Removes a row.
    Remove { section: String, row: String },
    /// Merges the TOML that a search proposed.
    Apply { proposal: String },
}

/// Returns the project's text after an edit. An invalid value is written all the same, so that its
/// fault shows in its cell.
pub fn edit(project: &Project, edit: &TableEdit) -> Result<String, Faults> {
    let mut editor = project.editor()?;
    let (mut target, ruleset) = (editor.written().clone(), editor.original().ruleset());
    let key = |section: &str| section_key(ruleset, section);
    match edit {
        TableEdit::Type { section, cells } => {
            set_cells(&editor, &mut target, key(section)?, cells)?;
            if section == "ships" && derived_prices::may_undercut_base(target.at(section), cells) {
                return write_repriced(project, target, cells);
            }
        }
        TableEdit::Add { section, like } => {
            new_rows::add(&mut target, ruleset, key(section)?, like.as_deref())?
        }
        TableEdit::AddBlank { section, rows } => {
            for name in rows {
                check_name(ruleset, &target, key(section)?, None, name.trim())?;
                new_rows::add_blank(&mut target, key(section)?, name.trim())?;
            }
        }
        TableEdit::Rename { section, row, name } => {
            let name = name.trim();
            target.at(section).find(row).ok_or_else(not_found)?;
            check_name(ruleset, &target, key(section)?, Some(row), name)?;
            editor.rename_entry(section, row, name)?;
            let names = editor.original().names();
            let renaming = Renaming { ruleset, section, old: row, new: name, names };
            renaming.apply(&mut target, ruleset.kind(), "");
        }
        TableEdit::Remove { section, row } => match key(section)?.kind {
            Kind::Entries(_) => {
                let entries = section_mut(&mut target, key(section)?)?.table_mut();
                entries.ok_or_else(not_found)?.shift_remove(&fold_name(row));
            }
            _ => editor.remove_item(&mut target, section, row.parse().map_err(|_| not_found())?),
        },
        TableEdit::Apply { proposal } => {
            let mut unchecked = editor.original().clone();
            unchecked.merge_overlay("the proposal", proposal);
            target = unchecked.written().ok_or_else(not_found)?.clone();
        }
    }
    editor.apply(&target)
}

/// Writes `target`, and raises the price of any upgraded copy that would cost less than its repriced base.
fn write_repriced(
    project: &Project,
    mut target: Node,
    cells: &[TypedCell],
) -> Result<String, Faults> {
    let mut text = project.editor()?.apply(&target)?;
    for _ in 0..MAX_REPRICE_DEPTH {
        let versions = [project.parse()?, project.with_text(text.clone()).parse()?];
        if !derived_prices::restore_premiums(&mut target, versions, cells) {
            break;
        }
        text = project.editor()?.apply(&target)?;
    }
    Ok(text)
}

/// Checks a new name for an entry. `row` is the entry that is being renamed, if it is not a new one.
fn check_name(
    ruleset: &Ruleset,
    game: &Node,
    section: Key,
    row: Option<&str>,
    name: &str,
) -> Result<(), Fault> {
    match game.at(section.name).find(name) {
        _ if name.is_empty() => Err(Fault::new("a name cannot be blank")),
        Some(other) if Some(fold_name(name)) != row.map(fold_name) => {
            Err(Fault::new(format!("`{}` has that name already", other.name)))
        }
        // A line with an invalid name in it could not be parsed, so the effect could not be renamed again.
        _ if section.name == "effects" => ruleset.check_effect_name(name),
        _ => Ok(()),
    }
}
