//! Text that some format would change, such as a name with a line break, goes into a cell as a TOML string.

use seatrial_config::source::Source;
use seatrial_config::tree::{Node, Value};
use seatrial_report::terminal::sanitize;

/// Whether a workbook, a CSV or a Markdown table could lose or replace a character.
fn is_fragile(c: char) -> bool {
    let is_tamed = || !c.is_ascii_graphic() && !sanitize(c.encode_utf8(&mut [0; 4])).starts_with(c);
    matches!(c, '\u{2060}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') || is_tamed()
}

fn needs_quotes(text: &str) -> bool {
    text.contains(is_fragile) || text.trim() != text || unquoted(text).is_some()
}

/// Replaces each fragile character in a line of TOML with its escape.
pub(crate) fn escaped(toml: &str) -> String {
    let escape = |c| if is_fragile(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    toml.chars().map(escape).collect()
}

/// Quotes text that would not otherwise be read back as it is.
pub(crate) fn quoted(text: &str) -> String {
    match needs_quotes(text) {
        true => escaped(&Node { value: Value::Text(text.into()), ..Node::default() }.to_string()),
        false => text.into(),
    }
}

/// Undoes [`quoted`]. It gives `None` for quotes that `quoted` would not have added, which are part of the text.
pub(crate) fn unquoted(cell: &str) -> Option<String> {
    if !cell.starts_with('"') || cell.starts_with("\"\"\"") || !cell.ends_with('"') {
        return None;
    }
    let toml = Node::parse_value(&Source::new("", cell), 0..cell.len());
    toml.as_text().filter(|text| *text != cell && needs_quotes(text)).map(Into::into)
}
