//! What can happen in a vessel fight, to the acting ship or to its foe.

use super::CrewOrder;
use super::armament::Shot;
use super::hands::Hand;
use super::spec::{AbilityKind, CriticalEffect, RamKind};
use crate::dice::{Attack, Check, D20, Roll};
use crate::fight::Party;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;

pub(super) static BROKE_AWAY: &Fate = &Fate::fled("away by Break");
pub(super) static TELEPORTED: &Fate = &Fate::fled("away by teleport");

/// What did harm to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Siege,
    Critical,
    HoledHull,
    Ram,
    Recoil,
    Fire,
}

impl Source {
    #[inline]
    pub fn wreck(self) -> &'static Fate {
        match self {
            Self::Siege => const { &Fate::lost("wrecked by a siege hit") },
            Self::Critical => const { &Fate::lost("wrecked by a critical hit") },
            Self::HoledHull => const { &Fate::lost("wrecked by Hull Holed") },
            Self::Ram => const { &Fate::lost("wrecked by a ram") },
            Self::Recoil => const { &Fate::lost("wrecked by its own ram") },
            Self::Fire => const { &Fate::lost("wrecked by Fire") },
        }
    }
}

/// A column that is summed is 0 in the lanes where it did not happen.
pub(super) enum Happening<'e, L: Lanes> {
    Manoeuvre {
        stance: i32,
        d20: &'e D20<L>,
    },
    /// The pilot has acted, and the ship's stance is settled.
    Holds {
        stance: Col<L>,
    },
    /// Before it changes. A manoeuvre that works needs no reason.
    Stance {
        party: Party,
        stance: Col<L>,
        why: Option<&'e str>,
    },
    Inspiration {
        failed: Col<L>,
        rolled: Col<L>,
    },
    BreakLevel,
    BreakFree {
        d20: &'e D20<L>,
    },
    Ability {
        kind: AbilityKind,
    },
    PoweredDown {
        exhaustion: u32,
    },
    Exhausted {
        party: Party,
        levels: u32,
    },
    Rammed {
        kind: RamKind,
        d20: &'e D20<L>,
        hit: Mask<L>,
    },
    Recoil {
        d20: &'e D20<L>,
    },
    Grappled,

    Chore {
        order: CrewOrder,
        spent: Col<L>,
    },
    Inspired,
    Repaired {
        rolled: Col<L>,
        healed: Col<L>,
    },
    DiscordCheck {
        check: Check,
    },
    Worked {
        kind: Col<L>,
        done: Col<L>,
        left: Col<L>,
    },
    Shot {
        shot: &'e Shot<'e, L>,
        at_crew: bool,
        d20: &'e D20<L>,
        attack: Attack<L>,
    },

    /// Before the HP are taken.
    Hit {
        party: Party,
        source: Source,
        damage: Col<L>,
        taken: Col<L>,
        immune: Mask<L>,
    },
    Harpooned {
        levels: Col<L>,
    },
    Discord {
        levels: Col<L>,
    },
    Effect {
        effect: CriticalEffect,
        levels: i64,
        damage: &'e Roll<'e>,
    },
    Shaken {
        party: Party,
        hand: Hand,
        check: Check,
    },
    WeaponHit {
        weapon: &'e str,
        damage: i32,
        hp: i32,
    },
    /// The hand is as the wound leaves them.
    Wound {
        party: Party,
        hand: Hand,
        damage: Option<i32>,
    },
}
