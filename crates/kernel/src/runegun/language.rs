//! The orders and gauges of a rune-gun policy, less those that come from its conditions.

use super::conditions::Mishap;
use super::fields::FIELD_COUNT;
use crate::keyword::keywords;
use crate::policy::Language;

keywords! {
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

keywords! {
    /// What a hand can do with one action.
    CrewOrder {
        Fire = "fire",
        FireAtCrew = "fire_at_crew",
        Help = "help",
        Reload = "reload",
        FixGun = "fix_gun",
        Repair = "repair",
        LightLamp = "light_lamp",
        Cast = "cast",
    }
}

keywords! {
    /// What a policy can read of a ship.
    Gauge {
        Range = "range",
        Reach = "reach",
        SpellRange = "spell_range",
        BrokenGuns = "broken_guns",
        DexSave = "dex_save",
    }
}

/// The ruleset of the rune-gun game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuneGun;

impl Language for RuneGun {
    type Pilot = PilotOrder;
    type Crew = CrewOrder;
    type Gauge = Gauge;
    type Condition = Mishap;
    type Result = Mishap;

    const HAS_DISTANCE: bool = true;
    const FIELD_COUNT: usize = FIELD_COUNT;
    const MOVING_ORDERS: &[PilotOrder] =
        &[PilotOrder::Sail, PilotOrder::Evade, PilotOrder::FullSail];
    const ORDER_WHILE_USING: PilotOrder = PilotOrder::Sail;
    const CONDITIONS_LISTED_BEFORE: (CrewOrder, Gauge) = (CrewOrder::Repair, Gauge::BrokenGuns);
}
