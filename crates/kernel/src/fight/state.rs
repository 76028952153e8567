//! The state of the duels that are in the lanes.

use fearless_simd_macros::simd;

use super::initiative::Initiative;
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
    /// The natural d20 of the last attack, which those lines read as `roll`.
    pub(super) roll: Col<L>,
    /// What a line about a group read of its own ship and its foe, before it turned to each of the group.
    pub(super) captured: Vec<Col<L>>,
    /// The amount that a line about a group comes to for each seat. It is 0 where the line passes that ship over.
    pub(super) group_amounts: Vec<Col<L>>,
    /// For each seat, the lanes in which a line about a group has left that ship with an `on_gain` to run.
    pub(super) waiting_gains: Vec<Mask<L>>,
    /// For each seat, the lanes in which that ship is a wreck whose `on_wreck` has yet to run.
    pub(super) waiting_wrecks: Vec<Mask<L>>,
    /// The lanes in which any wreck may be waiting.
    pub(super) has_wrecks: Mask<L>,
    /// While several ships are harmed at once, the lanes in which each side has lost a vital ship.
    pub(super) lost_vital_ship: Option<[Mask<L>; 2]>,
    /// Who is acting aboard: 0 for the ordinary crew, or a named character counted from 1.
    pub acting_hand: Col<L>,
    pub round: Col<L>,
    /// Whether a number has grown too large for these lanes, so that no result can be kept.
    pub overflowed: bool,
    pub(super) initiative: Initiative,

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
        let (none, seats_if) =
            (Mask::none(lanes), |needed| if needed { seating.ships() } else { 0 });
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
            roll: zero,
            captured: vec![zero; house.max_captured],
            group_amounts: vec![zero; seats_if(house.has_group_lines)],
            waiting_gains: vec![none; seats_if(house.has_group_lines)],
            waiting_wrecks: vec![none; seats_if(house.has_wreck_lists)],
            has_wrecks: none,
            lost_vital_ship: None,
            acting_hand: zero,
            round: zero,
            overflowed: false,
            initiative: Initiative::new(slots, seats_if(house.needs_initiative())),
            recorder: None,
            before_first_shot: none,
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
        self.recorder.is_some() || self.initiative.is_kept()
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
        if self.initiative.is_kept() {
            self.initiative.note(slot, keys, turns.filter(|&(_, turn)| turn == 0).map(|it| it.0));
        }
    }

    /// The lanes in which the round goes on, and the acting ship is still in.
    #[inline(always)]
    pub fn can_act(&self) -> Mask<L> {
        !self.ships.over & self.ships[HP].gt(0)
    }
}
