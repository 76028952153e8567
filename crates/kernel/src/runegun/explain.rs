//! What `duel` counts in a rune-gun fight.

use super::event::{Happening, Source};
use super::spec::Mishap;
use crate::Legend;
use crate::explanation::{FIRED_FIRST, Ledger, measures};

measures! {
    "Damage taken" {
        Guns = "from guns",
        Rams = "from rams",
        Spells = "from spells",
        Breaches = "from hull breaches",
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
    "Damage table" {
        SailsTorn = "sails torn",
        GunKnockedOut = "gun knocked out",
        FireOnDeck = "fire on deck",
        HelmShaken = "helm shaken",
        CrewHit = "crew hit",
        HullBreach = "hull breach",
    }
    "Hands lost" {
        Burned = "to deck fires",
        Splintered = "to crew hits",
        Sniped = "to guns and spells",
        Cut = "in boardings",
    }
    "Moves" {
        Sailed = "feet sailed",
        Rammed = "rams",
        Boarded = "boardings",
    }
}

pub(super) const LEGEND: Legend = Legend { measures: MEASURES, factors: &[FIRED_FIRST] };

#[inline(always)]
pub(super) fn record(happening: Happening, ledger: &mut Ledger) {
    let mut count = |ship, counted: Counted, amount| ledger.count(ship, counted as usize, amount);
    match happening {
        Happening::Line { ship, line } => ledger.line(ship, line),
        Happening::Out { fate, .. } => ledger.out(fate.told()),
        Happening::Sailed { ship, from, to, .. } => {
            count(ship, Counted::Sailed, from.abs_diff(to) as u32)
        }
        Happening::Rammed { ship, .. } => count(ship, Counted::Rammed, 1),
        Happening::Boarded { ship, .. } => count(ship, Counted::Boarded, 1),
        Happening::Repaired { who, healed, .. } => {
            count(who.ship, Counted::Repaired, healed as u32)
        }
        Happening::Shot { who, rolled, .. } => {
            ledger.shot(who.ship, Counted::Fired as usize, rolled)
        }
        Happening::Hit { ship, source, taken, immune, .. } => {
            let counted = match source {
                Source::Ram => Counted::Rams,
                Source::Spell => Counted::Spells,
                Source::Breach => Counted::Breaches,
                _ => Counted::Guns,
            };
            count(ship, counted, taken as u32);
            if source != Source::Breach && !immune {
                count(ship, if taken > 0 { Counted::Harmed } else { Counted::Bounced }, 1);
            }
        }
        Happening::Mishap { ship, mishap } => {
            let counted = match mishap {
                Mishap::SailsTorn => Counted::SailsTorn,
                Mishap::GunKnockedOut => Counted::GunKnockedOut,
                Mishap::FireOnDeck => Counted::FireOnDeck,
                Mishap::HelmShaken => Counted::HelmShaken,
                Mishap::CrewHit => Counted::CrewHit,
                Mishap::HullBreach => Counted::HullBreach,
            };
            count(ship, counted, 1);
        }
        Happening::Wound { who, source, hp: 0, .. } => {
            let counted = match source {
                Source::DeckFire => Counted::Burned,
                Source::CrewHit => Counted::Splintered,
                Source::Melee => Counted::Cut,
                _ => Counted::Sniped,
            };
            count(who.ship, counted, 1);
        }
        _ => {}
    }
}
