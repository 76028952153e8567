//! What a game must give for its policies to be read.

use std::fmt::Debug;
use std::hash::Hash;

use crate::words::{Word, words};

words! {
    /// The two lists of a policy.
    List { Pilot = "pilot", Crew = "crew" }
}

/// A game's words.
pub trait Language: Clone + Debug + Hash {
    /// The pilot's orders.
    type Pilot: Order;
    /// The crew's orders.
    type Crew: Order;
    /// What a line can read.
    type Variable: Variable;
}

/// The first word of a line.
pub trait Order: Word {
    /// Whether `to` may follow it.
    fn moves(self) -> bool {
        false
    }
}

/// A name in an expression.
pub trait Variable: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// Every variable, with its name.
    fn all() -> Vec<(String, Self)>;
}

/// Names each gauge twice, once after `self.` and once after `foe.`.
pub(crate) fn gauges<G: Word, V>(own: fn(G) -> V, foe: fn(G) -> V) -> Vec<(String, V)> {
    let named = |whose, of: fn(G) -> V| {
        G::ALL.iter().map(move |&gauge| (format!("{whose}.{}", gauge.name()), of(gauge)))
    };
    named("self", own).chain(named("foe", foe)).collect()
}
