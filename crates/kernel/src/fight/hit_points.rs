//! The only code that changes a ship's HP or puts it out of the fight.

use fearless_simd_macros::simd;

use super::matchup::{MatchupData, ShipTemplate};
use super::state::Fight;
use crate::house::Defence;
use crate::lanes::{Col, Lanes, Mask};
use crate::outcome::Fate;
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

    /// Applies a ship's own immunities, resistances and vulnerabilities to some damage. Returns what is
    /// left, and the lanes in which the ship is immune.
    #[inline(always)]
    pub fn apply_defences(
        &self,
        party: Party,
        damage_type: &str,
        damage: Col<L>,
    ) -> (Col<L>, Mask<L>) {
        if self.house.has_defences {
            self.apply_listed_defences(self.lanes, party, damage_type, damage)
        } else {
            (damage, Mask::none(self.lanes))
        }
    }

    #[simd]
    fn apply_listed_defences(
        &self,
        _lanes: L,
        party: Party,
        damage_type: &str,
        damage: Col<L>,
    ) -> (Col<L>, Mask<L>) {
        let immune = self.has_defence(party, Defence::Immune, damage_type);
        let mut damage =
            damage.halved_where(self.has_defence(party, Defence::Resistant, damage_type));
        damage.add_where(self.has_defence(party, Defence::Vulnerable, damage_type), damage);
        ((!immune).then(damage), immune)
    }

    #[inline(always)]
    fn has_defence(&self, party: Party, defence: Defence, damage_type: &str) -> Mask<L> {
        self.stat(party, |ship| ship.house_keys().has(defence, damage_type)).gt(0)
    }

    /// Puts a ship out of the fight, unless it is out already.
    #[inline(always)]
    pub fn put_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let on = on & self.ships.get(party, HP).gt(0);
        self.ships.put_out(on, party, fate.fled);
        let has_sequel =
            self.recorder.is_some() || self.narrator().is_some() || self.house.has_vital_ships;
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
        on.iter().for_each(|lane| self.put_rest_out(lane, party, fate));
    }

    /// Reports each ship that has gone out. The loss of a vital ship puts out the rest of its side.
    #[simd]
    fn after_going_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        for lane in on.iter() {
            let seat = self.ships.seat(lane, party);
            if let Some(recorder) = &mut self.recorder {
                recorder.ship_out(self.ships.slot(lane), self.seating.squadron_of[seat], fate);
            }
            self.narrator().inspect(|narrator| narrator.ship_out(seat, fate));
            if self.template_in(lane, party).house_keys().vital && !fate.fled {
                self.put_rest_out(lane, party, WITH_ITS_VITAL_SHIP);
            }
        }
    }

    #[cold]
    fn put_rest_out(&mut self, lane: usize, party: Party, fate: &'static Fate) {
        let slot = self.ships.slot(lane);
        self.ships.put_rest_out(self.lanes, lane, party, &mut |seat| {
            if let Some(recorder) = &mut self.recorder {
                recorder.ship_out(slot, self.seating.squadron_of[seat], fate);
            }
            self.narrator.as_ref().inspect(|narrator| narrator.ship_out(seat, fate));
        });
    }
}
