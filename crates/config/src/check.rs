//! Checks a game's values against its schema, fills in defaults and resolves `base`. The result is
//! canonical: each meaning has one spelling.

mod entries;
mod lines;
mod parts;
mod scalars;

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use seatrial_kernel::keys::{Key, Kind, MAX_ITEMS, Presence};

use self::lines::LineChecker;
use crate::split::split_numbers;
use crate::suggest::{nearest, suggest};
use crate::tree::{MISSING, Node, Table, Value, fold_name, quote_key};
use crate::{Fault, Faults, Ruleset};

/// The valid game that was edited to give the one being checked. An edit removes no name, so whatever
/// it has not touched is still valid, and is not checked again.
#[derive(Clone, Copy)]
pub(crate) struct Previous<'a> {
    pub written: &'a Node,
    pub resolved: &'a Node,
}

impl<'a> Previous<'a> {
    pub const NONE: Self = Self { written: &MISSING, resolved: &MISSING };

    fn at(self, key: &str) -> Self {
        Self { written: self.written.at(key), resolved: self.resolved.at(key) }
    }

    /// Returns the resolved value of a key, if the edit did not touch that key.
    fn unchanged(self, key: &str, current: &Node) -> Option<&'a Node> {
        self.resolved.get(key).filter(|_| self.written.at(key).value.ptr_eq(&current.value))
    }
}

/// Returns the canonical form of `root`, in which each value with a fault is [`Value::Invalid`].
pub(crate) fn resolve(
    ruleset: &'static Ruleset,
    root: &Node,
    previous: Previous,
    faults: &mut Faults,
    warnings: &mut Vec<String>,
) -> Node {
    let line_checker = OnceCell::new();
    let mut checker = Checker { ruleset, root, previous, faults, warnings, line_checker };
    checker.check(root, ruleset.kind(), "")
}

struct Checker<'a> {
    ruleset: &'static Ruleset,
    /// The unchecked game, where names are looked up.
    root: &'a Node,
    previous: Previous<'a>,
    faults: &'a mut Faults,
    /// Notes on values that are allowed, but are probably mistakes.
    warnings: &'a mut Vec<String>,
    line_checker: OnceCell<LineChecker>,
}

fn join(path: &str, name: &str) -> String {
    if path.is_empty() { quote_key(name) } else { format!("{path}.{}", quote_key(name)) }
}

fn wrong_type(node: &Node, path: &str, wanted: &str) -> Fault {
    Fault::at(&node.origin, format!("`{path}` must be {wanted}, not {node}"))
}

fn bounds(node: &Node, max: f64, path: &str) -> Result<Value, Fault> {
    if let [Some(low), Some(high)] = Vec::from_iter(node.children().map(Node::as_float))[..]
        && (0.0..=high).contains(&low)
        && high <= max
    {
        return Ok(node.value.clone());
    }
    let help = if max == 1.0 { "rates are fractions: 45% is 0.45" } else { "" };
    Err(wrong_type(node, path, &format!("[lowest, highest], each from 0 to {max}")).help(help))
}

impl Checker<'_> {
    fn check(&mut self, node: &Node, kind: Kind, path: &str) -> Node {
        let value = self.value(node, kind, path).unwrap_or_else(|fault| {
            self.faults.push(fault);
            Value::Invalid
        });
        node.with_value(value)
    }

    fn value(&mut self, node: &Node, kind: Kind, path: &str) -> Result<Value, Fault> {
        let wrong = |wanted: &str| wrong_type(node, path, wanted);
        if matches!(node.value, Value::Invalid) {
            return Ok(Value::Invalid);
        }
        let text = || node.as_text().ok_or_else(|| wrong("text in quotes"));
        let ruleset = self.ruleset;
        let table = || {
            let fault = || wrong("a table, such as { name = 1 }").help(ruleset.describe_key(path));
            node.table().ok_or_else(fault)
        };
        // A name may be all digits, which `--set` and spreadsheets turn into a number.
        let is_word = matches!(node.value, Value::Text(_) | Value::Integer(_));
        Ok(match kind {
            Kind::Integer(..) => Value::Integer(self.integer(node, kind, path)?),
            Kind::Bool if matches!(node.value, Value::Bool(_)) => node.value.clone(),
            Kind::Bool => {
                return Err(wrong("true or false").help("write it in lower case, with no quotes"));
            }
            Kind::Dice if is_word => self.dice(node, path)?,
            Kind::Dice => return Err(wrong("dice, such as \"3d10\"")),
            Kind::Text => text().map(|_| node.value.clone())?,
            Kind::Tag => Value::Text(fold_name(text()?).into()),
            Kind::DamageType => {
                let name = fold_name(text()?);
                if name.contains(',') || name.is_empty() {
                    return Err(wrong("one damage type")
                        .help("in a list, each has its own quotes: [\"fire\", \"cold\"]"));
                }
                name.trim_end_matches(" damage").into()
            }
            Kind::Choice(_)
            | Kind::ChoiceOrEffect(_)
            | Kind::Condition
            | Kind::AnyCondition
            | Kind::KeyOf(..)
            | Kind::Name(_) => {
                if !is_word {
                    return Err(wrong("text in quotes"));
                }
                Value::Text(self.canonical_name(&node.to_text(), kind, node, path)?.into())
            }
            Kind::Line(_) | Kind::HouseLine(_) => {
                let warnings = self.line_checker().check(kind, text()?, &node.origin, path)?;
                self.warnings.extend(warnings);
                node.value.clone()
            }
            Kind::List(&item, min, max) => self.list(node, item, min..=max, path)?,
            Kind::OneOrMore(&item) => match (&node.value, item) {
                (Value::List(_), _) => self.list(node, item, 1..=MAX_ITEMS, path)?,
                (Value::Text(text), Kind::Integer(..)) => {
                    let numbers =
                        split_numbers(text).map_err(|reason| wrong("numbers").help(reason))?;
                    let items: Value =
                        numbers.into_iter().map(|text| node.with_value(text)).collect();
                    self.value(&node.with_value(items), kind, path)?
                }
                _ => Value::from_iter([self.check(node, item, path)]),
            },
            Kind::Counts(&of, &count) => self.counts(table()?, of, count, path),
            Kind::Adds(_) | Kind::Sets(_) => self.part_changes(table()?, kind, path),
            Kind::Record(_) | Kind::Changes(..) | Kind::Group(_) => {
                let mut record = node.with_value(self.written_keys(table()?, kind, path));
                self.fill_defaults(&mut record, kind, path);
                record.value
            }
            Kind::Entries(_) => self.entries(table()?, kind, path)?,
            Kind::Bounds(max) => bounds(node, max, path)?,
        })
    }

    fn list(
        &mut self,
        node: &Node,
        item: Kind,
        lengths: RangeInclusive<usize>,
        path: &str,
    ) -> Result<Value, Fault> {
        let Value::List(items) = &node.value else {
            return Err(match item {
                Kind::Record(_) => wrong_type(node, path, "a list of tables")
                    .help(format!("start each with [[{path}]], in double brackets")),
                _ => wrong_type(node, path, "a list in [square brackets]"),
            });
        };
        if !lengths.contains(&items.len()) {
            let (min, max) = lengths.into_inner();
            let wanted = if min == max { min.to_string() } else { format!("from {min} to {max}") };
            let message = format!("`{path}` must have {wanted} items, not {}", items.len());
            return Err(Fault::at(&node.origin, message));
        }
        Ok(items.iter().map(|node| self.check(node, item, path)).collect())
    }

    fn line_checker(&self) -> &LineChecker {
        self.line_checker.get_or_init(|| LineChecker::new(self.ruleset, self.root))
    }

    /// Returns the game's own spelling of a choice or of an entry's name.
    fn canonical_name(
        &self,
        typed: &str,
        kind: Kind,
        node: &Node,
        path: &str,
    ) -> Result<String, Fault> {
        let what = match kind {
            Kind::Choice(_) => "a known word",
            Kind::ChoiceOrEffect(_) => "a known result or one of the ",
            Kind::Condition => "a condition with levels or one of the ",
            Kind::AnyCondition => "a condition or one of the ",
            Kind::Name(_) => "one of the ",
            Kind::Tag => return Ok(fold_name(typed)),
            Kind::KeyOf(section, key) => return self.size(typed, [section, key], node, path),
            _ => unreachable!("no other kind holds a name"),
        };
        let (words, section) = self.ruleset.allowed_words(kind);
        let folded = fold_name(typed);
        let entries = section.map_or(&MISSING, |section| self.root.at(section));
        let word = words.iter().copied().find(|word| *word == folded);
        let found = word.or(entries.get(&folded).map(|entry| &*entry.name));
        found.map(str::to_owned).ok_or_else(|| {
            let known = Vec::from_iter(words.iter().copied().chain(entries.names()));
            let help = match section {
                _ if self.faults.is_full() => String::new(),
                Some("effects") => self.line_checker().name_hint(&folded, known.into_iter()),
                _ => suggest(typed, known),
            };
            let message = format!("`{typed}` in `{path}` is not {what}{}", section.unwrap_or(""));
            Fault::at(&node.origin, message).help(help)
        })
    }

    /// Checks a table of counts, such as a ship's guns. A count of 0 is dropped.
    fn counts(&mut self, table: &Table, of: Kind, count: Kind, path: &str) -> Value {
        let mut counts = Table::new();
        for (key, node) in table {
            let at_name = Node { origin: node.name_origin.clone(), ..Node::default() };
            let name = self.canonical_name(&node.name, of, &at_name, path);
            let checked = self.check(node, count, &join(path, &node.name));
            if let Some(name) =
                self.faults.ok_or_record(name).filter(|_| checked.as_integer() != Some(0))
            {
                counts.insert(key.clone(), Node { name, ..checked });
            }
        }
        counts.into()
    }

    /// Checks the value of a key, which may also be a word for "none".
    fn key_value(&mut self, node: &Node, key: Key, path: &str) -> Node {
        match self.none_value(node, key) {
            Some(value) => node.with_value(value),
            None => self.check(node, key.kind, path),
        }
    }

    /// Checks the keys that are written in a record, and reports those that are unknown.
    fn written_keys(&mut self, table: &Table, kind: Kind, path: &str) -> Table {
        let mut checked = Table::new();
        for (name, node) in table {
            if path.is_empty()
                && let Some(section) = self.previous.unchanged(name, node)
            {
                checked.insert(name.clone(), section.clone());
            } else if let Some(key) = kind.key(name) {
                checked.insert(name.clone(), self.key_value(node, key, &join(path, name)));
            } else if name != "base" || !matches!(kind, Kind::Entries(_)) {
                let message = format!("unknown key `{}`", join(path, &node.name));
                let fault = Fault::at(&node.name_origin, message);
                if self.faults.is_full() {
                    self.faults.push(fault);
                    continue;
                }
                self.faults.push(fault.help(self.ruleset.key_hint(name, kind, path)));
                // A misspelled required key is one fault, so do not also report it as missing.
                if let Some(meant) = nearest(name, kind.keys().map(|key| key.name)) {
                    checked.entry(meant.into()).or_default();
                }
            }
        }
        checked
    }

    /// Fills in a record's defaults, and reports the required keys that are missing.
    fn fill_defaults(&mut self, record: &mut Node, kind: Kind, path: &str) {
        let origin = record.name_origin.clone();
        let Some(table) = record.table_mut() else { return };
        table.retain(|_, node| !matches!(node.value, Value::Absent));
        let mut missing = Vec::new();
        for Key { name, need, kind, .. } in kind.keys() {
            match need {
                _ if table.contains_key(name) => {}
                Presence::Required => missing.push(format!("`{name}`")),
                Presence::Optional => {}
                Presence::Default(text) => {
                    let default =
                        Node { name: name.into(), ..Node::parse_str("the default", text) };
                    table.insert(name.into(), self.check(&default, kind, path));
                }
            }
        }
        if missing.is_empty() {
            return;
        }
        let mut help = "add it".to_owned();
        if let (Kind::Entries(_), Some((section, _))) = (kind, path.split_once('.')) {
            let others = self.root.at(section).names().filter(|name| *name != record.name);
            let advice = "new entry needs every key, or a `base` to copy";
            help = match nearest(&record.name, others) {
                Some(name) => format!("did you mean `{name}`? A {advice}"),
                None => format!("a {advice}"),
            };
        }
        let message = format!("`{path}` has no {}", missing.join(", "));
        self.faults.push(Fault::at(&origin, message).help(help));
    }
}
