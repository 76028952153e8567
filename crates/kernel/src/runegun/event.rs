//! What can happen in a rune-gun fight, to the acting ship or to its foe.

use super::battery::Bank;
use super::hands::Hand;
use super::posts::Prepared;
use super::spec::Mishap;
use super::{CrewOrder, PilotOrder};
use crate::dice::{Attack, Check, D20, Roll};
use crate::fight::Party;
use crate::house::Gift;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;

pub(super) static TAKEN: &Fate = &Fate::lost("taken in a boarding");
pub(super) static OUT_OF_REACH: &Fate = &Fate::fled("out of reach");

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
    HouseRule,
}

impl Source {
    #[inline]
    pub fn wreck(self) -> &'static Fate {
        match self {
            Self::Ram => const { &Fate::lost("wrecked in a ram") },
            Self::Spell => const { &Fate::lost("wrecked by a spell") },
            Self::Breach => const { &Fate::lost("wrecked by a hull breach") },
            _ => const { &Fate::lost("wrecked by gunfire") },
        }
    }
}

/// What an attack roll is made with, by name.
#[derive(Clone, Copy)]
pub(super) enum Attacker<'e> {
    Gun(&'e str),
    Spell(&'e str),
}

impl Attacker<'_> {
    pub fn source(self) -> Source {
        if matches!(self, Self::Gun(_)) { Source::Gun } else { Source::Spell }
    }
}

/// A column that is summed is 0 in the lanes where it did not happen.
pub(super) enum Happening<'e, L: Lanes> {
    Sailed {
        order: Option<PilotOrder>,
        feet: Col<L>,
    },
    PilotRestartedHelm,
    Rammed {
        damage: Col<L>,
    },
    Boarded,
    Exchange {
        number: u32,
        hands: [u32; 2],
    },

    Chore {
        order: CrewOrder,
        spent: Col<L>,
    },
    CaptainHelped {
        gunner: Option<usize>,
    },
    Repaired {
        rolled: Col<L>,
        healed: Col<L>,
    },
    Attacked {
        by: Attacker<'e>,
        at_crew: bool,
        d20: &'e D20<L>,
        attack: Attack<L>,
        damage: &'e Roll<'e>,
    },
    Cast {
        spell: &'e Prepared<'e>,
    },
    /// The mage is acting, and one of the ship's spells comes up.
    Weighed {
        spell: usize,
        lanes: [Mask<L>; 4],
    },
    Melee {
        party: Party,
        officer: Option<usize>,
        check: Check,
        hit: bool,
    },
    PilotSaved {
        party: Party,
        d20: &'e D20<L>,
    },
    /// With no hand, the ship's own.
    DexSave {
        party: Party,
        hand: Option<Hand>,
        check: Check,
    },

    /// Before the HP are taken.
    Hit {
        party: Party,
        source: Source,
        damage: Col<L>,
        taken: Col<L>,
        immune: Mask<L>,
    },
    Table {
        party: Party,
        result: Gift<Mishap>,
    },
    Broke {
        party: Party,
        mount: Bank,
    },
    /// The hand is as the wound finds them.
    Wound {
        party: Party,
        hand: Hand,
        source: Source,
        damage: i32,
    },
}
