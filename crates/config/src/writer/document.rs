//! Changes keys in a TOML document, and leaves its comments and layout alone. Keys match in any letter case.

use std::fmt;

use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, RawString, Table, TableLike,
    TomlError,
};

use super::style::Style;
use crate::Fault;
use crate::tree::{Node, Value, fold_name};

pub struct Document {
    toml: DocumentMut,
    style: Style,
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.toml.fmt(f)
    }
}

impl Document {
    pub fn new(style: Style) -> Self {
        Self { toml: DocumentMut::new(), style }
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let toml = text.parse().map_err(|error: TomlError| Fault::new(error.message()))?;
        Ok(Self { toml, style: Style::Natural })
    }

    fn find(&mut self, path: &[&str]) -> Option<&mut Item> {
        path.iter().try_fold(self.toml.as_item_mut(), |item, name| {
            let table = item.as_table_like_mut()?;
            let key = find_key(table, name)?;
            table.get_mut(&key)
        })
    }

    /// Returns the item at `path`. Each name that is missing on the way becomes an empty, implicit table.
    fn find_or_insert(&mut self, path: &[&str]) -> &mut Item {
        path.iter().fold(self.toml.as_item_mut(), |item, name| {
            if !item.is_table_like() {
                *item = Item::Table(Table::new());
            }
            let mut empty = Table::new();
            empty.set_implicit(true);
            let empty =
                if item.is_table() { Item::Table(empty) } else { InlineTable::new().into() };
            let table = item.as_table_like_mut().expect("it was just made a table");
            let key = find_key(table, name).map_or_else(|| self.style.key(name), Key::new);
            table.entry_format(&key).or_insert(empty)
        })
    }

    /// Gives the table at `path` a header, even if it has no keys.
    pub fn add_header(&mut self, path: &[&str]) {
        if let Some(table) = self.find_or_insert(path).as_table_mut() {
            table.set_implicit(false);
        }
    }

    /// Returns the strings in a list at the top of the document.
    pub fn strings(&mut self, key: &str) -> Vec<String> {
        let items = self.find(&[key]).and_then(|list| list.as_array()).into_iter().flatten();
        items.filter_map(|item| Some(item.as_str()?.to_owned())).collect()
    }

    /// Writes a key and its value into the table at `path`.
    pub fn set(&mut self, path: &[&str], node: &Node) {
        let style = self.style;
        let item = self.find_or_insert(&[path, &[&node.name]].concat());
        if item.as_table().is_some_and(|table| table.is_implicit() && table.is_empty()) {
            let has_tables = node.children().any(|child| child.table().is_some());
            let gets_headers = style == Style::Natural && path.is_empty() && has_tables;
            *item = if gets_headers { ArrayOfTables::new().into() } else { Item::None };
        }
        assign(item, node, style);
        self.find(path).and_then(Item::as_inline_table_mut).map(space_evenly);
    }

    /// Removes a key, and moves any comments on it above its table. If `can_be_cleared`, a key with
    /// comments stays instead, for the caller to give it a cleared value.
    pub fn remove_key(&mut self, path: &[&str], name: &str, can_be_cleared: bool) {
        let Some(item) = self.find(path) else { return };
        let Some(table) = item.as_table_like_mut() else { return };
        let Some(key) = find_key(table, name) else { return };
        let comments = comments_on(table, &key);
        if comments.is_empty() {
            table.remove(&key);
        } else if !can_be_cleared {
            table.remove(&key);
            if let Some(decor) = item.as_table_mut().map(Table::decor_mut) {
                decor.set_prefix(format!("{}{comments}", raw(decor.prefix())));
            }
        }
    }

    /// Removes an entry by its name, or an item of a list by its index. The comments above it stay,
    /// since they may also be about what follows.
    pub fn remove_entry(&mut self, section: &str, name: &str) {
        let removed = self.find(&[section]).and_then(|section| take_entry(section, name));
        let Some(removed) = removed else { return };
        let comments = raw(removed.decor().prefix());
        if !comments.contains('#') {
            return;
        }
        let mut next = None;
        for_each_header(self.toml.as_table_mut(), &mut |table| {
            let position = table.position().filter(|&position| Some(position) > removed.position());
            next = next.into_iter().chain(position).min();
        });
        if next.is_none() {
            let trailing = format!("{comments}{}", raw(Some(self.toml.trailing())));
            return self.toml.set_trailing(trailing);
        }
        for_each_header(self.toml.as_table_mut(), &mut |table| {
            if table.position() == next {
                let own = raw(table.decor().prefix()).trim_start_matches('\n').to_owned();
                table.decor_mut().set_prefix(format!("{comments}{own}"));
            }
        });
    }

    /// Renames a key of the table at `path`, without moving it.
    pub fn rename(&mut self, path: &[&str], old: &str, new: &str) {
        let Some(table) = self.find(path).and_then(Item::as_table_like_mut) else { return };
        let pairs = Vec::from_iter(
            table.iter().filter_map(|(key, item)| Some((table.key(key)?.clone(), item.clone()))),
        );
        table.clear();
        for (mut key, item) in pairs {
            if fold_name(key.get()) == fold_name(old) {
                key = Key::new(new).with_leaf_decor(key.leaf_decor().clone());
            }
            table.entry_format(&key).or_insert(item);
        }
    }

    /// Sorts the entries of a section that have headers into the order of the entries of `order`.
    pub fn sort_entries(&mut self, section: &str, order: &Node) {
        let Some(entries) = self.find(&[section]).and_then(Item::as_table_mut) else { return };
        let rank = |name: &str| order.table()?.get_index_of(&fold_name(name));
        let tables = entries
            .iter_mut()
            .filter_map(|(name, item)| Some((rank(&name)?, item.as_table_mut()?)));
        let mut tables = Vec::from_iter(
            tables.filter(|(_, table)| table.position().is_some() && !table.is_dotted()),
        );
        let mut positions = Vec::from_iter(tables.iter().map(|(_, table)| table.position()));
        positions.sort_unstable();
        tables.sort_by_key(|(rank, _)| *rank);
        for ((_, table), position) in tables.into_iter().zip(positions) {
            table.set_position(position);
        }
    }
}

/// Returns the table's own spelling of a key.
fn find_key(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| fold_name(key) == fold_name(name)).map(Into::into)
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or("")
}

/// Gives an item the value of `node`, and reuses as much of the item's layout as it can.
fn assign(item: &mut Item, node: &Node, style: Style) {
    match (&mut *item, &node.value) {
        (Item::Table(table), Value::Table(_)) => assign_keys(table, node, style),
        (Item::Value(toml_edit::Value::InlineTable(table)), Value::Table(_)) => {
            assign_keys(table, node, style);
            space_evenly(table);
        }
        (Item::ArrayOfTables(tables), Value::List(items))
            if !items.is_empty() && items.iter().all(|item| item.table().is_some()) =>
        {
            (items.len()..tables.len()).rev().for_each(|index| _ = tables.remove(index));
            (tables.len()..items.len()).for_each(|_| tables.push(Table::new()));
            for (table, item) in tables.iter_mut().zip(items.iter()) {
                assign_keys(table, item, style);
            }
        }
        (Item::Value(toml_edit::Value::Array(list)), Value::List(items))
            if list.len() == items.len() || list.to_string().trim().contains('\n') =>
        {
            resize(list, items.len());
            for (old, new) in list.iter_mut().zip(items.iter()) {
                let mut item = Item::Value(old.clone());
                assign(&mut item, new, style);
                *old = item.into_value().expect("a value is only ever replaced by a value");
            }
        }
        (Item::Value(old), Value::Text(new)) if old.as_str() == Some(new) => {}
        _ => {
            let mut new = style.value(node);
            *new.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(new);
        }
    }
}

fn assign_keys(table: &mut dyn TableLike, node: &Node, style: Style) {
    let keys = Vec::from_iter(table.iter().map(|(key, _)| key.to_owned()));
    for key in keys.iter().filter(|key| node.find(key).is_none()) {
        table.remove(key);
    }
    for child in node.children() {
        match find_key(table, &child.name).and_then(|key| table.get_mut(&key)) {
            Some(item) => assign(item, child, style),
            None => _ = table.insert(&child.name, Item::Value(style.value(child))),
        }
    }
}

/// Resizes a list that has a line for each item. `toml_edit` keeps the comment after an item in the
/// prefix of whatever follows it, so those prefixes must be carried over.
fn resize(list: &mut Array, length: usize) {
    while list.len() > length {
        let last = list.remove(list.len() - 1);
        let around = [raw(last.decor().prefix()), raw(Some(list.trailing()))].map(str::trim_end);
        let comments = Vec::from_iter(around.into_iter().filter(|comment| !comment.is_empty()));
        list.set_trailing(comments.join("\n") + "\n");
    }
    while list.len() < length {
        let before = format!("{}\n  ", raw(Some(list.trailing())).trim_end());
        list.push_formatted(toml_edit::Value::from(0).decorated(before, ""));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
}

/// Resets the spacing of an inline table. A table of several lines may hold comments, and is left alone.
fn space_evenly(table: &mut InlineTable) {
    let decor = std::mem::take(table.decor_mut());
    if !table.to_string().contains('\n') {
        table.fmt();
    }
    *table.decor_mut() = decor;
}

/// Returns the comments above and beside a key, a line each. A dotted key has those of all its lines.
fn comments_on(table: &dyn TableLike, name: &str) -> String {
    let Some((key, item)) = table.get_key_value(name) else { return String::new() };
    if let Some(inner) = item.as_table_like().filter(|inner| inner.is_dotted()) {
        return inner.iter().map(|(key, _)| comments_on(inner, key)).collect();
    }
    let around =
        [key.leaf_decor().prefix(), item.as_value().and_then(|value| value.decor().suffix())];
    let lines = around.into_iter().flat_map(|text| raw(text).lines()).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}

/// Takes an entry out of a section, as a table whose prefix holds the entry's comments.
fn take_entry(section: &mut Item, name: &str) -> Option<Table> {
    if let Item::ArrayOfTables(tables) = section {
        let index = name.parse().ok().filter(|&index| index < tables.len())?;
        return Some(tables.remove(index));
    }
    let entries = section.as_table_like_mut()?;
    let key = find_key(entries, name)?;
    let comments = comments_on(entries, &key);
    let entry = entries.remove(&key)?;
    let has_header = entry.as_table().is_some_and(|table| !table.is_dotted());
    let mut table = entry.into_table().ok()?;
    if !has_header {
        table.decor_mut().set_prefix(comments);
    }
    Some(table)
}

/// Visits every table that has a header.
fn for_each_header(table: &mut Table, visit: &mut dyn FnMut(&mut Table)) {
    for (_, item) in table.iter_mut() {
        let tables = match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => continue,
        };
        for table in tables {
            if !table.is_implicit() && !table.is_dotted() {
                visit(table);
            }
            for_each_header(table, visit);
        }
    }
}
