//! What `duel` counts in a vessel fight.

use super::event::{Happening, Source};
use super::state::Stance;
use crate::Legend;
use crate::dice::Strike;
use crate::explanation::{FIRED_FIRST, Ledger, measures};

measures! {
    "Damage taken" {
        Siege = "from siege weapons",
        Rams = "from rams",
        Recoil = "from recoil",
        Fire = "from Fire",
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
    // In the order of `Effect`.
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

const EFFECTS: [Counted; 8] = {
    use Counted::*;
    [
        HullHoled,
        DeckCrewHit,
        WeaponDamaged,
        OnFire,
        Shaken,
        RiggingSheared,
        InteriorCrewHit,
        HelmShock,
    ]
};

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

pub(super) fn effect_name(effect: super::Effect) -> &'static str {
    MEASURES[EFFECTS[effect as usize] as usize].label
}

#[inline(always)]
pub(super) fn record(happening: Happening, ledger: &mut Ledger) {
    let mut count = |ship, counted: Counted, amount| ledger.count(ship, counted as usize, amount);
    match happening {
        Happening::Line { ship, line } => ledger.line(ship, line),
        Happening::Out { fate, .. } => ledger.out(fate.told()),
        Happening::Manoeuvre { ship, check, .. } => {
            count(ship, Counted::Manoeuvres, 1);
            count(ship, Counted::Failed, (!check.passed()).into());
        }
        Happening::Holds { ship, stance } => {
            let counted = match stance {
                Stance::Steady => Counted::Steady,
                Stance::Offensive => Counted::Offensive,
                Stance::Defensive => Counted::Defensive,
                Stance::Break => Counted::Break,
            };
            count(ship, counted, 1);
        }
        Happening::Inspiration { ship, .. } => count(ship, Counted::Inspirations, 1),
        Happening::Ability { ship, .. } => count(ship, Counted::Abilities, 1),
        Happening::Rammed { ship, strike, .. } => {
            count(ship, Counted::Rammed, (strike != Strike::Miss).into())
        }
        Happening::Repaired { who, healed, .. } => {
            count(who.ship, Counted::Repaired, healed as u32)
        }
        Happening::DiscordCheck { who, check } => {
            count(who.ship, Counted::LostToDiscord, (!check.passed()).into())
        }
        Happening::Shaken { who, check } => {
            count(who.ship, Counted::Stunned, (!check.passed()).into())
        }
        Happening::Wound { who, hp: 0, .. } => count(who.ship, Counted::Killed, 1),
        Happening::Shot { who, rolled, .. } => {
            ledger.shot(who.ship, Counted::Fired as usize, rolled)
        }
        Happening::Hit { ship, source, taken, .. } => {
            let counted = match source {
                Source::Siege | Source::Critical | Source::HoledHull => Counted::Siege,
                Source::Ram => Counted::Rams,
                Source::Recoil => Counted::Recoil,
                Source::Fire => Counted::Fire,
            };
            count(ship, counted, taken as u32);
            count(ship, if taken > 0 { Counted::Harmed } else { Counted::Bounced }, 1);
        }
        Happening::Effect { ship, by, effect, .. } => {
            count(ship, EFFECTS[effect as usize], 1);
            ledger.deed(by, 1 + effect as usize);
        }
        _ => {}
    }
}
