//! A game as plain data, to send to whoever fights it. It keeps all that bears on a fight, and
//! neither the places where that was written nor the roster and the goals.

use indexmap::IndexMap;
use seatrial_kernel::keys::Kind;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::source::Origin;
use crate::tree::{Node, Table, Value, fold};
use crate::{Draft, Faults, Game, Ruleset};

#[derive(Serialize, Deserialize)]
enum Plain {
    Whole(i64),
    Switch(bool),
    Text(String),
    List(Vec<Plain>),
    Table(IndexMap<String, Plain>),
}

impl From<&Node> for Plain {
    fn from(node: &Node) -> Self {
        match &node.value {
            Value::Whole(number) => Self::Whole(*number),
            Value::Switch(switch) => Self::Switch(*switch),
            Value::List(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Table(table) => {
                Self::Table(table.values().map(|node| (node.name.clone(), node.into())).collect())
            }
            _ => Self::Text(node.scalar().to_string()),
        }
    }
}

impl Plain {
    fn named(self, name: &str) -> Node {
        let value = match self {
            Self::Whole(number) => Value::Whole(number),
            Self::Switch(switch) => Value::Switch(switch),
            Self::Text(text) => Value::Text(text.into()),
            Self::List(items) => items.into_iter().map(|item| item.named("")).collect(),
            Self::Table(table) => Table::from_iter(
                table.into_iter().map(|(name, value)| (fold(&name), value.named(&name))),
            )
            .into(),
        };
        Node::new(name, value, &Origin::Nowhere)
    }
}

/// The sections and entries in which a game differs from one that has been sent already.
#[derive(Serialize, Deserialize)]
pub struct Revision(Vec<(String, Option<String>, Plain)>);

impl Game {
    fn as_sent(&self) -> Node {
        let mut game = self.flattened();
        game.table_mut().map(|sections| sections.shift_remove("expect"));
        game.table_mut()
            .and_then(|sections| sections.get_mut("fight")?.table_mut()?.shift_remove("roster"));
        game
    }

    /// `None` unless both are edits of one game, and this has all of the other's entries in their places.
    pub fn revision_of(&self, sent: &Self) -> Option<Revision> {
        let (old, new, mut changes) = (sent.as_sent(), self.as_sent(), Vec::new());
        let is_kin = old.children().any(|section| section.value.is(&new.at(&section.name).value));
        if !is_kin || old.names().any(|section| new.get(section).is_none()) {
            return None;
        }
        for (name, section) in new.table()? {
            let was = old.at(name);
            match self.ruleset().kind_of(name) {
                _ if was.value.is(&section.value) => {}
                Kind::Entries(_) if was.children().next().is_some() => {
                    if !was.names().eq(section.names().take(was.names().count())) {
                        return None;
                    }
                    let entries = section
                        .table()?
                        .iter()
                        .filter(|(key, entry)| !was.at(key).value.is(&entry.value));
                    changes.extend(
                        entries.map(|(_, entry)| {
                            (name.clone(), Some(entry.name.clone()), entry.into())
                        }),
                    );
                }
                _ => changes.push((name.clone(), None, section.into())),
            }
        }
        Some(Revision(changes))
    }

    /// For a game that was sent. Only what the revision touches is checked and built again.
    pub fn revised(&self, Revision(changes): Revision) -> Result<Self, Faults> {
        let mut draft = self.draft().clone();
        for (section, entry, value) in changes {
            let (table, name) = match &entry {
                Some(entry) => (
                    draft.root.table_mut().and_then(|game| game.get_mut(&section)?.table_mut()),
                    entry,
                ),
                None => (draft.root.table_mut(), &section),
            };
            table.map(|table| table.insert(fold(name), value.named(name)));
        }
        self.edited(draft)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.ruleset().name, Plain::from(&self.as_sent())).serialize(serializer)
    }
}

/// It is checked again, like any other.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, game) = <(String, Plain)>::deserialize(deserializer)?;
        let ruleset = Ruleset::named(&name)
            .ok_or_else(|| D::Error::custom(format!("there is no ruleset called `{name}`")))?;
        Draft::new(ruleset, game.named("")).check().map_err(D::Error::custom)
    }
}
