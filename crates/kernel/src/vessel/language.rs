//! The words of a vessel policy.

use crate::policy::{self, Language, Order};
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
    }
}

words! {
    /// What a policy can read of a ship.
    Gauge {
        Hp = "hp",
        HpPercent = "hp_percent",
        Crew = "crew",
        Speed = "speed",
        Ships = "ships",
        Discord = "discord",
        Fire = "fire",
        Sheared = "sheared",
        Harpooned = "harpooned",
        BreakLevels = "break_levels",
        Grappled = "grappled",
    }
}

/// A name in a policy's expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// `round`
    Round,
    /// `self.` and a gauge.
    Own(Gauge),
    /// `foe.` and a gauge.
    Foe(Gauge),
}

/// The vessel game's [`Language`].
#[derive(Clone, Debug, Hash)]
pub struct VesselLanguage;

impl Language for VesselLanguage {
    type Pilot = PilotOrder;
    type Crew = CrewOrder;
    type Variable = Variable;
}

impl Order for PilotOrder {}

impl Order for CrewOrder {}

impl policy::Variable for Variable {
    fn all() -> Vec<(String, Self)> {
        let mut all = vec![("round".into(), Self::Round)];
        all.extend(policy::gauges(Self::Own, Self::Foe));
        all
    }
}
