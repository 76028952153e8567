//! Finds the section or the row that an edit names, in a game as it was written.

use seatrial_config::tree::{Node, Table, Value, fold_name};
use seatrial_config::{Fault, Ruleset};
use seatrial_kernel::keys::{Key, Kind};

/// The fault for an edit that names something which an earlier edit has removed.
pub fn not_found() -> Fault {
    Fault::new("that is no longer in the game")
}

pub fn section_key(ruleset: &Ruleset, section: &str) -> Result<Key, Fault> {
    ruleset.kind().key(section).ok_or_else(not_found)
}

/// Returns a section of a game, and adds an empty one if the game lacks it.
pub fn section_mut(game: &mut Node, section: Key) -> Result<&mut Node, Fault> {
    let empty = match section.kind {
        Kind::Record(_) | Kind::Entries(_) => Table::new().into(),
        _ => Value::from_iter([]),
    };
    let sections = game.table_mut().ok_or_else(not_found)?;
    Ok(sections.entry(section.name.into()).or_insert(Node::synthetic(section.name, empty)))
}

/// Returns the keys of one row, which is identified as in a [`TableEdit`](crate::TableEdit).
pub fn row_mut<'n>(game: &'n mut Node, section: Key, row: &str) -> Result<&'n mut Table, Fault> {
    let rows = section_mut(game, section)?;
    let row = match section.kind {
        Kind::Record(_) => Some(rows),
        _ => match &mut rows.value {
            Value::Table(entries) => entries.make_mut().get_mut(&fold_name(row)),
            Value::List(items) => {
                row.parse().ok().and_then(|at: usize| items.make_mut().get_mut(at))
            }
            _ => None,
        },
    };
    row.and_then(Node::table_mut).ok_or_else(not_found)
}
