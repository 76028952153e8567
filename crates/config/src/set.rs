//! `--set KEY=VALUE`: one edit to a draft.

use std::ops::Range;
use std::sync::Arc;

use seatrial_kernel::keys::{Kind, MOST_ITEMS};

use crate::source::{Origin, Source};
use crate::tree::{Node, Table, Value, fold};
use crate::{Draft, Fault};

/// Splits `text` at each `separator` that is outside quotes and brackets.
pub fn split_outside(text: &str, separator: char) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut quote, mut depth, mut escaped) = (None, 0_usize, false);
    for (at, c) in text.char_indices() {
        // An apostrophe inside a word is a letter, as in Queen's.
        let opens = c == '"' || (c == '\'' && !text[..at].ends_with(char::is_alphanumeric));
        match (quote, c) {
            _ if std::mem::take(&mut escaped) => {}
            (Some('"'), '\\') => escaped = true,
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, _) if opens => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) if c == separator && depth == 0 => {
                parts.push(start..at);
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(start..text.len());
    parts
}

impl Draft {
    /// Changes one dotted key: `ships.raider.guns.heavy=2`. The value is TOML, or else a bare
    /// string. A fault in it is reported by [`Draft::check`], under the name `option`.
    pub fn set(&mut self, option: &str, setting: &str) {
        let source = Source::new(option, setting);
        let key = split_outside(setting, '=').swap_remove(0);
        let names: Vec<_> = split_outside(&setting[key.clone()], '.')
            .into_iter()
            .map(|span| name(&source, span))
            .collect();
        if key.end == setting.len()
            || names.iter().any(|step| step.name.is_empty())
            || names.len() > 8
        {
            let fault =
                Fault::at(&Origin::typed(option, setting), format!("{option} needs KEY=VALUE"));
            return self.faults.push(fault.help("for example, ships.raider.hp=220"));
        }
        let value = Node::typed(&source, key.end + 1..setting.len());
        match self.refuse_a_step(&names, &value, &setting[key]) {
            Some(fault) => self.faults.push(fault),
            None => self.put(&names, value),
        }
    }

    /// Gives a value to the key that `names` lead to.
    pub(crate) fn put(&mut self, names: &[Node], value: Node) {
        let kind = self.ruleset.kind().key(&fold(&names[0].name)).map(|key| key.kind);
        let key_depth = if matches!(kind, Some(Kind::Entries(_))) { 3 } else { 2 };
        let (outer, inner) = names.split_at(names.len().min(key_depth));

        // To change a part of a value, start from the whole of it, even if it comes from a base.
        let mut whole =
            self.inherited(outer).filter(|_| !inner.is_empty()).cloned().unwrap_or_else(empty);
        if let Err(fault) = put(&mut whole, inner, value) {
            return self.faults.push(fault);
        }
        let layer = outer.iter().rev().fold(whole, |child, step| {
            let child =
                Node { name: step.name.clone(), name_origin: step.name_origin.clone(), ..child };
            Node::new("", Table::from([(fold(&step.name), child)]).into(), &step.name_origin)
        });
        self.merge(layer);
    }

    /// `hp=+10` is more likely meant as ten more than as ten.
    fn refuse_a_step(&self, path: &[Node], value: &Node, key: &str) -> Option<Fault> {
        let step = value.as_whole().filter(|_| value.origin.text().starts_with(['+', '-']))?;
        let part = |kind: Kind, step: &Node| match kind {
            Kind::Entries(keys) => Some(Kind::Record(keys)),
            Kind::List(&item, ..) | Kind::OneOrMore(&item) | Kind::Counts(_, &item) => Some(item),
            _ => kind.key(&fold(&step.name)).map(|key| key.kind),
        };
        let Kind::Whole(least @ 0.., _) = path.iter().try_fold(self.ruleset.kind(), part)? else {
            return None;
        };
        let within = path.get(3..).unwrap_or_default();
        let now = within
            .iter()
            .try_fold(self.inherited(&path[..path.len() - within.len()])?, |node, step| {
                node.find(&step.name)
            });
        let (now, key) = (now?.as_whole()?, key.trim());
        let then = now.checked_add(step).filter(|then| *then >= least)?;
        let fault = Fault::at(
            &value.origin,
            format!("`{key}` is given a new value here, and cannot be changed by {step:+}"),
        );
        Some(fault.help(format!("it is {now} now, so write {key}={then}")))
    }

    fn inherited(&self, path: &[Node]) -> Option<&Node> {
        let [section, entry, key] = path else {
            return path.iter().try_fold(&self.root, |node, step| node.find(&step.name));
        };
        let section = self.root.find(&section.name)?;
        let base = |entry: &&Node| section.find(&entry.get("base")?.scalar().to_string());
        std::iter::successors(section.find(&entry.name), base)
            .take(MOST_ITEMS)
            .find_map(|entry| entry.find(&key.name))
    }
}

fn empty() -> Node {
    Node { value: Table::new().into(), ..Node::default() }
}

/// One step of a dotted key, less any quotes.
fn name(source: &Arc<Source>, span: Range<usize>) -> Node {
    let (text, unquoted) = (source.text[span.clone()].trim(), Node::typed(source, span.clone()));
    let name = unquoted.as_text().unwrap_or(text).trim();
    Node::new(name, Value::Invalid, &Origin::Text(source.clone(), span))
}

/// An item of a list goes by its number, counted from 0, or by its `name`.
fn put(node: &mut Node, path: &[Node], value: Node) -> Result<(), Fault> {
    let Some((step, rest)) = path.split_first() else {
        (node.value, node.origin) = (value.value, value.origin);
        return Ok(());
    };
    let child = match &mut node.value {
        Value::Table(table) => Some(
            table
                .edit()
                .entry(fold(&step.name))
                .or_insert(Node { value: empty().value, ..step.clone() }),
        ),
        Value::List(items) => {
            let named = |item: &Node| {
                item.get("name").and_then(Node::as_text).map(fold) == Some(fold(&step.name))
            };
            let at = items.iter().position(named).or(step.name.parse().ok());
            at.and_then(|at| items.edit().get_mut(at))
        }
        _ => None,
    };
    let missing = Fault::at(&step.origin, format!("this value has no part called `{}`", step.name));
    put(
        child.ok_or(missing.help("a list's items go by their number from 0, or by their name"))?,
        rest,
        value,
    )
}
