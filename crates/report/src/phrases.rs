//! Counts and lists, in words.

use std::fmt::Display;

use crate::cell::thousands;

/// `1 duel`, `2,000 duels`
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = thousands(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a, b and c`, cut short when it is long.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > 11 {
        let more = items.split_off(10).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
