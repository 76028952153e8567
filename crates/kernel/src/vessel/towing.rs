//! The speed that towing costs.

use super::spec::Hull;

/// The speed that a tow costs, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeedLoss {
    /// The loss of speed in a fight.
    pub tactical: u32,
    /// The loss of speed on a voyage.
    pub cruising: u32,
}

/// A tow that the rules forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    /// The fewest helpers, in all, that would allow the tow.
    pub helpers_needed: u32,
}

impl Hull {
    /// What this hull loses by towing another, with `helpers` ships of its own class to help.
    pub fn tow(&self, towed: &Self, helpers: u32) -> Result<SpeedLoss, TooLarge> {
        let clumsy = self.tows_small_worse && towed.class < self.class;
        let larger_by = i64::from(towed.class) - i64::from(self.class) + i64::from(clumsy);
        let (tactical, cruising) = match larger_by - i64::from(helpers) {
            ..=-2 => (15, 0),
            -1 => (25, 0),
            0 | 1 => (50, 25),
            2 => (75, 50),
            _ => return Err(TooLarge { helpers_needed: (larger_by - 2) as u32 }),
        };
        Ok(SpeedLoss { tactical, cruising })
    }
}

impl SpeedLoss {
    /// What is left of a ship's speed in a fight, rounded down.
    pub fn slow(self, speed: u32) -> u32 {
        speed * (100 - self.tactical) / 100
    }
}
