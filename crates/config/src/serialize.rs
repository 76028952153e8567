//! Serializes a game, to send it to a worker. The result has all that affects a fight, but no origins,
//! roster or goals.

use seatrial_kernel::keys::Kind;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::tree::{Node, Table, Value, fold_name};
use crate::{Faults, Game, Ruleset, UncheckedGame};

fn to_json(node: &Node) -> Json {
    match &node.value {
        Value::Integer(number) => (*number).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::List(_) => node.children().map(to_json).collect(),
        Value::Table(_) => node.children().map(|child| (&child.name, to_json(child))).collect(),
        _ => node.to_text().into(),
    }
}

fn from_json(name: &str, json: &Json) -> Node {
    let value = match json {
        Json::Bool(flag) => Value::Bool(*flag),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(|item| from_json("", item)).collect(),
        Json::Object(table) => {
            let entries = table.iter().map(|(name, json)| (fold_name(name), from_json(name, json)));
            Table::from_iter(entries).into()
        }
        _ => json.as_i64().map_or_else(|| json.to_string().as_str().into(), Value::Integer),
    };
    Node::synthetic(name, value)
}

/// The sections and entries in which a game differs from one that has been sent already.
#[derive(Serialize, Deserialize)]
pub struct GameDelta(Vec<(String, Option<String>, Json)>);

impl Game {
    fn serialized_values(&self) -> Node {
        let mut game = self.flattened();
        game.remove("expect");
        game.get_mut("fight").and_then(|fight| fight.remove("roster"));
        game
    }

    /// Returns what this game changes in `sent`. Returns `None` unless both are edits of one game, and
    /// this one has all the entries of `sent` in the same order.
    pub fn delta_from(&self, sent: &Self) -> Option<GameDelta> {
        let (old, new, mut changes) =
            (sent.serialized_values(), self.serialized_values(), Vec::new());
        let shares_section =
            old.children().any(|section| section.value.ptr_eq(&new.at(&section.name).value));
        if !shares_section || old.names().any(|section| new.get(section).is_none()) {
            return None;
        }
        for (name, section) in new.table()? {
            let was = old.at(name);
            match self.ruleset().kind_of(name) {
                _ if was.value.ptr_eq(&section.value) => {}
                Kind::Entries(_) if was.has_children() => {
                    if !was.names().eq(section.names().take(was.names().count())) {
                        return None;
                    }
                    for (key, entry) in section.table()? {
                        if !was.at(key).value.ptr_eq(&entry.value) {
                            changes.push((name.clone(), Some(entry.name.clone()), to_json(entry)));
                        }
                    }
                }
                _ => changes.push((name.clone(), None, to_json(section))),
            }
        }
        Some(GameDelta(changes))
    }

    /// Applies a delta to the game that it was taken from. Only what it touches is checked and built again.
    pub fn apply_delta(&self, GameDelta(changes): GameDelta) -> Result<Self, Faults> {
        let mut unchecked = self.unchecked().clone();
        for (section, entry, value) in changes {
            let name = entry.as_ref().unwrap_or(&section);
            let parent = if entry.is_some() {
                unchecked.root.get_mut(&section)
            } else {
                Some(&mut unchecked.root)
            };
            if let Some(parent) = parent {
                parent.insert(&fold_name(name), from_json(name, &value));
            }
        }
        self.edited(unchecked)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.ruleset().name, to_json(&self.serialized_values())).serialize(serializer)
    }
}

/// A deserialized game is checked again, like any other.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (name, game) = <(String, Json)>::deserialize(deserializer)?;
        let ruleset = Ruleset::named(&name)
            .ok_or_else(|| D::Error::custom(format!("there is no ruleset called `{name}`")))?;
        UncheckedGame::new(ruleset, from_json("", &game)).check().map_err(D::Error::custom)
    }
}
