//! The words of a rune-gun policy.

use crate::policy::{self, Language, Order};
use crate::words::words;

words! {
    /// What a pilot can do.
    PilotOrder {
        Sail = "sail",
        Evade = "evade",
        FullSail = "full_sail",
        Flee = "flee",
        Ram = "ram",
        Board = "board",
    }
}

words! {
    /// What a hand can do with one action.
    CrewOrder {
        Fire = "fire",
        FireAtCrew = "fire_at_crew",
        Help = "help",
        Reload = "reload",
        FixGun = "fix_gun",
        RestartHelm = "restart_helm",
        PatchBreach = "patch_breach",
        PutOutFire = "put_out_fire",
        ClearSail = "clear_sail",
        Repair = "repair",
        LightLamp = "light_lamp",
        Cast = "cast",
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
        Range = "range",
        Reach = "reach",
        Breaches = "breaches",
        Fires = "fires",
        TornSails = "torn_sails",
        BrokenGuns = "broken_guns",
    }
}

/// A name in a policy's expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// `round`
    Round,
    /// `distance`, to the foe.
    Distance,
    /// `self.` and a gauge.
    Own(Gauge),
    /// `foe.` and a gauge.
    Foe(Gauge),
}

/// The rune-gun game's [`Language`].
#[derive(Clone, Debug, Hash)]
pub struct RuneGunLanguage;

impl Language for RuneGunLanguage {
    type Pilot = PilotOrder;
    type Crew = CrewOrder;
    type Variable = Variable;
}

impl Order for PilotOrder {
    fn moves(self) -> bool {
        matches!(self, Self::Sail | Self::Evade | Self::FullSail)
    }
}

impl Order for CrewOrder {}

impl policy::Variable for Variable {
    fn all() -> Vec<(String, Self)> {
        let mut all = vec![("round".into(), Self::Round), ("distance".into(), Self::Distance)];
        all.extend(policy::gauges(Self::Own, Self::Foe));
        all
    }
}
