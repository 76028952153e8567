//! What one ship is worth, and how its price stands against that.

use seatrial_config::Side;

use crate::Estimate;

/// A listed price this share away from the fair one is worth a designer's attention.
pub const MISPRICED: f64 = 0.10;
/// A large fight has this many times the budget.
pub const LARGE: u128 = 5;

/// How a listed price stands against a ship's worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bargain {
    /// Clearly below it, whatever the foe and the size of the fleets.
    TooCheap,
    /// Near its fair price.
    Fair,
    /// Far from that, but right against some foe or in some size of fleet.
    Depends,
    /// Clearly above it.
    TooDear,
}

/// What a verdict depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The ship's foe.
    Foe,
    /// The size of the fleets.
    Size,
    /// Either, or the two together.
    Both,
    /// Neither is shown, but there were too few duels to rule its price out.
    Dice,
}

/// What a ship is worth in one fight, at its foe's fair price.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// In money.
    pub worth: f64,
    /// Its own fleet, and the enemy's that is about level with it.
    pub fleets: [Side; 2],
}

/// What was found of a ship that has a break-even count. Each sum of money includes its `other_worth`.
#[derive(Clone, Debug)]
pub struct Worth {
    /// Its fair price at the budget. The interval covers dice noise only.
    pub fair: Estimate,
    /// Its fighting worth there, in the weakest ship that it can be compared with.
    pub in_weakest: f64,
    /// Its fair price against single ships, at the budget, and at [`LARGE`] times the budget.
    pub by_size: [Estimate; 3],
    /// The least and the most that it is worth against any foe at the budget.
    pub by_foe: [f64; 2],
    /// Where it is worth least, and most.
    pub extremes: [Sighting; 2],
}

impl Worth {
    /// The least and the most that it is worth, over foes and fleet sizes.
    pub fn seen(&self) -> [f64; 2] {
        span(
            self.by_size
                .iter()
                .map(|fair| fair.value)
                .chain(self.extremes.iter().map(|seen| seen.worth)),
        )
    }

    /// The same, and over the noise in its fair price.
    pub fn range(&self) -> [f64; 2] {
        span(self.seen().into_iter().chain([self.fair.low, self.fair.high]))
    }
}

pub(super) fn span(figures: impl Iterator<Item = f64>) -> [f64; 2] {
    figures
        .fold([f64::INFINITY, 0.0], |[least, most], figure| [least.min(figure), most.max(figure)])
}

/// One ship's price.
#[derive(Clone, Debug)]
pub struct Price {
    /// One of the ship.
    pub ship: Side,
    /// Its listed price.
    pub cost: u128,
    /// The part of that which is not judged.
    pub other_worth: u128,
    /// `None` if it has no break-even count.
    pub worth: Option<Worth>,
    /// Each policy's share of its fights at the budget, the most used first.
    pub policies: Vec<(String, f64)>,
}

impl Price {
    /// What it pays for fighting, over what that is worth.
    pub fn markup(&self) -> Option<f64> {
        let other = self.other_worth as f64;
        Some((self.cost as f64 - other).max(0.0) / (self.worth.as_ref()?.fair.value - other))
    }

    /// `None` without a fair price.
    pub fn bargain(&self) -> Option<Bargain> {
        let ([least, most], cost) = (self.worth.as_ref()?.range(), self.cost as f64);
        Some(match (self.markup()? - 1.0).abs() > MISPRICED {
            false => Bargain::Fair,
            true if cost < least => Bargain::TooCheap,
            true if cost > most => Bargain::TooDear,
            true => Bargain::Depends,
        })
    }

    /// What can make its price right, if the verdict depends on that.
    pub fn depends_on(&self) -> Option<Cause> {
        let worth = self.worth.as_ref().filter(|_| self.bargain() == Some(Bargain::Depends))?;
        let by_size = span(worth.by_size.iter().map(|fair| fair.value));
        let [least, most] = &worth.extremes;
        let is_one_foe = least.fleets[1].parts()[0].ship == most.fleets[1].parts()[0].ship;
        let holds_price = |[least, most]: [f64; 2]| (least..=most).contains(&(self.cost as f64));
        Some(match [worth.by_foe, by_size, worth.seen()].map(holds_price) {
            [_, _, false] => Cause::Dice,
            [true, false, _] => Cause::Foe,
            [false, true, _] => Cause::Size,
            [false, false, _] if is_one_foe => Cause::Size,
            _ => Cause::Both,
        })
    }
}
