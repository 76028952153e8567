//! The words of a rune-gun policy.

use super::fields::{BREACHES, FIRES, TORN_SAILS};
use super::spec::Mishap;
use crate::fight::Field;
use crate::policy::{Language, Order, Stock};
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
        Use = "use",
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
        Range = "range",
        Reach = "reach",
        SpellRange = "spell_range",
        Breaches = "breaches",
        Fires = "fires",
        TornSails = "torn_sails",
        BrokenGuns = "broken_guns",
        DexSave = "dex_save",
    }
}

/// The rune-gun game's [`Language`].
#[derive(Clone, Debug, Hash)]
pub struct RuneGunLanguage;

impl Language for RuneGunLanguage {
    type Pilot = PilotOrder;
    type Crew = CrewOrder;
    type Gauge = Gauge;
    type Stock = Mishap;
    type Result = Mishap;
    const HAS_DISTANCE: bool = true;
}

impl Order for PilotOrder {
    fn moves(self) -> bool {
        matches!(self, Self::Sail | Self::Evade | Self::FullSail | Self::Use)
    }
}

impl Order for CrewOrder {}

impl Stock for Mishap {
    fn field(self) -> Option<Field> {
        match self {
            Self::SailsTorn => Some(TORN_SAILS),
            Self::FireOnDeck => Some(FIRES),
            Self::HullBreach => Some(BREACHES),
            Self::GunKnockedOut | Self::HelmShaken | Self::CrewHit => None,
        }
    }
}
