//! What one ship is worth, and how its listed price compares with that.

use seatrial_config::Side;

use crate::Estimate;

/// A listed price this share away from the fair one is worth a designer's attention.
pub const MISPRICED_SHARE: f64 = 0.10;
/// A listed price within this share of the fair one is left as it is.
pub const PRICE_TOLERANCE: f64 = 0.03;

/// How a listed price compares with a ship's worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PriceVerdict {
    /// The price is clearly below the ship's worth against every foe.
    TooCheap,
    /// The price is near the fair price.
    Fair,
    /// The price is far from the fair price, but right against some foe.
    DependsOnFoe,
    /// The price is far from the fair price, but there were too few duels to rule it out.
    DependsOnDice,
    /// The price is clearly above the ship's worth against every foe.
    TooDear,
}

/// What a ship is worth in one fight, at its foe's fair price.
#[derive(Clone, Debug)]
pub struct WorthInFight {
    /// The ship's worth in money.
    pub worth: f64,
    /// The ship's own fleet, and the enemy fleet that about breaks even with it.
    pub fleets: [Side; 2],
}

/// The worth of a ship that has a break-even count. Each sum of money includes the ship's `other_worth`.
#[derive(Clone, Debug)]
pub struct Worth {
    /// The ship's fair price at the budget.
    pub fair: Estimate,
    /// The ship's fighting worth at the budget, as a multiple of the weakest ship that it can be compared with.
    pub relative_to_weakest: f64,
    /// The fights at the budget in which the ship is worth least and most.
    pub by_foe: [WorthInFight; 2],
}

impl Worth {
    /// Returns the least and the most that the ship is worth, over its foes and the interval of its fair price.
    pub fn range(&self) -> [f64; 2] {
        [self.by_foe[0].worth.min(self.fair.low), self.by_foe[1].worth.max(self.fair.high)]
    }
}

/// One ship's listed price, beside its worth.
#[derive(Clone, Debug)]
pub struct Price {
    /// A side with one of the ship.
    pub ship: Side,
    /// The ship's listed price.
    pub cost: u128,
    /// The part of the listed price that does not pay for fighting, and so is not judged.
    pub other_worth: u128,
    /// The ship's worth, or `None` if it has no break-even count.
    pub worth: Option<Worth>,
    /// Each policy's share of the ship's fights at the budget, the most used first.
    pub policies: Vec<(String, f64)>,
}

impl Price {
    /// Returns the listed price of the ship's fighting strength, divided by its fair price.
    pub fn markup(&self) -> Option<f64> {
        let other = self.other_worth as f64;
        Some((self.cost as f64 - other).max(0.0) / (self.worth.as_ref()?.fair.value - other))
    }

    /// Whether the listed price is more than this share away from the fair price.
    pub fn is_off_by(&self, share: f64) -> bool {
        self.markup().is_some_and(|markup| (markup - 1.0).abs() > share)
    }

    /// Judges the listed price. Returns `None` if the ship has no fair price.
    pub fn verdict(&self) -> Option<PriceVerdict> {
        let (worth, cost) = (self.worth.as_ref()?, self.cost as f64);
        let [worst, best] = worth.by_foe.each_ref().map(|fight| fight.worth);
        Some(match worth.range() {
            _ if !self.is_off_by(MISPRICED_SHARE) => PriceVerdict::Fair,
            [least, _] if cost < least => PriceVerdict::TooCheap,
            [_, most] if cost > most => PriceVerdict::TooDear,
            _ if (worst..=best).contains(&cost) => PriceVerdict::DependsOnFoe,
            _ => PriceVerdict::DependsOnDice,
        })
    }
}
