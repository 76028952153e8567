//! The orders and gauges of a vessel policy, less those that come from its conditions.

use super::conditions::{Condition, CriticalEffect};
use super::fields::FIELD_COUNT;
use crate::keyword::keywords;
use crate::policy::Language;

keywords! {
    /// What a pilot can do.
    PilotOrder {
        Steady = "steady",
        Offensive = "offensive",
        Defensive = "defensive",
        Break = "break",
        Ram = "ram",
        BreakFree = "break_free",
        Ability = "ability",
        PowerDown = "power_down",
    }
}

keywords! {
    /// What a hand can do.
    CrewOrder {
        Fire = "fire",
        FireAtCrew = "fire_at_crew",
        Target = "target",
        Repair = "repair",
        Shanty = "shanty",
        ReplacePilot = "replace_pilot",
    }
}

keywords! {
    /// What a policy can read of a ship.
    Gauge {
        BreakLevels = "break_levels",
        Grappled = "grappled",
        Piloting = "piloting",
        Threshold = "threshold",
        RamDamage = "ram_damage",
        CanTeleport = "can_teleport",
    }
}

/// The ruleset of the vessel game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vessel;

impl Language for Vessel {
    type Pilot = PilotOrder;
    type Crew = CrewOrder;
    type Gauge = Gauge;
    type Condition = Condition;
    type Result = CriticalEffect;

    const HAS_DISTANCE: bool = false;
    const FIELD_COUNT: usize = FIELD_COUNT;
    const MOVING_ORDERS: &[PilotOrder] = &[];
    const ORDER_WHILE_USING: PilotOrder = PilotOrder::Steady;
    const CONDITIONS_LISTED_BEFORE: (CrewOrder, Gauge) = (CrewOrder::Repair, Gauge::BreakLevels);
}
