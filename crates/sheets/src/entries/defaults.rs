//! Fills in the keys that a row does not give, for an entry that has no base.

use seatrial_config::tree::{Node, Table, Value, fold_name};
use seatrial_kernel::keys::{Kind, Presence};

use super::{Entry, EntryReader};
use crate::import_log::Note;

/// What a ship is taken to have for a key that rulebooks often leave out, and the warning that says so.
fn assumed_value(key: &str) -> Option<(Value, &'static str)> {
    Some(match key {
        "size" => (Value::Text("medium".into()), "with no Size column, these ram as medium ships"),
        "dex_save" => (Value::Integer(0), "with no Dex save given, these have +0"),
        "threshold" => (Value::Integer(0), "with no Damage Threshold given, these have 0"),
        "guns" => (Table::new().into(), "with no Guns given, these are unarmed"),
        "weapons" => (Table::new().into(), "with no Weapons given, these are unarmed"),
        _ => return None,
    })
}

impl EntryReader<'_> {
    /// Where a key has columns for only some of its subkeys, copies the others from the game's `existing`
    /// entry. Returns what it copied, worded for a warning.
    pub(super) fn keep_subkeys(&self, existing: &Node, entry: &mut Entry) -> Vec<String> {
        let mut kept = Vec::new();
        for node in existing.children().filter(|node| self.columns.has_key(&node.name)) {
            let columns = self
                .columns
                .0
                .iter()
                .filter(|column| column.kind.key().is_some_and(|key| key.name == node.name));
            // This is `None` if some column gives the whole key.
            let given: Option<Vec<_>> =
                columns.map(|column| Some(fold_name(column.subkey()?.0))).collect();
            let Some((given, mut subkeys)) = given.zip(node.table().cloned()) else { continue };
            subkeys.retain(|name, _| !given.contains(name));
            kept.extend(subkeys.values().map(|own| format!("{}.{} = {own}", node.name, own.name)));
            if !subkeys.is_empty() {
                entry
                    .keys
                    .insert(node.name.clone(), Node { value: subkeys.into(), ..node.clone() });
            }
        }
        kept
    }

    /// Decides what each blank cell means, and what to do for each key that has no column. `kept` lists
    /// what has been copied so far from the game's `existing` entry.
    pub(super) fn fill_defaults(
        &mut self,
        entry: &mut Entry,
        existing: Option<&Node>,
        mut kept: Vec<String>,
    ) {
        let (section, location, name) = (self.context.section, self.location, entry.name.clone());
        if section.has_key("crew_min") {
            entry.default_crew_min();
        }
        for &key in &section.keys {
            let column = self
                .columns
                .0
                .iter()
                .find(|own| own.kind.name().split(' ').next() == Some(key.name));
            let value = match (column, existing.and_then(|entry| entry.get(key.name)), key.need) {
                _ if entry.keys.contains_key(key.name) => continue,
                (None, Some(own), need) => {
                    if key.name == "size" {
                        let item = "the game's own size for each ship that it has";
                        self.log.note(Note::Assumed, item.into());
                    } else if !matches!(need, Presence::Default(usual) if own.to_scalar().to_string() == usual)
                    {
                        kept.push(format!("{} = {own}", key.name));
                    }
                    entry.keys.insert(key.name.into(), own.clone());
                    continue;
                }
                (.., Presence::Optional) if key.name == "cost" => {
                    self.log.note(Note::Assumed, format!("no price for {name}"));
                    continue;
                }
                (.., Presence::Optional | Presence::Default(_)) => continue,
                (Some(_), ..) if matches!(key.kind, Kind::Counts(..)) => {
                    let cause = format!("a blank is taken for no {}", key.name);
                    self.log.warn(location, &cause, format!("{name} has no {}", key.name));
                    Table::new().into()
                }
                (Some(column), ..) => {
                    self.reject_cell(entry, column, "it is blank");
                    continue;
                }
                // The fault of the missing `crew` is enough.
                (None, None, _) if key.name == "crew_min" => Value::Invalid,
                (None, None, _) => match assumed_value(key.name).filter(|_| section.is_ships()) {
                    Some((value, cause)) => {
                        self.log.warn(location, cause, name.clone());
                        value
                    }
                    None => {
                        self.missing.entry(key.name).or_default().push(name.clone());
                        Value::Invalid
                    }
                },
            };
            entry.set(key.name, value, &location.origin(entry.row.start()));
        }
        if !kept.is_empty() {
            let cause =
                format!("{} named like the game's own keep what has no column", section.name);
            self.log.warn(location, &cause, format!("{name} ({})", kept.join(", ")));
        }
    }
}
