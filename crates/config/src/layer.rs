//! Lays a file, a sheet or an edit over the game so far.

use seatrial_kernel::keys::{Kind, Need};

use crate::spelling::Damage;
use crate::tree::{Node, Value, fold, same_name};
use crate::{Draft, Fault};

impl Draft {
    /// Sections and their entries merge key by key. A key's value is replaced whole.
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
        self.keep_sizes(&mut layer);
        for (name, section) in layer.table().into_iter().flatten() {
            let kind = self.ruleset.kind().key(name).map(|key| key.kind);
            if let Some(kind @ Kind::Entries(_)) = kind {
                self.refuse_namesakes(name, section, kind);
            }
            let Some(root) = self.root.table_mut() else { return };
            let levels = if matches!(kind, Some(Kind::Entries(_))) { 2 } else { 1 };
            merge(root.entry(name.clone()).or_default(), section.clone(), levels);
        }
    }

    /// `[ships.Raider]` with a key or two is an edit of `raider`. With all that a new ship needs,
    /// it is as likely meant as a second ship, and guessing wrong would lose the first.
    fn refuse_namesakes(&mut self, name: &str, section: &Node, kind: Kind) {
        for entry in section.children() {
            let mut needed = kind.keys().filter(|key| key.need == Need::Required);
            let stands_alone =
                entry.get("base").is_some() || needed.all(|key| entry.get(key.name).is_some());
            let older = self.root.get(name).and_then(|older| older.find(&entry.name));
            if let Some(older) = older.filter(|older| stands_alone && older.name != entry.name) {
                let help = format!(
                    "to change `{}`, spell it just so; to add another, choose a new name",
                    older.name
                );
                self.faults.push(same_name(older, entry).help(help));
            }
        }
    }

    /// `damage = "3d10 fire"` gives `damage_type` too, over that of any older layer or `base`.
    pub fn split_damage(&mut self, layer: &mut Node) {
        let sections = layer.table_mut().into_iter().flatten();
        let typed = sections
            .filter(|(name, _)| self.ruleset.keys_of(name).any(|key| key.name == "damage_type"));
        for keys in typed
            .filter_map(|(_, section)| section.table_mut())
            .flatten()
            .filter_map(|(_, entry)| entry.table_mut())
        {
            let Some(damage) = keys.get_mut("damage") else { continue };
            let Some(Damage { dice, mean, damage_type: Some(name) }) =
                damage.as_text().map(Damage::read)
            else {
                continue;
            };
            damage.value =
                Value::Text(mean.map_or(dice.clone(), |mean| format!("{mean} ({dice})")).into());
            let given = Node::new("damage_type", Value::Text(name.into()), &damage.origin);
            let other = keys.insert("damage_type".into(), given);
            if let Some(other) =
                other.filter(|other| other.as_text().is_some_and(|other| fold(other) != name))
            {
                let message =
                    format!("`damage_type` is {other}, but `damage` says that it is {name}");
                self.faults.push(Fault::at(&other.origin, message).help("keep only one"));
            }
        }
    }

    /// A table whose keys ships name only ever grows, so that a new size needs just its own line.
    fn keep_sizes(&self, layer: &mut Node) {
        for key in self.ruleset.keys_of("ships") {
            let Kind::KeyOf(section, name) = key.kind else { continue };
            let new = layer
                .table_mut()
                .and_then(|root| root.get_mut(section)?.table_mut()?.get_mut(name)?.table_mut());
            if let Some((new, old)) = new.zip(self.root.at(section).at(name).table()) {
                *new = old.clone().into_iter().chain(std::mem::take(new)).collect();
            }
        }
    }
}
