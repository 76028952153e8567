//! The shape of a game file. Checking, the JSON Schema, ship sheets and `audit` all read it.

use seatrial_kernel::limits;
use seatrial_kernel::policy::List;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// From and to.
    Whole(i64, i64),
    Switch,
    Dice,
    Text,
    /// Text that is matched against other such text, in any letter case.
    Tag,
    Choice(&'static [&'static str]),
    /// The name of an entry in this section.
    Name(&'static str),
    /// With the fewest and the most items.
    List(&'static Kind, usize, usize),
    /// A list, or one item alone.
    OneOrMore(&'static Kind),
    /// A number for each of some choices or names; 0 is the same as none.
    Counts(&'static Kind, &'static Kind),
    /// Keys, each given once.
    Record(&'static [&'static [Key]]),
    /// Named records, which can copy each other with `base`.
    Entries(&'static [&'static [Key]]),
    Line(List),
    /// A lower and an upper bound, neither above this.
    Bounds(f64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Required,
    Optional,
    /// As TOML.
    Default(&'static str),
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub need: Need,
    pub about: &'static str,
    /// For a ruling: every reading that `audit` knows, as TOML.
    pub readings: &'static [&'static str],
    /// For a ship's key: other headers that a sheet may give it.
    pub headers: &'static [&'static str],
}

pub(crate) const fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, kind, need: Need::Required, about, readings: &[], headers: &[] }
}

/// A ruling that is true or false.
pub(crate) const fn question(name: &'static str, about: &'static str) -> Key {
    key(name, Kind::Switch, about).readings(&["false", "true"])
}

impl Key {
    pub const fn optional(self) -> Self {
        Self { need: Need::Optional, ..self }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { need: Need::Default(default), ..self }
    }

    pub const fn readings(self, readings: &'static [&'static str]) -> Self {
        Self { readings, ..self }
    }

    pub const fn headers(self, headers: &'static [&'static str]) -> Self {
        Self { headers, ..self }
    }
}

/// The same keys, with none needed: for a named character, whose crew supplies the rest.
pub(crate) const fn all_optional<const N: usize>(mut keys: [Key; N]) -> [Key; N] {
    let mut at = 0;
    while at < N {
        keys[at].need = Need::Optional;
        at += 1;
    }
    keys
}

impl Kind {
    /// The keys of a record, of each entry, or of each record in a list.
    pub fn keys(self) -> impl Iterator<Item = &'static Key> + Clone {
        let groups = match self {
            Self::Record(groups)
            | Self::Entries(groups)
            | Self::List(&Self::Record(groups), ..) => groups,
            _ => &[],
        };
        groups.iter().copied().flatten()
    }

    pub fn key(self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }
}

/// Entries in one section, lines in one list, and items in any other.
pub(crate) const MOST_ITEMS: usize = limits::SHIPS as usize;

pub(crate) const NUMBER: Kind = Kind::Whole(0, limits::NUMBER as i64);
pub(crate) const POSITIVE: Kind = Kind::Whole(1, limits::NUMBER as i64);
pub(crate) const BONUS: Kind = Kind::Whole(-limits::BONUS as i64, limits::BONUS as i64);
pub(crate) const PERCENT: Kind = Kind::Whole(0, 100);
pub(crate) const PRICE: Kind = Kind::Whole(0, limits::PRICE as i64);
pub(crate) const HANDS: Kind = Kind::Whole(1, limits::HANDS as i64);
pub(crate) const SOME_HANDS: Kind = Kind::Whole(0, limits::HANDS as i64);
pub(crate) const GUNS: Kind = Kind::Whole(0, limits::GUNS as i64);

pub(crate) const fn list_of(item: &'static Kind) -> Kind {
    Kind::List(item, 0, MOST_ITEMS)
}
