//! What a policy reads: a ship's stats as they now stand.

use fearless_simd_macros::simd;

use super::fields::{BREACHES, FIRES, TORN_SAILS};
use super::plan::Plan;
use super::{Fight, Gauge};
use crate::fight::Party;
use crate::fight::{HANDS, HP};
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn gauge(&self, on: Mask<L>, party: Party, gauge: Gauge) -> Col<L> {
        match gauge {
            Gauge::Hp => self.get(party, HP),
            Gauge::HpPercent => {
                self.get(party, HP).percent_of(self.stat(party, |plan| plan.ship.hp))
            }
            Gauge::Crew => self.get(party, HANDS),
            Gauge::CrewPercent => {
                self.get(party, HANDS).percent_of(self.stat(party, |plan| plan.ship.crew))
            }
            Gauge::Speed => self.speed(party),
            Gauge::Ships => self.ships_in(on, party),
            Gauge::Range => self.stat(party, |plan| plan.range),
            Gauge::Reach => self.stat(party, |plan| plan.reach),
            Gauge::SpellRange => Col::by_lane(on, |lane| self.spell_range(lane, party)),
            Gauge::Breaches => self.get(party, BREACHES),
            Gauge::Fires => self.get(party, FIRES),
            Gauge::TornSails => self.get(party, TORN_SAILS),
            Gauge::DexSave => self.as_crewed(on, party, |plan, _, named| plan.dex_save(named)),
            Gauge::BrokenGuns => Col::by_lane(on, |lane| {
                let racks = self.plan_in(lane, party).racks.iter();
                racks.map(|rack| i64::from(self.cell(lane, party, rack.broken).count_ones())).sum()
            }),
        }
    }

    #[inline(always)]
    pub(super) fn speed(&self, party: Party) -> Col<L> {
        let torn = self.get(party, TORN_SAILS).min(self.battle.sails_to_stop);
        let speed =
            self.modified(party, self.stat(party, |plan| plan.ship.speed), &self.house.speed)
                - torn * self.battle.rules.sails_torn_speed;
        let a_ship = !self.is_creature(party);
        speed
            .max(0)
            .halved(a_ship & self.half_hit_points(party))
            .halved(a_ship & self.short_handed(party))
    }

    #[inline(always)]
    fn half_hit_points(&self, party: Party) -> Mask<L> {
        self.get(party, HP).le(self.stat(party, |plan| plan.ship.hp / 2))
    }

    #[inline(always)]
    fn short_handed(&self, party: Party) -> Mask<L> {
        self.get(party, HANDS).lt(self.stat(party, |plan| plan.ship.crew_min))
    }

    #[inline(always)]
    pub(super) fn threshold(&self, party: Party) -> Col<L> {
        self.modified(party, self.stat(party, |plan| plan.ship.threshold), &self.house.threshold)
            .max(0)
    }

    /// A stat that depends on how many live aboard, and which named characters, if it has any.
    #[inline(always)]
    pub(super) fn as_crewed<T: Into<i64>>(
        &self,
        on: Mask<L>,
        party: Party,
        of: impl Fn(&Plan, u32, u128) -> T,
    ) -> Col<L> {
        let mut stat = self.stat(party, |plan| of(plan, 1, 0));
        for lane in (on & self.stat(party, |plan| !plan.officers.is_empty()).gt(0)).each() {
            let hands = self.hold(lane, party);
            stat.put(lane, of(self.plan_in(lane, party), hands.living(), hands.named()).into());
        }
        stat
    }

    #[inline(always)]
    pub(super) fn is_creature(&self, party: Party) -> Mask<L> {
        self.stat(party, |plan| plan.ship.creature).gt(0)
    }
}
