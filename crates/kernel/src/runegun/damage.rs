//! A hit on a ship: its threshold, and the Ship Damage Table.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::MountSet;
use super::conditions::Mishap;
use super::event::{Event, Source};
use super::fields::{STANCE, Stance};
use crate::condition::StockCondition;
use crate::dice::{LaneDice, Purpose, Reason, RollModes, Stream};
use crate::house::ConditionRef;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{self, Foe};

#[derive(Clone, Copy)]
pub(super) struct Hit<'h, L: Lanes> {
    pub source: Source,
    pub damage: Col<L>,
    pub damage_type: &'h str,
    /// The lanes in which the hit is a gun's critical. No other critical rolls on the damage table.
    pub critical: Mask<L>,
    pub harmless_to_ships: bool,
}

impl<L: Lanes> Fight<'_, '_, L> {
    /// Deals a hit to a ship, and rolls on the damage table if the hit calls for that. Returns the HP lost.
    #[inline(always)]
    pub(super) fn hit(
        &mut self,
        on: Mask<L>,
        party: Party,
        hit: Hit<L>,
        dice: &LaneDice<L>,
    ) -> Col<L> {
        let (rules, is_a_ship) = (self.matchup.rules, !self.is_creature(party));
        let (dealt, immune) = self.damage_after_defences(party, &hit);
        let (still_in, taken) =
            self.take_damage(on, party, hit.source, [hit.damage, dealt], immune);
        let critical = if rules.crit_below_threshold_rolls {
            hit.critical
        } else {
            hit.critical & taken.gt(0)
        };
        let rolls = still_in & is_a_ship & (critical | taken.ge(rules.damage_table_at));
        if self.matchup.damage_table.total() > 0 && !rolls.is_empty() {
            self.ship_damage_table(rolls, party, dice);
        }
        taken
    }

    /// Returns what is left of a hit after a ship's defences and its threshold, and where the ship is immune.
    #[inline(always)]
    pub(super) fn damage_after_defences(&self, party: Party, hit: &Hit<L>) -> (Col<L>, Mask<L>) {
        let (damage, immune) = self.apply_defences(party, hit.damage_type, hit.damage);
        let immune = immune | (!self.is_creature(party)).only_if(hit.harmless_to_ships);
        let threshold = self.threshold(party);
        let past = if self.matchup.rules.threshold_subtracts { damage - threshold } else { damage };
        ((damage.ge(threshold) & !immune).then(past), immune)
    }

    /// Takes HP from a ship for any of this game's own rules. `damage` is as it was rolled, and as it is after
    /// defences. Returns the lanes in which the ship is still in, and the HP that it lost.
    #[inline(always)]
    pub(super) fn take_damage(
        &mut self,
        on: Mask<L>,
        party: Party,
        source: Source,
        damage: [Col<L>; 2],
        immune: Mask<L>,
    ) -> (Mask<L>, Col<L>) {
        let hit = self.apply_shields(on, party, damage, immune);
        self.emit(on, Event::Hit { party, source, hit });
        (self.lose_hp(on, party, hit.taken, source.fate()), hit.taken)
    }

    #[simd]
    fn ship_damage_table(&mut self, on: Mask<L>, party: Party, dice: &LaneDice<L>) {
        let (table, one) = (&self.matchup.damage_table, Col::splat(self.lanes, 1));
        let face =
            dice.pick(on, Purpose::Table, Col::splat(self.lanes, table.total()), table.total());
        for &(result, ref faces) in table.faces() {
            let on = on & face.ge(faces.start) & face.lt(faces.end);
            self.emit(on, Event::Table { party, result });
            match result {
                ConditionRef::Stock(mishap) => {
                    self.inflict(self.may_gain(on, party, result), party, mishap, one, dice)
                }
                ConditionRef::Effect(_) => self.gain_condition(on, party, result, one),
            }
        }
    }

    /// Applies a mishap, from the damage table or a house rule. One with levels needs no arm of its own here.
    #[inline(always)]
    pub(super) fn inflict(
        &mut self,
        on: Mask<L>,
        party: Party,
        mishap: Mishap,
        levels: Col<L>,
        dice: &LaneDice<L>,
    ) {
        match mishap {
            Mishap::SailsTorn if !self.matchup.rules.sails_stack => {
                self.ships.set(on, party, mishap.field(), 1)
            }
            Mishap::HelmShaken => self.helm_shaken(on, party, dice),
            Mishap::GunKnockedOut => {
                for lane in on.iter() {
                    self.gun_knocked_out(lane, party, dice.stream(lane, Purpose::Result));
                }
            }
            Mishap::CrewHit => {
                for lane in on.iter() {
                    self.crew_hit(lane, party, dice.stream(lane, Purpose::Result));
                }
            }
            _ => self.add_levels(on, party, mishap.field(), levels),
        }
    }

    /// Breaks a random one of the ship's working guns.
    #[inline(always)]
    fn gun_knocked_out(&mut self, lane: usize, party: Party, mut dice: Stream) {
        let sets = &self.template_in(lane, party).breakable;
        let broken = |set: &MountSet| self.ships.get_in(lane, party, set.fields.broken);
        let count: u32 = sets.iter().map(|set| set.without(broken(set)).count()).sum();
        if count == 0 {
            return;
        }
        let mut index = dice.pick(count);
        for set in sets {
            let working = set.without(broken(set));
            if index < working.count() {
                let mount = working.nth(index);
                self.ships.set_in(
                    lane,
                    party,
                    set.fields.broken,
                    broken(set) | i64::from(mount.bits),
                );
                self.put_out_lamp(lane, party, mount);
                return self.emit_in(lane, Event::KnockedOut { party, mount });
            }
            index -= working.count();
        }
    }

    /// The helm stops, unless whoever is at it makes a Con save.
    #[inline(always)]
    fn helm_shaken(&mut self, on: Mask<L>, party: Party, dice: &LaneDice<L>) {
        let (bonus, dc) = (self.con_save(on, party), self.matchup.rules.helm_save_dc);
        let d20 = dice.d20(on, Purpose::Result, RollModes::normal(self.lanes), bonus, dc);
        self.emit(on, Event::PilotSaved { party, d20: &d20 });
        self.ships.set(on & !d20.passed(), party, Mishap::HelmShaken.field(), 1);
    }

    /// The foe itself makes a Dex save, with Advantage from Evade. Returns the lanes in which it succeeds.
    #[simd]
    pub(super) fn dex_save(&mut self, on: Mask<L>, dc: i32, dice: &LaneDice<L>) -> Mask<L> {
        if on.is_empty() {
            return on;
        }
        let is_evading = self.ships.get(Foe, STANCE).eq(Stance::Evading);
        let modes = RollModes::normal(self.lanes).with_advantage(is_evading, Reason::Evade);
        let bonus = self.crew_stat(on, Foe, |foe, living| foe.dex_save(living));
        let d20 = dice.d20(on, Purpose::Save, modes, bonus, dc);
        self.emit(on, Event::DexSave { party: Foe, hand: None, check: d20.lane(0) });
        on & d20.passed()
    }
}
