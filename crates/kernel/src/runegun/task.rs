//! What a crew's orders come to aboard one ship.

use super::CrewOrder;
use super::battery::Bank;
use crate::fight::Field;

/// A crew's order, or the part of it that concerns some of the ship's mounts.
#[derive(Clone)]
pub(super) enum Task {
    Fire {
        battery: usize,
        bank: Bank,
        at_crew: bool,
    },
    Help,
    Reload(Bank),
    /// Guns that need several `actions`, each with a count of those that it has had.
    ReloadSlowly {
        actions: u32,
        guns: Vec<(Bank, Field)>,
    },
    FixGun(Bank),
    Clear(CrewOrder, Field),
    Repair,
    LightLamp {
        range: u32,
        bank: Bank,
    },
    Cast,
    /// `mend` or `use`.
    HouseRule,
}
