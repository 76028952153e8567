//! Balance goals: the `[[expect]]` entries of a game file.

use seatrial_kernel::{Outcome, limits};

use crate::check::real;
use crate::schema::{Key, Kind, key};
use crate::side::Names;
use crate::tree::Node;
use crate::{Fault, Faults, Side};

/// A figure of `duel` that a goal can bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// The share of duels with this outcome.
    Rate(Outcome),
    /// The mean length of a duel.
    MeanRounds,
}

impl Metric {
    /// The six rates, then the mean.
    pub const ALL: [Self; 7] = [
        Self::Rate(Outcome::AWins),
        Self::Rate(Outcome::BWins),
        Self::Rate(Outcome::AFled),
        Self::Rate(Outcome::BFled),
        Self::Rate(Outcome::Draw),
        Self::Rate(Outcome::Timeout),
        Self::MeanRounds,
    ];

    /// Its key in a goal, and its column in a CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rate(outcome) => BOUNDS[outcome as usize].name,
            Self::MeanRounds => BOUNDS[6].name,
        }
    }

    /// The same figure with the sides named the other way round.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Rate(outcome) => Self::Rate(outcome.mirrored()),
            Self::MeanRounds => self,
        }
    }
}

const RATE: Kind = Kind::Bounds(1.0);
const BOUNDS: [Key; 7] = [
    key("a_win_rate", RATE, "Bounds on the share of duels that a wins").optional(),
    key("b_win_rate", RATE, "Bounds on the share of duels that b wins").optional(),
    key("a_fled_rate", RATE, "Bounds on the share of duels from which a flees").optional(),
    key("b_fled_rate", RATE, "Bounds on the share of duels from which b flees").optional(),
    key("draw_rate", RATE, "Bounds on the share of duels that put both sides out").optional(),
    key("timeout_rate", RATE, "Bounds on the share of duels that reach the round limit").optional(),
    key("mean_rounds", Kind::Bounds(limits::NUMBER as f64), "Bounds on a duel's mean length")
        .optional(),
];

pub(crate) const GOAL: Kind = Kind::Record(&[
    &[
        key("a", Kind::Text, "One side, such as \"raider:4\""),
        key("b", Kind::Text, "The other side"),
    ],
    &BOUNDS,
]);

/// One bound on one pairing.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Side a, then side b.
    pub sides: [Side; 2],
    /// What is bounded.
    pub metric: Metric,
    /// The lowest and highest that it may be.
    pub bounds: [f64; 2],
}

pub(crate) fn read_goals(game: &Node, names: &Names) -> Result<Vec<Goal>, Faults> {
    let (mut goals, mut faults) = (Vec::new(), Faults::default());
    for entry in game
        .get("expect")
        .into_iter()
        .flat_map(Node::children)
        .filter(|entry| entry.table().is_some())
    {
        let [a, b] = ["a", "b"].map(|key| {
            let side = entry.get(key)?;
            faults.keep(names.parse(side.as_text()?, &side.origin))
        });
        if Metric::ALL.iter().all(|metric| entry.get(metric.name()).is_none()) {
            let fault = Fault::at(&entry.origin, "this `[[expect]]` bounds nothing");
            faults.push(fault.help("add a line such as a_win_rate = [0.45, 0.55]"));
        }
        let (Some(a), Some(b)) = (a, b) else { continue };
        for metric in Metric::ALL {
            let bounds: Vec<_> = entry
                .get(metric.name())
                .into_iter()
                .flat_map(Node::children)
                .filter_map(real)
                .collect();
            if let Ok(bounds) = bounds.try_into() {
                goals.push(Goal { sides: [a.clone(), b.clone()], metric, bounds });
            }
        }
    }
    faults.or(goals)
}
