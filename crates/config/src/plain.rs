//! A game as plain data, to send to whoever fights it. It keeps all that bears on a fight, and
//! neither the places where that was written nor the roster and the goals.

use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::source::Origin;
use crate::tree::{Node, Table, Value, fold};
use crate::{Draft, Game, Ruleset};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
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

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut game = self.flattened();
        game.table_mut().map(|sections| sections.shift_remove("expect"));
        game.table_mut()
            .and_then(|sections| sections.get_mut("fight")?.table_mut()?.shift_remove("roster"));
        (self.ruleset().name, Plain::from(&game)).serialize(serializer)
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
