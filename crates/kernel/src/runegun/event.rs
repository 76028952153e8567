//! The events that the rune-gun rules report, about the acting ship or its foe.

use super::battery::MountSet;
use super::characters::PreparedSpell;
use super::conditions::Mishap;
use super::hands::Hand;
use super::language::PilotOrder;
use crate::PowerOutcome;
use crate::dice::{Attack, Check, D20, Roll};
use crate::fight::HitResult;
use crate::house::ConditionRef;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;
use crate::ships::Party;

pub(super) static TAKEN: &Fate = &Fate::lost("taken in a boarding");
pub(super) static OUT_OF_REACH: &Fate = &Fate::fled("out of reach");

/// What did harm to a ship or a hand.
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
    /// The fate of a ship that this brings to 0 HP.
    #[inline]
    pub fn fate(self) -> &'static Fate {
        match self {
            Self::Ram => const { &Fate::wrecked("wrecked in a ram") },
            Self::Spell => const { &Fate::wrecked("wrecked by a spell") },
            Self::Breach => const { &Fate::wrecked("wrecked by a hull breach") },
            _ => const { &Fate::wrecked("wrecked by gunfire") },
        }
    }
}

/// The name of the gun or the spell that an attack roll is made with.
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

/// Something that happened in some lanes. A column that is summed must be 0 in the other lanes.
///
/// `Hit` and `Wound` are reported before the HP are taken. A `DexSave` with no hand is the ship's own.
/// `SpellConsidered` has the lanes with each outcome, for one of the acting mage's spells.
pub(super) enum Event<'e, L: Lanes> {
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
    Melee {
        party: Party,
        officer: Option<usize>,
        check: Check,
        hit: bool,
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
        spell: &'e PreparedSpell<'e>,
    },
    SpellConsidered {
        spell: usize,
        outcomes: [(PowerOutcome, Mask<L>); 4],
    },

    PilotSaved {
        party: Party,
        d20: &'e D20<L>,
    },
    DexSave {
        party: Party,
        hand: Option<Hand>,
        check: Check,
    },
    Hit {
        party: Party,
        source: Source,
        hit: HitResult<L>,
    },
    Table {
        party: Party,
        result: ConditionRef<Mishap>,
    },
    KnockedOut {
        party: Party,
        mount: MountSet,
    },
    Wound {
        party: Party,
        hand: Hand,
        source: Source,
        damage: i32,
    },
}
