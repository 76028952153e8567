//! Writes the text that was typed in cells into a game's unchecked values.

use seatrial_config::spelling::Damage;
use seatrial_config::tree::{Node, Table, Value, fold_name};
use seatrial_config::{BASE, Fault, TomlEditor, cleared_value};
use seatrial_kernel::keys::{Key, Kind, Presence};

use crate::cell;
use crate::rows::{not_found, row_mut};

/// A cell's row, its key, and the text that was typed in it.
pub type TypedCell = (String, String, String);

pub fn set_cells(
    editor: &TomlEditor,
    target: &mut Node,
    section: Key,
    cells: &[TypedCell],
) -> Result<(), Fault> {
    let resolved = editor.original().resolved();
    let key_named = |name: &str| {
        section.kind.key(name).or((name == BASE.name).then_some(BASE)).ok_or_else(not_found)
    };
    for (row, key, typed) in cells {
        set_cell(row_mut(target, section, row)?, key_named(key)?, typed, &resolved);
    }
    editor.original().clone().split_damage(target);
    if !matches!(section.kind, Kind::Entries(_)) {
        return Ok(());
    }
    // A cell that is given the value that it inherits goes on following its base.
    let before = editor.written().at(section.name);
    for (row, key, typed) in cells {
        if key == BASE.name || before.at(&fold_name(row)).get(key).is_some() {
            continue;
        }
        let after = target.at(section.name);
        let [was, is] = [before, after].map(|entries| inherited(entries, row, key));
        let current = resolved.at(section.name).at(&fold_name(row)).get(key);
        let is_retyped =
            was == is && typed.trim() == cell::format(current, key_named(key)?, &resolved);
        if is_retyped || is == after.at(&fold_name(row)).get(key).map(Node::to_string) {
            row_mut(target, section, row)?.shift_remove(key);
        }
    }
    Ok(())
}

/// Returns the value, as TOML, that an entry inherits for a key from its bases.
fn inherited(entries: &Node, entry: &str, key: &str) -> Option<String> {
    entries
        .base_chain(entry)
        .skip(1)
        .find_map(|base| entries.at(&base).get(key))
        .map(Node::to_string)
}

/// Sets one key of a row from typed text. Text that does not parse is stored as it is, to be reported later.
pub fn set_cell(keys: &mut Table, key: Key, typed: &str, resolved: &Node) {
    let typed = typed.trim();
    let value = match (typed, key.need, key.kind) {
        ("", Presence::Required, Kind::Counts(..)) => Some(Table::new().into()),
        ("", Presence::Required, Kind::List(_, 0, _)) => Some(Value::from_iter([])),
        ("", Presence::Required, _) => Some("?".into()),
        ("", ..) => cleared_value(key).filter(|_| keys.contains_key(BASE.name)),
        _ => match cell::parse(typed, key, resolved) {
            Ok(Value::Absent) => cleared_value(key),
            parsed => Some(parsed.unwrap_or_else(|_| typed.into())),
        },
    };
    // The type in `3d10 fire` takes the place of the one that was there.
    if key.name == "damage" && Damage::parse(typed).damage_type.is_some() {
        keys.shift_remove("damage_type");
    }
    match value {
        Some(value) => _ = keys.insert(key.name.into(), Node::synthetic(key.name, value)),
        None => _ = keys.shift_remove(key.name),
    }
}
