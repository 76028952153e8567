//! Counts and lists, in words.

use std::fmt::Display;

use seatrial_config::message;
use seatrial_config::message::Message;

use crate::cell::thousands;

/// A list that is cut short names this many items.
const MAX_NAMED: usize = 10;

/// Formats a count with its noun, as in `1 duel` or `2,000 duels`.
pub fn pluralize(count: impl ToString, noun: &str) -> String {
    let count = thousands(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Joins items as in `a, b and c`, and cuts a long list short. Returns `None` for no items.
pub fn list(items: impl IntoIterator<Item: Into<Message>>) -> Option<Message> {
    let mut items: Vec<Message> = items.into_iter().map(Into::into).collect();
    if items.len() > MAX_NAMED + 1 {
        let more = items.split_off(MAX_NAMED).len();
        items.push(message!("{more} more"));
    }
    let last = items.pop()?;
    Some(if items.is_empty() {
        last
    } else {
        message!("{} and {}", Message::join(items, ", "), last)
    })
}

/// Joins plain text as [`list`] does. No items give an empty string.
pub fn list_text(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items.into_iter().map(|item| item.to_string())).unwrap_or_default().for_command_line()
}
