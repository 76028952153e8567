//! Converts between a value and the text of a cell. It follows the sheets' format, and adds the keys
//! that no sheet has.

use seatrial_config::spelling::means_none;
use seatrial_config::tree::{Node, Value};
use seatrial_config::{split_numbers, split_top_level};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_sheets::{read_cell, write_cell};

/// Parses a cell's text, in the context of a resolved game. The error gives the reason.
pub fn parse(typed: &str, key: Key, game: &Node) -> Result<Value, String> {
    match key.kind {
        Kind::Bounds(max) => parse_bounds(typed, key, max == 1.0, game),
        _ if typed.starts_with('[') || means_none(typed) => read_cell(typed, key, game),
        Kind::OneOrMore(&kind @ Kind::Integer(..)) => {
            let number =
                |typed| Ok(Node::synthetic("", read_cell(typed, Key { kind, ..key }, game)?));
            split_numbers(typed)?.into_iter().map(number).collect()
        }
        Kind::List(Kind::Text, ..) => Ok(parse_sides(typed, game)),
        _ => read_cell(typed, key, game),
    }
}

/// Formats a value for a cell, as text that parses back to the same value.
pub fn format(value: Option<&Node>, key: Key, game: &Node) -> String {
    let Some(value) = value else { return String::new() };
    if let (Kind::OneOrMore(_) | Kind::List(Kind::Text, ..), Value::List(items)) =
        (key.kind, &value.value)
    {
        let plain = Vec::from_iter(items.iter().map(Node::to_text)).join(", ");
        let parsed = parse(&plain, key, game).map(|parsed| Node::synthetic("", parsed).to_string());
        return if parsed == Ok(value.to_string()) { plain } else { value.to_string() };
    }
    write_cell(value, key, game).map_or(String::new(), |cell| cell.to_string())
}

/// Parses a list of sides. Only a comma or a semicolon separates them, since `+` joins the ships of one.
fn parse_sides(typed: &str, game: &Node) -> Value {
    if game.at("ships").find(typed).is_some() {
        return Value::texts([typed]);
    }
    let pieces = split_top_level(typed, ',').into_iter().map(|span| &typed[span]);
    let pieces =
        pieces.flat_map(|piece| split_top_level(piece, ';').into_iter().map(|span| &piece[span]));
    Value::texts(pieces.map(str::trim).filter(|side| !side.is_empty()))
}

/// Parses a goal's bounds. A rate is shown in percent, so it may be typed in percent with no `%`.
/// Bounds that are both under 1 are fractions.
fn parse_bounds(typed: &str, key: Key, is_rate: bool, game: &Node) -> Result<Value, String> {
    let parsed = Node::synthetic("", read_cell(typed, key, game)?);
    let ends = parsed.children().filter_map(|end| end.to_string().parse::<f64>().ok());
    match (is_rate, typed.contains('%'), &Vec::from_iter(ends)[..]) {
        (false, true, _) => Err(format!("`{typed}` is in percent, and this is a number of rounds")),
        (true, false, &[low, high]) if high > 1.0 => {
            read_cell(&format!("{low}% to {high}%"), key, game)
        }
        (true, false, &[_, 1.0]) if !typed.starts_with('[') => {
            Err(format!("`{typed}` could end at 1% or at 100%; write it with `%`"))
        }
        _ => Ok(parsed.value),
    }
}
