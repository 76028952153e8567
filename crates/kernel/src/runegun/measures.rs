//! What `duel` counts in a rune-gun fight.

use crate::Legend;
use crate::explanation::measures;
use crate::ledger::FIRED_FIRST;

measures! {
    "Damage taken" {
        Guns = "from guns",
        Rams = "from rams",
        Spells = "from spells",
        Breaches = "from hull breaches",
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
    // In the order of `Mishap`.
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
