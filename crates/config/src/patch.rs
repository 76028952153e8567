//! Writes a game as what it changes in another.

use std::fmt::Write;

use seatrial_kernel::keys::Kind;

use crate::paths::key_of;
use crate::tree::{Node, Value};
use crate::{Draft, Faults, Game, Ruleset};

/// A game file that gives one game.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The file that it must extend, unless its text says what it starts from.
    pub extends: Option<String>,
    /// TOML.
    pub text: String,
}

impl Game {
    /// This game, given the draft that it was made from. A file cannot remove ships, so with those
    /// of a sheet it stands alone.
    pub fn patch(&self, opened: &Draft) -> Result<Patch, Faults> {
        let name = self.ruleset().name;
        if self.draft().sheet.is_some() {
            let (start, mut game) = (format!("ruleset = \"{name}\"\n"), self.flattened());
            let under = Draft::parse("", &start)?.root;
            game.table_mut()
                .filter(|_| self.goals().is_err())
                .map(|game| game.shift_remove("expect"));
            return Ok(Patch {
                extends: None,
                text: start + &changes(self.ruleset(), &under, &game),
            });
        }
        let text = changes(self.ruleset(), &opened.root, &self.draft().root);
        Ok(match Ruleset::named(&opened.name) {
            Some(_) => Patch { extends: None, text: format!("extends = \"{name}\"\n{text}") },
            None => Patch { extends: Some(opened.name.clone()), text },
        })
    }
}

fn changes(ruleset: &Ruleset, old: &Node, new: &Node) -> String {
    let (mut top, mut sections) = (String::new(), String::new());
    for key in ruleset.kind().keys() {
        let (old, Some(new)) = (old.at(key.name), new.get(key.name)) else { continue };
        match key.kind {
            Kind::Record(_) => sections += &table(&[key.name], old, new),
            Kind::Entries(_) => {
                for (name, entry) in new.table().into_iter().flatten() {
                    sections += &table(&[key.name, &entry.name], old.at(name), entry);
                }
            }
            _ if old.to_string() != new.to_string() => top += &line(new),
            _ => {}
        }
    }
    top + &sections
}

fn table(names: &[&str], old: &Node, new: &Node) -> String {
    let keys = new.table().into_iter().flatten();
    let lines = String::from_iter(
        keys.filter(|(key, node)| old.at(key).to_string() != node.to_string())
            .map(|(_, node)| line(node)),
    );
    if lines.is_empty() { lines } else { format!("\n[{}]\n{lines}", key_of(names.iter().copied())) }
}

fn line(node: &Node) -> String {
    let (key, value) = (key_of([node.name.as_str()]), node.to_string());
    if !matches!(node.value, Value::List(_)) || value.len() < 70 {
        return format!("{key} = {value}\n");
    }
    let mut text = format!("{key} = [\n");
    node.children().for_each(|item| _ = writeln!(text, "  {item},"));
    text + "]\n"
}
