//! The JSON Schema of a game file, with which editors complete and check it.

use seatrial_kernel::keys::{Key, Kind, list_of};
use serde_json::{Map, Value, json};

use crate::Ruleset;
use crate::file_keys::{BASE, REPLACES, RULESET};
use crate::parts::changeable_keys;

/// Returns the schema for one ruleset's game files, or for any ruleset's. It follows draft 7, the
/// newest that editors' TOML support reads. No key is required, since a file may change just one.
pub fn json_schema(ruleset: Option<&str>) -> Value {
    let wanted = Ruleset::all().filter(|one| ruleset.is_none_or(|name| name == one.name));
    let games = wanted.map(|ruleset| {
        let mut game = schema(ruleset.kind());
        game["title"] = json!(format!("A seatrial {} game", ruleset.name));
        game["properties"]["ruleset"] =
            json!({ "const": ruleset.name, "description": RULESET.about });
        let others = Vec::from_iter(ruleset.others().map(|other| other.name));
        game["properties"]["extends"] = json!({
            "type": "string",
            "not": { "enum": others },
            "examples": [ruleset.name],
            "description": "Start from a stock game, or from the game file at this path",
        });
        game["properties"][REPLACES.name] = described(REPLACES);
        game
    });
    let mut games: Vec<_> = games.collect();
    let mut root = if games.len() == 1 {
        games.remove(0)
    } else {
        json!({ "title": "A seatrial game", "anyOf": games })
    };
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root
}

fn list(item: Value, min: usize, max: usize) -> Value {
    json!({ "type": "array", "items": item, "minItems": min, "maxItems": max })
}

fn schema(kind: Kind) -> Value {
    match kind {
        Kind::Integer(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Dice => json!({ "type": ["string", "integer"], "pattern": "[0-9]" }),
        Kind::Text
        | Kind::Tag
        | Kind::DamageType
        | Kind::Name(_)
        | Kind::Condition
        | Kind::AnyCondition
        | Kind::KeyOf(..)
        | Kind::Line(_)
        | Kind::HouseLine(_) => json!({ "type": "string" }),
        Kind::Choice(words) => json!({ "enum": words }),
        Kind::ChoiceOrEffect(words) => json!({ "type": "string", "examples": words }),
        Kind::List(&item, min, max) => list(schema(item), min, max),
        Kind::OneOrMore(item) => {
            json!({ "anyOf": [schema(*item), schema(list_of(item))] })
        }
        Kind::Bounds(max) => list(json!({ "type": "number", "minimum": 0, "maximum": max }), 2, 2),
        Kind::Counts(&Kind::ChoiceOrEffect(words), &count) => {
            let mut table = object(words.iter().map(|word| (*word, schema(count))));
            table["additionalProperties"] = schema(count);
            table
        }
        Kind::Counts(_, &count) => {
            json!({ "type": "object", "additionalProperties": schema(count) })
        }
        Kind::Record(_) | Kind::Changes(..) | Kind::Group(_) => {
            object(kind.keys().map(|key| (key.name, described(key))))
        }
        Kind::Sets(_) => object(changeable_keys(kind).map(|key| (key.name, schema(key.kind)))),
        Kind::Adds(_) => object(changeable_keys(kind).map(|key| {
            let (step, kind) = (json!({ "type": "integer" }), key.kind);
            let value = match kind {
                Kind::Integer(..) => step,
                Kind::Counts(..) => json!({ "type": "object", "additionalProperties": step }),
                _ => schema(kind),
            };
            (key.name, value)
        })),
        Kind::Entries(keys) => {
            let mut entry = schema(Kind::Record(keys));
            entry["properties"][BASE.name] = described(BASE);
            json!({ "type": "object", "additionalProperties": entry })
        }
    }
}

fn described(key: Key) -> Value {
    let mut schema = schema(key.kind);
    schema["description"] = json!(key.about);
    schema
}

fn object(properties: impl Iterator<Item = (&'static str, Value)>) -> Value {
    let properties: Map<_, _> = properties.map(|(name, value)| (name.to_owned(), value)).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}
