//! Changes values in a TOML document, and leaves its comments and layout alone.

use seatrial_config::tree::{Node, Value, fold};
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, RawString, Table, TableLike,
};

/// A list that would be longer than this has a line for each item.
const LONGEST_LIST: usize = 70;

/// A key as the document spells it.
fn spelled(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| fold(key) == fold(name)).map(Into::into)
}

fn find<'d>(document: &'d mut DocumentMut, path: &[&str]) -> Option<&'d mut Item> {
    path.iter().try_fold(document.as_item_mut(), |item, name| {
        let table = item.as_table_like_mut()?;
        let key = spelled(table, name)?;
        table.get_mut(&key)
    })
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or("")
}

fn value(node: &Node) -> toml_edit::Value {
    match &node.value {
        Value::Whole(number) => (*number).into(),
        Value::Real(number) => (*number).into(),
        Value::Switch(switch) => (*switch).into(),
        Value::Text(text) => (&**text).into(),
        Value::Absent => "none".into(),
        Value::Invalid => "?".into(),
        Value::Table(_) => {
            InlineTable::from_iter(node.children().map(|child| (&child.name, value(child)))).into()
        }
        Value::List(_) => {
            let mut list = Array::from_iter(node.children().map(value));
            if node.to_string().len() > LONGEST_LIST {
                list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
                list.set_trailing("\n");
                list.set_trailing_comma(true);
            }
            list.into()
        }
    }
}

fn assign(item: &mut Item, node: &Node) {
    match (&mut *item, &node.value) {
        (Item::Table(table), Value::Table(_)) => assign_keys(table, node),
        (Item::Value(toml_edit::Value::InlineTable(table)), Value::Table(_)) => {
            assign_keys(table, node);
            space_evenly(table);
        }
        (Item::ArrayOfTables(tables), Value::List(items))
            if !items.is_empty() && items.iter().all(|item| item.table().is_some()) =>
        {
            (items.len()..tables.len()).rev().for_each(|at| _ = tables.remove(at));
            (tables.len()..items.len()).for_each(|_| tables.push(Table::new()));
            tables.iter_mut().zip(items.iter()).for_each(|(table, item)| assign_keys(table, item));
        }
        (Item::Value(toml_edit::Value::Array(list)), Value::List(items))
            if list.len() == items.len() || list.to_string().trim().contains('\n') =>
        {
            resize(list, items.len());
            for (old, new) in list.iter_mut().zip(items.iter()) {
                let mut item = Item::Value(old.clone());
                assign(&mut item, new);
                *old = item.into_value().expect("a value stays one");
            }
        }
        (Item::Value(old), Value::Text(new)) if old.as_str() == Some(new) => {}
        _ => {
            let mut new = value(node);
            *new.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(new);
        }
    }
}

/// For a list with a line for each item. A comment after an item is held by whatever follows it.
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

/// One that runs over several lines may have comments, and is left as it is.
fn space_evenly(table: &mut InlineTable) {
    let decor = std::mem::take(table.decor_mut());
    if !table.to_string().contains('\n') {
        table.fmt();
    }
    *table.decor_mut() = decor;
}

fn assign_keys(table: &mut dyn TableLike, node: &Node) {
    let gone = Vec::from_iter(
        table.iter().map(|(key, _)| key.to_owned()).filter(|key| node.find(key).is_none()),
    );
    gone.iter().for_each(|key| _ = table.remove(key));
    for child in node.children() {
        match spelled(table, &child.name).and_then(|key| table.get_mut(&key)) {
            Some(item) => assign(item, child),
            None => _ = table.insert(&child.name, Item::Value(value(child))),
        }
    }
}

/// Makes the table if need be.
pub fn table_at<'d>(document: &'d mut DocumentMut, path: &[&str]) -> &'d mut Item {
    path.iter().fold(document.as_item_mut(), |item, name| {
        if !item.is_table_like() {
            *item = Item::Table(Table::new());
        }
        let table = item.as_table_like_mut().expect("it was made one");
        let key = spelled(table, name).unwrap_or_else(|| {
            let mut new = Table::new();
            new.set_implicit(true);
            table.insert(name, Item::Table(new));
            name.to_string()
        });
        table.get_mut(&key).expect("it was just found or put there")
    })
}

/// The items of a list of text at the top of the document.
pub fn texts(document: &mut DocumentMut, key: &str) -> Vec<String> {
    let items = find(document, &[key]).and_then(|list| list.as_array()).into_iter().flatten();
    items.filter_map(|item| Some(item.as_str()?.to_owned())).collect()
}

/// Gives a key of the table at `path` a value.
pub fn put(document: &mut DocumentMut, path: &[&str], node: &Node) {
    let item = table_at(document, &[path, &[&node.name]].concat());
    if item.as_table().is_some_and(|table| table.is_implicit() && table.is_empty()) {
        let are_headed = path.is_empty() && node.children().any(|child| child.table().is_some());
        *item = if are_headed { Item::ArrayOfTables(ArrayOfTables::new()) } else { Item::None };
    }
    assign(item, node);
    find(document, path).and_then(Item::as_inline_table_mut).map(space_evenly);
}

/// Removes a key. With a comment, it is left to be given another value if it `can_stay`, and if not,
/// the comment goes above its table.
pub fn remove_key(document: &mut DocumentMut, path: &[&str], name: &str, can_stay: bool) {
    let Some(item) = find(document, path) else { return };
    let Some(table) = item.as_table_like_mut() else { return };
    let Some(name) = spelled(table, name) else { return };
    let comments = comments_on(table, &name);
    if comments.is_empty() || !can_stay {
        table.remove(&name);
        if let Some(decor) =
            item.as_table_mut().filter(|_| !comments.is_empty()).map(Table::decor_mut)
        {
            decor.set_prefix(format!("{}{comments}", raw(decor.prefix())));
        }
    }
}

/// Those above a key and beside it, each as a line. A dotted key has those of its parts.
fn comments_on(table: &dyn TableLike, name: &str) -> String {
    let Some((key, item)) = table.get_key_value(name) else { return String::new() };
    if let Some(parts) = item.as_table_like().filter(|parts| parts.is_dotted()) {
        return parts.iter().map(|(part, _)| comments_on(parts, part)).collect();
    }
    let around =
        [key.leaf_decor().prefix(), item.as_value().and_then(|value| value.decor().suffix())];
    let lines = around.into_iter().flat_map(|text| raw(text).lines()).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}

/// Removes an entry, or by its number an item of a list. The comments above it may be about more than
/// it, and stay.
pub fn remove_entry(document: &mut DocumentMut, section: &str, name: &str) {
    let removed = match find(document, &[section]) {
        Some(Item::ArrayOfTables(tables)) => {
            name.parse().ok().filter(|&at| at < tables.len()).map(|at| tables.remove(at))
        }
        Some(section) => section.as_table_like_mut().and_then(|entries| {
            let key = spelled(entries, name)?;
            let above = comments_on(entries, &key);
            let entry = entries.remove(&key)?;
            let is_headed = entry.as_table().is_some_and(|table| !table.is_dotted());
            let mut table = entry.into_table().ok()?;
            if !is_headed {
                table.decor_mut().set_prefix(above);
            }
            Some(table)
        }),
        None => None,
    };
    let Some(removed) = removed.filter(|table| raw(table.decor().prefix()).contains('#')) else {
        return;
    };
    let (above, mut next) = (raw(removed.decor().prefix()), None);
    each_table(document.as_table_mut(), &mut |table| {
        let position = table.position().filter(|&position| Some(position) > removed.position());
        next = next.into_iter().chain(position).min();
    });
    if next.is_none() {
        return document.set_trailing(format!("{above}{}", raw(Some(document.trailing()))));
    }
    each_table(document.as_table_mut(), &mut |table| {
        if table.position() == next {
            let own = raw(table.decor().prefix()).trim_start_matches('\n').to_owned();
            table.decor_mut().set_prefix(format!("{above}{own}"));
        }
    });
}

/// Every table that has a header.
fn each_table(table: &mut Table, visit: &mut dyn FnMut(&mut Table)) {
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
            each_table(table, visit);
        }
    }
}

/// Gives a key of the table at `path` another name, in its own place.
pub fn rename(document: &mut DocumentMut, path: &[&str], old: &str, new: &str) {
    let Some(table) = find(document, path).and_then(Item::as_table_like_mut) else { return };
    let all = Vec::from_iter(
        table.iter().filter_map(|(key, item)| Some((table.key(key)?.clone(), item.clone()))),
    );
    table.clear();
    for (mut key, item) in all {
        if fold(key.get()) == fold(old) {
            key = Key::new(new).with_leaf_decor(key.leaf_decor().clone());
        }
        table.entry_format(&key).or_insert(item);
    }
}

/// Puts the entries of a section that have headers in the order of `wanted`'s.
pub fn sort(document: &mut DocumentMut, wanted: &Node) {
    let Some(entries) = find(document, &[&wanted.name]).and_then(Item::as_table_mut) else {
        return;
    };
    let place = |name: &str| wanted.table()?.get_index_of(&fold(name));
    let tables =
        entries.iter_mut().filter_map(|(name, item)| Some((place(&name)?, item.as_table_mut()?)));
    let mut tables = Vec::from_iter(
        tables.filter(|(_, table)| table.position().is_some() && !table.is_dotted()),
    );
    let mut positions = Vec::from_iter(tables.iter().map(|(_, table)| table.position()));
    positions.sort_unstable();
    tables.sort_by_key(|(place, _)| *place);
    tables
        .into_iter()
        .zip(positions)
        .for_each(|((_, table), position)| table.set_position(position));
}
