//! What one side knows of a fight before it starts: enough to drop the lines of its policies that
//! can never run, and the conditions that always hold.

use super::drill::Drillbook;
use super::gun_set::GunSet;
use super::plan::{Heeds, PilotStep, Plan, Station};
use super::spec::{Mishap, Role, Ship};
use super::{CrewOrder, Gauge, PilotOrder, RuneGun, Variable};
use crate::policy::{Bounds, Expr, Order};
use crate::{Lineup, Squadron, Word};

pub(super) struct Foresight<'a, 'b> {
    game: &'a RuneGun,
    own: &'b Lineup,
    /// By gauge.
    foe: Vec<Bounds>,
    foe_shuns_lamplight: bool,
    foe_has_lamps: bool,
    foe_may_be_a_creature: bool,
}

impl<'a, 'b> Foresight<'a, 'b> {
    pub fn new(game: &'a RuneGun, own: &'b Lineup, enemy: &Lineup) -> Self {
        let enemies = || enemy.squadrons.iter().map(|squadron| &game.ships[squadron.ship]);
        let foe = |&gauge| Bounds::covering(enemies().map(|ship| bounds(ship, enemy, gauge)));
        let mut crews = enemies().flat_map(|ship| {
            ship.officers.iter().map(|officer| &officer.stats).chain([&ship.crew_type])
        });
        Self {
            game,
            own,
            foe: Gauge::ALL.iter().map(foe).collect(),
            foe_has_lamps: enemies().any(|ship| !ship.lamps.is_empty()),
            foe_may_be_a_creature: enemies().any(|ship| ship.creature),
            foe_shuns_lamplight: crews.any(|crew| crew.shuns_lamplight(&game.rules)),
        }
    }

    pub fn plan<G: GunSet>(&self, squadron: &Squadron) -> Plan<'a, G> {
        let (ship, playbook) = (&self.game.ships[squadron.ship], &self.game.playbook);
        let known = |distance, variable| match variable {
            Variable::Round => Bounds(1, self.game.rules.round_limit.into()),
            Variable::Distance => distance,
            Variable::Own(gauge) => bounds(ship, self.own, gauge),
            Variable::Foe(gauge) => self.foe[gauge as usize],
        };
        let pilot = |distance| {
            let possible = |order: PilotOrder| self.own.forbidden != Some(order.name());
            playbook.pilot(squadron.policy, possible, &|variable| known(distance, variable))
        };
        let crew = |wanted: fn(CrewOrder) -> bool| {
            let possible = |order| wanted(order) && self.possible(ship, order);
            playbook
                .crew(squadron.policy, possible, &|variable| known(Bounds::NOT_NEGATIVE, variable))
        };
        let station = |step: &PilotStep| {
            let &Expr::Number(goal) = step.to.as_ref()? else { return None };
            let there = pilot(Bounds::exactly(goal.max(0))).into_iter().next()?;
            let stays = there.to.is_none_or(|to| to == Expr::Number(goal));
            (there.order.moves() && there.condition.is_none() && stays).then_some(Station {
                distance: goal.max(0),
                evading: there.order == PilotOrder::Evade,
            })
        };
        let steps = pilot(Bounds::NOT_NEGATIVE);
        use CrewOrder::*;
        let plan = Plan {
            pilot_heeds: self.heeds(ship, &steps),
            station: steps
                .iter()
                .find(|step| step.order.moves() && step.condition.is_none())
                .and_then(station)
                .unwrap_or(Station::NOWHERE),
            pilot: steps,
            crew: crew(|order| order != Cast),
            quiet_crew: crew(|order| {
                matches!(order, Fire | FireAtCrew | Help | Reload | Repair | LightLamp)
            }),
            deck_work: crew(|order| !matches!(order, Fire | FireAtCrew | Help | Reload)),
            ..Plan::new(ship, &self.game.rules)
        };
        Plan { drillbook: Drillbook::new(&plan, self.foe_has_lamps), ..plan }
    }

    fn heeds(&self, ship: &Ship, steps: &[PilotStep]) -> Heeds {
        let fastest = self.foe[Gauge::Speed as usize].1.max(ship.speed.into());
        let speeds = [Variable::Own(Gauge::Speed), Variable::Foe(Gauge::Speed)];
        let reads_more = |step: &PilotStep| {
            step.reads(|read| read != Variable::Distance && !speeds.contains(&read))
        };
        if fastest >> super::pilot::SPEED_BITS != 0
            || steps.iter().any(|step| {
                reads_more(step) || (step.order == PilotOrder::Board && self.foe_may_be_a_creature)
            })
        {
            Heeds::More
        } else if steps.iter().any(|step| step.reads(|read| read == speeds[1])) {
            Heeds::BothSpeeds
        } else {
            Heeds::OwnSpeed
        }
    }

    /// Whether `order` could ever be legal aboard `ship`.
    fn possible(&self, ship: &Ship, order: CrewOrder) -> bool {
        let rules = &self.game.rules;
        let suffers = |mishap| !ship.creature && rules.damage_table.results().any(|m| m == mishap);
        self.own.forbidden != Some(order.name())
            && match order {
                CrewOrder::Fire | CrewOrder::FireAtCrew => !ship.guns.is_empty(),
                CrewOrder::Help => !ship.guns.is_empty() && rules.helps_per_round > 0,
                CrewOrder::Reload => ship.guns.iter().any(|(gun, _)| gun.reload > 0),
                CrewOrder::FixGun => suffers(Mishap::GunKnockedOut),
                CrewOrder::RestartHelm => suffers(Mishap::HelmShaken),
                CrewOrder::PatchBreach => suffers(Mishap::HullBreach),
                CrewOrder::PutOutFire => suffers(Mishap::FireOnDeck),
                CrewOrder::ClearSail => suffers(Mishap::SailsTorn),
                CrewOrder::Repair => !ship.creature && rules.repair_hp.ready(0).most(false) > 0,
                CrewOrder::LightLamp => !ship.lamps.is_empty() && self.foe_shuns_lamplight,
                CrewOrder::Cast => ship.officers.iter().any(|officer| officer.role == Role::Mage),
            }
    }
}

fn bounds(ship: &Ship, side: &Lineup, gauge: Gauge) -> Bounds {
    match gauge {
        Gauge::Hp => Bounds(1, ship.hp.into()),
        Gauge::HpPercent => Bounds::up_to(100),
        Gauge::Crew => Bounds(1, ship.crew.into()),
        Gauge::Speed => Bounds::up_to(ship.speed),
        Gauge::Ships => Bounds(1, side.ships().into()),
        Gauge::Range => Bounds::exactly(ship.range()),
        Gauge::Reach => Bounds::exactly(ship.reach()),
        Gauge::BrokenGuns => Bounds::up_to(ship.mounts()),
        Gauge::Breaches | Gauge::Fires | Gauge::TornSails => Bounds::NOT_NEGATIVE,
    }
}
