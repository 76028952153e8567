//! The keys that belong to the format of a game file, and to no ruleset.

use seatrial_kernel::keys::{Key, Kind, list_of};

use crate::STOCK_GAMES;

/// The key with which an entry copies another entry of its section.
pub const BASE: Key = Key::new("base", Kind::Text, "Another entry to copy").optional();

pub(crate) const RULESET: Key =
    Key::new("ruleset", Kind::Choice(&STOCK_GAMES), "Start from the stock game, less its ships");

/// The key that lists the sections in which a file inherits no entries.
pub const REPLACES: Key = Key::new(
    "replaces",
    list_of(&Kind::Text),
    "Sections that have only this file's entries, such as guns or hulls",
)
.optional();

/// The keys at the top of a file, which say what it starts from.
pub const INHERITANCE_KEYS: [Key; 3] = [
    RULESET,
    Key::new("extends", Kind::Text, "Start from a stock game, or from another game file"),
    REPLACES,
];
