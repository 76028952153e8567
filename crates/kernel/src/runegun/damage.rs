//! A hit on a ship: its threshold, and the Ship Damage Table.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::Bank;
use super::event::{Happening, Source};
use super::fields::{BREACHES, EVADING, FIRES, HELM_STOPPED, STANCE, TORN_SAILS};
use super::plan::Plan;
use super::spec::Mishap;
use crate::dice::{Cup, Edges, Purpose, Reason, Stream};
use crate::fight::Party::{self, Foe};
use crate::house::Gift;
use crate::lanes::{Col, Lanes, Mask};

#[derive(Clone, Copy)]
pub(super) struct Hit<'h, L: Lanes> {
    pub source: Source,
    pub damage: Col<L>,
    pub damage_type: &'h str,
    /// Only a gun's count.
    pub critical: Mask<L>,
    pub harmless_to_ships: bool,
}

/// The set bit that has `passed_over` others below it, found with no branch.
#[inline(always)]
fn nth_bit(bits: i32, passed_over: u32) -> i32 {
    let widen = |place: u32, step: u32| {
        place + step * u32::from((bits & ((1 << (place + step)) - 1)).count_ones() <= passed_over)
    };
    1 << [8, 4, 2, 1].into_iter().fold(0, widen)
}

impl<L: Lanes> Fight<'_, '_, L> {
    /// Returns the HP that it takes.
    #[inline(always)]
    pub(super) fn hit(&mut self, on: Mask<L>, party: Party, hit: Hit<L>, dice: &Cup<L>) -> Col<L> {
        let (rules, a_ship) = (self.battle.rules, !self.is_creature(party));
        let (taken, immune) = self.gets_through(party, &hit);
        let still_in = self.take_damage(on, party, hit.source, [hit.damage, taken], immune);
        let critical = if rules.crit_below_threshold_rolls {
            hit.critical
        } else {
            hit.critical & taken.gt(0)
        };
        let rolls = still_in & a_ship & (critical | taken.ge(rules.damage_table_at));
        if self.battle.table.total() > 0 && !rolls.is_empty() {
            self.ship_damage_table(rolls, party, dice);
        }
        taken
    }

    /// What is left of a hit after a ship's defences and its threshold, and where it is immune.
    #[inline(always)]
    pub(super) fn gets_through(&self, party: Party, hit: &Hit<L>) -> (Col<L>, Mask<L>) {
        let (damage, immune) = self.defend(party, hit.damage_type, hit.damage);
        let immune = immune | (!self.is_creature(party)).when(hit.harmless_to_ships);
        let threshold = self.threshold(party);
        let past = if self.battle.rules.threshold_subtracts { damage - threshold } else { damage };
        ((damage.ge(threshold) & !immune).then(past), immune)
    }

    /// All damage to a ship ends here. Returns the lanes in which it is still in.
    #[inline(always)]
    pub(super) fn take_damage(
        &mut self,
        on: Mask<L>,
        party: Party,
        source: Source,
        [damage, taken]: [Col<L>; 2],
        immune: Mask<L>,
    ) -> Mask<L> {
        let taken = on.then(taken);
        self.see(on, Happening::Hit { party, source, damage, taken, immune });
        self.lose_hp(on, party, taken, source.wreck())
    }

    #[simd]
    fn ship_damage_table(&mut self, on: Mask<L>, party: Party, dice: &Cup<L>) {
        let table = &self.battle.table;
        let total = Col::all(self.lanes, table.total());
        let (face, one) =
            (dice.pick(on, Purpose::Table, total, table.total()), Col::all(self.lanes, 1));
        for &(result, ref faces) in table.faces() {
            let on = on & face.ge(faces.start) & face.lt(faces.end);
            self.see(on, Happening::Table { party, result });
            match result {
                Gift::Stock(mishap) => self.mishap(on, party, mishap, one, dice),
                Gift::Effect(effect) => self.gain_effect(on, party, effect, one),
            }
        }
    }

    /// A house rule's way to a mishap.
    #[simd]
    pub(super) fn inflict(
        &mut self,
        on: Mask<L>,
        party: Party,
        mishap: Mishap,
        levels: Col<L>,
        dice: &Cup<L>,
    ) {
        self.mishap(on, party, mishap, levels, dice);
    }

    #[inline(always)]
    fn mishap(&mut self, on: Mask<L>, party: Party, mishap: Mishap, levels: Col<L>, dice: &Cup<L>) {
        match mishap {
            Mishap::SailsTorn if !self.battle.rules.sails_stack => {
                self.set(on, party, TORN_SAILS, 1)
            }
            Mishap::SailsTorn => self.gain(on, party, TORN_SAILS, levels),
            Mishap::FireOnDeck => self.gain(on, party, FIRES, levels),
            Mishap::HullBreach => self.gain(on, party, BREACHES, levels),
            Mishap::HelmShaken => self.helm_shaken(on, party, dice),
            Mishap::GunKnockedOut => {
                for lane in on.each() {
                    self.gun_knocked_out(lane, party, dice.stream(lane, Purpose::Result));
                }
            }
            Mishap::CrewHit => {
                for lane in on.each() {
                    self.crew_hit(lane, party, dice.stream(lane, Purpose::Result));
                }
            }
        }
    }

    #[inline(always)]
    fn gun_knocked_out(&mut self, lane: usize, party: Party, mut dice: Stream) {
        let plan = self.plan_in(lane, party);
        let working = |bank: &Bank| bank.mounts & !self.cell(lane, party, bank.rack.broken) as i32;
        let count: u32 = plan.mounted.iter().map(|bank| working(bank).count_ones()).sum();
        if count == 0 {
            return;
        }
        let mut passed_over = dice.pick(count);
        for bank in &plan.mounted {
            let guns = working(bank);
            if passed_over < guns.count_ones() {
                let mount = Bank { mounts: nth_bit(guns, passed_over), ..*bank };
                self.put(lane, party, bank.rack.broken, bank.mounts & !guns | mount.mounts);
                self.douse(lane, party, mount);
                return self.see_in(lane, Happening::Broke { party, mount });
            }
            passed_over -= guns.count_ones();
        }
    }

    #[inline(always)]
    fn helm_shaken(&mut self, on: Mask<L>, party: Party, dice: &Cup<L>) {
        let con_save = |plan: &Plan, living, named| {
            plan.person(plan.at_the_helm(living, named)).stats.con_save
        };
        let (bonus, dc) = (self.as_crewed(on, party, con_save), self.battle.rules.helm_save_dc);
        let d20 = dice.d20(on, Purpose::Result, Edges::plain(self.lanes), bonus, dc);
        self.see(on, Happening::PilotSaved { party, d20: &d20 });
        self.set(on & !d20.passed(), party, HELM_STOPPED, 1);
    }

    /// The foe's own, with Advantage from Evade. Returns the lanes in which it succeeds.
    #[simd]
    pub(super) fn dex_save(&mut self, on: Mask<L>, dc: i32, dice: &Cup<L>) -> Mask<L> {
        if on.is_empty() {
            return on;
        }
        let edges =
            Edges::plain(self.lanes).helped(self.get(Foe, STANCE).eq(EVADING), Reason::Evade);
        let d20 = dice.d20(
            on,
            Purpose::Save,
            edges,
            self.as_crewed(on, Foe, |plan, _, named| plan.dex_save(named)),
            dc,
        );
        self.see(on, Happening::DexSave { party: Foe, hand: None, check: d20.at(0) });
        on & d20.passed()
    }
}
