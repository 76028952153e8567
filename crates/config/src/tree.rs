//! A game file's values, each with the place where it was written.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use crate::source::{Origin, Source};
use crate::{Fault, Faults};

/// How names are compared: without regard to case, outer spaces or the way accents are stored.
pub(crate) fn fold(name: &str) -> String {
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

impl Scalar {
    /// What `text` means after the `=` of `--set`.
    pub fn read(text: &str) -> Self {
        Node::typed(&Source::new("", text), 0..text.len()).scalar()
    }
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
pub(crate) type Table = IndexMap<String, Node>;

/// Lists and tables are shared, so that a `base` or an edited copy of a game costs little.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    Whole(i64),
    Real(f64),
    Switch(bool),
    Text(Arc<str>),
    List(Arc<Vec<Node>>),
    Table(Arc<Table>),
    /// Its fault has been reported, and nothing more should be said of it.
    #[default]
    Invalid,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// Its key, as it was spelled.
    pub name: String,
    pub name_origin: Origin,
    pub value: Value,
    pub origin: Origin,
}

impl Node {
    pub fn new(name: &str, value: Value, origin: &Origin) -> Self {
        Self { name: name.to_owned(), name_origin: origin.clone(), value, origin: origin.clone() }
    }

    pub fn parse_file(source: &Arc<Source>) -> Result<Self, Faults> {
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        let (mut faults, mut next_line) = (Faults::default(), 0);
        let mut errors: Vec<_> =
            errors.iter().map(|error| (error.span().unwrap_or(0..0), error)).collect();
        errors.sort_by_key(|(span, _)| span.start);
        for (span, error) in errors {
            // The parser's later complaints about a line follow from its first.
            if span.start < next_line {
                continue;
            }
            let rest = source.text.get(span.start..).unwrap_or("");
            let line = rest.split('\n').next().unwrap_or("");
            next_line = span.start + line.len() + 1;
            let help = match line.contains(['“', '”', '‘', '’']) {
                true => "use straight quotes (\"), not the curly ones of a word processor",
                false => {
                    "a line is `key = value` or `[section]`, and text and dice go in \"quotes\""
                }
            };
            let origin = source.text.get(span.clone()).map(|_| Origin::Text(source.clone(), span));
            let origin = origin.unwrap_or_else(|| Origin::place(&source.name));
            faults.push(
                Fault::at(&origin, format!("this is not valid TOML: {}", error.message()))
                    .help(help),
            );
        }
        let mut faults = faults.or(()).map(|()| Faults::default())?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        let root = Self::from_toml(&root, source, 0, &mut faults);
        faults.or(root)
    }

    /// A TOML value, or else a bare string.
    pub fn typed(source: &Arc<Source>, span: Range<usize>) -> Self {
        let text = &source.text[span.clone()];
        let start = span.start + text.len() - text.trim_start().len();
        let mut faults = Faults::default();
        let toml = DeValue::parse(text.trim())
            .ok()
            .map(|value| Self::from_toml(&value, source, start, &mut faults));
        toml.filter(|_| faults.is_empty()).unwrap_or_else(|| {
            Self::new("", Value::Text(text.trim().into()), &Origin::Text(source.clone(), span))
        })
    }

    fn from_toml(
        value: &Spanned<DeValue>,
        source: &Arc<Source>,
        offset: usize,
        faults: &mut Faults,
    ) -> Self {
        let at = |span: Range<usize>| {
            Origin::Text(source.clone(), span.start + offset..span.end + offset)
        };
        let converted = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.as_ref().into()),
            DeValue::Boolean(switch) => Value::Switch(*switch),
            DeValue::Datetime(date) => Value::Text(date.to_string().into()),
            DeValue::Float(real) => Value::Real(real.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(Value::Real(f64::INFINITY), Value::Whole),
            DeValue::Array(items) => Value::List(Arc::new(
                items.iter().map(|item| Self::from_toml(item, source, offset, faults)).collect(),
            )),
            DeValue::Table(entries) => {
                let mut entries: Vec<_> = entries.iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let mut table = Table::new();
                for (key, entry) in entries {
                    let node = Self::from_toml(entry, source, offset, faults);
                    let node = Self {
                        name: key.get_ref().trim().into(),
                        name_origin: at(key.span()),
                        ..node
                    };
                    insert_new(&mut table, node, faults);
                }
                Value::Table(Arc::new(table))
            }
        };
        Self::new("", converted, &at(value.span()))
    }

    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(Arc::make_mut(table)) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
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

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.children().map(|child| child.name.as_str())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_whole(&self) -> Option<i64> {
        if let Value::Whole(number) = self.value { Some(number) } else { None }
    }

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
pub(crate) fn insert_new(table: &mut Table, node: Node, faults: &mut Faults) {
    match table.get(&fold(&node.name)) {
        Some(first) => faults.push(same_name(first, &node)),
        None => drop(table.insert(fold(&node.name), node)),
    }
}

pub(crate) fn same_name(first: &Node, second: &Node) -> Fault {
    let message = format!("`{}` and `{}` are the same name", first.name, second.name);
    Fault::at(&second.name_origin, message)
        .help("letter case does not tell names apart; rename or remove one")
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
            Value::Invalid => f.write_str("?"),
        }
    }
}
