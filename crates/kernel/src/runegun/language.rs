//! The orders and gauges of a rune-gun policy, less those that come from its conditions.

use super::conditions::Mishap;
use super::fields::FIELD_COUNT;
use crate::keyword::keywords;
use crate::policy::GaugeWords::{self, Amount, Count};
use crate::policy::Language;

keywords! {
    /// What a pilot can do.
    PilotOrder: &'static str {
        Sail = "sail" => "sails",
        Evade = "evade" => "evades",
        FullSail = "full_sail" => "goes at full sail",
        Flee = "flee" => "flees",
        Ram = "ram" => "rams",
        Board = "board" => "boards",
    }
}

keywords! {
    /// What a hand can do with one action.
    CrewOrder: &'static str {
        Fire = "fire" => "fires",
        FireAtCrew = "fire_at_crew" => "fires at the enemy crew",
        Help = "help" => "helps the next shot",
        Reload = "reload" => "reloads",
        FixGun = "fix_gun" => "fixes a gun",
        Repair = "repair" => "repairs the hull",
        LightLamp = "light_lamp" => "lights a lamp",
        Cast = "cast" => "casts a spell",
    }
}

keywords! {
    /// What a policy can read of a ship.
    Gauge: GaugeWords<'static> {
        Range = "range" => Amount("normal range", " ft"),
        Reach = "reach" => Amount("longest range", " ft"),
        SpellRange = "spell_range" => Amount("spell range", " ft"),
        BrokenGuns = "broken_guns" => Count("broken guns"),
        DexSave = "dex_save" => Amount("Dex save", ""),
        ConSave = "con_save" => Amount("pilot's Con save", ""),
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
    const FIRING_ORDERS: &[CrewOrder] = &[CrewOrder::Fire, CrewOrder::FireAtCrew];
    const UNRESERVED_GAUGES: &[&str] = &["ac", "threshold", "con_save"];
    const TIMED_TURNS: usize = 2;
    const ORDER_WHILE_USING: PilotOrder = PilotOrder::Sail;
    const CONDITIONS_LISTED_BEFORE: (CrewOrder, Gauge) = (CrewOrder::Repair, Gauge::BrokenGuns);
    const PILOT_WORDS: &[&str] = PilotOrder::ROWS;
    const CREW_WORDS: &[&str] = CrewOrder::ROWS;
    const GAUGE_WORDS: &[GaugeWords<'static>] = Gauge::ROWS;
}
