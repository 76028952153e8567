//! Changes a game file so that it gives a target game, and touches as little of its text as it can.

use seatrial_kernel::keys::{Key, Kind, Presence};

use super::diff::{TableDiff, table_diffs};
use super::document::Document;
use crate::source::Origin;
use crate::tree::{Node, Value};
use crate::{Fault, Faults, REPLACES, UncheckedGame};

/// The two keys that a file may give as one, as in `damage = "3d10 fire"`.
const DAMAGE_KEYS: [&str; 2] = ["damage", "damage_type"];

/// Reads a version of the file's text, with all that it extends.
type Parser<'a> = Box<dyn Fn(&str) -> Result<UncheckedGame, Faults> + 'a>;

/// A game file that is being edited. Its comments and layout are preserved.
pub struct TomlEditor<'a> {
    text: &'a str,
    parse: Parser<'a>,
    document: Document,
    original: UncheckedGame,
}

impl<'a> TomlEditor<'a> {
    /// Starts to edit `text`, which must be valid TOML. `parse` reads any version of that text, along
    /// with the files that it extends.
    pub fn new(
        text: &'a str,
        parse: impl Fn(&str) -> Result<UncheckedGame, Faults> + 'a,
    ) -> Result<Self, Faults> {
        let original = require_toml(parse(text)?)?;
        Ok(Self { text, parse: Box::new(parse), document: Document::parse(text)?, original })
    }

    /// Returns the game as it was before any edit.
    pub fn original(&self) -> &UncheckedGame {
        &self.original
    }

    /// Returns the original game's values as they were written. A target starts as a copy of them.
    pub fn written(&self) -> &Node {
        &self.original.root
    }

    /// Renames an entry where it stands, so that it keeps its comments. The target must use the new name.
    pub fn rename_entry(&mut self, section: &str, old: &str, new: &str) -> Result<(), Faults> {
        self.document.rename(&[section], old, new);
        // An inherited entry whose name differs only in letter case would keep its own spelling.
        if self.current()?.at(section).find(new).is_some_and(|entry| entry.name != new) {
            self.stop_inheriting(section);
        }
        Ok(())
    }

    /// Removes one item of a list from the file and from `target`, so that the others keep their comments.
    pub fn remove_item(&mut self, target: &mut Node, section: &str, index: usize) {
        self.document.remove_entry(section, &index.to_string());
        let Some(list) = target.get_mut(section) else { return };
        let others = list.children().enumerate().filter(|(other, _)| *other != index);
        list.value = others.map(|(_, item)| item.clone()).collect();
        if !list.has_children() {
            target.remove(section);
        }
    }

    /// Returns the text of a file whose values, merged over all that it extends, are those of `target`.
    pub fn apply(mut self, target: &Node) -> Result<String, Faults> {
        self.remove_own(target);
        let current = self.remove_inherited_entries(target)?;
        for diff in table_diffs(self.original.ruleset, &current, target) {
            self.write_table(&diff)?;
        }
        self.sort_entries(target)?;
        Ok(self.document.to_string())
    }

    /// Returns the values that the file gives with the edits made so far.
    fn current(&self) -> Result<Node, Faults> {
        let text = self.document.to_string();
        if text == self.text {
            return Ok(self.written().clone());
        }
        Ok(require_toml((self.parse)(&text)?)?.root)
    }

    /// Deletes from the text each entry and key that `target` lacks.
    fn remove_own(&mut self, target: &Node) {
        let (ruleset, written) = (self.original.ruleset, &self.original.root);
        for section in ruleset.entry_sections() {
            for name in missing_entries(written, target, section) {
                self.document.remove_entry(section, name);
            }
        }
        for diff in table_diffs(ruleset, written, target) {
            for name in diff.removed_keys() {
                let can_be_cleared = diff.kind.key(name).and_then(cleared_value).is_some();
                self.document.remove_key(&diff.path, name, can_be_cleared);
            }
        }
    }

    /// Stops inheriting each section with an entry that `target` lacks. Returns the file's values then.
    fn remove_inherited_entries(&mut self, target: &Node) -> Result<Node, Faults> {
        let mut current = self.current()?;
        // The ships come first, since a file that stops extending another inherits the stock entries again.
        for section in ["ships"].into_iter().chain(self.original.ruleset.entry_sections()) {
            if !missing_entries(&current, target, section).is_empty() {
                self.stop_inheriting(section);
                current = self.current()?;
            }
        }
        Ok(current)
    }

    /// Makes the file inherit no entries in a section, which is the only way for it to lose one.
    fn stop_inheriting(&mut self, section: &str) {
        if section == "ships" {
            self.document.rename(&[], "extends", "ruleset");
            self.document.set(&[], &Node::synthetic("ruleset", self.original.ruleset.name));
        } else {
            let listed = self.document.strings(REPLACES.name);
            let sections = Value::texts(listed.iter().map(String::as_str).chain([section]));
            self.document.set(&[], &Node::synthetic(REPLACES.name, sections));
        }
    }

    /// Writes a table's changed keys, and clears the inherited keys that it should not have.
    fn write_table(&mut self, diff: &TableDiff) -> Result<(), Fault> {
        if diff.old.table().is_none() && diff.new.table().is_some_and(|keys| keys.is_empty()) {
            self.document.add_header(&diff.path);
        }
        let splits_damage =
            is_damage_joined(diff.old) && DAMAGE_KEYS.iter().any(|key| diff.is_changed(key));
        for key in diff.keys(diff.new) {
            if diff.is_changed(key) || (splits_damage && DAMAGE_KEYS.contains(&key)) {
                self.document.set(&diff.path, diff.new.at(key));
            }
        }
        for name in diff.removed_keys() {
            let Some(cleared) = diff.kind.key(name).and_then(cleared_value) else {
                return Err(Fault::new(format!(
                    "`{name}` comes from the game that this one extends, and cannot be left out"
                )));
            };
            self.document.set(&diff.path, &Node::synthetic(name, cleared));
        }
        Ok(())
    }

    /// Puts each section's entries in the order that they have in `target`.
    fn sort_entries(&mut self, target: &Node) -> Result<(), Faults> {
        let current = self.current()?;
        for section in self.original.ruleset.entry_sections() {
            if !current.at(section).names().eq(target.at(section).names()) {
                // A new table has no position to sort by until it has been parsed.
                self.document = Document::parse(&self.document.to_string())?;
                self.document.sort_entries(section, target.at(section));
            }
        }
        Ok(())
    }
}

/// Returns what a file writes to undo a key that it inherits. A key that holds free text and has no
/// default cannot be undone.
pub fn cleared_value(key: Key) -> Option<Value> {
    Some(match (key.kind, key.need) {
        (Kind::Bool, Presence::Optional) => Value::Bool(false),
        (Kind::Bool, Presence::Default(default)) => Value::Bool(default == "true"),
        (Kind::Text | Kind::Tag | Kind::DamageType, Presence::Default(default)) => default.into(),
        (Kind::Text | Kind::Tag | Kind::DamageType, _) => return None,
        (Kind::List(Kind::Record(_), ..), _) => Value::from_iter([]),
        _ => Value::Absent,
    })
}

fn require_toml(game: UncheckedGame) -> Result<UncheckedGame, Faults> {
    if game.unparsed_files.is_empty() { Ok(game) } else { Err(game.faults) }
}

fn missing_entries<'n>(game: &'n Node, target: &Node, section: &str) -> Vec<&'n str> {
    game.at(section).names().filter(|name| target.at(section).find(name).is_none()).collect()
}

fn is_damage_joined(entry: &Node) -> bool {
    let [dice, kind] = DAMAGE_KEYS.map(|key| &entry.at(key).origin);
    matches!((dice, kind), (Origin::Text(_, dice), Origin::Text(_, kind)) if dice == kind)
}
