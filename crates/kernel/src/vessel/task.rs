//! What a crew's orders come to aboard one ship.

use super::armament::{Armament, WeaponChoice};
use super::language::CrewOrder;

pub(super) enum Task {
    Fire { choice: WeaponChoice, at_crew: bool },
    Target,
    Repair,
    Shanty,
    ReplacePilot,
}

impl Task {
    /// `name` is that of any weapon which the order chooses. Returns `None` if the ship has no such weapon.
    pub fn of(order: CrewOrder, name: Option<&str>, armament: &Armament) -> Option<Self> {
        Some(match order {
            CrewOrder::Fire => Self::Fire { choice: armament.choose(name)?, at_crew: false },
            CrewOrder::FireAtCrew => Self::Fire { choice: armament.choose(name)?, at_crew: true },
            CrewOrder::Target => Self::Target,
            CrewOrder::Repair => Self::Repair,
            CrewOrder::Shanty => Self::Shanty,
            CrewOrder::ReplacePilot => Self::ReplacePilot,
        })
    }
}
