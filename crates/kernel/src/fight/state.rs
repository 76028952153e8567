//! The duels that are in the lanes.

use fearless_simd_macros::simd;

use super::fleets::Fleets;
use super::{Battle, HP};
use crate::dice::{Cup, Script, Stream};
use crate::house::House;
use crate::lanes::{Col, Lanes, MOST_LANES, Mask, Words};
use crate::ledger::Ledger;
use crate::narrator::Narrator;
use crate::outcome::{Ending, Fate, Outcome};
use crate::seating::{Seating, Side};

/// What belongs to a whole duel, and to no ship. With one ship a side, it is kept up to date only
/// for a ledger.
#[derive(Clone, Copy)]
pub(super) struct Duel {
    /// By side: those that are still in.
    pub(super) ships: [u16; 2],
    pub(super) fled: [bool; 2],
    pub(super) disengaged: [u16; 2],
    /// By side: a bit for each of the legend's factors.
    pub(super) deeds: [u32; 2],
    /// The side that took the first turn.
    pub(super) first: Side,
    /// That of the last ship out.
    pub(super) fate: &'static Fate,
}

impl Duel {
    const NEW: Self = Self {
        ships: [1; 2],
        fled: [false; 2],
        disengaged: [0; 2],
        deeds: [0; 2],
        first: Side::A,
        fate: Fate::UNMANNED,
    };
}

pub(crate) struct Fight<'a, L: Lanes, B: Battle> {
    pub lanes: L,
    pub battle: &'a B,
    pub seating: &'a Seating<'a>,
    pub house: &'a House<B::Language>,

    /// The acting ship's.
    pub side: Side,
    pub(super) kind: usize,
    pub plan: &'a B::Plan,
    pub dice: Cup<'a, L>,
    /// The next for a line of a house rule, on whichever ship, within this turn.
    pub(super) line_dice: Cup<'a, L>,
    /// What the last hit took, for those lines to read.
    pub(super) damage: Col<L>,
    /// Who acts aboard it: 0 for the ordinary crew, and its named characters from 1.
    pub worker: Col<L>,
    pub round: Col<L>,
    /// The lanes in which a side has no ship left.
    pub over: Mask<L>,
    /// Whether a number has grown too large for these lanes, so that no result can be kept.
    pub outgrown: bool,

    pub(super) enemy_plans: &'a [B::Plan],
    /// The fields of each [`Party`], of which the first `in_columns` are up to date.
    pub(super) ships: [Box<[Col<L>]>; 2],
    pub(super) in_columns: [usize; 2],
    /// Each lane's place in `duels`.
    pub duel_in: [u32; MOST_LANES],
    pub(super) duels: Vec<Duel>,
    /// By side, where there is one ship a side.
    pub(super) fled: [Mask<L>; 2],
    /// By berth, which counts through each duel's seats in turn.
    pub(super) holds: Vec<B::Hold>,
    /// By duel, if any line runs at a round's end: each ship's seat and key, in the order of their pilots.
    pub(super) pilots: Vec<(u16, u32)>,
    /// Without these, there is one ship a side and both stay in their columns.
    pub(super) fleets: Option<Fleets<L>>,

    pub ledger: Option<Ledger>,
    /// The lanes in which the first shot may be still to come.
    pub silent: Mask<L>,
    pub narrator: Option<Narrator<'a>>,
    pub script: Option<&'a Script>,
}

impl<'a, L: Lanes, B: Battle> Fight<'a, L, B> {
    /// With room for this many duels at once.
    #[simd]
    pub fn new(lanes: L, battle: &'a B, duels: usize, fleets: Option<Fleets<L>>) -> Self {
        let (seating, plans) = (battle.seating(), battle.plans());
        let (zero, none) = (Col::all(lanes, 0), Mask::none(lanes));
        let fields = plans.iter().map(|plan| plan.as_ref().columns()).max().unwrap_or(0);
        let berths = (0..duels).flat_map(|_| &seating.kind_of);
        Self {
            lanes,
            battle,
            seating,
            house: battle.house(),
            side: Side::A,
            kind: 0,
            plan: &plans[0],
            dice: Cup::new(Words::of(zero), zero, None),
            line_dice: Cup::new(Words::of(zero), zero, None),
            damage: zero,
            pilots: vec![
                (0, 0);
                if battle.house().on_round_end.is_empty() {
                    0
                } else {
                    duels * seating.ships()
                }
            ],
            worker: zero,
            round: zero,
            over: none,
            outgrown: false,
            enemy_plans: &plans[seating.kinds(Side::B)],
            ships: [(); 2].map(|()| vec![zero; fields].into()),
            in_columns: [fields; 2],
            duel_in: std::array::from_fn(|lane| (lane % duels) as u32),
            duels: vec![Duel::NEW; duels],
            fled: [none; 2],
            holds: berths.map(|&kind| B::hold(&plans[kind])).collect(),
            fleets,
            ledger: None,
            silent: none,
            narrator: None,
            script: None,
        }
    }

    /// Clears away a duel for the next. `keys` are those of its ships, by seat.
    #[inline(always)]
    pub fn begin_duel(&mut self, duel: usize, keys: &[u32]) {
        self.duels[duel] = Duel::NEW;
        let holds = self.holds[duel * keys.len()..].iter_mut();
        for (seat, (hold, key)) in holds.zip(keys).enumerate() {
            let plan = &self.battle.plans()[self.seating.kind_of[seat]];
            B::launch(plan, hold, Stream::new(!key, self.script), (seat, self.narrator.as_ref()));
        }
    }

    /// `seat` takes the duel's first turn.
    #[inline]
    pub fn note_initiative(&mut self, duel: usize, seat: usize) {
        self.duels[duel].first = self.seating.kinds[self.seating.kind_of[seat]].side;
    }

    /// Whether it must be told each duel's order.
    #[inline]
    pub fn needs_order(&self) -> bool {
        !self.pilots.is_empty()
    }

    /// `pilots` are a duel's seats and their keys, in the order of their first turns.
    #[inline(always)]
    pub fn note_order(&mut self, duel: usize, pilots: impl Iterator<Item = (usize, u32)>) {
        let noted = &mut self.pilots[duel * self.seating.ships()..];
        pilots.zip(noted).for_each(|((seat, key), noted)| *noted = (seat as u16, key));
    }

    /// The lanes in which the fight goes on, and the acting ship is still in it.
    #[inline(always)]
    pub fn able(&self) -> Mask<L> {
        !self.over & self.ships[0][HP.0].gt(0)
    }

    /// Gives the turn to ships of one kind.
    #[inline(always)]
    pub fn act_as(&mut self, kind: usize) {
        let side = self.seating.kinds[kind].side;
        if std::mem::replace(&mut self.side, side) != side {
            self.ships.swap(0, 1);
            self.enemy_plans = &self.battle.plans()[self.seating.kinds(!side)];
        }
        (self.kind, self.plan) = (kind, &self.battle.plans()[kind]);
        self.worker = Col::all(self.lanes, 0);
    }

    /// Tells `ended` how the duel in each lane of `on` ended. It gives back that duel's number.
    #[inline(always)]
    pub fn close(&mut self, on: Mask<L>, mut ended: impl FnMut(usize, Ending) -> u64) {
        let out = [
            self.ships[self.side as usize][HP.0].eq(0).bits(),
            self.ships[!self.side as usize][HP.0].eq(0).bits(),
        ];
        let fled = [self.fled[0].bits(), self.fled[1].bits()];
        for lane in on.each() {
            let outcome = match self.fleets {
                None => Outcome::of(
                    out.map(|out| out >> lane & 1 == 1),
                    fled.map(|fled| fled >> lane & 1 == 1),
                ),
                Some(_) => {
                    Outcome::of(self.duel(lane).ships.map(|ships| ships == 0), self.duel(lane).fled)
                }
            };
            let ending = Ending { outcome, rounds: self.round.at(lane) as u32 };
            let number = ended(lane, ending);
            if self.ledger.is_some() {
                self.enter_in_ledger(lane, number, ending);
            }
        }
    }

    #[inline]
    pub(super) fn duel(&self, lane: usize) -> &Duel {
        &self.duels[self.duel_in[lane % MOST_LANES] as usize]
    }

    #[inline]
    pub(super) fn duel_mut(&mut self, lane: usize) -> &mut Duel {
        &mut self.duels[self.duel_in[lane % MOST_LANES] as usize]
    }
}
