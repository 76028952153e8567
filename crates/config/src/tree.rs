//! A game file's values, each with the place where it was written.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use seatrial_kernel::keys::MOST_ITEMS;
use unicode_normalization::UnicodeNormalization;

use crate::shared::Shared;
use crate::source::Origin;
use crate::{Fault, Faults};

/// How names are compared: without regard to case, outer spaces or the way accents are stored.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    name.trim().to_lowercase().nfc().collect()
}

/// A value as a spreadsheet cell would hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// A whole number.
    Whole(i64),
    /// True or false.
    Switch(bool),
    /// Text as it is, or a list or table as TOML.
    Text(String),
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Switch(switch) => switch.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// By folded name, in the order written.
pub type Table = IndexMap<String, Node>;

/// What a key holds.
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// A whole number.
    Whole(i64),
    /// Any other number.
    Real(f64),
    /// True or false.
    Switch(bool),
    /// Text.
    Text(Arc<str>),
    /// Items in order.
    List(Shared<Vec<Node>>),
    /// Values by name.
    Table(Shared<Table>),
    /// It says that there is no such thing, whatever a `base` has. A checked game has none.
    Absent,
    /// Its fault has been reported, and nothing more should be said of it.
    #[default]
    Invalid,
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        Self::Table(table.into())
    }
}

impl FromIterator<Node> for Value {
    fn from_iter<I: IntoIterator<Item = Node>>(items: I) -> Self {
        Self::List(Vec::from_iter(items).into())
    }
}

impl Value {
    /// Whether both are copies of one list or table, which no edit has touched since.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(one), Self::List(other)) => one.is(other),
            (Self::Table(one), Self::Table(other)) => one.is(other),
            _ => false,
        }
    }

    /// See [`Shared::memo`]. Only lists and tables remember.
    pub(crate) fn memo<M: Send + Sync + 'static>(
        &self,
        valid: impl FnOnce(&M) -> bool,
        make: impl FnOnce() -> M,
    ) -> Arc<M> {
        match self {
            Self::List(items) => items.memo(valid, make),
            Self::Table(table) => table.memo(valid, make),
            _ => Arc::new(make()),
        }
    }
}

/// A value with its key, and the places of both.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Its key, as it was spelled.
    pub name: String,
    /// Where the key was written.
    pub name_origin: Origin,
    /// What it holds.
    pub value: Value,
    /// Where that was written.
    pub origin: Origin,
}

pub(crate) static NOTHING: Node = Node {
    name: String::new(),
    name_origin: Origin::Nowhere,
    value: Value::Invalid,
    origin: Origin::Nowhere,
};

impl Node {
    /// A key and a value that were written in one place.
    pub fn new(name: &str, value: Value, origin: &Origin) -> Self {
        Self { name: name.to_owned(), name_origin: origin.clone(), value, origin: origin.clone() }
    }

    /// Its entries, if it is a table.
    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    /// The same, to change them in this copy alone.
    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(table.edit()) } else { None }
    }

    /// The entry under a folded name.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
    }

    /// The same, but one that is missing reads as invalid.
    pub fn at(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&NOTHING)
    }

    /// The entry that a user's spelling of a name means.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.get(&fold(name))
    }

    /// The entries of a table, or the items of a list.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        let items = if let Value::List(items) = &self.value { &items[..] } else { &[] };
        self.table().into_iter().flat_map(Table::values).chain(items)
    }

    /// Its entries' keys, as they were spelled.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.children().map(|child| child.name.as_str())
    }

    /// `wanted`, or if it has an entry of that name, the first numbered name that is free.
    pub fn spare_name(&self, wanted: &str) -> String {
        let mut names =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
        names.find(|name| self.find(name).is_none()).expect("there is no last number")
    }

    /// Of a section as it was written: an entry's folded name, and then that of each `base` in turn.
    pub fn lineage<'a>(&'a self, entry: &str) -> impl Iterator<Item = String> + use<'a> {
        let base = |name: &String| Some(fold(&self.get(name)?.get("base")?.scalar().to_string()));
        std::iter::successors(Some(fold(entry)), base).take(MOST_ITEMS)
    }

    /// If it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// If it is a whole number.
    pub fn as_whole(&self) -> Option<i64> {
        if let Value::Whole(number) = self.value { Some(number) } else { None }
    }

    pub(crate) fn as_real(&self) -> Option<f64> {
        match self.value {
            Value::Whole(number) => Some(number as f64),
            Value::Real(number) => Some(number),
            _ => None,
        }
    }

    /// As a cell would hold it.
    pub fn scalar(&self) -> Scalar {
        match &self.value {
            Value::Whole(number) => Scalar::Whole(*number),
            Value::Switch(switch) => Scalar::Switch(*switch),
            Value::Text(text) => Scalar::Text(text.to_string()),
            _ => Scalar::Text(self.to_string()),
        }
    }
}

/// Adds an entry, unless its name is taken.
pub fn insert_new(table: &mut Table, node: Node, faults: &mut Faults) {
    match table.get(&fold(&node.name)) {
        Some(first) => faults.push(same_name(first, &node)),
        None => drop(table.insert(fold(&node.name), node)),
    }
}

pub(crate) fn same_name(first: &Node, second: &Node) -> Fault {
    let message = format!("`{}` and `{}` are the same name", first.name, second.name);
    let help = match &first.name_origin {
        Origin::Place(place) => format!("the first is in {place}; rename or remove one"),
        _ => "letter case does not tell names apart; rename or remove one".into(),
    };
    Fault::at(&second.name_origin, message).help(help)
}

/// A key as TOML needs it.
pub(crate) fn quote_key(key: &str) -> String {
    let bare = !key.is_empty()
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if bare { key.to_owned() } else { serde_json::Value::from(key).to_string() }
}

/// As TOML on one line, with a table's keys sorted, so that equal values read the same.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Value::Whole(number) => number.fmt(f),
            Value::Real(number) => number.fmt(f),
            Value::Switch(switch) => switch.fmt(f),
            Value::Text(text) => serde_json::Value::from(&**text).fmt(f),
            Value::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Value::Table(table) if table.is_empty() => f.write_str("{}"),
            Value::Table(table) => {
                let mut pairs: Vec<_> = table
                    .iter()
                    .map(|(key, node)| format!("{} = {node}", quote_key(key)))
                    .collect();
                pairs.sort();
                write!(f, "{{ {} }}", pairs.join(", "))
            }
            Value::Absent => f.write_str("\"none\""),
            Value::Invalid => f.write_str("?"),
        }
    }
}
