//! Compares games, by hash or key by key.

use std::collections::BTreeMap;
use std::sync::Arc;

use seatrial_kernel::keys::{Key, Kind, Presence};
use sha2::{Digest, Sha256};

use crate::Ruleset;
use crate::tree::{MISSING, Node, dotted_key, quote_string};

/// A key that differs between two games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyChange {
    /// The dotted key, as `--set` takes it.
    pub key: String,
    /// The old value as TOML, if the old game has the key.
    pub old: Option<String>,
    /// The new value as TOML, if the new game has the key.
    pub new: Option<String>,
}

/// Sections of keys and entries, each by its dotted key and with its kind.
type Tables<'a> = BTreeMap<String, (&'a Node, Kind)>;

/// Returns each section of keys and each entry. Goals are left out, since they change no result.
pub(crate) fn tables<'a>(ruleset: &Ruleset, resolved: &'a Node) -> Tables<'a> {
    let mut tables = BTreeMap::new();
    for Key { name, kind, .. } in ruleset.kind().keys() {
        let Some(section) = resolved.get(name) else { continue };
        match kind {
            Kind::Record(_) => _ = tables.insert(name.to_owned(), (section, kind)),
            Kind::Entries(_) => {
                tables.extend(
                    section.entries().map(|(key, entry)| (dotted_key([name, key]), (entry, kind))),
                );
            }
            _ => {}
        }
    }
    tables
}

/// A value's TOML, quoted as a JSON string.
#[derive(PartialEq)]
struct JsonString(String);

/// Returns a table's values by key. It leaves out `roster` and `only`, which change no result, and each key that
/// counts only when it differs from its default.
fn values((table, kind): (&Node, Kind)) -> Arc<BTreeMap<String, Arc<JsonString>>> {
    let json =
        |node: &Node| node.value.memo(|_| true, || JsonString(quote_string(&node.to_string())));
    let is_unhashed = |name: &str, node: &Node| match kind.key(name) {
        Some(Key { is_hashed_at_default: false, need: Presence::Default(default), .. }) => {
            node.to_text() == default
        }
        _ => ["roster", "only"].contains(&name),
    };
    let keys = || table.entries().filter(|(name, node)| !is_unhashed(name, node));
    table.value.memo(|_| true, || keys().map(|(key, node)| (key.clone(), json(node))).collect())
}

/// Hashes the JSON text `[ruleset, { table: { key: value } }]`, without building all of that text. The
/// hash starts with a letter, so that no spreadsheet takes it for a number.
pub(crate) fn hash(ruleset: &Ruleset, resolved: &Node) -> String {
    let mut digest = Sha256::new_with_prefix(format!("[\"{}\",{{", ruleset.name));
    let comma = |index| if index == 0 { "" } else { "," };
    for (index, (name, table)) in tables(ruleset, resolved).into_iter().enumerate() {
        [comma(index), &quote_string(&name), ":{"].iter().for_each(|text| digest.update(text));
        for (index, (key, value)) in values(table).iter().enumerate() {
            [comma(index), "\"", key, "\":", &value.0].iter().for_each(|text| digest.update(text));
        }
        digest.update("}");
    }
    let digest = digest.chain_update("}]").finalize();
    digest[..6].iter().fold("g".to_owned(), |hash, byte| format!("{hash}{byte:02x}"))
}

/// Returns the keys of `old`, and then those that only `new` has.
fn key_union<'a, T>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)))
}

pub(crate) fn changes([old, new]: [Tables; 2]) -> Vec<KeyChange> {
    let mut changes = Vec::new();
    for table in key_union(&old, &new) {
        let (Some(&before), Some(&after)) = (old.get(table), new.get(table)) else {
            let [old, new] = [&old, &new].map(|game| game.get(table).map(|_| "present".to_owned()));
            changes.push(KeyChange { key: table.clone(), old, new });
            continue;
        };
        let [was, is] = [before, after].map(values);
        for key in key_union(&was, &is).filter(|key| was.get(*key) != is.get(*key)) {
            let values = [before, after].map(|(table, _)| table.get(key));
            add_change(&mut changes, format!("{table}.{key}"), values);
        }
    }
    changes
}

/// Adds a key whose value differs. In a list of the same named characters, it adds each of their keys that does.
fn add_change(changes: &mut Vec<KeyChange>, key: String, values: [Option<&Node>; 2]) {
    let [old, new] = values.map(|value| value.unwrap_or(&MISSING));
    let [was, are] =
        [old, new].map(|list| Vec::from_iter(list.children().map(|it| it.at("name").as_text())));
    if was != are || was.is_empty() || was.contains(&None) {
        let [old, new] = values.map(|value| value.map(Node::to_string));
        return changes.push(KeyChange { key, old, new });
    }
    for (name, (before, after)) in was.into_iter().flatten().zip(old.children().zip(new.children()))
    {
        let added = after.entries().filter(|(inner, _)| before.get(inner).is_none());
        for (inner, _) in before.entries().chain(added) {
            if !before.at(inner).has_same_value(after.at(inner)) {
                let key = format!("{key}.{}", dotted_key([name, inner]));
                add_change(changes, key, [before.get(inner), after.get(inner)]);
            }
        }
    }
}
