//! The state of the duels that are in the lanes.

use fearless_simd_macros::simd;

use super::matchup::{MatchupData, ShipTemplate};
use crate::dice::{LaneDice, Script, Stream};
use crate::house::HouseRules;
use crate::lanes::{Col, Lanes, Mask, WordCol};
use crate::narrator::Narrator;
use crate::recorder::Recorder;
use crate::seating::{Seating, Side};
use crate::ships::{HP, ShipStore};

pub(super) type ScalarState<M> = <<M as MatchupData>::Template as ShipTemplate>::ScalarState;

/// Many duels of one matchup, with one in each lane. The same squadron is acting in every lane.
pub(crate) struct Fight<'a, L: Lanes, M: MatchupData> {
    pub lanes: L,
    pub matchup: &'a M,
    pub seating: &'a Seating<'a>,
    pub house: &'a HouseRules<M::Language>,
    pub ships: ShipStore<'a, L>,
    /// The scalar state of each ship, by its ship index.
    pub(super) scalar_states: Vec<ScalarState<M>>,

    /// The template of the acting ships.
    pub template: &'a M::Template,
    pub(super) enemy_templates: &'a [M::Template],
    /// The acting ships' dice for this round.
    pub dice: LaneDice<'a, L>,
    /// The dice that a line of a house rule last used in this turn, on whichever ship.
    pub(super) line_dice: LaneDice<'a, L>,
    /// The HP that the last hit took, which a house rule's lines read as `damage`.
    pub(super) damage: Col<L>,
    /// Who is acting aboard: 0 for the ordinary crew, or a named character counted from 1.
    pub acting_hand: Col<L>,
    pub round: Col<L>,
    /// Whether a number has grown too large for these lanes, so that no result can be kept.
    pub overflowed: bool,
    /// For each slot, each ship's seat and dice key in the order of their pilots' turns. It is empty
    /// unless a house rule runs at the end of a round.
    pub(super) pilot_order: Vec<(u16, u32)>,

    pub recorder: Option<Recorder>,
    /// The lanes in which nobody may have fired yet. It saves the recorder from checking the others.
    pub before_first_shot: Mask<L>,
    pub narrator: Option<Narrator<'a>>,
    pub script: Option<&'a Script>,
}

impl<'a, L: Lanes, M: MatchupData> Fight<'a, L, M> {
    /// `slots` is how many duels `ships` has room for.
    #[simd]
    pub fn new(lanes: L, matchup: &'a M, ships: ShipStore<'a, L>, slots: usize) -> Self {
        let setup = matchup.setup();
        let (seating, templates, house) = (&setup.seating, &setup.templates, &setup.house);
        let zero = Col::splat(lanes, 0);
        let dice = LaneDice::new(WordCol::from_column(zero), zero, None);
        let squadrons = (0..slots).flat_map(|_| &seating.squadron_of);
        let pilots = if house.acts_at_round_end() { slots * seating.ships() } else { 0 };
        Self {
            lanes,
            matchup,
            seating,
            house,
            ships,
            scalar_states: squadrons.map(|&squadron| templates[squadron].new_state()).collect(),
            template: &templates[0],
            enemy_templates: &templates[seating.squadrons_of(Side::B)],
            dice,
            line_dice: dice,
            damage: zero,
            acting_hand: zero,
            round: zero,
            overflowed: false,
            pilot_order: vec![(0, 0); pilots],
            recorder: None,
            before_first_shot: Mask::none(lanes),
            narrator: None,
            script: None,
        }
    }

    /// Resets the scalar state of a slot for a new duel. `keys` has the dice key of each seat.
    #[inline(always)]
    pub fn begin_duel(&mut self, slot: usize, keys: &[u32]) {
        let states = self.scalar_states[slot * keys.len()..].iter_mut();
        for (seat, (state, key)) in states.zip(keys).enumerate() {
            let template = &self.matchup.setup().templates[self.seating.squadron_of[seat]];
            template.reset_state(
                state,
                Stream::new(!key, self.script),
                seat,
                self.narrator.as_ref(),
            );
        }
    }

    /// Whether the scheduler must call `note_initiative` for each new duel.
    #[inline]
    pub fn needs_initiative(&self) -> bool {
        self.recorder.is_some() || !self.pilot_order.is_empty()
    }

    /// Takes note of a new duel's order of initiative, given as the seat and the index of each turn.
    #[inline(always)]
    pub fn note_initiative(
        &mut self,
        slot: usize,
        keys: &[u32],
        turns: impl Iterator<Item = (usize, usize)> + Clone,
    ) {
        if let (Some(recorder), Some((seat, _))) = (&mut self.recorder, turns.clone().next()) {
            recorder.begin_duel(slot, self.seating.side_of(seat));
        }
        if !self.pilot_order.is_empty() {
            let pilots = turns.filter(|&(_, turn)| turn == 0);
            for ((seat, _), noted) in pilots.zip(&mut self.pilot_order[slot * keys.len()..]) {
                *noted = (seat as u16, keys[seat]);
            }
        }
    }

    /// The lanes in which the duel goes on, and the acting ship is still in it.
    #[inline(always)]
    pub fn can_act(&self) -> Mask<L> {
        !self.ships.over & self.ships[HP].gt(0)
    }

    /// Gives the turn to the ships of one squadron.
    #[inline(always)]
    pub fn act_as(&mut self, squadron: usize) {
        let templates = &self.matchup.setup().templates;
        if self.ships.act_as(squadron) {
            self.enemy_templates = &templates[self.seating.squadrons_of(!self.ships.side)];
        }
        self.template = &templates[squadron];
        self.acting_hand = Col::splat(self.lanes, 0);
    }

    /// Applies a rule to every ship that is still in, in seat order, with that ship as the acting one.
    #[inline(always)]
    pub fn for_each_ship(&mut self, on: Mask<L>, mut rule: impl FnMut(&mut Self, Mask<L>)) {
        if on.is_empty() {
            return;
        }
        for (seat, &squadron) in self.seating.squadron_of.iter().enumerate() {
            self.act_as(squadron);
            self.ships.load_seats(on, |_| seat);
            rule(self, on & self.ships[HP].gt(0));
            self.ships.unload();
        }
    }
}
