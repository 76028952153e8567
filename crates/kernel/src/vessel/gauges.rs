//! What a policy reads: a vessel's stats as they now stand.

use fearless_simd_macros::simd;

use super::plan::{
    BREAK_LEVELS, DEFENSIVE, DISCORD, FIRE, GRAPPLED_BY, HARPOONED, Person, SHEARED, STANCE,
};
use super::{Fight, Gauge, Variable};
use crate::fight::Party::{self, Foe, Me};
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
    pub(super) fn read(&mut self, on: Mask<L>, variable: Variable) -> Col<L> {
        match variable {
            Variable::Round => self.round,
            Variable::Own(gauge) => self.gauge(on, Me, gauge),
            Variable::Foe(gauge) => {
                self.find_weakest(on);
                self.gauge(on, Foe, gauge)
            }
        }
    }

    #[simd]
    pub(super) fn gauge(&self, on: Mask<L>, party: Party, gauge: Gauge) -> Col<L> {
        match gauge {
            Gauge::Hp => self.get(party, HP),
            Gauge::HpPercent => {
                self.get(party, HP).percent_of(self.stat(party, |plan| plan.ship.hp))
            }
            Gauge::Crew => self.get(party, HANDS),
            Gauge::Speed => self.stat(party, |plan| plan.ship.speed),
            Gauge::Ships => self.ships_in(on, party),
            Gauge::Discord => self.get(party, DISCORD),
            Gauge::Fire => self.get(party, FIRE),
            Gauge::Sheared => self.get(party, SHEARED),
            Gauge::Harpooned => self.get(party, HARPOONED),
            Gauge::BreakLevels => self.get(party, BREAK_LEVELS),
            Gauge::Grappled => self.grappled(on, party).then(1),
        }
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
        self.stat(Foe, |plan| plan.ship.ac) + self.foes_defence() - self.get(Foe, SHEARED)
    }

    /// A stat of whoever is acting.
    #[inline(always)]
    pub(super) fn workers(&self, of: impl Fn(&Person) -> i32) -> Col<L> {
        each_own(self.lanes, &self.plan.people, self.worker, of)
    }
}
