//! What `duel` counts in a vessel fight.

use super::battle::Battle;
use super::event::{Happening, Source};
use super::plan::{BREAK, STEADY};
use crate::Legend;
use crate::explanation::measures;
use crate::fight::Party::{Foe, Me};
use crate::fight::Tallies;
use crate::lanes::Lanes;
use crate::ledger::FIRED_FIRST;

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

pub(super) fn effect_name(effect: super::CriticalEffect) -> &'static str {
    MEASURES[Counted::HullHoled as usize + effect as usize].label
}

#[inline(always)]
pub(super) fn record<L: Lanes>(happening: Happening<L>, mut ledger: Tallies<L, Battle>) {
    match happening {
        Happening::Manoeuvre { d20, .. } => {
            ledger.count(Me, Counted::Manoeuvres);
            ledger.count_where(!d20.passed(), Me, Counted::Failed);
        }
        Happening::Holds { stance } => {
            for each in STEADY..=BREAK {
                ledger.count_where(stance.eq(each), Me, Counted::Steady as usize + each as usize);
            }
        }
        Happening::Inspiration { .. } => ledger.count(Me, Counted::Inspirations),
        Happening::Ability { .. } => ledger.count(Me, Counted::Abilities),
        Happening::Rammed { hit, .. } => ledger.count_where(hit, Me, Counted::Rammed),
        Happening::Repaired { healed, .. } => ledger.sum(healed, Me, Counted::Repaired),
        Happening::DiscordCheck { check } => {
            ledger.add(Me, Counted::LostToDiscord, (!check.passed()).into())
        }
        Happening::Shaken { party, check, .. } => {
            ledger.add(party, Counted::Stunned, (!check.passed()).into())
        }
        Happening::Wound { party, hand, .. } => {
            ledger.add(party, Counted::Killed, (hand.hp == 0).into())
        }
        Happening::Shot { attack, .. } => ledger.shot(Counted::Fired, attack),
        Happening::Hit { party, source, taken, immune, .. } => {
            let counted = match source {
                Source::Siege | Source::Critical | Source::HoledHull => Counted::Siege,
                Source::Ram => Counted::Rams,
                Source::Recoil => Counted::Recoil,
                Source::Fire => Counted::Fire,
            };
            ledger.sum(taken, party, counted);
            ledger.count_where(taken.gt(0), party, Counted::Harmed);
            ledger.count_where(taken.eq(0) & !immune, party, Counted::Bounced);
        }
        Happening::Effect { effect, .. } => {
            ledger.count(Foe, Counted::HullHoled as usize + effect as usize);
            ledger.deed(1 + effect as usize);
        }
        _ => {}
    }
}
