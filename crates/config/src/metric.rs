//! The figures that a balance goal can bound, and the keys of a goal.

use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::{Outcome, limits};

/// A figure of `duel` that a goal can bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// The share of duels with this outcome.
    Rate(Outcome),
    /// The mean length of a duel.
    MeanRounds,
}

impl Metric {
    /// Every metric: the six rates, and then the mean length.
    pub const ALL: [Self; 7] = [
        Self::Rate(Outcome::AWins),
        Self::Rate(Outcome::BWins),
        Self::Rate(Outcome::AFled),
        Self::Rate(Outcome::BFled),
        Self::Rate(Outcome::Draw),
        Self::Rate(Outcome::Timeout),
        Self::MeanRounds,
    ];

    /// Returns the metric's key in a goal, which is also its column in a CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rate(outcome) => GOAL.fields()[2 + outcome as usize].name,
            Self::MeanRounds => GOAL.fields()[8].name,
        }
    }

    /// Returns the metric that measures the same thing once the sides are swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Rate(outcome) => Self::Rate(outcome.mirrored()),
            Self::MeanRounds => self,
        }
    }
}

const RATE: Kind = Kind::Bounds(1.0);

/// The keys of a goal: the two sides, each of [`Metric::ALL`] in order, and a budget.
pub(crate) const GOAL: Kind = Kind::Record(&[
    Key::new("a", Kind::Text, "One side, such as \"raider:4\""),
    Key::new("b", Kind::Text, "The other side"),
    Key::new("a_win_rate", RATE, "Bounds on the share of duels that a wins").optional(),
    Key::new("b_win_rate", RATE, "Bounds on the share of duels that b wins").optional(),
    Key::new("a_fled_rate", RATE, "Bounds on the share of duels from which a flees").optional(),
    Key::new("b_fled_rate", RATE, "Bounds on the share of duels from which b flees").optional(),
    Key::new("draw_rate", RATE, "Bounds on the share of duels that put both sides out").optional(),
    Key::new("timeout_rate", RATE, "Bounds on the share of duels that reach the round limit")
        .optional(),
    Key::new("mean_rounds", Kind::Bounds(limits::NUMBER as f64), "Bounds on a duel's mean length")
        .optional(),
    Key::new(
        "budget",
        Kind::Integer(1, limits::PRICE as i64),
        "Each side is as many copies of itself as this buys",
    )
    .optional(),
]);
