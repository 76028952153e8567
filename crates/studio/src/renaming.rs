//! Renames an entry, and every reference to it.

use seatrial_config::tree::{Node, Table, Value, fold_name};
use seatrial_config::{NameIndex, Ruleset};
use seatrial_kernel::keys::{Key, Kind, Presence};
use seatrial_kernel::policy::{Mention, NameKind, quote_weapon, unquote_weapon};

/// The keys whose text is a side.
pub const SIDE_KEYS: [&str; 3] = ["roster", "a", "b"];

pub struct Renaming<'a> {
    pub ruleset: &'a Ruleset,
    pub section: &'a str,
    pub old: &'a str,
    pub new: &'a str,
    pub names: Option<NameIndex>,
}

impl Renaming<'_> {
    /// Renames within `node`, which is the value of `key` and has this `kind`.
    pub fn apply(&self, node: &mut Node, kind: Kind, key: &str) {
        let is_reference = |kind| match kind {
            Kind::Name(section) => section == self.section,
            Kind::Condition | Kind::AnyCondition | Kind::ChoiceOrEffect(_) => {
                self.section == "effects"
            }
            _ => false,
        };
        match (kind, &mut node.value) {
            (Kind::List(&item, ..) | Kind::OneOrMore(&item), Value::List(items)) => {
                items.make_mut().iter_mut().for_each(|node| self.apply(node, item, key))
            }
            (Kind::OneOrMore(&item), _) => self.apply(node, item, key),
            (Kind::Entries(keys), Value::Table(entries)) => {
                for entry in entries.make_mut().values_mut() {
                    self.apply(entry, Kind::Record(keys), key);
                    kind.keys().for_each(|key| self.in_default(entry, key));
                    if let Some(base) = entry.get_mut("base").filter(|_| key == self.section) {
                        self.in_value(base);
                    }
                }
                if key == self.section {
                    self.in_keys(entries.make_mut());
                }
            }
            (Kind::Record(keys) | Kind::Adds(keys) | Kind::Sets(keys), Value::Table(table)) => {
                for (name, node) in table.make_mut().iter_mut() {
                    if let Some(key) = Kind::Record(keys).key(name) {
                        self.apply(node, key.kind, key.name);
                    }
                }
            }
            (Kind::Counts(&of, _), Value::Table(counts)) if is_reference(of) => {
                self.in_keys(counts.make_mut())
            }
            (Kind::Text, Value::Text(side))
                if self.section == "ships" && SIDE_KEYS.contains(&key) =>
            {
                if let Some(renamed) = self
                    .names
                    .as_ref()
                    .and_then(|names| names.rename_ship(side, self.old, self.new))
                {
                    *side = renamed.into();
                }
            }
            (Kind::Line(_) | Kind::HouseLine(_), Value::Text(line)) => {
                *line = self.in_line(kind, line).into();
            }
            _ if is_reference(kind) => self.in_value(node),
            _ => {}
        }
    }

    /// Renames an effect, a gun or a weapon in a line. An order or a damage type with the same name is left alone.
    fn in_line(&self, kind: Kind, line: &str) -> String {
        let is_weapon = self.section == self.ruleset.weapon_section();
        let in_section = |Mention { span, kind }| match kind {
            NameKind::Weapon => is_weapon.then_some(span),
            _ if self.section != "effects" => None,
            NameKind::Effect | NameKind::Levels | NameKind::Gained => Some(span),
            NameKind::Variable => Some(span.start + line[span.clone()].find('.')? + 1..span.end),
            NameKind::DamageType | NameKind::Within | NameKind::Warning(_) => None,
        };
        let spans = self.ruleset.mentions(kind, line).into_iter().flatten().filter_map(in_section);
        let mut spans =
            Vec::from_iter(spans.filter(|span| {
                fold_name(&unquote_weapon(&line[span.clone()])) == fold_name(self.old)
            }));
        let new = if is_weapon { &quote_weapon(self.new) } else { self.new };
        spans.sort_by_key(|span| span.start);
        let mut renamed = line.to_owned();
        spans.into_iter().rev().for_each(|span| renamed.replace_range(span, new));
        renamed
    }

    /// Writes the new name into a key that had the old name as its default, as a ship's `crew_type` has
    /// `normal`.
    fn in_default(&self, entry: &mut Node, key: Key) {
        if let (Kind::Name(section), Presence::Default(default)) = (key.kind, key.need)
            && section == self.section
            && fold_name(self.old) == default
            && let Some(keys) = entry.table_mut().filter(|keys| !keys.contains_key("base"))
        {
            keys.entry(key.name.into()).or_insert(Node::synthetic(key.name, self.new));
        }
    }

    fn in_value(&self, node: &mut Node) {
        if fold_name(&node.to_text()) == fold_name(self.old) {
            node.value = Value::Text(self.new.into());
        }
    }

    fn in_keys(&self, table: &mut Table) {
        let renamed = |(key, node): (String, Node)| match key == fold_name(self.old) {
            true => (fold_name(self.new), Node { name: self.new.into(), ..node }),
            false => (key, node),
        };
        *table = std::mem::take(table).into_iter().map(renamed).collect();
    }
}
