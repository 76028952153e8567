//! Holds a game file's values against its schema, and resolves `base`. What comes out has one
//! spelling for each meaning.

mod entries;
mod parts;
mod scalars;

use std::cell::OnceCell;

use seatrial_kernel::keys::{Key, Kind, MOST_ITEMS, Need};

use crate::lines::Vocabulary;
use crate::number_list::split_numbers;
use crate::source::Source;
use crate::suggest::suggest;
use crate::tree::{NOTHING, Node, Table, Value, fold, quote_key};
use crate::{Fault, Faults, Ruleset};

/// A sound game that the one being checked is an edit of. An edit removes no name, so whatever it
/// has not touched is still sound.
#[derive(Clone, Copy)]
pub(crate) struct Earlier<'a> {
    pub written: &'a Node,
    pub resolved: &'a Node,
}

impl<'a> Earlier<'a> {
    pub const NONE: Self = Self { written: &NOTHING, resolved: &NOTHING };

    fn at(self, key: &str) -> Self {
        Self { written: self.written.at(key), resolved: self.resolved.at(key) }
    }

    fn unchanged(self, key: &str, now: &Node) -> Option<&'a Node> {
        self.resolved.get(key).filter(|_| self.written.at(key).value.is(&now.value))
    }
}

pub(crate) fn resolve(
    ruleset: &'static Ruleset,
    root: &Node,
    earlier: Earlier,
    (faults, doubts): (&mut Faults, &mut Vec<String>),
) -> Node {
    Checker { ruleset, root, earlier, faults, doubts, vocabulary: OnceCell::new() }.check(
        root,
        ruleset.kind(),
        "",
    )
}

struct Checker<'a> {
    ruleset: &'static Ruleset,
    /// The unchecked game, where names are looked up.
    root: &'a Node,
    earlier: Earlier<'a>,
    faults: &'a mut Faults,
    /// What is allowed, but is unlikely to be meant.
    doubts: &'a mut Vec<String>,
    vocabulary: OnceCell<Vocabulary>,
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { quote_key(name) } else { format!("{path}.{}", quote_key(name)) }
}

impl Checker<'_> {
    fn check(&mut self, node: &Node, kind: Kind, path: &str) -> Node {
        let value = self.value(node, kind, path).unwrap_or_else(|fault| {
            self.faults.push(fault);
            Value::Invalid
        });
        Node { value, ..node.clone() }
    }

    fn value(&mut self, node: &Node, kind: Kind, path: &str) -> Result<Value, Fault> {
        let wrong = |wanted: &str| {
            Fault::at(&node.origin, format!("`{path}` must be {wanted}, not {node}"))
        };
        Ok(match (kind, &node.value) {
            (_, Value::Invalid) => Value::Invalid,
            (Kind::Whole(..), _) => Value::Whole(self.whole(node, kind, path)?),
            (Kind::Switch, Value::Switch(_)) | (Kind::Text, Value::Text(_)) => node.value.clone(),
            (Kind::Switch, _) => {
                return Err(wrong("true or false").help("write it in lower case, with no quotes"));
            }
            (Kind::Dice, Value::Text(_) | Value::Whole(_)) => self.dice(node, path)?,
            (Kind::Dice, _) => return Err(wrong("dice, such as \"3d10\"")),
            (Kind::Tag, Value::Text(text)) => Value::Text(fold(text).into()),
            (Kind::DamageType, Value::Text(text))
                if text.contains(',') || fold(text).is_empty() =>
            {
                return Err(wrong("one damage type")
                    .help("in a list, each has its own quotes: [\"fire\", \"cold\"]"));
            }
            (Kind::DamageType, Value::Text(text)) => {
                Value::Text(fold(text).trim_end_matches(" damage").into())
            }
            // A name may be all digits, which `--set` and spreadsheets turn into a number.
            (
                Kind::Choice(_)
                | Kind::ChoiceOrEffect(_)
                | Kind::Condition
                | Kind::KeyOf(..)
                | Kind::Name(_),
                Value::Text(_) | Value::Whole(_),
            ) => Value::Text(self.choose(&node.scalar().to_string(), kind, node, path)?.into()),
            (Kind::Line(_) | Kind::HouseLine(_), Value::Text(text)) => {
                let doubts = self.vocabulary().check(kind, text, &node.origin, path)?;
                self.doubts.extend(doubts);
                node.value.clone()
            }
            (
                Kind::Text
                | Kind::Tag
                | Kind::DamageType
                | Kind::Choice(_)
                | Kind::ChoiceOrEffect(_)
                | Kind::Condition
                | Kind::KeyOf(..)
                | Kind::Name(_)
                | Kind::Line(_)
                | Kind::HouseLine(_),
                _,
            ) => {
                return Err(wrong("text in quotes"));
            }
            (Kind::List(&item, least, most), Value::List(items))
                if (least..=most).contains(&items.len()) =>
            {
                items.iter().map(|node| self.check(node, item, path)).collect()
            }
            (Kind::List(_, least, most), Value::List(items)) => {
                let wanted = if least == most {
                    least.to_string()
                } else {
                    format!("from {least} to {most}")
                };
                return Err(Fault::at(
                    &node.origin,
                    format!("`{path}` must have {wanted} items, not {}", items.len()),
                ));
            }
            (Kind::List(Kind::Record(_), ..), _) => {
                return Err(wrong("a list of tables")
                    .help(format!("start each with [[{path}]], in double brackets")));
            }
            (Kind::List(..), _) => return Err(wrong("a list in [square brackets]")),
            (Kind::OneOrMore(item), Value::List(_)) => {
                self.value(node, Kind::List(item, 1, MOST_ITEMS), path)?
            }
            (Kind::OneOrMore(Kind::Whole(..)), Value::Text(text)) => {
                let numbers = split_numbers(text).map_err(|why| wrong("numbers").help(why))?;
                let item = |text: &str| Node { value: Value::Text(text.into()), ..node.clone() };
                let list = Node { value: numbers.into_iter().map(item).collect(), ..node.clone() };
                self.value(&list, kind, path)?
            }
            (Kind::OneOrMore(&item), _) => Value::from_iter([self.check(node, item, path)]),
            (Kind::Counts(&of, &count), Value::Table(table)) => self.counts(table, of, count, path),
            (Kind::Adds(_) | Kind::Sets(_), Value::Table(table)) => self.changes(table, kind, path),
            (Kind::Record(_), Value::Table(table)) => {
                let mut record =
                    Node { value: self.given(table, kind, path).into(), ..node.clone() };
                self.complete(&mut record, kind, path);
                record.value
            }
            (Kind::Entries(_), Value::Table(table)) if table.len() > MOST_ITEMS => {
                let message =
                    format!("there are {} {path}, over the limit of {MOST_ITEMS}", table.len());
                return Err(Fault::at(&table[MOST_ITEMS].name_origin, message));
            }
            (Kind::Entries(_), Value::Table(table)) => self.entries(table, kind, path),
            (
                Kind::Counts(..)
                | Kind::Record(_)
                | Kind::Entries(_)
                | Kind::Changes(..)
                | Kind::Adds(_)
                | Kind::Sets(_)
                | Kind::Group(_),
                _,
            ) => {
                return Err(wrong("a table, such as { name = 1 }").help(self.ruleset.about(path)));
            }
            (Kind::Bounds(most), _) => match node.children().map(Node::as_real).collect::<Vec<_>>()
                [..]
            {
                [Some(low), Some(high)] if 0.0 <= low && low <= high && high <= most => {
                    node.value.clone()
                }
                _ => {
                    let help = if most == 1.0 { "rates are fractions: 45% is 0.45" } else { "" };
                    return Err(
                        wrong(&format!("[lowest, highest], each from 0 to {most}")).help(help)
                    );
                }
            },
        })
    }

    fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::new(self.ruleset, self.root))
    }

    /// The game's own spelling of a choice or a name.
    fn choose(&self, typed: &str, kind: Kind, node: &Node, path: &str) -> Result<String, Fault> {
        let what = match kind {
            Kind::Choice(_) => "a known word",
            Kind::ChoiceOrEffect(_) => "a known result or one of the ",
            Kind::Condition => "a condition with levels or one of the ",
            Kind::Name(_) => "one of the ",
            Kind::Tag => return Ok(fold(typed)),
            Kind::KeyOf(section, key) => return self.size(typed, [section, key], node, path),
            _ => unreachable!("only choices and names are chosen"),
        };
        let (words, section) = self.ruleset.words_and_section(kind);
        let (folded, entries) =
            (fold(typed), section.map_or(&NOTHING, |section| self.root.at(section)));
        let found = words
            .iter()
            .copied()
            .find(|word| *word == folded)
            .or(entries.get(&folded).map(|entry| &*entry.name));
        found.map(str::to_owned).ok_or_else(|| {
            let known = Vec::from_iter(words.iter().copied().chain(entries.names()));
            let help = match section {
                _ if self.faults.is_full() => String::new(),
                Some("effects") => self.vocabulary().mend_name(&folded, known.into_iter()),
                _ => suggest(typed, known),
            };
            Fault::at(
                &node.origin,
                format!("`{typed}` in `{path}` is not {what}{}", section.unwrap_or("")),
            )
            .help(help)
        })
    }

    fn counts(&mut self, table: &Table, of: Kind, count: Kind, path: &str) -> Value {
        let mut counts = Table::new();
        for (key, node) in table {
            let at_name = Node { origin: node.name_origin.clone(), ..Node::default() };
            let name = self.choose(&node.name, of, &at_name, path);
            let checked = self.check(node, count, &join(path, &node.name));
            if let Some(name) = self.faults.keep(name).filter(|_| checked.as_whole() != Some(0)) {
                counts.insert(key.clone(), Node { name, ..checked });
            }
        }
        counts.into()
    }

    /// Checks the keys that a record gives.
    fn given(&mut self, table: &Table, kind: Kind, path: &str) -> Table {
        let mut checked = Table::new();
        for (name, node) in table {
            if let Some(section) =
                path.is_empty().then(|| self.earlier.unchanged(name, node)).flatten()
            {
                checked.insert(name.clone(), section.clone());
            } else if let Some(key) = kind.key(name) {
                let none = self.none(node, key).map(|value| Node { value, ..node.clone() });
                checked.insert(
                    name.clone(),
                    none.unwrap_or_else(|| self.check(node, key.kind, &join(path, name))),
                );
            } else if name != "base" || !matches!(kind, Kind::Entries(_)) {
                let fault = Fault::at(
                    &node.name_origin,
                    format!("unknown key `{}`", join(path, &node.name)),
                );
                if self.faults.is_full() {
                    self.faults.push(fault);
                    continue;
                }
                self.faults.push(fault.help(self.ruleset.mend_key(name, kind, path)));
                // A slip in a needed key is one fault, not also a key that is missing.
                if let Some(meant) = crate::suggest::nearest(name, kind.keys().map(|key| key.name))
                {
                    checked.entry(meant.into()).or_default();
                }
            }
        }
        checked
    }

    /// Fills in defaults, and reports the needed keys that are missing.
    fn complete(&mut self, record: &mut Node, kind: Kind, path: &str) {
        let origin = record.name_origin.clone();
        let Some(table) = record.table_mut() else { return };
        table.retain(|_, node| !matches!(node.value, Value::Absent));
        let mut missing = Vec::new();
        for Key { name, need, kind, .. } in kind.keys() {
            match need {
                _ if table.contains_key(name) => {}
                Need::Required => missing.push(format!("`{name}`")),
                Need::Optional => {}
                Need::Default(text) => {
                    let default = Node::typed(&Source::new("the default", text), 0..text.len());
                    table.insert(
                        name.into(),
                        self.check(&Node { name: name.into(), ..default }, kind, path),
                    );
                }
            }
        }
        if missing.is_empty() {
            return;
        }
        let mut help = "add it".to_owned();
        if let (Kind::Entries(_), Some((section, _))) = (kind, path.split_once('.')) {
            let others = self
                .root
                .get(section)
                .into_iter()
                .flat_map(Node::names)
                .filter(|name| *name != record.name);
            help = match crate::suggest::nearest(&record.name, others) {
                Some(name) => format!(
                    "did you mean `{name}`? A new entry needs every key, or a `base` to copy"
                ),
                None => "a new entry needs every key, or a `base` to copy".into(),
            };
        }
        self.faults
            .push(Fault::at(&origin, format!("`{path}` has no {}", missing.join(", "))).help(help));
    }
}
