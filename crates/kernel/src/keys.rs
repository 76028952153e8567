//! The schema of a game file. A key is one field of a record, with its doc comment and its limits.
//!
//! Checking, the JSON Schema, `--set`, ship sheets and `audit` all follow from these.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use serde::Deserialize;

use crate::limits;
use crate::line_context::LineContext;
use crate::policy::PolicyList;

/// The type of value that a key holds.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A whole number, with its lowest and highest values.
    Integer(i64, i64),
    /// True or false.
    Bool,
    /// A sum of dice.
    Dice,
    /// Any text.
    Text,
    /// Text that is matched against other such text, in any letter case.
    Tag,
    /// A tag that is a type of damage.
    DamageType,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One of these words, or the name of an effect.
    ChoiceOrEffect(&'static [&'static str]),
    /// The name of an effect, or of a stock condition that has levels.
    Condition,
    /// The name of an effect, or of any stock condition.
    AnyCondition,
    /// The name of an entry in this section. If the struct's field is a record, it is given the entry itself.
    Name(&'static str),
    /// One of the names in a table, which is found by its section and its key.
    KeyOf(&'static str, &'static str),
    /// A list, with the kind of its items and the fewest and most that it may have.
    List(&'static Kind, usize, usize),
    /// A list, or one item alone.
    OneOrMore(&'static Kind),
    /// A table from names of the first kind to numbers or dice of the second. A 0 is the same as no entry.
    Counts(&'static Kind, &'static Kind),
    /// A table of these keys.
    Record(&'static [Key]),
    /// Named records, which can copy each other with `base`.
    Entries(&'static [Key]),
    /// These keys, written among those of the parent record. They override the entry that the ship names in
    /// the key that is given here.
    Changes(&'static [Key], &'static str),
    /// These keys, written among those of the parent record.
    Group(&'static [Key]),
    /// Amounts to add to any of these keys of a ship.
    Adds(&'static [Key]),
    /// Values for any of these keys of a ship.
    Sets(&'static [Key]),
    /// A line of a policy.
    Line(PolicyList),
    /// A line of a house rule.
    HouseLine(LineContext),
    /// A lower and an upper bound, neither of which is above this number.
    Bounds(f64),
}

/// What happens when a key is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Leaving the key out is a fault.
    Required,
    /// The key's field is `None`, or else empty, false or 0.
    Optional,
    /// The key takes this value, which is written as TOML.
    Default(&'static str),
}

/// One key of a game file.
#[derive(Clone, Copy)]
pub struct Key {
    /// The key as it is typed.
    pub name: &'static str,
    /// The type of value that the key holds.
    pub kind: Kind,
    /// Whether the key must be given.
    pub need: Presence,
    /// The help text that users see for the key.
    pub about: &'static str,
    /// For a ruling, every reading that `audit` tries, written as TOML.
    pub readings: &'static [&'static str],
    /// For a ship's key, the other headers that a sheet may give it.
    pub headers: &'static [&'static str],
    /// Whether the key is a part of a game's hash even while it has its default value.
    pub is_hashed_at_default: bool,
}

impl Key {
    /// Makes a key that must be given.
    pub const fn new(name: &'static str, kind: Kind, about: &'static str) -> Self {
        let need = Presence::Required;
        Self { name, kind, need, about, readings: &[], headers: &[], is_hashed_at_default: true }
    }

    /// Lets the key be left out.
    pub const fn optional(self) -> Self {
        Self { need: Presence::Optional, ..self }
    }

    /// Gives the key a default value, which is written as TOML.
    pub const fn or(self, default: &'static str) -> Self {
        Self { need: Presence::Default(default), ..self }
    }

    /// Leaves the key out of a game's hash while it has its default value. Every new key with a default needs
    /// this, so that the hashes in stored baselines still match their games.
    pub(crate) const fn unhashed_at_default(self) -> Self {
        Self { is_hashed_at_default: false, ..self }
    }

    pub(crate) const fn readings(self, readings: &'static [&'static str]) -> Self {
        Self { readings, ..self }
    }

    /// Marks a ruling whose two readings are false and true.
    pub(crate) const fn question(self) -> Self {
        self.readings(&["false", "true"])
    }

    /// Lists the other headers that a sheet may give the key.
    pub const fn headers(self, headers: &'static [&'static str]) -> Self {
        Self { headers, ..self }
    }
}

impl Kind {
    /// Lists a key for each struct field of a record, of each entry, or of each record in a list.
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

    /// Lists the keys that a designer can write in a value of this kind, with any groups flattened.
    pub fn keys(self) -> impl Iterator<Item = Key> + Clone {
        self.fields().iter().flat_map(|field| {
            let changes = matches!(field.kind, Self::Changes(..));
            let inline = changes || matches!(field.kind, Self::Group(_));
            let keys = if inline { field.kind.fields() } else { std::slice::from_ref(field) };
            keys.iter().map(move |&key| if changes { key.optional() } else { key })
        })
    }

    /// Finds one of [`Kind::keys`] by its name.
    pub fn key(self, name: &str) -> Option<Key> {
        self.keys().find(|key| key.name == name)
    }
}

/// The most entries in one section, lines in one list of a policy, or items in any other list.
pub const MAX_ITEMS: usize = limits::SHIPS as usize;

/// The kind of a list that may have any length within the limit.
pub const fn list_of(item: &'static Kind) -> Kind {
    Kind::List(item, 0, MAX_ITEMS)
}

pub(crate) const NUMBER: Kind = Kind::Integer(0, limits::NUMBER as i64);
pub(crate) const POSITIVE: Kind = Kind::Integer(1, limits::NUMBER as i64);
pub(crate) const BONUS: Kind = Kind::Integer(-limits::BONUS as i64, limits::BONUS as i64);
pub(crate) const PERCENT: Kind = Kind::Integer(0, 100);
pub(crate) const PRICE: Kind = Kind::Integer(0, limits::PRICE as i64);
pub(crate) const HANDS: Kind = Kind::Integer(1, limits::HANDS as i64);
pub(crate) const SOME_HANDS: Kind = Kind::Integer(0, limits::HANDS as i64);
pub(crate) const GUNS: Kind = Kind::Integer(0, limits::GUNS as i64);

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

/// Declares a serde struct, and a list of keys for each group of its fields. A field with a doc comment is
/// followed by its kind, and one without by a ready-made key. The fields after `and` are not keys.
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
            /// The keys of the record, or of one of its sections.
            pub const $list: &'static [$crate::keys::Key] = &[$(
                $crate::keys::record!(@key $field, $kind $(, $about)*)
                    $($(.$how($($argument)?))+)?
            ),*];
        )+}
    };
}
pub(crate) use record;
