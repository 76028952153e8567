//! The rows that can be added to a section: a copy, a plain one, or blank ones for a paste to fill.

use seatrial_config::source::Source;
use seatrial_config::tree::{Node, Table, Value, fold};
use seatrial_config::{Draft, Fault, Ruleset, quoted};
use seatrial_kernel::keys::{Key, Kind, Need};

use crate::cell::{node, text};
use crate::manuscript::{child, gone};
use crate::typing::type_in;

/// Adds a copy of the row `like`, or else a plain row.
pub fn add(
    game: &mut Node,
    ruleset: &Ruleset,
    section: Key,
    like: Option<&str>,
) -> Result<(), Fault> {
    let rows = game.at(section.name);
    let (row, stem) = match like {
        Some(like) => {
            let row = match section.kind {
                Kind::Entries(_) => rows.find(like),
                _ => like.parse().ok().and_then(|at| rows.children().nth(at)),
            };
            row.map(|row| (row.clone(), row.name.clone())).ok_or_else(gone)?
        }
        None => {
            let stem = format!("new_{}", section.name.trim_end_matches('s'));
            (plain_row(game, ruleset, section), stem)
        }
    };
    let name = if rows.table().is_some() { rows.spare_name(&stem) } else { stem };
    push(game, section, Node { name, ..row })
}

/// Adds a row in which each needed key shows that it has no value yet.
pub fn add_blank(game: &mut Node, section: Key, name: &str) -> Result<(), Fault> {
    let mut keys = Table::new();
    for key in section.kind.keys().filter(|key| key.need == Need::Required) {
        type_in(&mut keys, key, "", game);
    }
    push(game, section, node(name, keys.into()))
}

fn push(game: &mut Node, section: Key, row: Node) -> Result<(), Fault> {
    let empty = match section.kind {
        Kind::Entries(_) => Table::new().into(),
        _ => Value::from_iter([]),
    };
    match &mut child(game, section.name, empty)?.value {
        Value::Table(entries) => _ = entries.edit().insert(fold(&row.name), row),
        Value::List(items) => items.edit().push(row),
        _ => return Err(gone()),
    }
    Ok(())
}

/// A row with nothing special about it, whatever the game's other rows have.
fn plain_row(game: &Node, ruleset: &Ruleset, section: Key) -> Node {
    let ships = Vec::from_iter(game.at("ships").names());
    let ship = |at: usize| quoted(ships.get(at).or(ships.first()).unwrap_or(&""));
    let toml = match section.name {
        "expect" => format!("{{ a = {}, b = {}, a_win_rate = [0.45, 0.55] }}", ship(0), ship(1)),
        "parts" => "{ adds = { ac = 1 }, cost = 1000 }".into(),
        "effects" => "{ ac = -1 }".into(),
        "spells" => "{ damage = '2d6', range = 120, roll = 'attack' }".into(),
        _ => return node("", first_stock_entry(game, ruleset, section).into()),
    };
    Node::typed(&Source::new("", &*toml), 0..toml.len())
}

/// The stock game lists its plainest entry first. That may name entries that this game has replaced.
fn first_stock_entry(game: &Node, ruleset: &Ruleset, section: Key) -> Table {
    let stock = Draft::parse("", ruleset.stock).ok();
    let first =
        stock.as_ref().and_then(|stock| stock.written()?.at(section.name).children().next());
    let mut keys = first.and_then(Node::table).cloned().unwrap_or_default();
    for key in section.kind.keys() {
        match (key.kind, keys.get_mut(key.name), key.need) {
            (Kind::Counts(Kind::Name(of), _), Some(counts), _) => {
                let counts = counts.table_mut().into_iter();
                counts.for_each(|counts| counts.retain(|name, _| game.at(of).get(name).is_some()));
            }
            (Kind::Name(of), given, Need::Required | Need::Default(_)) => {
                let name = match (given, key.need) {
                    (None, Need::Default(usual)) => usual.into(),
                    (given, _) => given.map_or(String::new(), |name| name.scalar().to_string()),
                };
                if let (None, Some(other)) = (game.at(of).find(&name), game.at(of).names().next()) {
                    keys.insert(key.name.into(), text(key.name, other));
                }
            }
            _ => {}
        }
    }
    keys
}
