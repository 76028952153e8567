//! A game file's values, each with the place where it was written.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use seatrial_kernel::keys::MAX_ITEMS;
use unicode_normalization::UnicodeNormalization;

use crate::shared::Shared;
use crate::source::Origin;
use crate::{Fault, Faults};

/// Returns the form in which names are compared: trimmed, in lower case and in Unicode NFC.
pub fn fold_name(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    name.trim().to_lowercase().nfc().collect()
}

/// A value as a spreadsheet cell would hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// An integer.
    Integer(i64),
    /// True or false.
    Bool(bool),
    /// A string, or a list or a table as TOML text.
    Text(String),
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Bool(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// A table's entries by folded name, in the order that they were written.
pub type Table = IndexMap<String, Node>;

/// What a key holds.
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// An integer.
    Integer(i64),
    /// A number with a fraction or an exponent.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// A string.
    Text(Arc<str>),
    /// Items in order.
    List(Shared<Vec<Node>>),
    /// Values by name.
    Table(Shared<Table>),
    /// An explicit "none", which overrides any value from a `base`. A checked game never holds it.
    Absent,
    /// A missing value, or one whose fault has already been reported. It causes no further faults.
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
    /// Whether both are clones of one list or table, which no edit has touched since.
    pub(crate) fn ptr_eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(one), Self::List(other)) => one.ptr_eq(other),
            (Self::Table(one), Self::Table(other)) => one.ptr_eq(other),
            _ => false,
        }
    }

    /// See [`Shared::memo`]. Only lists and tables have a cache.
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

/// A value with its key, and the origins of both.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The key, as it was spelled.
    pub name: String,
    /// Where the key was written.
    pub name_origin: Origin,
    /// The value.
    pub value: Value,
    /// Where the value was written.
    pub origin: Origin,
}

/// The node that stands in for a missing one.
pub(crate) static MISSING: Node = Node {
    name: String::new(),
    name_origin: Origin::Nowhere,
    value: Value::Invalid,
    origin: Origin::Nowhere,
};

impl Node {
    /// Creates a node whose key and value have one origin.
    pub fn new(name: &str, value: Value, origin: &Origin) -> Self {
        Self { name: name.to_owned(), name_origin: origin.clone(), value, origin: origin.clone() }
    }

    /// Creates a node that the program made, so that it has no origin.
    pub fn synthetic(name: &str, value: impl Into<Value>) -> Self {
        Self::new(name, value.into(), &Origin::Nowhere)
    }

    /// Returns a node with this one's name and origins, and another value.
    pub fn with_value(&self, value: impl Into<Value>) -> Self {
        Self { value: value.into(), ..self.clone() }
    }

    /// Returns the node's table, if it is one.
    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    /// Returns the node's table, to change it in this copy alone.
    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(table.make_mut()) } else { None }
    }

    /// Returns the entry under a folded name.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
    }

    /// Returns the entry under a folded name, to change it in this copy alone.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.table_mut()?.get_mut(key)
    }

    /// Adds or replaces the entry under a folded name. A node that is not a table is left alone.
    pub fn insert(&mut self, key: &str, entry: Self) {
        self.table_mut().map(|table| table.insert(key.into(), entry));
    }

    /// Removes and returns the entry under a folded name.
    pub fn remove(&mut self, key: &str) -> Option<Self> {
        self.table_mut()?.shift_remove(key)
    }

    /// Returns each entry of a table, with its folded name.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        self.table().into_iter().flatten()
    }

    /// Returns the entry under a folded name, or an invalid node if there is none, so that calls can be chained.
    pub fn at(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&MISSING)
    }

    /// Returns the entry under a name in any spelling.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.get(&fold_name(name))
    }

    /// Returns the entries of a table, or the items of a list.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        let items = if let Value::List(items) = &self.value { &items[..] } else { &[] };
        self.table().into_iter().flat_map(Table::values).chain(items)
    }

    /// Whether the node is a table or a list with anything in it.
    pub fn has_children(&self) -> bool {
        self.children().next().is_some()
    }

    /// Whether two nodes hold equal values, in whatever order their tables were written.
    pub fn has_same_value(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }

    /// Returns the keys of a table's entries, as they were spelled.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.children().map(|child| child.name.as_str())
    }

    /// Returns the first of `wanted`, `wanted_2`, `wanted_3` and so on that is not the name of an entry.
    pub fn unused_name(&self, wanted: &str) -> String {
        let mut names =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
        names.find(|name| self.find(name).is_none()).expect("there is no last number")
    }

    /// Returns the folded name of an entry, and then of each `base` in turn. The node must be a section
    /// as it was written, since a resolved one has no `base`.
    pub fn base_chain<'a>(&'a self, entry: &str) -> impl Iterator<Item = String> + use<'a> {
        let base = |name: &String| Some(fold_name(&self.get(name)?.get("base")?.to_text()));
        std::iter::successors(Some(fold_name(entry)), base).take(MAX_ITEMS)
    }

    /// Returns the value, if it is a string.
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Returns the value, if it is an integer.
    pub fn as_integer(&self) -> Option<i64> {
        if let Value::Integer(number) = self.value { Some(number) } else { None }
    }

    /// Whether the value is `true`.
    pub fn is_true(&self) -> bool {
        matches!(self.value, Value::Bool(true))
    }

    pub(crate) fn as_float(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }

    /// Returns text as it is, and any other value as TOML. A name that is all digits parses as a
    /// number, so names are read with this.
    pub fn to_text(&self) -> String {
        self.as_text().map_or_else(|| self.to_string(), Into::into)
    }

    /// Converts the value to what a spreadsheet cell would hold.
    pub fn to_scalar(&self) -> Scalar {
        match &self.value {
            Value::Integer(number) => Scalar::Integer(*number),
            Value::Bool(flag) => Scalar::Bool(*flag),
            Value::Text(text) => Scalar::Text(text.to_string()),
            _ => Scalar::Text(self.to_string()),
        }
    }
}

/// Adds an entry to a table, or reports that its name is taken.
pub fn insert_new(table: &mut Table, node: Node, faults: &mut Faults) {
    match table.get(&fold_name(&node.name)) {
        Some(first) => faults.push(duplicate_name(first, &node)),
        None => drop(table.insert(fold_name(&node.name), node)),
    }
}

pub(crate) fn duplicate_name(first: &Node, second: &Node) -> Fault {
    let message = format!("`{}` and `{}` are the same name", first.name, second.name);
    let help = match &first.name_origin {
        Origin::Place(place) => format!("the first is in {place}; rename or remove one"),
        _ => "letter case does not tell names apart; rename or remove one".into(),
    };
    Fault::at(&second.name_origin, message).help(help)
}

/// Spells text as a TOML string in double quotes.
pub fn quote_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Quotes a key if TOML does not allow it bare.
pub(crate) fn quote_key(key: &str) -> String {
    let bare = !key.is_empty()
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if bare { key.to_owned() } else { quote_string(key) }
}

/// Joins names into one dotted key.
pub fn dotted_key<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(names.into_iter().map(quote_key)).join(".")
}

/// Writes the value as canonical TOML: on one line and with a table's keys sorted, so that equal values
/// give equal text.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Value::Integer(number) => number.fmt(f),
            Value::Float(number) => number.fmt(f),
            Value::Bool(flag) => flag.fmt(f),
            Value::Text(text) => f.write_str(&quote_string(text)),
            Value::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Value::Table(table) if table.is_empty() => f.write_str("{}"),
            Value::Table(table) => {
                let pairs = table.iter().map(|(key, node)| format!("{} = {node}", quote_key(key)));
                let mut pairs = Vec::from_iter(pairs);
                pairs.sort();
                write!(f, "{{ {} }}", pairs.join(", "))
            }
            Value::Absent => f.write_str("\"none\""),
            Value::Invalid => f.write_str("?"),
        }
    }
}
