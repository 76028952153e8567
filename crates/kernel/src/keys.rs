//! The shape of a game file. A key is one field of a record, with its doc comment and its limits.
//!
//! Checking, the JSON Schema, `--set`, ship sheets and `audit` all follow from these.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use serde::Deserialize;

use crate::limits;
use crate::policy::List;

/// What a key may hold.
#[derive(Clone, Copy)]
pub enum Kind {
    /// From and to.
    Whole(i64, i64),
    /// True or false.
    Switch,
    /// A sum of dice.
    Dice,
    /// Any text.
    Text,
    /// Text that is matched against other such text, in any letter case.
    Tag,
    /// A tag that is a type of damage.
    DamageType,
    /// One of some words.
    Choice(&'static [&'static str]),
    /// One of some words, or the name of an effect.
    ChoiceOrEffect(&'static [&'static str]),
    /// The name of an effect, or of a stock condition that has levels.
    Condition,
    /// The name of an entry in this section. A field that is a record gets the entry itself.
    Name(&'static str),
    /// One of the keys of a table, which is this key of this section.
    KeyOf(&'static str, &'static str),
    /// With the fewest and the most items.
    List(&'static Kind, usize, usize),
    /// A list, or one item alone.
    OneOrMore(&'static Kind),
    /// A number, or dice, for each of some choices, names or tags. The number 0 is the same as none.
    Counts(&'static Kind, &'static Kind),
    /// Keys, each given once.
    Record(&'static [Key]),
    /// Named records, which can copy each other with `base`.
    Entries(&'static [Key]),
    /// No key of its own. Any of these keys may stand in its place, to change the entry that
    /// another key of the ship names.
    Changes(&'static [Key], &'static str),
    /// No key of its own either. These keys stand in its place.
    Group(&'static [Key]),
    /// Amounts to add to any of these keys of a ship.
    Adds(&'static [Key]),
    /// Values for any of these keys of a ship.
    Sets(&'static [Key]),
    /// A line of a policy.
    Line(List),
    /// A line of a house rule, and whether it follows a hit, and so can read `damage`.
    HouseLine(bool),
    /// A lower and an upper bound, neither above this.
    Bounds(f64),
}

/// What becomes of a key that is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// That is a fault.
    Required,
    /// Its field is `None`, or else empty, false or 0.
    Optional,
    /// It has this value, as TOML.
    Default(&'static str),
}

/// One key.
#[derive(Clone, Copy)]
pub struct Key {
    /// As it is typed.
    pub name: &'static str,
    /// What it may hold.
    pub kind: Kind,
    /// Whether it must be given.
    pub need: Need,
    /// What it is for.
    pub about: &'static str,
    /// For a ruling: every reading that `audit` knows, as TOML.
    pub readings: &'static [&'static str],
    /// For a ship's key: other headers that a sheet may give it.
    pub headers: &'static [&'static str],
}

impl Key {
    /// One that must be given.
    pub const fn new(name: &'static str, kind: Kind, about: &'static str) -> Self {
        Self { name, kind, need: Need::Required, about, readings: &[], headers: &[] }
    }

    /// See [`Need::Optional`].
    pub const fn optional(self) -> Self {
        Self { need: Need::Optional, ..self }
    }

    /// See [`Need::Default`].
    pub const fn or(self, default: &'static str) -> Self {
        Self { need: Need::Default(default), ..self }
    }

    pub(crate) const fn readings(self, readings: &'static [&'static str]) -> Self {
        Self { readings, ..self }
    }

    /// For a ruling that is true or false.
    pub(crate) const fn question(self) -> Self {
        self.readings(&["false", "true"])
    }

    /// See [`Key::headers`](#structfield.headers).
    pub const fn headers(self, headers: &'static [&'static str]) -> Self {
        Self { headers, ..self }
    }
}

impl Kind {
    /// One for each field of a record, of each entry, or of each record in a list.
    pub fn fields(self) -> &'static [Key] {
        match self {
            Self::Record(keys)
            | Self::Entries(keys)
            | Self::Changes(keys, _)
            | Self::Group(keys)
            | Self::List(&Self::Record(keys), ..) => keys,
            _ => &[],
        }
    }

    /// The keys that a designer can give there.
    pub fn keys(self) -> impl Iterator<Item = Key> + Clone {
        self.fields().iter().flat_map(|field| {
            let changes = matches!(field.kind, Self::Changes(..));
            let inline = changes || matches!(field.kind, Self::Group(_));
            let keys = if inline { field.kind.fields() } else { std::slice::from_ref(field) };
            keys.iter().map(move |&key| if changes { key.optional() } else { key })
        })
    }

    /// One of [`Kind::keys`].
    pub fn key(self, name: &str) -> Option<Key> {
        self.keys().find(|key| key.name == name)
    }
}

/// Entries in one section, lines in one list, and items in any other.
pub const MOST_ITEMS: usize = limits::SHIPS as usize;

/// A list of any length within the limit.
pub const fn list_of(item: &'static Kind) -> Kind {
    Kind::List(item, 0, MOST_ITEMS)
}

pub(crate) const NUMBER: Kind = Kind::Whole(0, limits::NUMBER as i64);
pub(crate) const POSITIVE: Kind = Kind::Whole(1, limits::NUMBER as i64);
pub(crate) const BONUS: Kind = Kind::Whole(-limits::BONUS as i64, limits::BONUS as i64);
pub(crate) const PERCENT: Kind = Kind::Whole(0, 100);
pub(crate) const PRICE: Kind = Kind::Whole(0, limits::PRICE as i64);
pub(crate) const HANDS: Kind = Kind::Whole(1, limits::HANDS as i64);
pub(crate) const SOME_HANDS: Kind = Kind::Whole(0, limits::HANDS as i64);
pub(crate) const GUNS: Kind = Kind::Whole(0, limits::GUNS as i64);

/// A value that no rule reads during a fight, such as a price. It is left out of a fingerprint.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Unhashed<T>(T);

impl<T> Hash for Unhashed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Deref for Unhashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Declares a serde struct, and a list of keys for each group of its fields. The fields after `and`
/// are no keys: `name` is that of the entry, and any other is worked out afterwards.
macro_rules! record {
    (@key $field:ident, $key:expr) => { $key };
    (@key $field:ident, $kind:expr $(, $about:literal)+) => {
        $crate::keys::Key::new(stringify!($field), $kind, concat!($($about),+).trim_ascii())
    };
    (
        $(#[$about_it:meta])* $name:ident {$(
            $list:ident {$(
                $(#[doc = $about:literal])*
                $field:ident: $type:ty = $kind:expr $(=> $($how:ident($($argument:expr)?)).+)?,
            )*}
        )+}
        $(and {$($(#[$about_other:meta])* $other:ident: $other_type:ty,)+})?
    ) => {
        $(#[$about_it])*
        #[derive(Clone, Debug, Hash, serde::Deserialize)]
        pub struct $name {
            $($($(#[doc = $about])* #[allow(missing_docs)] pub $field: $type,)*)+
            $($($(#[$about_other])* #[serde(default)] pub $other: $other_type,)+)?
        }

        impl $name {$(
            /// Its keys, or those of one section.
            pub const $list: &'static [$crate::keys::Key] = &[$(
                $crate::keys::record!(@key $field, $kind $(, $about)*)
                    $($(.$how($($argument)?))+)?
            ),*];
        )+}
    };
}
pub(crate) use record;
