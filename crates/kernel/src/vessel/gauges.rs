//! What a policy reads: a vessel's stats as they now stand.

use fearless_simd_macros::simd;

use super::fields::{
    BREAK_LEVELS, DEFENSIVE, DISCORD, FIRE, FIRST_PILOT, GRAPPLED_BY, HARPOONED, PILOT, SHEARED,
    SPARE_PILOT, STANCE,
};
use super::plan::Person;
use super::{Fight, Gauge};
use crate::fight::Party::{self, Foe};
use crate::fight::{HANDS, HP};
use crate::lanes::{Col, Lanes, Mask};

/// A stat of the one among `all` whose place each lane holds.
#[inline(always)]
pub(super) fn each_own<L: Lanes, T, N: Into<i64>>(
    lanes: L,
    all: &[T],
    place: Col<L>,
    of: impl Fn(&T) -> N,
) -> Col<L> {
    let mut stat = Col::all(lanes, of(&all[0]).into());
    for (at, one) in all.iter().enumerate().skip(1) {
        stat.set(place.eq(at), of(one).into());
    }
    stat
}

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
            Gauge::Discord => self.get(party, DISCORD),
            Gauge::Fire => self.get(party, FIRE),
            Gauge::Sheared => self.get(party, SHEARED),
            Gauge::Harpooned => self.get(party, HARPOONED),
            Gauge::BreakLevels => self.get(party, BREAK_LEVELS),
            Gauge::Grappled => self.grappled(on, party).then(1),
            Gauge::Threshold => self.threshold(party),
            Gauge::RamDamage => self.stat(party, |plan| plan.ship.ram_damage()),
            Gauge::CanTeleport => self.stat(party, |plan| plan.ship.can_teleport()),
            Gauge::Piloting => {
                let pilot = self.get(party, PILOT);
                pilot.eq(FIRST_PILOT).then(self.stat(party, |plan| plan.first_pilot.bonus))
                    + pilot.eq(SPARE_PILOT).then(self.stat(party, |plan| plan.spare_pilot.bonus))
            }
        }
    }

    #[inline(always)]
    pub(super) fn speed(&self, party: Party) -> Col<L> {
        self.modified(party, self.stat(party, |plan| plan.ship.speed), &self.house.speed).max(0)
    }

    /// A grapple ends when the ship that made it is out.
    #[inline(always)]
    pub(super) fn grappled(&self, on: Mask<L>, party: Party) -> Mask<L> {
        let by = self.get(party, GRAPPLED_BY);
        self.still_in(on & by.gt(0), by - 1)
    }

    /// What the foe's stance adds to its AC, and to that of its hands.
    #[inline(always)]
    pub(super) fn foes_defence(&self) -> Col<L> {
        self.get(Foe, STANCE).eq(DEFENSIVE).then(self.battle.rules.defensive_bonus)
    }

    #[inline(always)]
    pub(super) fn foes_ac(&self) -> Col<L> {
        self.modified(Foe, self.stat(Foe, |plan| plan.ship.ac), &self.house.ac)
            + self.foes_defence()
            - self.get(Foe, SHEARED)
    }

    #[inline(always)]
    pub(super) fn threshold(&self, party: Party) -> Col<L> {
        self.modified(party, self.stat(party, |plan| plan.ship.threshold), &self.house.threshold)
            .max(0)
    }

    /// A stat of whoever is acting.
    #[inline(always)]
    pub(super) fn workers(&self, of: impl Fn(&Person) -> i32) -> Col<L> {
        each_own(self.lanes, &self.plan.people, self.worker, of)
    }
}
