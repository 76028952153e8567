//! Damage to a vessel, and wounds to its hands.

use super::Fight;
use super::event::{Event, Source};
use super::hands::Duty;
use super::spec::Place;
use crate::dice::Stream;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;
use crate::ships::Party;

/// Some damage, before and after a ship's defences.
#[derive(Clone, Copy)]
pub(super) struct Damage<L: Lanes> {
    pub rolled: Col<L>,
    pub dealt: Col<L>,
    pub immune: Mask<L>,
}

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn damage_after_defences(
        &self,
        party: Party,
        damage_type: &str,
        rolled: Col<L>,
    ) -> Damage<L> {
        let (dealt, immune) = self.apply_defences(party, damage_type, rolled);
        Damage { rolled, dealt, immune }
    }

    /// Takes HP from a ship for any of this game's own rules, where the damage reaches `threshold`.
    /// Returns the HP that it lost.
    #[inline(always)]
    pub(super) fn take_damage(
        &mut self,
        on: Mask<L>,
        party: Party,
        source: Source,
        Damage { rolled, dealt, immune }: Damage<L>,
        threshold: Col<L>,
    ) -> Col<L> {
        let hit = self.apply_shields(on & dealt.ge(threshold), party, [rolled, dealt], immune);
        self.emit(on, Event::Hit { party, source, hit });
        self.lose_hp(on, party, hit.taken, source.fate());
        hit.taken
    }

    pub(super) fn lose_a_hand(&mut self, lane: usize, party: Party, dice: &mut Stream) {
        let hands = &self.scalar_state(lane, party).hands;
        let (picked, on_deck) = (dice.pick(hands.count()) as usize, hands.at(Place::Deck).len());
        let victim = if picked < on_deck {
            (Place::Deck, picked)
        } else {
            (Place::Inside, picked - on_deck)
        };
        self.wound(lane, party, victim, None);
    }

    /// Wounds the hand who has some index among the living in a place. With no `damage`, they die outright.
    pub(super) fn wound(
        &mut self,
        lane: usize,
        party: Party,
        (place, index): (Place, usize),
        damage: Option<i32>,
    ) {
        let hands = &mut self.scalar_state_mut(lane, party).hands;
        let hand = hands.wound(place, index, damage.unwrap_or(i32::MAX));
        let is_unmanned = hands.count() == 0;
        self.emit_in(lane, Event::Wound { party, hand, damage });
        self.update_crew_fields(lane, party);
        if hand.hp == 0 && hand.duty == Duty::Pilot {
            self.lose_pilot(self.lanes, lane, party);
        }
        if is_unmanned {
            self.put_out_in(self.lanes, lane, party, Fate::UNMANNED);
        }
    }

    /// Updates the fields that count a ship's hands, as must be done after any change to them.
    #[inline]
    pub(super) fn update_crew_fields(&mut self, lane: usize, party: Party) {
        for (field, count) in self.scalar_state(lane, party).hands.fields() {
            self.ships.set_in(lane, party, field, count);
        }
    }
}
