//! The keys of parts, which every game has. A ship's parts are applied to it before the kernel sees it.

use crate::keys::Kind::{Adds, Counts, Integer, Name, Sets};
use crate::keys::{Key, MAX_ITEMS, NUMBER, PRICE, Unhashed, list_of, record};

record! {
    /// What the kernel reads of an entry of `[parts]`.
    Part { KEYS {
        /// Added to a ship's price for each one
        cost: Unhashed<u64> = PRICE => or("0"),
    } }
}

impl Part {
    /// Lists all the keys of a part, given the keys of the game's ships.
    pub const fn keys(ship: &'static [Key]) -> [Key; 6] {
        [
            Key::new(
                "adds",
                Adds(ship),
                "Numbers to add to the ship's, as in { ac = 1, speed = -10 }",
            )
            .optional(),
            Key::new("sets", Sets(ship), "Values to replace, as in { crew = 12 }").optional(),
            Self::KEYS[0],
            Key::new("most", Integer(0, MAX_ITEMS as i64), "How many one ship may have").or("1"),
            Key::new("slots", NUMBER, "How many of the ship's `slots` each one takes").or("0"),
            Key::new(
                "only",
                list_of(&Name("ships")),
                "The ships that may have it, with their copies; any if left out",
            )
            .optional(),
        ]
    }
}

record! {
    /// What parts add to a ship's keys.
    Loadout { KEYS {
        /// How many of each part it has
        parts: Unhashed<Vec<(Part, u32)>> = Counts(&Name("parts"), &Integer(0, MAX_ITEMS as i64)) => optional(),
        /// Its room for parts; no limit if left out
        slots: Unhashed<Option<u32>> = NUMBER => optional(),
    } }
}

impl Loadout {
    pub(crate) fn price(&self) -> u64 {
        self.parts.iter().map(|(part, count)| *part.cost * u64::from(*count)).sum()
    }
}
