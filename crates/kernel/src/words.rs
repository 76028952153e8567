//! Enums whose variants are words that designers type.

use std::fmt::Debug;
use std::hash::Hash;

/// A closed set of words, such as a game's crew orders.
pub trait Word: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// Every word, in the manual's order.
    const ALL: &'static [Self];
    /// The spelling of each of [`Word::ALL`].
    const NAMES: &'static [&'static str];

    /// The word as it is typed.
    fn name(self) -> &'static str;

    /// Looks a word up, in any letter case.
    fn named(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(|at| Self::ALL[at])
    }
}

macro_rules! words {
    ($(#[$about:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $variant),+
        }

        impl $crate::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($word),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}
pub(crate) use words;
