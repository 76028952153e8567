//! The only code that changes a ship's HP or puts it out of the fight.

use fearless_simd_macros::simd;

use super::matchup::{MatchupData, ShipTemplate};
use super::state::Fight;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;
use crate::seating::Side;
use crate::ships::{HP, Party};

const WITH_ITS_VITAL_SHIP: &Fate = &Fate::lost("lost with its side's vital ship");

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Takes HP from a ship, which meets `fate` at Zero Hit Points. Returns the lanes in which it is still in.
    #[inline(always)]
    pub fn lose_hp(
        &mut self,
        on: Mask<L>,
        party: Party,
        lost: Col<L>,
        fate: &'static Fate,
    ) -> Mask<L> {
        let left = self.ships.get(party, HP) - lost;
        let still_in = on & left.gt(0);
        self.ships.set_hp(still_in & lost.gt(0), party, left);
        self.put_out(on & !still_in, party, fate);
        still_in
    }

    /// Gives a ship HP, up to its full number. Returns how many it regained.
    #[inline(always)]
    pub fn heal(&mut self, on: Mask<L>, party: Party, hp: Col<L>) -> Col<L> {
        let had = self.ships.get(party, HP);
        let healed = on.then(hp.min(self.stat(party, |ship| ship.layout().full_hp) - had));
        self.ships.set_hp(on, party, had + healed);
        healed
    }

    /// Puts a ship out of the fight, unless it is out already.
    #[inline(always)]
    pub fn put_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let on = on & self.ships.get(party, HP).gt(0);
        self.ships.put_out(on, party, fate.fled);
        let is_reported = self.recorder.is_some() || self.narrator().is_some();
        let has_sequel = is_reported || self.house.has_vital_ships || self.house.has_wreck_lists;
        if has_sequel && !on.is_empty() {
            self.after_going_out(on, party, fate);
        }
    }

    /// Puts a ship out in one lane.
    #[simd]
    #[cold]
    pub fn put_out_in(&mut self, lanes: L, lane: usize, party: Party, fate: &'static Fate) {
        self.put_out(Mask::single(lanes, lane), party, fate);
    }

    /// Puts out every ship of a party's side.
    #[inline(always)]
    pub fn put_side_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        self.put_out(on, party, fate);
        on.iter().for_each(|lane| self.put_rest_out(lane, self.ships.side_of(party), fate));
    }

    /// Applies a rule that harms several ships at once, so that the loss of a vital ship counts only afterwards.
    /// The rule must leave no ship loaded.
    #[inline(always)]
    pub fn all_at_once(&mut self, rule: impl FnOnce(&mut Self)) {
        if self.house.has_vital_ships {
            self.lost_vital_ship = Some([Mask::none(self.lanes); 2]);
        }
        rule(self);
        if let Some(lost) = self.lost_vital_ship {
            self.lost_vital_ship = None;
            for (side, lost) in Side::BOTH.into_iter().zip(lost) {
                lost.iter().for_each(|lane| self.put_rest_out(lane, side, WITH_ITS_VITAL_SHIP));
            }
        }
    }

    /// Reports each ship that has gone out. A wreck then waits for its lists to run, and the loss of a vital ship
    /// puts out the rest of its side.
    #[simd]
    fn after_going_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let (side, leaves_wreck) =
            (self.ships.side_of(party), fate.is_wreck && self.house.has_wreck_lists);
        self.has_wrecks |= on.only_if(leaves_wreck);
        for lane in on.iter() {
            let seat = self.ships.seat(lane, party);
            if let Some(recorder) = &mut self.recorder {
                recorder.ship_out(self.ships.slot(lane), self.seating.squadron_of[seat], fate);
            }
            self.narrator().inspect(|narrator| narrator.ship_out(seat, fate));
            if leaves_wreck {
                self.waiting_wrecks[seat] |= Mask::single(self.lanes, lane);
            }
            if self.template_in(lane, party).house_keys().vital && !fate.fled {
                match &mut self.lost_vital_ship {
                    Some(lost) => lost[side as usize] |= Mask::single(self.lanes, lane),
                    None => self.put_rest_out(lane, side, WITH_ITS_VITAL_SHIP),
                }
            }
        }
    }

    #[cold]
    fn put_rest_out(&mut self, lane: usize, side: Side, fate: &'static Fate) {
        let slot = self.ships.slot(lane);
        self.ships.put_rest_out(self.lanes, lane, side, &mut |seat| {
            if let Some(recorder) = &mut self.recorder {
                recorder.ship_out(slot, self.seating.squadron_of[seat], fate);
            }
            self.narrator.as_ref().inspect(|narrator| narrator.ship_out(seat, fate));
        });
    }
}
