//! A vessel's stats as they stand at one moment of a fight, and the gauges that read them.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Condition;
use super::fields::{BREAK_LEVELS, FIRST_PILOT, GRAPPLED_BY, PILOT, SPARE_PILOT, STANCE, Stance};
use super::language::Gauge;
use super::template::Person;
use crate::condition::StockCondition;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party;

/// Gives, in each lane, a stat of the item that has that lane's `index` in `all`.
#[inline(always)]
pub(super) fn select_stat<L: Lanes, T, N: Into<i64>>(
    lanes: L,
    all: &[T],
    index: Col<L>,
    of: impl Fn(&T) -> N,
) -> Col<L> {
    let mut stat = Col::splat(lanes, of(&all[0]).into());
    for (other, item) in all.iter().enumerate().skip(1) {
        stat.set(index.eq(other), of(item).into());
    }
    stat
}

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn own_gauge(&self, on: Mask<L>, party: Party, gauge: Gauge) -> Col<L> {
        match gauge {
            Gauge::BreakLevels => self.ships.get(party, BREAK_LEVELS),
            Gauge::Grappled => self.grappled(on, party).then(1),
            Gauge::RamDamage => self.stat(party, |template| template.ship.ram_damage()),
            Gauge::CanTeleport => self.stat(party, |template| template.ship.can_teleport()),
            Gauge::Piloting => {
                let pilot = self.ships.get(party, PILOT);
                let first = self.stat(party, |template| template.first_pilot.bonus);
                let spare = self.stat(party, |template| template.spare_pilot.bonus);
                pilot.eq(FIRST_PILOT).then(first) + pilot.eq(SPARE_PILOT).then(spare)
            }
        }
    }

    #[inline(always)]
    pub(super) fn speed(&self, party: Party) -> Col<L> {
        let speed = self.stat(party, |template| template.ship.speed);
        self.modified(party, speed, &self.house.speed).max(0)
    }

    /// The lanes in which a ship is grappled. A grapple ends when the ship that made it is out.
    #[inline(always)]
    pub(super) fn grappled(&self, on: Mask<L>, party: Party) -> Mask<L> {
        let by = self.ships.get(party, GRAPPLED_BY);
        self.ships.still_in(on & by.gt(0), by - 1)
    }

    /// What a ship's stance adds to its AC, and to the AC of its hands.
    #[inline(always)]
    pub(super) fn defensive_bonus(&self, party: Party) -> Col<L> {
        self.ships.get(party, STANCE).eq(Stance::Defensive).then(self.matchup.rules.defensive_bonus)
    }

    #[inline(always)]
    pub(super) fn ac(&self, party: Party) -> Col<L> {
        let ac = self.modified(party, self.stat(party, |it| it.ship.ac), &self.house.ac);
        ac + self.defensive_bonus(party) - self.ships.get(party, Condition::RiggingSheared.field())
    }

    /// Gives a stat of whoever is acting aboard.
    #[inline(always)]
    pub(super) fn acting_hands_stat(&self, of: impl Fn(&Person) -> i32) -> Col<L> {
        select_stat(self.lanes, &self.template.people, self.acting_hand, of)
    }
}
