//! The text of one cell, to and from a value. It is a sheet's cell, but for the keys that no sheet has.

use seatrial_config::source::Origin;
use seatrial_config::spelling::says_none;
use seatrial_config::tree::{Node, Value};
use seatrial_config::{split_numbers, split_outside};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_sheets::{read_cell, write_cell};

pub const BASE: Key = Key::new("base", Kind::Text, "Another entry to copy").optional();

pub fn node(name: &str, value: Value) -> Node {
    Node::new(name, value, &Origin::Nowhere)
}

pub fn text(name: &str, text: &str) -> Node {
    node(name, Value::Text(text.into()))
}

/// What some text means in a resolved game. The error is a cause.
pub fn read(typed: &str, key: Key, game: &Node) -> Result<Value, String> {
    match key.kind {
        Kind::Bounds(most) => bounds(typed, key, most == 1.0, game),
        _ if typed.starts_with('[') || says_none(typed) => read_cell(typed, key, game),
        Kind::OneOrMore(&kind @ Kind::Whole(..)) => {
            let number = |typed| Ok(node("", read_cell(typed, Key { kind, ..key }, game)?));
            split_numbers(typed)?.into_iter().map(number).collect()
        }
        Kind::List(Kind::Text, ..) => Ok(sides(typed, game)),
        _ => read_cell(typed, key, game),
    }
}

/// What a cell shows for a value. That text reads back as the same value.
pub fn shown(value: Option<&Node>, key: Key, game: &Node) -> String {
    let Some(value) = value else { return String::new() };
    if let (Kind::OneOrMore(_) | Kind::List(Kind::Text, ..), Value::List(items)) =
        (key.kind, &value.value)
    {
        let plain = Vec::from_iter(items.iter().map(|item| item.scalar().to_string())).join(", ");
        let read = read(&plain, key, game).map(|read| node("", read).to_string());
        return if read == Ok(value.to_string()) { plain } else { value.to_string() };
    }
    write_cell(value, key, game).map_or(String::new(), |cell| cell.to_string())
}

/// Only a comma or a semicolon parts sides, since `+` joins the ships of one.
fn sides(typed: &str, game: &Node) -> Value {
    if game.at("ships").find(typed).is_some() {
        return Value::from_iter([text("", typed)]);
    }
    let parts = split_outside(typed, ',').into_iter().map(|span| &typed[span]);
    let parts = parts.flat_map(|part| split_outside(part, ';').into_iter().map(|span| &part[span]));
    parts.map(str::trim).filter(|side| !side.is_empty()).map(|side| text("", side)).collect()
}

/// A rate is shown in percent, so it may be typed so with no sign. Bounds that are both under 1 are fractions.
fn bounds(typed: &str, key: Key, is_a_rate: bool, game: &Node) -> Result<Value, String> {
    let read = node("", read_cell(typed, key, game)?);
    let ends = read.children().filter_map(|end| end.to_string().parse::<f64>().ok());
    match (is_a_rate, typed.contains('%'), &Vec::from_iter(ends)[..]) {
        (false, true, _) => Err(format!("`{typed}` is in percent, and this is a number of rounds")),
        (true, false, &[low, high]) if high > 1.0 => {
            read_cell(&format!("{low}% to {high}%"), key, game)
        }
        (true, false, &[_, 1.0]) if !typed.starts_with('[') => {
            Err(format!("`{typed}` could end at 1% or at 100%; write it with `%`"))
        }
        _ => Ok(read.value),
    }
}
