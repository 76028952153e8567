//! What one side knows of a fight before it starts: enough to drop the lines of its policies that
//! can never run, and the conditions that always hold.

use super::spec::{Mishap, Role, Ship};
use super::{CrewOrder, Gauge, RuneGun, RuneGunLanguage};
use crate::fight::Party;
use crate::house::{House, Listed};
use crate::policy::Bounds;
use crate::{Lineup, Word};

pub(super) struct Foresight<'g, 'b> {
    pub game: &'g RuneGun,
    pub house: &'b House<RuneGunLanguage>,
    own: &'b Lineup,
    pub enemies: usize,
    pub enemy_lamp_range: Option<u32>,
    /// By gauge.
    foe: Vec<Bounds>,
    foe_shuns_lamplight: bool,
}

impl<'g, 'b> Foresight<'g, 'b> {
    pub fn new(
        game: &'g RuneGun,
        house: &'b House<RuneGunLanguage>,
        own: &'b Lineup,
        enemy: &Lineup,
    ) -> Self {
        let enemies = || enemy.squadrons.iter().map(|squadron| &*game.ships[squadron.ship]);
        let foe =
            |&gauge| Bounds::covering(enemies().map(|ship| bounds(ship, enemy, house, gauge)));
        let mut crews = enemies().flat_map(|ship| {
            ship.officers.iter().map(|officer| &officer.stats).chain([&ship.crew_type])
        });
        Self {
            game,
            house,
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

    /// What a gauge of `ship`'s, or of its foe's, can read.
    pub fn known(&self, ship: &Ship, party: Party, gauge: Gauge) -> Bounds {
        match party {
            Party::Me => bounds(ship, self.own, self.house, gauge),
            Party::Foe => self.foe[gauge as usize],
        }
    }

    pub fn allows(&self, order: impl Word) -> bool {
        self.own.forbidden.as_deref() != Some(order.name())
    }

    /// Whether `order` could ever be legal aboard `ship`.
    pub fn possible(&self, ship: &Ship, order: CrewOrder) -> bool {
        let rules = &self.game.rules;
        let is_listed =
            |mishap| rules.damage_table.iter().any(|result| *result == Listed::Stock(mishap));
        let suffers = |mishap| self.house.gives(mishap) || (!ship.creature && is_listed(mishap));
        self.allows(order)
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
                CrewOrder::Mend | CrewOrder::Use => true,
            }
    }
}

fn bounds(ship: &Ship, side: &Lineup, house: &House<RuneGunLanguage>, gauge: Gauge) -> Bounds {
    match gauge {
        Gauge::Hp => Bounds(1, ship.hp.into()),
        Gauge::SpellRange => {
            Bounds::up_to(ship.spells().map(|(_, spell)| spell.range).max().unwrap_or(0))
        }
        Gauge::HpPercent | Gauge::CrewPercent => Bounds::up_to(100),
        Gauge::Crew => Bounds(1, ship.crew.into()),
        Gauge::Speed => Bounds::up_to(i64::from(ship.speed) + house.reach(&house.speed)),
        Gauge::Ships => Bounds(1, side.ships().into()),
        Gauge::Range => Bounds::exactly(ship.range()),
        Gauge::Reach => Bounds::exactly(ship.reach()),
        Gauge::BrokenGuns => Bounds::up_to(ship.mounts()),
        Gauge::DexSave => Bounds::ANY,
        Gauge::Breaches | Gauge::Fires | Gauge::TornSails => Bounds::NOT_NEGATIVE,
    }
}
