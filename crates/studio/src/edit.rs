//! What a designer can do to a game, short of typing in its text.

use seatrial_config::tree::{Node, Table, fold};
use seatrial_config::{Fault, Faults, Ruleset};
use seatrial_kernel::keys::{Key, Kind};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::manuscript::{Manuscript, child, gone};
use crate::renaming::Renaming;
use crate::typing::{TypedCell, type_cells};
use crate::{Work, derived_prices, new_rows, toml_text};

/// How long a chain of upgraded copies can be, and still follow a new price of the first.
const LONGEST_CHAIN: usize = 8;

/// One of them. A `row` is an entry's name, or an item's number from 0, or in a section of keys, anything.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are alike in all")]
pub enum Edit {
    /// Types in some cells: each a row, a key and the text.
    Type { section: String, cells: Vec<(String, String, String)> },
    /// Adds a copy of a row, or else a plain row.
    Add { section: String, like: Option<String> },
    /// Adds blank rows with these names.
    AddBlank { section: String, rows: Vec<String> },
    /// Renames a row, and whatever names it.
    Rename { section: String, row: String, name: String },
    /// Removes a row.
    Remove { section: String, row: String },
    /// Takes a search's proposal.
    Apply { proposal: String },
}

/// The work's text after an edit. A value that the game refuses is written all the same, so that its
/// fault shows in its place.
pub fn edit(work: &Work, edit: &Edit) -> Result<String, Faults> {
    let mut script = Manuscript::open(work)?;
    let (mut wanted, ruleset) = (script.written.clone(), script.draft.ruleset());
    let key = |section: &str| ruleset.kind().key(section).ok_or_else(gone);
    match edit {
        Edit::Type { section, cells } => {
            type_cells(&script, &mut wanted, key(section)?, cells)?;
            if section == "ships" && derived_prices::may_fall_behind(wanted.at(section), cells) {
                return reprice(work, wanted, cells);
            }
        }
        Edit::Add { section, like } => {
            new_rows::add(&mut wanted, ruleset, key(section)?, like.as_deref())?
        }
        Edit::AddBlank { section, rows } => {
            for name in rows {
                check_name(ruleset, &wanted, key(section)?, None, name.trim())?;
                new_rows::add_blank(&mut wanted, key(section)?, name.trim())?;
            }
        }
        Edit::Rename { section, row, name } => {
            let name = name.trim();
            wanted.at(section).find(row).ok_or_else(gone)?;
            check_name(ruleset, &wanted, key(section)?, Some(row), name)?;
            toml_text::rename(&mut script.document, &[section], row, name);
            let names = script.draft.names();
            let renaming = Renaming { ruleset, section, old: row, new: name, names };
            renaming.within(&mut wanted, ruleset.kind(), "");
            script.respell(section, name)?;
        }
        Edit::Remove { section, row } => match key(section)?.kind {
            Kind::Entries(_) => {
                let entries = child(&mut wanted, section, Table::new().into())?.table_mut();
                entries.ok_or_else(gone)?.shift_remove(&fold(row));
            }
            _ => script.remove_item(&mut wanted, section, row.parse().map_err(|_| gone())?),
        },
        Edit::Apply { proposal } => {
            let mut draft = script.draft.clone();
            draft.lay_over("the proposal", proposal);
            wanted = draft.written().ok_or_else(gone)?.clone();
        }
    }
    script.say(&wanted)
}

/// Writes `wanted`, with the upgraded copies of its repriced ships still dearer than those.
fn reprice(work: &Work, mut wanted: Node, cells: &[TypedCell]) -> Result<String, Faults> {
    let mut text = Manuscript::open(work)?.say(&wanted)?;
    for _ in 0..LONGEST_CHAIN {
        let drafts = [work.draft()?, work.with_text(text.clone()).draft()?];
        if !derived_prices::keep_dearer(&mut wanted, drafts, cells) {
            break;
        }
        text = Manuscript::open(work)?.say(&wanted)?;
    }
    Ok(text)
}

/// `row` is the entry that is to have the name, if it is not a new one.
fn check_name(
    ruleset: &Ruleset,
    game: &Node,
    section: Key,
    row: Option<&str>,
    name: &str,
) -> Result<(), Fault> {
    match game.at(section.name).find(name) {
        _ if name.is_empty() => Err(Fault::new("a name cannot be blank")),
        Some(other) if Some(fold(name)) != row.map(fold) => {
            Err(Fault::new(format!("`{}` has that name already", other.name)))
        }
        // A line with such a name in it could not be read, and so not renamed again.
        _ if section.name == "effects" => ruleset.check_effect_name(name),
        _ => Ok(()),
    }
}
