//! Joins this game's rules to the rest of the kernel.

use std::sync::Arc;

use super::battle::{Battle, Fight};
use super::event::Happening;
use super::fields::{PILOT, STANCE};
use super::game::Repairs;
use super::measures::{Counted, LEGEND};
use super::plan::Plan;
use super::{
    Condition, CrewOrder, Gauge, PilotOrder, Rules, Ship, Vessel, VesselLanguage, explain, narrate,
};
use crate::dice::{Cup, Stream};
use crate::fight::Party::{self, Me};
use crate::fight::{self, Event, Tallies};
use crate::game::fingerprint;
use crate::house::Effect;
use crate::lanes::{Col, Lanes, Mask};
use crate::narrator::Narrator;
use crate::policy::{Policy, PolicyLine};
use crate::seating::Seating;
use crate::{Catalog, Company, Game, Lineup, Listing, Matchup, Power, Word};

impl Vessel {
    /// Each ship has been fitted out, and each listing's policy is a place in `policies`.
    pub fn new(
        rules: Rules,
        effects: Vec<Arc<Effect>>,
        ships: Vec<(Listing, Arc<Ship>)>,
        policies: Vec<(String, Policy<VesselLanguage>)>,
    ) -> Self {
        let (listings, ships): (_, Vec<_>) = ships.into_iter().unzip();
        let (names, policies) = policies.into_iter().unzip();
        let catalog = Catalog {
            ships: listings,
            policies: names,
            effects: effects.iter().map(|effect| effect.name.clone()).collect(),
            legend: &LEGEND,
            round_limit: rules.round_limit,
        };
        Self { repairs: Repairs::new(&rules, &ships), rules, effects, ships, policies, catalog }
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
        fingerprint(&(&self.rules, &self.effects), seats, |squadron| {
            (&self.ships[squadron.ship], &self.policies[squadron.policy])
        })
    }

    fn cannot_hurt(&self, attacker: usize, target: usize) -> bool {
        let (attacker, target) = (&self.ships[attacker], &self.ships[target]);
        let is_plain = self.effects.is_empty() && target.traits.vulnerabilities.is_empty();
        is_plain && self.heaviest_blow(attacker).is_some_and(|blow| blow < target.threshold)
    }

    fn company(&self, ship: usize) -> Company {
        let ship = &self.ships[ship];
        let powers = ship.ability.iter().map(|ability| Power {
            name: ability.kind.name().replace('_', " "),
            owner: None,
            order: PilotOrder::Ability.name(),
            uses: ability.uses,
        });
        Company {
            characters: ship.officers.iter().map(|officer| officer.name.clone()).collect(),
            powers: powers.collect(),
        }
    }

    fn lines(&self, policy: usize) -> Vec<PolicyLine> {
        self.policies[policy].lines()
    }
}

impl<'g> fight::Rules for Battle<'g> {
    #[inline(always)]
    fn take_turn<L: Lanes>(fight: &mut Fight<'_, 'g, L>, on: Mask<L>, _: usize) {
        fight.activation(on);
    }

    #[inline]
    fn end_round<L: Lanes>(_: &mut Fight<'_, 'g, L>, _: Mask<L>) {}

    fn status<L: Lanes>(fight: &Fight<'_, 'g, L>) -> String {
        narrate::status(
            |gauge| fight.gauge(Mask::only(fight.lanes, 0), Me, gauge).at(0),
            fight.cell(0, Me, STANCE),
            fight.cell(0, Me, PILOT) > 0,
        )
    }
}

impl<'g> fight::Hooks for Battle<'g> {
    const HOUSE_DAMAGE: usize = Counted::HouseRules as usize;
    type CrewOrder = CrewOrder;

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
    fn gauge<L: Lanes>(
        fight: &Fight<'_, 'g, L>,
        on: Mask<L>,
        party: Party,
        gauge: Gauge,
    ) -> Col<L> {
        fight.gauge(on, party, gauge)
    }

    #[inline(always)]
    fn inflict<L: Lanes>(
        fight: &mut Fight<'_, 'g, L>,
        on: Mask<L>,
        party: Party,
        stock: Condition,
        levels: Col<L>,
        dice: &Cup<L>,
    ) {
        fight.inflict(on, party, stock, levels, dice);
    }

    fn lose_a_hand<L: Lanes>(
        fight: &mut Fight<'_, 'g, L>,
        lane: usize,
        party: Party,
        dice: &mut Stream,
    ) {
        fight.lose_a_hand(lane, party, dice);
    }

    fn ignores(&self, _: &Plan, _: &str) -> bool {
        false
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
