//! Applies `--set KEY=VALUE` to an unchecked game.

use seatrial_kernel::keys::Kind;

use crate::source::{Origin, Source};
use crate::split::split_top_level;
use crate::tree::{Node, Table, Value, fold_name};
use crate::{Fault, UncheckedGame};

const MAX_KEY_DEPTH: usize = 8;

impl UncheckedGame {
    /// Changes one dotted key: `ships.raider.guns.heavy=2`. The value is TOML, or else a bare
    /// string. A fault in it is reported by [`UncheckedGame::check`], under the name `option`.
    pub fn set(&mut self, option: &str, setting: &str) {
        let source = Source::new(option, setting);
        let key = split_top_level(setting, '=').swap_remove(0);
        let names = Node::parse_key(&source, key.clone());
        if key.end == setting.len()
            || names.iter().any(|step| step.name.is_empty())
            || names.len() > MAX_KEY_DEPTH
        {
            let fault =
                Fault::at(&Origin::argument(option, setting), format!("{option} needs KEY=VALUE"));
            return self.faults.push(fault.help("for example, ships.raider.hp=220"));
        }
        let value = Node::parse_value(&source, key.end + 1..setting.len());
        match self.reject_increment(&names, &value, &setting[key]) {
            Some(fault) => self.faults.push(fault),
            None => self.put(&names, value),
        }
    }

    /// Gives a value to the key that `names` lead to.
    pub(crate) fn put(&mut self, names: &[Node], value: Node) {
        let kind = self.ruleset.kind().key(&fold_name(&names[0].name)).map(|key| key.kind);
        let key_depth = if matches!(kind, Some(Kind::Entries(_))) { 3 } else { 2 };
        let (outer, inner) = names.split_at(names.len().min(key_depth));

        // To change a part of a value, start from the whole of it, even if it comes from a base.
        let current = self.current_value(outer).filter(|_| !inner.is_empty()).cloned();
        let mut whole = current.unwrap_or_else(|| Node::synthetic("", Table::new()));
        if let Err(fault) = put(&mut whole, inner, value) {
            return self.faults.push(fault);
        }
        let layer = outer.iter().rev().fold(whole, |child, step| {
            let child =
                Node { name: step.name.clone(), name_origin: step.name_origin.clone(), ..child };
            Node::new("", Table::from([(fold_name(&step.name), child)]).into(), &step.name_origin)
        });
        self.merge(layer);
    }

    /// Rejects a signed number for a key that cannot be negative: `hp=+10` is more likely meant as ten
    /// more than as ten.
    fn reject_increment(&self, path: &[Node], value: &Node, key: &str) -> Option<Fault> {
        let increment =
            value.as_integer().filter(|_| value.origin.text().starts_with(['+', '-']))?;
        let child_kind = |kind: Kind, step: &Node| match kind {
            Kind::Entries(keys) => Some(Kind::Record(keys)),
            Kind::List(&item, ..) | Kind::OneOrMore(&item) | Kind::Counts(_, &item) => Some(item),
            _ => kind.key(&fold_name(&step.name)).map(|key| key.kind),
        };
        let Kind::Integer(min @ 0.., _) = path.iter().try_fold(self.ruleset.kind(), child_kind)?
        else {
            return None;
        };
        let (outer, inner) = path.split_at(path.len().min(3));
        let current = descend(self.current_value(outer)?, inner);
        let (current, key) = (current?.as_integer()?, key.trim());
        let sum = current.checked_add(increment).filter(|sum| *sum >= min)?;
        let message =
            format!("`{key}` is given a new value here, and cannot be changed by {increment:+}");
        let help = format!("it is {current} now, so write {key}={sum}");
        Some(Fault::at(&value.origin, message).help(help))
    }

    /// Returns the value at a path. An entry's key may come from one of its bases.
    fn current_value(&self, path: &[Node]) -> Option<&Node> {
        let [section, entry, key] = path else {
            return descend(&self.root, path);
        };
        let section = self.root.find(&section.name)?;
        section.base_chain(&entry.name).find_map(|entry| section.get(&entry)?.find(&key.name))
    }
}

fn descend<'a>(node: &'a Node, path: &[Node]) -> Option<&'a Node> {
    path.iter().try_fold(node, |node, step| node.find(&step.name))
}

/// Sets the value at a path within `node`. An item of a list is named by its index or by its `name` key.
fn put(node: &mut Node, path: &[Node], value: Node) -> Result<(), Fault> {
    let Some((step, rest)) = path.split_first() else {
        (node.value, node.origin) = (value.value, value.origin);
        return Ok(());
    };
    let child = match &mut node.value {
        Value::Table(table) => Some(
            table.make_mut().entry(fold_name(&step.name)).or_insert(step.with_value(Table::new())),
        ),
        Value::List(items) => {
            let named = |item: &Node| {
                item.get("name").and_then(Node::as_text).map(fold_name)
                    == Some(fold_name(&step.name))
            };
            let at = items.iter().position(named).or(step.name.parse().ok());
            at.and_then(|at| items.make_mut().get_mut(at))
        }
        _ => None,
    };
    let missing = Fault::at(&step.origin, format!("this value has no part called `{}`", step.name))
        .help("a list's items go by their number from 0, or by their name");
    put(child.ok_or(missing)?, rest, value)
}
