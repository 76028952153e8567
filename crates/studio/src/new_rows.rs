//! Adds rows to a section: a copy, a default row, or a blank row for a paste to fill.

use seatrial_config::tree::{Node, Table, Value, fold_name};
use seatrial_config::{Fault, Ruleset, UncheckedGame, quote_string};
use seatrial_kernel::keys::{Key, Kind, Presence};

use crate::rows::{not_found, section_mut};
use crate::typing::set_cell;

/// Adds a copy of the row `like`, or else a default row.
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
            row.map(|row| (row.clone(), row.name.clone())).ok_or_else(not_found)?
        }
        None => {
            let stem = format!("new_{}", section.name.trim_end_matches('s'));
            (default_row(game, ruleset, section), stem)
        }
    };
    let name = if rows.table().is_some() { rows.unused_name(&stem) } else { stem };
    push(game, section, Node { name, ..row })
}

/// Adds a row in which each required key has a placeholder.
pub fn add_blank(game: &mut Node, section: Key, name: &str) -> Result<(), Fault> {
    let mut keys = Table::new();
    for key in section.kind.keys().filter(|key| key.need == Presence::Required) {
        set_cell(&mut keys, key, "", game);
    }
    push(game, section, Node::synthetic(name, keys))
}

fn push(game: &mut Node, section: Key, row: Node) -> Result<(), Fault> {
    match &mut section_mut(game, section)?.value {
        Value::Table(entries) => _ = entries.make_mut().insert(fold_name(&row.name), row),
        Value::List(items) => items.make_mut().push(row),
        _ => return Err(not_found()),
    }
    Ok(())
}

/// Returns a simple row, which does not depend on what the section's other rows have.
fn default_row(game: &Node, ruleset: &Ruleset, section: Key) -> Node {
    let ships = Vec::from_iter(game.at("ships").names());
    let ship = |at: usize| quote_string(ships.get(at).or(ships.first()).unwrap_or(&""));
    let toml = match section.name {
        "expect" => format!("{{ a = {}, b = {}, a_win_rate = [0.45, 0.55] }}", ship(0), ship(1)),
        "parts" => "{ adds = { ac = 1 }, cost = 1000 }".into(),
        "effects" => "{ ac = -1 }".into(),
        "spells" => "{ damage = '2d6', range = 120, roll = 'attack' }".into(),
        _ => return Node::synthetic("", first_stock_entry(game, ruleset, section)),
    };
    Node::parse_str("", &toml)
}

/// Returns the stock game's first entry, which is its simplest. References to entries that this game
/// lacks are dropped or replaced.
fn first_stock_entry(game: &Node, ruleset: &Ruleset, section: Key) -> Table {
    let stock = UncheckedGame::parse("", ruleset.stock).ok();
    let first =
        stock.as_ref().and_then(|stock| stock.written()?.at(section.name).children().next());
    let mut keys = first.and_then(Node::table).cloned().unwrap_or_default();
    for key in section.kind.keys() {
        match (key.kind, keys.get_mut(key.name), key.need) {
            (Kind::Counts(Kind::Name(of), _), Some(counts), _) => {
                let counts = counts.table_mut().into_iter();
                counts.for_each(|counts| counts.retain(|name, _| game.at(of).get(name).is_some()));
            }
            (Kind::Name(of), given, Presence::Required | Presence::Default(_)) => {
                let name = match (given, key.need) {
                    (None, Presence::Default(default)) => default.into(),
                    (given, _) => given.map_or(String::new(), |name| name.to_text()),
                };
                if let (None, Some(other)) = (game.at(of).find(&name), game.at(of).names().next()) {
                    keys.insert(key.name.into(), Node::synthetic(key.name, other));
                }
            }
            _ => {}
        }
    }
    keys
}
