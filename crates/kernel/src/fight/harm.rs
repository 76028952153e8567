//! The one way that a ship's HP changes, and the one way that it goes out.

use fearless_simd_macros::simd;

use super::{Battle, Fight, HP, Party};
use crate::house::Defence;
use crate::lanes::{Col, Lanes, Mask, Operand};
use crate::outcome::Fate;

const WITH_ITS_VITAL_SHIP: &Fate = &Fate::lost("lost with its side's vital ship");

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    /// Zero Hit Points: the ship meets `fate`. Returns the lanes of `on` in which it is still in.
    #[inline(always)]
    pub fn lose_hp(
        &mut self,
        on: Mask<L>,
        party: Party,
        lost: Col<L>,
        fate: &'static Fate,
    ) -> Mask<L> {
        let left = self.get(party, HP) - lost;
        let afloat = on & left.gt(0);
        self.set_hp(afloat & lost.gt(0), party, left);
        self.put_out(on & !afloat, party, fate);
        afloat
    }

    /// A ship regains HP, up to its full number. Returns how many.
    #[inline(always)]
    pub fn heal(&mut self, on: Mask<L>, party: Party, hp: Col<L>) -> Col<L> {
        let had = self.get(party, HP);
        let healed = on.then(hp.min(self.stat(party, |plan| plan.as_ref().full_hp) - had));
        self.set_hp(on, party, had + healed);
        healed
    }

    /// What is left of some damage after a ship's own immunities, resistances and vulnerabilities, and
    /// the lanes in which it is immune.
    #[inline(always)]
    pub fn defend(&self, party: Party, damage_type: &str, damage: Col<L>) -> (Col<L>, Mask<L>) {
        if self.house.has_defences {
            self.defences(self.lanes, party, damage_type, damage)
        } else {
            (damage, Mask::none(self.lanes))
        }
    }

    #[simd]
    fn defences(
        &self,
        _lanes: L,
        party: Party,
        damage_type: &str,
        damage: Col<L>,
    ) -> (Col<L>, Mask<L>) {
        let immune =
            self.stat(party, |plan| B::traits(plan).has(Defence::Immune, damage_type)).gt(0);
        let mut damage = damage.halved(
            self.stat(party, |plan| B::traits(plan).has(Defence::Resistant, damage_type)).gt(0),
        );
        damage.raise(
            self.stat(party, |plan| B::traits(plan).has(Defence::Vulnerable, damage_type)).gt(0),
            damage,
        );
        ((!immune).then(damage), immune)
    }

    #[inline(always)]
    fn set_hp(&mut self, on: Mask<L>, party: Party, hp: impl Operand<L>) {
        self.set(on, party, HP, hp);
        if let Some(fleets) = &mut self.fleets {
            fleets.uncharted[party as usize] |= on.bits();
        }
    }

    /// It does nothing to a ship that is already out.
    #[inline(always)]
    pub fn put_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let on = on & self.get(party, HP).gt(0);
        self.set_hp(on, party, 0);
        if self.fleets.is_none() {
            self.over |= on;
            self.fled[self.side_of(party) as usize] |= on.when(fate.fled);
        }
        if (self.fleets.is_some() || self.ledger.is_some()) && !on.is_empty() {
            self.strike_off(on, party, fate);
        }
    }

    #[simd]
    fn strike_off(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        let (side, mut over) = (self.side_of(party), 0);
        self.disengage(on, party, Mask::none(self.lanes));
        for lane in on.each() {
            let (seat, duel) = (self.seat(lane, party), self.duel_mut(lane));
            duel.ships[side as usize] -= 1;
            duel.fled[side as usize] |= fate.fled;
            duel.fate = fate;
            self.ledger.iter_mut().for_each(|ledger| ledger.out(self.seating.kind_of[seat], fate));
            if let Some(fleets) = &mut self.fleets {
                fleets.put(lane, party, HP, 0);
                fleets.chart.strike_off(self.duel_in[lane] as usize, side, seat);
            }
            if let Some(narrator) = self.listener() {
                narrator.say(1, format!("{} is {}", narrator.name(seat), fate.told));
            }
            if B::traits(self.plan_in(lane, party)).vital && !fate.fled {
                self.rout(lane, party, WITH_ITS_VITAL_SHIP);
            }
            over |= u64::from(self.duel(lane).ships[side as usize] == 0) << lane;
        }
        self.over |= Mask::from_bits(self.lanes, over);
        if let Some(fleets) = &mut self.fleets {
            fleets.has_weakest &= !on;
            fleets.has_nearest &= !on;
            fleets.sighted &= !on;
        }
    }

    /// Every ship of a party's side is out.
    #[inline(always)]
    pub fn put_side_out(&mut self, on: Mask<L>, party: Party, fate: &'static Fate) {
        self.put_out(on, party, fate);
        on.each().for_each(|lane| self.rout(lane, party, fate));
        self.over |= on;
    }

    /// The party is out, and so now is the rest of its side, none of which is in any lane.
    #[cold]
    fn rout(&mut self, lane: usize, party: Party, fate: &'static Fate) {
        let (side, duel) = (self.side_of(party), self.duel_in[lane] as usize);
        let Some(fleets) = &mut self.fleets else { return };
        for seat in self.seating.seats(side) {
            if fleets.sink(duel, side, seat) {
                (self.duels[duel].ships[side as usize], self.duels[duel].fate) = (0, fate);
                let kind = self.seating.kind_of[seat];
                self.ledger.iter_mut().for_each(|ledger| ledger.out(kind, fate));
                self.narrator.as_ref().inspect(|narrator| {
                    narrator.say(1, format!("{} is {}", narrator.name(seat), fate.told))
                });
            }
        }
    }

    /// For a rule that works one lane at a time.
    #[simd]
    #[cold]
    pub fn put_out_in(&mut self, lanes: L, lane: usize, party: Party, fate: &'static Fate) {
        self.put_out(Mask::only(lanes, lane), party, fate);
    }
}
