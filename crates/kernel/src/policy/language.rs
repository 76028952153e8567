//! What a game must give for its policies and house rules to be read.

use std::fmt::Debug;
use std::hash::Hash;

use crate::fight::Field;
use crate::words::{Word, words};

words! {
    /// The two lists of a policy, and the two parts of a ship that follow them.
    List { Pilot = "pilot", Crew = "crew" }
}

/// A game's words.
pub trait Language: Clone + Debug + Hash + 'static {
    /// The pilot's orders.
    type Pilot: Order;
    /// The crew's orders.
    type Crew: Order;
    /// What a line can read of a ship.
    type Gauge: Word;
    /// What its own rules inflict, which a house rule can too.
    type Stock: Stock;
    /// The results on its table.
    type Result: Word;
    /// Whether its ships have positions.
    const HAS_DISTANCE: bool;
}

/// What an order does with the effect that follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// It mends that one, or with no name, any.
    Mends,
    /// It uses it.
    Uses,
}

/// The first word of a line.
pub trait Order: Word {
    /// Whether `to` may follow it.
    fn moves(self) -> bool {
        false
    }

    /// Whether the name of an effect may. It is the same two words in every game.
    fn naming(self) -> Option<Naming> {
        match self.name() {
            "mend" => Some(Naming::Mends),
            "use" => Some(Naming::Uses),
            _ => None,
        }
    }
}

/// A stock condition or mishap.
pub trait Stock: Word {
    /// Where a ship's levels of it are, if it has levels.
    fn field(self) -> Option<Field>;
}

/// Every name that a policy's expression can read, in a game with these effects.
pub fn variables<L: Language>(effects: &[String]) -> Vec<String> {
    let stock =
        L::Stock::ALL.iter().filter(|stock| stock.field().is_some()).map(|stock| stock.name());
    let stock = stock.filter(|name| !L::Gauge::NAMES.contains(name));
    let of_a_ship =
        L::Gauge::NAMES.iter().copied().chain(stock).chain(effects.iter().map(String::as_str));
    let of_ships = ["self", "foe"]
        .into_iter()
        .flat_map(|whose| of_a_ship.clone().map(move |name| format!("{whose}.{name}")));
    ["round"]
        .into_iter()
        .chain(L::HAS_DISTANCE.then_some("distance"))
        .map(String::from)
        .chain(of_ships)
        .collect()
}
