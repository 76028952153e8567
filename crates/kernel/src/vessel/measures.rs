//! What `duel` counts in a vessel fight.

use crate::Legend;
use crate::explanation::measures;
use crate::ledger::FIRED_FIRST;

measures! {
    "Damage taken" {
        Siege = "from siege weapons",
        Rams = "from rams",
        Recoil = "from recoil",
        Fire = "from Fire",
        HouseRules = "from house rules",
        Overkill = "overkill, past its last HP",
        Repaired = "repaired",
    }
    "Shots" {
        Fired = "fired",
        Hits = "hit",
        Criticals = "hit critically",
    }
    "Hits taken" {
        Harmed = "did damage",
        Bounced = "bounced off the threshold",
    }
    "Turns in each stance" {
        Steady = "Steady",
        Offensive = "Offensive",
        Defensive = "Defensive",
        Break = "Break",
    }
    "Piloting" {
        Manoeuvres = "manoeuvres tried",
        Failed = "manoeuvres failed",
        Inspirations = "Heroic Inspiration spent",
        Rammed = "rams that hit",
        Abilities = "abilities used",
    }
    "Crew" {
        LostToDiscord = "actions lost to Discord",
        Stunned = "hands stunned",
        Killed = "hands lost",
    }
    // In the order of `CriticalEffect`.
    "Critical effects suffered" {
        HullHoled = "Hull Holed",
        DeckCrewHit = "Deck Crew Hit",
        WeaponDamaged = "Weapon Damaged",
        OnFire = "Fire",
        Shaken = "Shaken",
        RiggingSheared = "Rigging Sheared",
        InteriorCrewHit = "Interior Crew Hit",
        HelmShock = "Helm Shock",
    }
}

pub(super) const LEGEND: Legend = Legend {
    measures: MEASURES,
    factors: &[
        FIRED_FIRST,
        "inflicted Hull Holed",
        "inflicted Deck Crew Hit",
        "inflicted Weapon Damaged",
        "inflicted Fire",
        "inflicted Shaken",
        "inflicted Rigging Sheared",
        "inflicted Interior Crew Hit",
        "inflicted Helm Shock",
    ],
};

pub(super) fn effect_name(effect: super::spec::CriticalEffect) -> &'static str {
    MEASURES[Counted::HullHoled as usize + effect as usize].label
}
