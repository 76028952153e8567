//! The keys of parts, which every game has. A ship's parts are applied to it before the kernel sees it.

use crate::keys::Kind::{Adds, Counts, Integer, Name, Sets};
use crate::keys::{Key, MAX_ITEMS, NUMBER, PRICE, Unhashed, list_of, record};
use crate::limits;

record! {
    /// What the kernel reads of an entry of `[parts]`.
    Part { KEYS {
        /// Added to a ship's price for each one
        cost: Unhashed<u64> = PRICE => or("0"),
        /// Also added for each one: this percentage of the ship's price without parts
        cost_percent: Unhashed<Option<u32>> = Integer(0, limits::PART_PERCENT as i64) => optional(),
    } }
}

impl Part {
    /// Lists all the keys of a part, given the keys of the game's ships.
    pub const fn keys(ship: &'static [Key]) -> [Key; 7] {
        [
            Key::new(
                "adds",
                Adds(ship),
                "Numbers to add to the ship's, as in { ac = 1, speed = -10 }",
            )
            .optional(),
            Key::new("sets", Sets(ship), "Values to replace, as in { crew = 12 }").optional(),
            Self::KEYS[0],
            Self::KEYS[1],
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
    /// Adds up the parts' `cost` keys.
    pub(crate) fn cost(&self) -> u64 {
        self.parts.iter().map(|(part, count)| *part.cost * u64::from(*count)).sum()
    }

    /// Adds up what the parts' `cost_percent` keys come to, on a ship that has this price without parts.
    pub(crate) fn percentage_cost(&self, price_without_parts: u64) -> u64 {
        let each = |part: &Part| {
            u128::from(price_without_parts) * u128::from(part.cost_percent.unwrap_or(0)) / 100
        };
        let total = self.parts.iter().map(|(part, count)| each(part) * u128::from(*count));
        u64::try_from(total.sum::<u128>()).unwrap_or(u64::MAX)
    }
}
