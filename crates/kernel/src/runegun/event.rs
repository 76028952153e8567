//! What can happen in a rune-gun fight. Ships are places in the matchup.

use super::spec::Mishap;
use super::turns::Actor;
use super::{CrewOrder, PilotOrder};
use crate::dice::Check;
use crate::engine::{Event, Rolled, Who};
use crate::explanation::Ledger;
use crate::narrator::Narrator;

/// What did harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Gun,
    Ram,
    Spell,
    Breach,
    DeckFire,
    CrewHit,
    Melee,
}

/// Why a ship is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Wrecked(Source),
    Unmanned,
    Taken,
    Fled,
}

impl Fate {
    pub fn told(self) -> &'static str {
        match self {
            Self::Wrecked(Source::Ram) => "wrecked in a ram",
            Self::Wrecked(Source::Spell) => "wrecked by a spell",
            Self::Wrecked(Source::Breach) => "wrecked by a hull breach",
            Self::Wrecked(_) => "wrecked by gunfire",
            Self::Unmanned => "left with no one alive",
            Self::Taken => "taken in a boarding",
            Self::Fled => "out of reach",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Happening<'a> {
    Start { range: i64 },
    Initiative { who: Who<'a>, actor: Actor, face: i32, bonus: i32 },
    Round(u32),
    Status { ship: usize, hp: i32, crew: u32, troubles: [u32; 4] },
    Line { ship: usize, line: u32 },

    Sailed { ship: usize, order: Option<PilotOrder>, foe: usize, from: i64, to: i64 },
    PilotRestartedHelm { ship: usize },
    Rammed { ship: usize, foe: usize, damage: i32 },
    Boarded { ship: usize, foe: usize },
    Exchange { number: u32, hands: [u32; 2] },

    Chore { who: Who<'a>, order: CrewOrder, times: u32 },
    Repaired { who: Who<'a>, rolled: i32, healed: i32, hp: i32 },
    Shot { who: Who<'a>, gun: &'a str, target: usize, at_crew: bool, rolled: Rolled },
    Cast { who: Who<'a>, spell: &'a str, target: usize, rolled: Option<Rolled> },
    Melee { who: Who<'a>, rolled: Rolled },
    Save { who: Who<'a>, ability: &'static str, check: Check },

    Hit { ship: usize, source: Source, damage: i32, taken: i32, hp: i32, immune: bool },
    Mishap { ship: usize, mishap: Mishap },
    Broke { gun: &'a str },
    Wound { who: Who<'a>, source: Source, damage: i32, hp: i32 },
    Out { ship: usize, fate: Fate },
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
