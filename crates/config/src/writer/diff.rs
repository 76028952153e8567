//! Pairs the tables of two games, to find the keys that a file must add, change or remove.

use seatrial_kernel::keys::{Key, Kind};

use crate::Ruleset;
use crate::tree::Node;

/// One table of a game file, before and after a change.
pub struct TableDiff<'a> {
    /// The names in the table's header. The top of the file has none.
    pub path: Vec<&'a str>,
    pub kind: Kind,
    pub old: &'a Node,
    pub new: &'a Node,
}

/// Returns a diff for the top of the file, for each section of keys and for each entry of `new`.
pub fn table_diffs<'a>(ruleset: &Ruleset, old: &'a Node, new: &'a Node) -> Vec<TableDiff<'a>> {
    let mut diffs = vec![TableDiff { path: Vec::new(), kind: ruleset.kind(), old, new }];
    for Key { name, kind, .. } in ruleset.kind().keys() {
        let (old, new) = (old.at(name), new.at(name));
        match kind {
            Kind::Record(_) => diffs.push(TableDiff { path: vec![name], kind, old, new }),
            Kind::Entries(_) => {
                for (key, new) in new.entries() {
                    let path = vec![name, &new.name];
                    diffs.push(TableDiff { path, kind, old: old.at(key), new });
                }
            }
            _ => {}
        }
    }
    diffs
}

impl<'a> TableDiff<'a> {
    /// Returns the keys of `old` or of `new`. Sections are left out, since each has its own diff.
    pub fn keys(&self, table: &'a Node) -> Vec<&'a str> {
        if !self.path.is_empty() {
            return table.entries().map(|(key, _)| key.as_str()).collect();
        }
        let is_section = |key: &Key| matches!(key.kind, Kind::Record(_) | Kind::Entries(_));
        let names = self.kind.keys().filter(|key| !is_section(key)).map(|key| key.name);
        names.filter(|name| table.get(name).is_some()).collect()
    }

    pub fn is_changed(&self, key: &str) -> bool {
        !self.old.at(key).has_same_value(self.new.at(key))
    }

    pub fn removed_keys(&self) -> impl Iterator<Item = &'a str> {
        self.keys(self.old).into_iter().filter(|key| self.new.get(key).is_none())
    }
}
