//! How new keys and values are spelled in TOML.

use toml_edit::{Array, InlineTable, Key};

use crate::tree::{Node, Value, quote_key};

/// A list that would be longer than this many bytes gets a line for each item.
const MAX_LIST_LENGTH: usize = 70;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// For a generated file: values are spelled as [`Node`] displays them, and so as messages show them.
    Canonical,
    /// For a designer's file: tables keep their order, and a list of tables gets `[[headers]]`.
    Natural,
}

impl Style {
    pub fn key(self, name: &str) -> Key {
        let canonical = (self == Self::Canonical).then(|| quote_key(name).parse().ok());
        canonical.flatten().unwrap_or_else(|| Key::new(name))
    }

    pub fn value(self, node: &Node) -> toml_edit::Value {
        let canonical = (self == Self::Canonical).then(|| canonical_value(node));
        canonical.flatten().unwrap_or_else(|| natural_value(node))
    }
}

fn canonical_value(node: &Node) -> Option<toml_edit::Value> {
    let text = node.to_string();
    let mut value: toml_edit::Value = text.parse().ok()?;
    if let Some(list) = value.as_array_mut().filter(|_| text.len() >= MAX_LIST_LENGTH) {
        wrap(list);
    }
    Some(value)
}

fn natural_value(node: &Node) -> toml_edit::Value {
    match &node.value {
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Text(text) => (&**text).into(),
        Value::Absent => "none".into(),
        Value::Invalid => "?".into(),
        Value::Table(_) => {
            let pairs = node.children().map(|child| (&child.name, natural_value(child)));
            InlineTable::from_iter(pairs).into()
        }
        Value::List(_) => {
            let mut list = Array::from_iter(node.children().map(natural_value));
            if node.to_string().len() > MAX_LIST_LENGTH {
                wrap(&mut list);
            }
            list.into()
        }
    }
}

/// Puts each item of a list on its own line.
fn wrap(list: &mut Array) {
    list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
    list.set_trailing("\n");
    list.set_trailing_comma(true);
}
