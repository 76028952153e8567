//! What can happen in a vessel fight. Ships are places in the matchup.

use super::CrewOrder;
use super::spec::{AbilityKind, Effect, RamKind};
use super::state::{Condition, Stance};
use crate::dice::{Check, Strike};
use crate::engine::{Event, Rolled, Who};
use crate::explanation::Ledger;
use crate::narrator::Narrator;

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

/// Why a ship is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Wrecked(Source),
    Unmanned,
    BrokeAway,
    Teleported,
}

impl Fate {
    pub fn told(self) -> &'static str {
        match self {
            Self::Wrecked(Source::Siege) => "wrecked by a siege hit",
            Self::Wrecked(Source::Critical) => "wrecked by a critical hit",
            Self::Wrecked(Source::HoledHull) => "wrecked by Hull Holed",
            Self::Wrecked(Source::Ram) => "wrecked by a ram",
            Self::Wrecked(Source::Recoil) => "wrecked by its own ram",
            Self::Wrecked(Source::Fire) => "wrecked by Fire",
            Self::Unmanned => "left with no one alive",
            Self::BrokeAway => "away by Break",
            Self::Teleported => "away by teleport",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Happening<'a> {
    Initiative {
        who: Who<'a>,
        aboard: bool,
        face: i32,
        bonus: i32,
    },
    Round(u32),
    Status {
        ship: usize,
        hp: i32,
        crew: u32,
        is: Condition,
        piloted: bool,
    },
    Line {
        ship: usize,
        line: u32,
    },

    Manoeuvre {
        ship: usize,
        stance: Stance,
        check: Check,
    },
    /// The ship's stance once its pilot has acted.
    Holds {
        ship: usize,
        stance: Stance,
    },
    Inspiration {
        ship: usize,
        failed: i32,
        rolled: i32,
    },
    BreakLevel {
        ship: usize,
        levels: u32,
    },
    BreakFree {
        ship: usize,
        check: Check,
    },
    Ability {
        ship: usize,
        kind: AbilityKind,
    },
    PoweredDown {
        ship: usize,
        exhaustion: u32,
    },
    /// The check's DC is the target's AC.
    Rammed {
        ship: usize,
        target: usize,
        kind: RamKind,
        check: Check,
        strike: Strike,
    },
    Recoil {
        ship: usize,
        check: Check,
    },
    Grappled {
        ship: usize,
    },

    Chore {
        who: Who<'a>,
        order: CrewOrder,
        times: u32,
    },
    Inspired {
        who: Who<'a>,
    },
    Repaired {
        who: Who<'a>,
        rolled: i32,
        healed: i32,
        hp: i32,
    },
    DiscordCheck {
        who: Who<'a>,
        check: Check,
    },
    Worked {
        who: Who<'a>,
        weapon: &'a str,
        actions: u32,
        left: u32,
    },
    Shot {
        who: Who<'a>,
        weapon: &'a str,
        target: usize,
        at_crew: bool,
        rolled: Rolled,
    },

    Hit {
        ship: usize,
        source: Source,
        damage: i32,
        taken: i32,
        hp: i32,
    },
    Harpooned {
        ship: usize,
        levels: u32,
    },
    Discord {
        ship: usize,
        levels: u32,
    },
    Effect {
        ship: usize,
        by: usize,
        effect: Effect,
        levels: u32,
    },
    Shaken {
        who: Who<'a>,
        check: Check,
    },
    WeaponHit {
        weapon: &'a str,
        damage: i32,
        hp: i32,
    },
    Wound {
        who: Who<'a>,
        pilot: bool,
        damage: i32,
        hp: i32,
    },
    Out {
        ship: usize,
        fate: Fate,
    },
}

impl Event for Happening<'_> {
    #[inline(always)]
    fn record(self, ledger: &mut Ledger) {
        super::explain::record(self, ledger);
    }

    fn tell(self, narrator: &Narrator) -> Option<(usize, String)> {
        super::narrate::tell(self, narrator)
    }
}
