//! Merges a layer over the game so far. A layer is the values of one file, sheet or edit.

use seatrial_kernel::keys::{Kind, Presence};

use crate::spelling::Damage;
use crate::suggest::suggest;
use crate::tree::{Node, Table, Value, duplicate_name, fold_name};
use crate::{Fault, REPLACES, UncheckedGame};

impl UncheckedGame {
    /// Merges sections and their entries key by key. A key's own value is replaced whole.
    pub(crate) fn merge(&mut self, mut layer: Node) {
        fn merge(old: &mut Node, new: Node, levels: usize) {
            match (old.table_mut(), new.table()) {
                (Some(old), Some(keys)) if levels > 0 => {
                    for (key, node) in keys {
                        match old.get_mut(key) {
                            Some(old) => merge(old, node.clone(), levels - 1),
                            None => drop(old.insert(key.clone(), node.clone())),
                        }
                    }
                }
                _ => *old = new,
            }
        }
        self.split_damage(&mut layer);
        self.inherit_sizes(&mut layer);
        for (name, section) in layer.entries() {
            let kind = self.ruleset.kind().key(name).map(|key| key.kind);
            if let Some(kind @ Kind::Entries(_)) = kind {
                self.reject_case_clashes(name, section, kind);
            }
            let Some(root) = self.root.table_mut() else { return };
            let levels = if matches!(kind, Some(Kind::Entries(_))) { 2 } else { 1 };
            merge(root.entry(name.clone()).or_default(), section.clone(), levels);
        }
    }

    /// Takes `replaces` out of a file that is about to be merged, and empties each section that it names.
    pub(crate) fn clear_replaced(&mut self, layer: &mut Node) {
        let Some(list) = layer.remove(REPLACES.name) else { return };
        if !matches!(list.value, Value::List(_)) {
            let fault = Fault::at(&list.origin, "`replaces` must be a list of sections");
            return self.faults.push(fault.help("for example, replaces = [\"crews\"]"));
        }
        for item in list.children() {
            let name = fold_name(&item.to_text());
            if self.ruleset.entry_sections().any(|section| section == name) {
                self.root.insert(&name, Node::new(&name, Table::new().into(), &item.origin));
            } else {
                let message = format!("`{name}` in `replaces` is not a section of named entries");
                let help = suggest(&name, self.ruleset.entry_sections());
                self.faults.push(Fault::at(&item.origin, message).help(help));
            }
        }
    }

    /// Reports an entry whose name differs from an older one's only in letter case, if it is complete.
    /// `[ships.Raider]` with a key or two is an edit of `raider`. With all that a new ship needs, it is
    /// as likely meant as a second ship, and guessing wrong would lose the first.
    fn reject_case_clashes(&mut self, name: &str, section: &Node, kind: Kind) {
        for entry in section.children() {
            let mut required = kind.keys().filter(|key| key.need == Presence::Required);
            let is_complete =
                entry.get("base").is_some() || required.all(|key| entry.get(key.name).is_some());
            let older = self.root.get(name).and_then(|older| older.find(&entry.name));
            if let Some(older) = older.filter(|older| is_complete && older.name != entry.name) {
                let help = format!(
                    "to change `{}`, spell it just so; to add another, choose a new name",
                    older.name
                );
                self.faults.push(duplicate_name(older, entry).help(help));
            }
        }
    }

    /// Splits each `damage = "3d10 fire"` in a layer into `damage` and `damage_type`, so that the type
    /// overrides that of an older layer or a `base`.
    pub fn split_damage(&mut self, layer: &mut Node) {
        let sections = layer.table_mut().into_iter().flatten();
        let with_damage_type = sections
            .filter(|(name, _)| self.ruleset.keys_of(name).any(|key| key.name == "damage_type"));
        let entries = with_damage_type.filter_map(|(_, section)| section.table_mut()).flatten();
        for keys in entries.filter_map(|(_, entry)| entry.table_mut()) {
            let Some(damage) = keys.get_mut("damage") else { continue };
            let Some(Damage { dice, mean, damage_type: Some(name) }) =
                damage.as_text().map(Damage::parse)
            else {
                continue;
            };
            damage.value =
                Value::Text(mean.map_or(dice.clone(), |mean| format!("{mean} ({dice})")).into());
            let given = Node::new("damage_type", Value::Text(name.into()), &damage.origin);
            let other = keys.insert("damage_type".into(), given);
            if let Some(other) =
                other.filter(|other| other.as_text().is_some_and(|other| fold_name(other) != name))
            {
                let message =
                    format!("`damage_type` is {other}, but `damage` says that it is {name}");
                self.faults.push(Fault::at(&other.origin, message).help("keep only one"));
            }
        }
    }

    /// Copies the existing sizes into a layer's table of sizes, so that a new size needs only its own line.
    fn inherit_sizes(&self, layer: &mut Node) {
        for key in self.ruleset.keys_of("ships") {
            let Kind::KeyOf(section, name) = key.kind else { continue };
            let new = layer.get_mut(section).and_then(|section| section.get_mut(name)?.table_mut());
            if let Some((new, old)) = new.zip(self.root.at(section).at(name).table()) {
                *new = old.clone().into_iter().chain(std::mem::take(new)).collect();
            }
        }
    }
}
