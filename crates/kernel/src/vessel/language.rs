//! The orders and gauges of a vessel policy, less those that come from its conditions.

use super::conditions::{Condition, CriticalEffect};
use super::fields::FIELD_COUNT;
use crate::keyword::keywords;
use crate::policy::GaugeWords::{self, Amount, Count, Flag};
use crate::policy::Language;

keywords! {
    /// What a pilot can do.
    PilotOrder: &'static str {
        Steady = "steady" => "holds Steady",
        Offensive = "offensive" => "goes Offensive",
        Defensive = "defensive" => "goes Defensive",
        Break = "break" => "tries to Break away",
        Ram = "ram" => "rams",
        BreakFree = "break_free" => "breaks free of a grapple",
        Ability = "ability" => "uses the ship's ability",
        PowerDown = "power_down" => "powers down",
    }
}

keywords! {
    /// What a hand can do.
    CrewOrder: &'static str {
        Fire = "fire" => "works the weapons",
        FireAtCrew = "fire_at_crew" => "shoots at the deck crew",
        Target = "target" => "targets the next shot",
        Repair = "repair" => "repairs the hull",
        Shanty = "shanty" => "sings a shanty",
        ReplacePilot = "replace_pilot" => "replaces a lost pilot",
    }
}

keywords! {
    /// What a policy can read of a ship.
    Gauge: GaugeWords<'static> {
        BreakLevels = "break_levels" => Count("Break levels"),
        Grappled = "grappled" => Flag(["is not grappled", "is grappled"]),
        Piloting = "piloting" => Amount("piloting bonus", ""),
        RamDamage = "ram_damage" => Amount("ram damage", ""),
        CanTeleport = "can_teleport" => Flag(["cannot teleport", "can teleport"]),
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
    const FIRING_ORDERS: &[CrewOrder] = &[CrewOrder::Fire, CrewOrder::FireAtCrew];
    const UNRESERVED_GAUGES: &[&str] = &["ac"];
    const TIMED_TURNS: usize = 1;
    const ORDER_WHILE_USING: PilotOrder = PilotOrder::Steady;
    const CONDITIONS_LISTED_BEFORE: (CrewOrder, Gauge) = (CrewOrder::Repair, Gauge::BreakLevels);
    const PILOT_WORDS: &[&str] = PilotOrder::ROWS;
    const CREW_WORDS: &[&str] = CrewOrder::ROWS;
    const GAUGE_WORDS: &[GaugeWords<'static>] = Gauge::ROWS;
}
