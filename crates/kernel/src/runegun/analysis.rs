//! What can be proved about a fight before it starts: which orders can never do anything, and the bounds
//! of each gauge. It only saves time, and a property test checks that pruning by it changes no duel.

use super::conditions::Mishap;
use super::language::{CrewOrder, Gauge, RuneGun};
use super::spec::Ship;
use crate::house::TableResult;
use crate::policy::Bounds;
use crate::setup::SideContext;

/// What one side knows of its enemies.
pub(super) struct Analysis<'s, 'g, 'm> {
    pub side: &'s SideContext<'g, 'm, RuneGun>,
    /// The longest range of any enemy's lamp.
    pub enemy_lamp_range: Option<u32>,
    lamps_affect_an_enemy: bool,
}

impl<'s, 'g, 'm> Analysis<'s, 'g, 'm> {
    pub fn new(side: &'s SideContext<'g, 'm, RuneGun>) -> Self {
        let enemies = side.game.ships_of(side.enemy);
        let lamps = enemies.clone().flat_map(|ship| &ship.lamps);
        Self {
            side,
            enemy_lamp_range: lamps.map(|(lamp, _)| lamp.lamp_reach()).max(),
            lamps_affect_an_enemy: enemies
                .flat_map(Ship::crew_stats)
                .any(|crew| crew.is_affected_by_lamps(&side.game.rules)),
        }
    }

    /// Whether an order could ever do anything aboard a ship.
    pub fn is_useful(&self, ship: &Ship, order: CrewOrder) -> bool {
        self.side.keeps(match order {
            CrewOrder::Help => !ship.guns.is_empty() && self.side.game.rules.helps_per_round > 0,
            CrewOrder::FixGun => self.can_suffer(ship, Mishap::GunKnockedOut),
            CrewOrder::LightLamp => !ship.lamps.is_empty() && self.lamps_affect_an_enemy,
            CrewOrder::Cast => ship.spells().next().is_some(),
            _ => true,
        })
    }

    /// Whether a ship could ever have a mishap.
    pub fn can_suffer(&self, ship: &Ship, mishap: Mishap) -> bool {
        let mut table = self.side.game.rules.damage_table.iter();
        let can_be_rolled =
            !ship.creature && table.any(|result| *result == TableResult::Stock(mishap));
        self.side.keeps(can_be_rolled || self.side.house.gives(mishap))
    }
}

/// The lowest and highest that a gauge can read aboard a ship.
pub(super) fn bounds(ship: &Ship, gauge: Gauge) -> Bounds {
    match gauge {
        Gauge::Range => Bounds::exactly(ship.range()),
        Gauge::Reach => Bounds::exactly(ship.reach()),
        Gauge::SpellRange => {
            Bounds::up_to(ship.spells().map(|(_, spell)| spell.range).max().unwrap_or(0))
        }
        Gauge::BrokenGuns => Bounds::up_to(ship.mounts()),
        Gauge::DexSave | Gauge::ConSave => Bounds::ANY,
    }
}
