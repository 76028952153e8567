//! Puts typed text into the rows of a game, as it is written.

use seatrial_config::Fault;
use seatrial_config::spelling::Damage;
use seatrial_config::tree::{Node, Table, Value, fold};
use seatrial_kernel::keys::{Key, Kind, Need};

use crate::cell::{self, BASE, node, text};
use crate::manuscript::{Manuscript, child, gone, nothing};

/// A row, a key and the text.
pub type TypedCell = (String, String, String);

pub fn type_cells(
    script: &Manuscript,
    wanted: &mut Node,
    section: Key,
    cells: &[TypedCell],
) -> Result<(), Fault> {
    let resolved = script.draft.resolved();
    let key_named = |name: &str| {
        section.kind.key(name).or((name == BASE.name).then_some(BASE)).ok_or_else(gone)
    };
    for (row, key, typed) in cells {
        type_in(row_of(wanted, section, row)?, key_named(key)?, typed, &resolved);
    }
    script.draft.clone().split_damage(wanted);
    if !matches!(section.kind, Kind::Entries(_)) {
        return Ok(());
    }
    // A cell that is given the value that it inherits goes on following its base.
    let before = script.written.at(section.name);
    for (row, key, typed) in cells {
        if key == BASE.name || before.at(&fold(row)).get(key).is_some() {
            continue;
        }
        let after = wanted.at(section.name);
        let [was, is] = [before, after].map(|entries| inherited(entries, row, key));
        let held = resolved.at(section.name).at(&fold(row)).get(key);
        let is_retyped = was == is && typed.trim() == cell::shown(held, key_named(key)?, &resolved);
        if is_retyped || is == after.at(&fold(row)).get(key).map(Node::to_string) {
            row_of(wanted, section, row)?.shift_remove(key);
        }
    }
    Ok(())
}

/// The TOML of the value that an entry's bases give to a key.
fn inherited(entries: &Node, entry: &str, key: &str) -> Option<String> {
    entries.lineage(entry).skip(1).find_map(|base| entries.at(&base).get(key)).map(Node::to_string)
}

pub fn row_of<'n>(game: &'n mut Node, section: Key, row: &str) -> Result<&'n mut Table, Fault> {
    let rows = child(game, section.name, Table::new().into())?;
    let row = match section.kind {
        Kind::Record(_) => Some(rows),
        _ => match &mut rows.value {
            Value::Table(entries) => entries.edit().get_mut(&fold(row)),
            Value::List(items) => row.parse().ok().and_then(|at: usize| items.edit().get_mut(at)),
            _ => None,
        },
    };
    row.and_then(Node::table_mut).ok_or_else(gone)
}

pub fn type_in(keys: &mut Table, key: Key, typed: &str, resolved: &Node) {
    let typed = typed.trim();
    let value = match (typed, key.need, key.kind) {
        ("", Need::Required, Kind::Counts(..)) => Some(node(key.name, Table::new().into())),
        ("", Need::Required, Kind::List(_, 0, _)) => Some(node(key.name, Value::from_iter([]))),
        ("", Need::Required, _) => Some(text(key.name, "?")),
        ("", ..) => nothing(key).filter(|_| keys.contains_key(BASE.name)),
        _ => match cell::read(typed, key, resolved) {
            Ok(Value::Absent) => nothing(key),
            Ok(value) => Some(node(key.name, value)),
            Err(_) => Some(text(key.name, typed)),
        },
    };
    // The type in `3d10 fire` takes the place of the one that was there.
    if key.name == "damage" && Damage::read(typed).damage_type.is_some() {
        keys.shift_remove("damage_type");
    }
    match value {
        Some(value) => _ = keys.insert(key.name.into(), value),
        None => _ = keys.shift_remove(key.name),
    }
}
