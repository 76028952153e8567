//! Gauges: the numbers that a policy or a house rule can read of a ship.

use fearless_simd_macros::simd;

use super::matchup::ShipTemplate;
use super::rules::{Condition, OwnGauge, Rules};
use super::state::Fight;
use crate::condition::StockCondition;
use crate::lanes::{Col, Lanes, Mask};
use crate::narrator::describe_count;
use crate::policy::{CommonGauge, Gauge, Language, gauge_names};
use crate::ships::{HANDS, HP, POSITION, Party};

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    #[inline(always)]
    pub(super) fn gauge(&self, on: Mask<L>, party: Party, gauge: Gauge<OwnGauge<M>>) -> Col<L> {
        match gauge {
            Gauge::Levels(field) => self.ships.get(party, field),
            Gauge::Common(gauge) => self.common_gauge(on, party, gauge),
            Gauge::Own(gauge) => M::own_gauge(self, on, party, gauge),
        }
    }

    #[simd]
    fn common_gauge(&self, on: Mask<L>, party: Party, gauge: CommonGauge) -> Col<L> {
        match gauge {
            CommonGauge::Hp => self.ships.get(party, HP),
            CommonGauge::HpPercent => {
                self.ships.get(party, HP).percent_of(self.stat(party, |ship| ship.layout().full_hp))
            }
            CommonGauge::Crew => self.ships.get(party, HANDS),
            CommonGauge::CrewPercent => self
                .ships
                .get(party, HANDS)
                .percent_of(self.stat(party, |ship| ship.layout().full_crew)),
            CommonGauge::Speed => M::speed(self, party),
            CommonGauge::Ac => M::ac(self, party),
            CommonGauge::Threshold => self.threshold(party),
            CommonGauge::Ships => self.ships.count_still_in(on, party),
        }
    }

    /// Reads a gauge or an effect of the acting ship in the first lane, by its name.
    fn gauge_named(&self, name: &str) -> i64 {
        let read = |gauge| self.gauge(Mask::single(self.lanes, 0), Party::Me, gauge).lane(0);
        self.house.gauge(name).map_or(0, read)
    }

    /// Lists all that can be read of the acting ship in the first lane, for a scripted test.
    pub fn all_gauges(&self) -> Vec<(String, i64)> {
        let effects = self.house.effects.iter().map(|effect| effect.spec.name.as_str());
        let names = gauge_names::<M::Language>().into_iter().chain(effects);
        let position =
            M::Language::HAS_DISTANCE.then(|| ("position".into(), self[POSITION].lane(0)));
        names.map(|name| (name.into(), self.gauge_named(name))).chain(position).collect()
    }

    /// Describes the acting ship's hands and then these conditions, as in ", 5 hands, 1 breach".
    pub fn describe_hands_and(&self, conditions: &[Condition<M>]) -> String {
        let gauges = conditions.iter().filter_map(|condition| condition.spec().gauge);
        let counts = [("crew", ["hand", "hands"])].into_iter().chain(gauges);
        counts.map(|(name, nouns)| describe_count(self.gauge_named(name), nouns)).collect()
    }
}
