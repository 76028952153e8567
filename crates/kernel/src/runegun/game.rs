//! A whole rune-gun game.

use std::sync::Arc;

use super::language::RuneGunLanguage;
use super::spec::{Rules, Ship};
use crate::Catalog;
use crate::house::Effect;
use crate::policy::Policy;

/// A rune-gun game. Its ships and policies are in the catalog's order.
pub struct RuneGun {
    pub(super) rules: Rules,
    pub(super) effects: Vec<Arc<Effect>>,
    pub(super) ships: Vec<Arc<Ship>>,
    pub(super) policies: Vec<Policy<RuneGunLanguage>>,
    pub(super) catalog: Catalog,
}

impl RuneGun {
    /// The most that a ship can deal at once. `None` if it has a way round any threshold.
    pub(super) fn heaviest_blow(&self, ship: &Ship) -> Option<i32> {
        let crews = ship.officers.iter().map(|officer| &officer.stats).chain([&ship.crew_type]);
        let dex = crews.map(|crew| crew.dex).max().filter(|_| self.rules.dex_adds_to_damage);
        let guns = ship.guns.iter().map(|(gun, _)| gun.damage.ready(dex.unwrap_or(0)).most(true));
        let spells = ship.spells().map(|(_, spell)| spell.damage.ready(0).most(true));
        let ram = self.rules.ram_of(ship).ready(0).most(false);
        let gets_round = self.rules.damage_table_at == 0
            || ship.guns.iter().any(|(gun, _)| gun.triggers.has_lines())
            || (self.rules.crit_below_threshold_rolls && !ship.guns.is_empty());
        (!gets_round).then(|| guns.chain(spells).fold(ram, i32::max))
    }
}
