//! What one side knows of a fight before it starts: enough to drop the lines of its policies that
//! can never run, and the conditions that always hold.

use super::spec::{Mishap, Role, Ship};
use super::{CrewOrder, Gauge, PilotOrder, RuneGun, Variable};
use crate::policy::{Bounds, Step};
use crate::{Lineup, Squadron, Word};

pub(super) struct Foresight<'g, 'b> {
    pub game: &'g RuneGun,
    own: &'b Lineup,
    pub enemies: usize,
    pub enemy_lamp_range: Option<u32>,
    /// By gauge.
    foe: Vec<Bounds>,
    foe_shuns_lamplight: bool,
}

impl<'g, 'b> Foresight<'g, 'b> {
    pub fn new(game: &'g RuneGun, own: &'b Lineup, enemy: &Lineup) -> Self {
        let enemies = || enemy.squadrons.iter().map(|squadron| &*game.ships[squadron.ship]);
        let foe = |&gauge| Bounds::covering(enemies().map(|ship| bounds(ship, enemy, gauge)));
        let mut crews = enemies().flat_map(|ship| {
            ship.officers.iter().map(|officer| &officer.stats).chain([&ship.crew_type])
        });
        Self {
            game,
            own,
            enemies: enemy.ships() as usize,
            enemy_lamp_range: enemies()
                .flat_map(|ship| &ship.lamps)
                .map(|(lamp, _)| lamp.lights())
                .max(),
            foe: Gauge::ALL.iter().map(foe).collect(),
            foe_shuns_lamplight: crews.any(|crew| crew.shuns_lamplight(&game.rules)),
        }
    }

    pub fn pilot(&self, squadron: &Squadron) -> Vec<Step<PilotOrder, Variable>> {
        let possible = |order: PilotOrder| self.own.forbidden.as_deref() != Some(order.name());
        self.game.policies[squadron.policy]
            .pilot_steps(possible, &|variable| self.known(squadron, variable))
    }

    pub fn crew(&self, squadron: &Squadron) -> Vec<Step<CrewOrder, Variable>> {
        let possible = |order| self.possible(&self.game.ships[squadron.ship], order);
        self.game.policies[squadron.policy]
            .crew_steps(possible, &|variable| self.known(squadron, variable))
    }

    fn known(&self, squadron: &Squadron, variable: Variable) -> Bounds {
        match variable {
            Variable::Round => Bounds(1, self.game.rules.round_limit.into()),
            Variable::Distance => Bounds::NOT_NEGATIVE,
            Variable::Own(gauge) => bounds(&self.game.ships[squadron.ship], self.own, gauge),
            Variable::Foe(gauge) => self.foe[gauge as usize],
        }
    }

    /// Whether `order` could ever be legal aboard `ship`.
    pub fn possible(&self, ship: &Ship, order: CrewOrder) -> bool {
        let rules = &self.game.rules;
        let suffers = |mishap| !ship.creature && rules.damage_table.results().any(|m| m == mishap);
        self.own.forbidden.as_deref() != Some(order.name())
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
