//! What one ship is worth, and how its price stands against that.

use seatrial_config::Side;

use crate::Estimate;

/// A listed price this share away from the fair one is worth a designer's attention.
pub const MISPRICED: f64 = 0.10;
/// A listed price within this share of the fair one is left as it is.
pub const CLOSE_ENOUGH: f64 = 0.03;

/// How a listed price stands against a ship's worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bargain {
    /// It is clearly below the ship's worth against every foe.
    TooCheap,
    /// It is near the fair price.
    Fair,
    /// It is far from the fair price, but right against some foe.
    DependsOnFoe,
    /// It is far from the fair price, but there were too few duels to rule it out.
    DependsOnDice,
    /// It is clearly above the ship's worth against every foe.
    TooDear,
}

/// What a ship is worth in one fight, at its foe's fair price.
#[derive(Clone, Debug)]
pub struct WorthInFight {
    /// In money.
    pub worth: f64,
    /// The ship's own fleet, and the enemy's that is about level with it.
    pub fleets: [Side; 2],
}

/// What was found of a ship that has a break-even count. Each sum of money includes its `other_worth`.
#[derive(Clone, Debug)]
pub struct Worth {
    /// Its fair price at the budget.
    pub fair: Estimate,
    /// Its fighting worth there, in the weakest ship that it can be compared with.
    pub in_weakest: f64,
    /// The fights at the budget in which it is worth least, and most.
    pub by_foe: [WorthInFight; 2],
}

impl Worth {
    /// The least and the most that it is worth, over its foes and the noise in its fair price.
    pub fn range(&self) -> [f64; 2] {
        [self.by_foe[0].worth.min(self.fair.low), self.by_foe[1].worth.max(self.fair.high)]
    }
}

/// One ship's price.
#[derive(Clone, Debug)]
pub struct Price {
    /// One of the ship.
    pub ship: Side,
    /// Its listed price.
    pub cost: u128,
    /// The part of that price which is not judged.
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

    /// Whether its listed price is more than this share away from its fair price.
    pub fn is_off_by(&self, share: f64) -> bool {
        self.markup().is_some_and(|markup| (markup - 1.0).abs() > share)
    }

    /// `None` without a fair price.
    pub fn bargain(&self) -> Option<Bargain> {
        let (worth, cost) = (self.worth.as_ref()?, self.cost as f64);
        Some(match worth.range() {
            _ if !self.is_off_by(MISPRICED) => Bargain::Fair,
            [least, _] if cost < least => Bargain::TooCheap,
            [_, most] if cost > most => Bargain::TooDear,
            _ if (worth.by_foe[0].worth..=worth.by_foe[1].worth).contains(&cost) => {
                Bargain::DependsOnFoe
            }
            _ => Bargain::DependsOnDice,
        })
    }
}
