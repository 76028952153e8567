//! Enums whose variants each have a fixed spelling, such as the words that designers type.

use std::fmt::Debug;
use std::hash::Hash;

/// An enum whose variants each have a fixed spelling, such as a game's crew orders.
pub trait Keyword: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// Every variant, in the manual's order.
    const ALL: &'static [Self];
    /// The spelling of each variant, in the same order.
    const NAMES: &'static [&'static str];

    /// The variant's index in `ALL`.
    fn index(self) -> usize;

    /// The variant's spelling.
    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Finds the variant that has this spelling, in any letter case.
    fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self::ALL[index])
    }
}

/// Declares an enum of keywords. With `Name: Row`, each variant is followed by `=>` and a row of
/// data, which `row` returns.
macro_rules! keywords {
    ($(#[$about:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $variant),+
        }

        impl $crate::keyword::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($word),+];

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }
    };
    ($(#[$about:meta])* $name:ident: $row:ty { $($variant:ident = $word:literal => $data:expr,)+ }) => {
        $crate::keyword::keywords! { $(#[$about])* $name { $($variant = $word),+ } }

        impl $name {
            pub(crate) const ROWS: &'static [$row] = &[$($data),+];

            /// The data that is declared with this variant.
            pub const fn row(self) -> &'static $row {
                &Self::ROWS[self as usize]
            }
        }
    };
}
pub(crate) use keywords;
