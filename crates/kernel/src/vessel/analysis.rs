//! What can be proved about a fight before it starts: which orders can never do anything, and the bounds
//! of each gauge. It only saves time, and a property test checks that pruning by it changes no duel.

use super::language::{CrewOrder, Gauge};
use super::spec::Ship;
use crate::policy::Bounds;

/// Whether an order could ever do anything aboard a ship.
pub(super) fn is_useful(ship: &Ship, order: CrewOrder) -> bool {
    match order {
        CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Target => !ship.weapons.is_empty(),
        CrewOrder::ReplacePilot => ship.spare_pilots > 0,
        _ => true,
    }
}

/// The lowest and highest that a gauge can read aboard a ship.
pub(super) fn bounds(ship: &Ship, gauge: Gauge) -> Bounds {
    match gauge {
        Gauge::RamDamage => Bounds::exactly(ship.ram_damage()),
        Gauge::CanTeleport => Bounds::exactly(ship.can_teleport()),
        Gauge::BreakLevels | Gauge::Grappled => Bounds::NOT_NEGATIVE,
        Gauge::Piloting => Bounds::ANY,
    }
}
