//! Imports a sheet into a project's text. Values that the sheet only repeats stay as they were written.

use seatrial_config::tree::{Node, Value, fold_name};
use seatrial_config::{Faults, Game, TomlEditor};
use seatrial_kernel::keys::{Key, Presence};
use seatrial_report::list_text;
use seatrial_sheets::take_ships;

use crate::{Project, Uploads};

pub struct ImportedSheet {
    pub text: String,
    pub dropped: Option<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn import_sheet(
    project: &Project,
    sheet: &str,
    uploads: &Uploads,
    keeps_ships: bool,
) -> Result<ImportedSheet, Faults> {
    let mut editor = project.editor()?;
    let (mut unchecked, resolved) = (editor.original().clone(), editor.original().resolved());
    take_ships(&mut unchecked, sheet, uploads);
    let mut target = unchecked.written().cloned().unwrap_or_default();
    let game = unchecked.check()?;
    for name in game.ruleset().entry_sections() {
        let section = Section {
            keys: game.ruleset().keys_of(name).collect(),
            written: editor.written().at(name),
            resolved: [resolved.at(name), game.resolved().at(name)],
        };
        for (entry, node) in target.get_mut(name).and_then(Node::table_mut).into_iter().flatten() {
            section.restore_spelling(entry, node, name == "ships");
        }
    }
    let mut warnings = game.warnings();
    let dropped = Vec::from_iter(
        editor.written().at("ships").names().filter(|ship| target.at("ships").find(ship).is_none()),
    );
    let dropped = (!dropped.is_empty() && !keeps_ships).then(|| list_text(dropped));
    if keeps_ships {
        restore_ships(editor.written(), &mut target);
    } else {
        warnings.extend(remove_broken_goals(&mut editor, &mut target, &game));
    }
    let text = editor.apply(&target)?;
    Ok(ImportedSheet { text, dropped, notes: game.notes().into(), warnings })
}

/// Restores the ships that the sheet does not have, with the roster and their places in each part's `only`.
fn restore_ships(written: &Node, target: &mut Node) {
    let mut ships = written.at("ships").table().cloned().unwrap_or_default();
    let others =
        Vec::from_iter(ships.keys().filter(|ship| target.at("ships").get(ship).is_none()).cloned());
    ships.extend(target.at("ships").table().cloned().unwrap_or_default());
    target.insert("ships", written.at("ships").with_value(ships));
    target.insert("fight", written.at("fight").clone());
    for (name, part) in target.get_mut("parts").and_then(Node::table_mut).into_iter().flatten() {
        let owners = written.at("parts").at(name).at("only").children();
        let owners = owners.filter(|ship| others.contains(&fold_name(&ship.to_text())));
        if let Some(only) = part.get_mut("only")
            && matches!(only.value, Value::List(_))
        {
            only.value = only.children().chain(owners).cloned().collect();
        }
    }
}

/// Removes each goal that names a ship which the sheet dropped, and returns a warning for each.
fn remove_broken_goals(editor: &mut TomlEditor, target: &mut Node, game: &Game) -> Vec<String> {
    let mut warnings = Vec::new();
    let goals = Vec::from_iter(game.resolved().at("expect").children());
    for (index, goal) in goals.into_iter().enumerate().rev() {
        let [a, b] = ["a", "b"].map(|side| goal.at(side).to_text());
        if game.side(&a).is_err() || game.side(&b).is_err() {
            editor.remove_item(target, "expect", index);
            warnings.push(format!("The goal for {a} v {b} names a ship that the sheet does not have, so it was removed."));
        }
    }
    warnings
}

/// One section of entries, before and after the import.
struct Section<'a> {
    keys: Vec<Key>,
    /// The section as it was written before the import.
    written: &'a Node,
    /// The resolved section before the import, and after it.
    resolved: [&'a Node; 2],
}

impl Section<'_> {
    /// Whether an entry and all of its bases resolve to the same values as before.
    fn is_unchanged(&self, entry: &str) -> bool {
        self.written
            .base_chain(entry)
            .all(|entry| self.resolved[0].at(&entry).has_same_value(self.resolved[1].at(&entry)))
    }

    /// Restores the designer's own spelling of each value that did not change. An unchanged entry is
    /// restored whole, unless it is a ship: a ship's `base` also decides which parts it can buy, so
    /// only the sheet may give it one.
    fn restore_spelling(&self, entry: &str, node: &mut Node, is_ship: bool) {
        let old = self.written.at(entry);
        if old.table().is_some() && !is_ship && self.is_unchanged(entry) {
            node.value = old.value.clone();
        }
        let Some(keys) = node.table_mut().filter(|keys| !keys.contains_key("base")) else { return };
        for &Key { name, need, .. } in &self.keys {
            let [was, is] = self.resolved.map(|section| section.at(entry).at(name));
            match (old.get(name), need) {
                (Some(own), _) if was.has_same_value(is) => {
                    _ = keys.insert(name.into(), own.clone())
                }
                (None, Presence::Default(default)) if is.to_text() == default => {
                    _ = keys.shift_remove(name)
                }
                _ => {}
            }
        }
    }
}
