//! What tells two games apart: their hashes, and the keys that differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use seatrial_kernel::keys::Kind;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::Ruleset;
use crate::tree::{Node, quote_key};

/// A key that differs between two games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyChange {
    /// Dotted, as for `--set`.
    pub key: String,
    /// As TOML, if the old game has it.
    pub old: Option<String>,
    /// As TOML, if the new game has it.
    pub new: Option<String>,
}

/// Each section or entry, by its dotted key. Goals change no result.
pub(crate) fn groups<'a>(ruleset: &Ruleset, resolved: &'a Node) -> BTreeMap<String, &'a Node> {
    let sections = ruleset.kind().keys().flat_map(|key| {
        let section = resolved.get(key.name);
        let whole = section.filter(|_| matches!(key.kind, Kind::Record(_)));
        let entries =
            section.and_then(Node::table).filter(|_| matches!(key.kind, Kind::Entries(_)));
        let entries = entries
            .into_iter()
            .flatten()
            .map(move |(name, entry)| ([key.name, &quote_key(name)].join("."), entry));
        whole.map(|section| (key.name.to_owned(), section)).into_iter().chain(entries)
    });
    sections.collect()
}

/// A value's TOML, as a JSON string.
#[derive(PartialEq)]
struct Quoted(String);

/// A group's values by key. The roster changes no result, and nor does whom a part is for.
fn values(group: &Node) -> Arc<BTreeMap<String, Arc<Quoted>>> {
    let quoted =
        |node: &Node| node.value.memo(|_| true, || Quoted(json!(node.to_string()).to_string()));
    let keys = || {
        group
            .table()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !["roster", "only"].contains(&key.as_str()))
    };
    group.value.memo(|_| true, || keys().map(|(key, node)| (key.clone(), quoted(node))).collect())
}

/// The digest of `[ruleset, { group: { key: value } }]` as JSON, which is never held whole. It starts
/// with a letter, so that no spreadsheet takes it for a number.
pub(crate) fn hash(ruleset: &Ruleset, resolved: &Node) -> String {
    let mut digest = Sha256::new_with_prefix(format!("[\"{}\",{{", ruleset.name));
    let comma = |at| if at == 0 { "" } else { "," };
    for (at, (name, group)) in groups(ruleset, resolved).into_iter().enumerate() {
        [comma(at), &json!(name).to_string(), ":{"].iter().for_each(|text| digest.update(text));
        for (at, (key, value)) in values(group).iter().enumerate() {
            [comma(at), "\"", key, "\":", &value.0].iter().for_each(|text| digest.update(text));
        }
        digest.update("}");
    }
    let digest = digest.chain_update("}]").finalize();
    digest[..6].iter().fold("g".to_owned(), |hash, byte| format!("{hash}{byte:02x}"))
}

/// The old game's keys, and then those that only the new one has.
fn either<'a, T>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)))
}

pub(crate) fn changes([old, new]: [BTreeMap<String, &Node>; 2]) -> Vec<KeyChange> {
    let mut changes = Vec::new();
    for group in either(&old, &new) {
        let (Some(&before), Some(&after)) = (old.get(group), new.get(group)) else {
            let [old, new] = [&old, &new].map(|game| game.get(group).map(|_| "present".to_owned()));
            changes.push(KeyChange { key: group.clone(), old, new });
            continue;
        };
        let [was, is] = [before, after].map(values);
        for key in either(&was, &is).filter(|key| was.get(*key) != is.get(*key)) {
            let [old, new] = [before, after].map(|group| group.get(key).map(Node::to_string));
            changes.push(KeyChange { key: format!("{group}.{key}"), old, new });
        }
    }
    changes
}
