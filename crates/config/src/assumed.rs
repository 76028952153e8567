//! Which of the rules that we made up a result rests on.

use std::ops::BitOr;

use seatrial_kernel::Squadron;

use crate::Game;

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumed(u8);

impl Assumed {
    /// Less those of another.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Assumed {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Self> for Assumed {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::bitor)
    }
}

impl Game {
    /// Those that a squadron's policy can bring in.
    pub fn assumed(&self, squadron: &Squadron) -> Assumed {
        let ships = self.fitted().at("ships").table();
        let Some((_, ship)) = ships.and_then(|ships| ships.get_index(squadron.ship)) else {
            return Assumed::default();
        };
        let lines = self.rules().lines(squadron.policy);
        let assumptions = (0..).zip(self.ruleset().assumptions);
        let used = assumptions.filter(|(_, ours)| {
            ship.get(ours.needs).is_some() && lines.iter().any(|line| line.order == ours.order)
        });
        used.map(|(bit, _)| Assumed(1 << bit)).collect()
    }

    /// Less fleeing, for fights in which nothing comes of it.
    pub fn without_flight(&self, assumed: Assumed) -> Assumed {
        let flight = self.ruleset().assumptions.iter().position(|ours| ours.order == "flee");
        assumed.without(Assumed(flight.map_or(0, |bit| 1 << bit)))
    }

    /// Each in words, as in "boarding, whose rule is ours".
    pub fn assumptions(&self, Assumed(set): Assumed) -> impl Iterator<Item = &'static str> {
        (0..)
            .zip(self.ruleset().assumptions)
            .filter(move |(bit, _)| set >> bit & 1 == 1)
            .map(|(_, ours)| ours.told)
    }
}
