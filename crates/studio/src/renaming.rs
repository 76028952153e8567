//! Gives an entry another name, and so too whatever names it.

use seatrial_config::tree::{Node, Table, Value, fold};
use seatrial_config::{Names, Ruleset};
use seatrial_kernel::keys::{Key, Kind, Need};
use seatrial_kernel::policy::{Mention, Named};

use crate::cell;

/// The keys whose text is a side.
pub const SIDES: [&str; 3] = ["roster", "a", "b"];

pub struct Renaming<'a> {
    pub ruleset: &'a Ruleset,
    pub section: &'a str,
    pub old: &'a str,
    pub new: &'a str,
    pub names: Option<Names>,
}

impl Renaming<'_> {
    /// `node` is what the key `key` holds, and is of this kind.
    pub fn within(&self, node: &mut Node, kind: Kind, key: &str) {
        let names_it = |kind| match kind {
            Kind::Name(section) => section == self.section,
            Kind::Condition | Kind::ChoiceOrEffect(_) => self.section == "effects",
            _ => false,
        };
        match (kind, &mut node.value) {
            (Kind::List(&item, ..) | Kind::OneOrMore(&item), Value::List(items)) => {
                items.edit().iter_mut().for_each(|node| self.within(node, item, key))
            }
            (Kind::OneOrMore(&item), _) => self.within(node, item, key),
            (Kind::Entries(keys), Value::Table(entries)) => {
                for entry in entries.edit().values_mut() {
                    self.within(entry, Kind::Record(keys), key);
                    kind.keys().for_each(|key| self.default(entry, key));
                    let base = entry.table_mut().and_then(|keys| keys.get_mut("base"));
                    base.filter(|_| key == self.section)
                        .into_iter()
                        .for_each(|base| self.text(base));
                }
                if key == self.section {
                    self.keys(entries.edit());
                }
            }
            (Kind::Record(keys) | Kind::Adds(keys) | Kind::Sets(keys), Value::Table(table)) => {
                for (name, node) in table.edit().iter_mut() {
                    Kind::Record(keys)
                        .key(name)
                        .into_iter()
                        .for_each(|key| self.within(node, key.kind, key.name));
                }
            }
            (Kind::Counts(&of, _), Value::Table(counts)) if names_it(of) => {
                self.keys(counts.edit())
            }
            (Kind::Text, Value::Text(side)) if self.section == "ships" && SIDES.contains(&key) => {
                if let Some(renamed) =
                    self.names.as_ref().and_then(|names| names.renamed(side, self.old, self.new))
                {
                    *side = renamed.into();
                }
            }
            (Kind::Line(_) | Kind::HouseLine(_), Value::Text(line))
                if self.section == "effects" =>
            {
                *line = self.line(kind, line).into();
            }
            _ if names_it(kind) => self.text(node),
            _ => {}
        }
    }

    /// A word of a line is renamed only where it names the effect, and not an order or a type of damage.
    fn line(&self, kind: Kind, line: &str) -> String {
        let effect = |Mention { span, named }| match named {
            Named::Effect | Named::Levels | Named::Gained => Some(span),
            Named::Variable => Some(span.start + line[span.clone()].find('.')? + 1..span.end),
            Named::DamageType | Named::Doubt(_) => None,
        };
        let spans = self.ruleset.mentions(kind, line).into_iter().filter_map(effect);
        let mut spans =
            Vec::from_iter(spans.filter(|span| fold(&line[span.clone()]) == fold(self.old)));
        spans.sort_by_key(|span| span.start);
        let mut renamed = line.to_owned();
        spans.into_iter().rev().for_each(|span| renamed.replace_range(span, self.new));
        renamed
    }

    /// An entry that had the old name as a key's default, as a ship has the crew `normal`, must now give it.
    fn default(&self, entry: &mut Node, key: Key) {
        if let (Kind::Name(section), Need::Default(usual)) = (key.kind, key.need)
            && section == self.section
            && fold(self.old) == usual
            && let Some(keys) = entry.table_mut().filter(|keys| !keys.contains_key("base"))
        {
            keys.entry(key.name.into()).or_insert(cell::text(key.name, self.new));
        }
    }

    fn text(&self, node: &mut Node) {
        if fold(&node.scalar().to_string()) == fold(self.old) {
            node.value = Value::Text(self.new.into());
        }
    }

    fn keys(&self, table: &mut Table) {
        let renamed = |(key, node): (String, Node)| match key == fold(self.old) {
            true => (fold(self.new), Node { name: self.new.into(), ..node }),
            false => (key, node),
        };
        *table = std::mem::take(table).into_iter().map(renamed).collect();
    }
}
