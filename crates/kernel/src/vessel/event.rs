//! The events that the vessel rules report, about the acting ship or its foe.

use super::armament::Shot;
use super::conditions::{Condition, CriticalEffect};
use super::fields::Stance;
use super::hands::Hand;
use super::spec::{AbilityKind, RamKind};
use crate::dice::{Attack, Check, D20, Roll};
use crate::fight::HitResult;
use crate::lanes::{Col, Lanes};
use crate::outcome::Fate;
use crate::ships::Party;

pub(super) static BROKE_AWAY: &Fate = &Fate::fled("away by Break");
pub(super) static TELEPORTED: &Fate = &Fate::fled("away by teleport");

/// What did damage to a ship.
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
    /// The fate of a ship that this brings to 0 HP.
    #[inline]
    pub fn fate(self) -> &'static Fate {
        match self {
            Self::Siege => const { &Fate::wrecked("wrecked by a siege hit") },
            Self::Critical => const { &Fate::wrecked("wrecked by a critical hit") },
            Self::HoledHull => const { &Fate::wrecked("wrecked by Hull Holed") },
            Self::Ram => const { &Fate::wrecked("wrecked by a ram") },
            Self::Recoil => const { &Fate::wrecked("wrecked by its own ram") },
            Self::Fire => const { &Fate::wrecked("wrecked by Fire") },
        }
    }
}

/// Something that happened in some lanes. A column that is summed must be 0 in the other lanes.
///
/// `StanceChanged` and `Hit` are reported before the change, and `Wound` after it. `StanceSettled` follows
/// the pilot's order. `Worked` has the actions that a weapon was given, and those left until its shot.
pub(super) enum Event<'e, L: Lanes> {
    Manoeuvre { stance: Stance, d20: &'e D20<L> },
    StanceSettled { stance: Col<L> },
    StanceChanged { party: Party, stance: Col<L>, why: &'e str },
    Inspiration { failed: Col<L>, rolled: Col<L> },
    BreakLevel,
    BreakFree { d20: &'e D20<L> },
    Ability { kind: AbilityKind },
    PoweredDown { exhaustion: u32 },
    Exhausted { party: Party, levels: u32 },
    Rammed { kind: RamKind, d20: &'e D20<L>, attack: Attack<L> },
    Recoil { d20: &'e D20<L> },
    Grappled,

    Repaired { rolled: Col<L>, healed: Col<L> },
    DiscordCheck { check: Check },
    Worked { weapon: Col<L>, done: Col<L>, left: Col<L> },
    Shot { shot: &'e Shot<'e, L>, at_crew: bool, d20: &'e D20<L>, attack: Attack<L> },

    Hit { party: Party, source: Source, hit: HitResult<L> },
    FoeGained { condition: Condition, levels: Col<L> },
    CriticalEffect { effect: CriticalEffect, levels: i64, damage: &'e Roll<'e> },
    Shaken { party: Party, hand: Hand, check: Check },
    WeaponHit { weapon: &'e str, damage: i32, hp: i32 },
    Wound { party: Party, hand: Hand, damage: Option<i32> },
}
