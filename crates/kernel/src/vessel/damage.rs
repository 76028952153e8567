//! Harm to a vessel and to its hands.

use super::Fight;
use super::event::{Happening, Source};
use super::hands::Post;
use super::plan::roll_call;
use super::spec::Place;
use crate::fight::Party;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;

impl<L: Lanes> Fight<'_, '_, L> {
    /// All damage to a ship ends here. Returns the lanes in which it is still in.
    #[inline(always)]
    pub(super) fn take_damage(
        &mut self,
        on: Mask<L>,
        party: Party,
        source: Source,
        damage: Col<L>,
        threshold: Col<L>,
    ) -> Mask<L> {
        let taken = (on & damage.ge(threshold)).then(damage);
        self.see(on, Happening::Hit { party, source, damage, taken });
        self.lose_hp(on, party, taken, source.wreck())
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
