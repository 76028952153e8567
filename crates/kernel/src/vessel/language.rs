//! The words of a vessel policy.

use super::fields::{DISCORD, FIRE, HARPOONED, SHEARED};
use super::spec::CriticalEffect;
use crate::fight::Field;
use crate::policy::{Language, Order, Stock};
use crate::words::words;

words! {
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
        Use = "use",
    }
}

words! {
    /// What a hand can do.
    CrewOrder {
        Fire = "fire",
        FireAtCrew = "fire_at_crew",
        Target = "target",
        Extinguish = "extinguish",
        ClearRigging = "clear_rigging",
        ClearHarpoon = "clear_harpoon",
        Repair = "repair",
        Shanty = "shanty",
        ReplacePilot = "replace_pilot",
        Mend = "mend",
        Use = "use",
    }
}

words! {
    /// What a policy can read of a ship.
    Gauge {
        Hp = "hp",
        HpPercent = "hp_percent",
        Crew = "crew",
        CrewPercent = "crew_percent",
        Speed = "speed",
        Ships = "ships",
        Discord = "discord",
        Fire = "fire",
        Sheared = "sheared",
        Harpooned = "harpooned",
        BreakLevels = "break_levels",
        Grappled = "grappled",
        Piloting = "piloting",
        Threshold = "threshold",
        RamDamage = "ram_damage",
        CanTeleport = "can_teleport",
    }
}

words! {
    /// What of the game's own a house rule can inflict.
    Condition {
        Fire = "fire",
        RiggingSheared = "rigging_sheared",
        Discord = "discord",
        Harpooned = "harpooned",
        Shaken = "shaken",
        HelmShock = "helm_shock",
    }
}

/// The vessel game's [`Language`].
#[derive(Clone, Debug, Hash)]
pub struct VesselLanguage;

impl Language for VesselLanguage {
    type Pilot = PilotOrder;
    type Crew = CrewOrder;
    type Gauge = Gauge;
    type Stock = Condition;
    type Result = CriticalEffect;
    const HAS_DISTANCE: bool = false;
}

impl Order for PilotOrder {}

impl Order for CrewOrder {}

impl Stock for Condition {
    fn field(self) -> Option<Field> {
        match self {
            Self::Fire => Some(FIRE),
            Self::RiggingSheared => Some(SHEARED),
            Self::Discord => Some(DISCORD),
            Self::Harpooned => Some(HARPOONED),
            Self::Shaken | Self::HelmShock => None,
        }
    }
}
