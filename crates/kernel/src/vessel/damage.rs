//! Harm to a vessel and to its hands.

use super::Fight;
use super::event::{Happening, Source};
use super::hands::Post;
use super::plan::roll_call;
use super::spec::Place;
use crate::dice::Stream;
use crate::fight::Party;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;

/// Some damage, before and after a ship's defences.
#[derive(Clone, Copy)]
pub(super) struct Harm<L: Lanes> {
    pub rolled: Col<L>,
    pub dealt: Col<L>,
    pub immune: Mask<L>,
}

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn harm(&self, party: Party, damage_type: &str, rolled: Col<L>) -> Harm<L> {
        let (dealt, immune) = self.defend(party, damage_type, rolled);
        Harm { rolled, dealt, immune }
    }

    /// All damage to a ship ends here. Returns the HP that it takes.
    #[inline(always)]
    pub(super) fn take_damage(
        &mut self,
        on: Mask<L>,
        party: Party,
        source: Source,
        Harm { rolled: damage, dealt, immune }: Harm<L>,
        threshold: Col<L>,
    ) -> Col<L> {
        let taken = (on & dealt.ge(threshold)).then(dealt);
        self.see(on, Happening::Hit { party, source, damage, taken, immune });
        self.lose_hp(on, party, taken, source.wreck());
        taken
    }

    pub(super) fn lose_a_hand(&mut self, lane: usize, party: Party, dice: &mut Stream) {
        let hands = &self.hold(lane, party).hands;
        let (picked, on_deck) = (dice.pick(hands.living()) as usize, hands.at(Place::Deck).len());
        let at =
            picked.checked_sub(on_deck).map_or((Place::Deck, picked), |at| (Place::Inside, at));
        self.wound(lane, party, at, None);
    }

    /// `at` counts through the living hands in a place. With no `damage`, they die outright.
    pub(super) fn wound(
        &mut self,
        lane: usize,
        party: Party,
        (place, at): (Place, usize),
        damage: impl Into<Option<i32>>,
    ) {
        let damage = damage.into();
        let hands = &mut self.hold_mut(lane, party).hands;
        let (hand, unmanned) =
            (hands.wound(place, at, damage.unwrap_or(i32::MAX)), hands.living() == 0);
        self.see_in(lane, Happening::Wound { party, hand, damage });
        self.call_the_roll(lane, party);
        if hand.hp == 0 && hand.post == Post::Pilot {
            self.lose_pilot(self.lanes, lane, party);
        }
        if unmanned {
            self.put_out_in(self.lanes, lane, party, Fate::UNMANNED);
        }
    }

    #[inline]
    pub(super) fn call_the_roll(&mut self, lane: usize, party: Party) {
        for (field, count) in roll_call(&self.hold(lane, party).hands) {
            self.put(lane, party, field, count);
        }
    }
}
