//! Joins this game's rules to the rest of the kernel.

use std::sync::Arc;

use super::battle::{Battle, Fight};
use super::event::Happening;
use super::game::Repairs;
use super::plan::PILOT;
use super::{CrewOrder, Gauge, Rules, Ship, Variable, Vessel, VesselLanguage, explain, narrate};
use crate::fight::Party::Me;
use crate::fight::{self, Event, Tallies};
use crate::game::fingerprint;
use crate::lanes::{Col, Lanes, Mask};
use crate::narrator::Narrator;
use crate::policy::{Policy, PolicyLine};
use crate::seating::Seating;
use crate::{Catalog, Game, Lineup, Listing, Matchup, Word};

impl Vessel {
    /// Each ship has been fitted out, and each listing's policy is a place in `policies`.
    pub fn new(
        mut rules: Rules,
        ships: Vec<(Listing, Arc<Ship>)>,
        policies: Vec<(String, Policy<VesselLanguage>)>,
    ) -> Self {
        rules.creature_table =
            rules.critical_table.without(|effect| rules.creature_rerolls.contains(&effect));
        let (listings, ships): (_, Vec<_>) = ships.into_iter().unzip();
        let (names, policies) = policies.into_iter().unzip();
        let catalog = Catalog {
            ships: listings,
            policies: names,
            legend: &explain::LEGEND,
            round_limit: rules.round_limit,
        };
        Self { repairs: Repairs::new(&rules, &ships), rules, ships, policies, catalog }
    }
}

impl Game for Vessel {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn matchup(&self, seats: [&Lineup; 2]) -> Box<dyn Matchup + '_> {
        Box::new(Battle::new(self, seats, Seating::new(&self.catalog, seats)))
    }

    fn fingerprint(&self, seats: [&Lineup; 2]) -> u64 {
        fingerprint(&self.rules, seats, |squadron| {
            (&self.ships[squadron.ship], &self.policies[squadron.policy])
        })
    }

    fn cannot_hurt(&self, attacker: usize, target: usize) -> bool {
        self.heaviest_blow(&self.ships[attacker])
            .is_some_and(|blow| blow < self.ships[target].threshold)
    }

    fn lines(&self, policy: usize) -> Vec<PolicyLine> {
        self.policies[policy].lines()
    }
}

impl<'g> fight::Rules for Battle<'g> {
    type CrewOrder = CrewOrder;
    type Variable = Variable;

    #[inline(always)]
    fn take_turn<L: Lanes>(fight: &mut Fight<'_, 'g, L>, on: Mask<L>, _: usize) {
        fight.activation(on);
    }

    #[inline]
    fn end_round<L: Lanes>(_: &mut Fight<'_, 'g, L>, _: Mask<L>) {}

    #[inline(always)]
    fn act<L: Lanes>(
        fight: &mut Fight<'_, 'g, L>,
        on: Mask<L>,
        order: &CrewOrder,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L> {
        fight.act(on, *order, most, actions)
    }

    #[inline(always)]
    fn read<L: Lanes>(fight: &mut Fight<'_, 'g, L>, on: Mask<L>, variable: Variable) -> Col<L> {
        fight.read(on, variable)
    }

    fn status<L: Lanes>(fight: &Fight<'_, 'g, L>) -> String {
        narrate::status(
            |gauge| fight.gauge(Mask::only(fight.lanes, 0), Me, gauge).at(0),
            fight.cell(0, Me, PILOT) > 0,
        )
    }

    fn gauges<L: Lanes>(fight: &Fight<'_, 'g, L>) -> Vec<(&'static str, i64)> {
        Gauge::ALL
            .iter()
            .map(|&gauge| (gauge.name(), fight.gauge(Mask::only(fight.lanes, 0), Me, gauge).at(0)))
            .collect()
    }
}

impl<'g, L: Lanes> Event<L, Battle<'g>> for Happening<'_, L> {
    #[inline(always)]
    fn record(self, ledger: Tallies<L, Battle<'g>>) {
        explain::record(self, ledger);
    }

    fn tell(self, fight: &Fight<'_, 'g, L>, narrator: &Narrator) {
        narrate::tell(self, fight, narrator);
    }
}
