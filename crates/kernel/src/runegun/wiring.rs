//! Joins this game's rules to the rest of the kernel.

use std::sync::Arc;

use super::battle::{Battle, Fight};
use super::event::Happening;
use super::task::Task;
use super::{Gauge, Rules, RuneGun, RuneGunLanguage, Ship, Variable, explain, narrate};
use crate::fight::Party::Me;
use crate::fight::{self, Event, POSITION, Tallies};
use crate::game::fingerprint;
use crate::lanes::{Col, Lanes, Mask};
use crate::narrator::Narrator;
use crate::policy::{Policy, PolicyLine};
use crate::seating::Seating;
use crate::{Catalog, Game, Lineup, Listing, Matchup, Word};

impl RuneGun {
    /// Each ship has been fitted out, and each listing's policy is a place in `policies`.
    pub fn new(
        rules: Rules,
        ships: Vec<(Listing, Arc<Ship>)>,
        policies: Vec<(String, Policy<RuneGunLanguage>)>,
    ) -> Self {
        let ((listings, ships), (names, policies)) =
            (ships.into_iter().unzip(), policies.into_iter().unzip());
        let catalog = Catalog {
            ships: listings,
            policies: names,
            legend: &explain::LEGEND,
            round_limit: rules.round_limit,
        };
        Self { rules, ships, policies, catalog }
    }
}

impl Game for RuneGun {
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
    type CrewOrder = Task;
    type Variable = Variable;

    #[inline(always)]
    fn take_turn<L: Lanes>(fight: &mut Fight<'_, 'g, L>, on: Mask<L>, turn: usize) {
        match (turn, fight.plan.outfit.turns[turn].officer) {
            (0, _) => fight.pilot_turn(on),
            (_, None) => fight.crew_turn(on),
            (_, Some(officer)) => fight.officer_turn(on, officer),
        }
    }

    #[inline(always)]
    fn end_round<L: Lanes>(fight: &mut Fight<'_, 'g, L>, on: Mask<L>) {
        fight.end_of_round(on);
    }

    #[inline(always)]
    fn act<L: Lanes>(
        fight: &mut Fight<'_, 'g, L>,
        on: Mask<L>,
        task: &Task,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L> {
        fight.act(on, task, most, actions)
    }

    #[inline(always)]
    fn read<L: Lanes>(fight: &mut Fight<'_, 'g, L>, on: Mask<L>, variable: Variable) -> Col<L> {
        fight.read(on, variable)
    }

    fn status<L: Lanes>(fight: &Fight<'_, 'g, L>) -> String {
        narrate::status(|gauge| fight.gauge(Mask::only(fight.lanes, 0), Me, gauge).at(0))
    }

    fn gauges<L: Lanes>(fight: &Fight<'_, 'g, L>) -> Vec<(&'static str, i64)> {
        let read = |&gauge: &Gauge| {
            (gauge.name(), fight.gauge(Mask::only(fight.lanes, 0), Me, gauge).at(0))
        };
        Gauge::ALL.iter().map(read).chain([("position", fight[POSITION].at(0))]).collect()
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
