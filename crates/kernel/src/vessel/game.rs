//! A whole vessel game.

use std::sync::Arc;

use super::language::VesselLanguage;
use super::spec::{Rules, Ship};
use crate::Catalog;
use crate::dice::Dice;
use crate::house::Effect;
use crate::policy::Policy;

/// A vessel game. Its ships and policies are in the catalog's order.
pub struct Vessel {
    pub(super) rules: Rules,
    pub(super) effects: Vec<Arc<Effect>>,
    pub(super) ships: Vec<Arc<Ship>>,
    pub(super) repairs: Repairs,
    pub(super) policies: Vec<Policy<VesselLanguage>>,
    pub(super) catalog: Catalog,
}

impl Vessel {
    /// The most that a ship can deal at once. `None` if it has a way round any threshold.
    pub(super) fn heaviest_blow(&self, ship: &Ship) -> Option<i32> {
        ship.all_weapons()
            .next()
            .is_none()
            .then(|| ship.ram.as_ref().map_or(-1, |ram| ram.damage.ready(0).most(true)))
    }
}

/// The dice of a repair, by proficiency.
pub(super) struct Repairs(pub Vec<Dice>);

impl Repairs {
    pub fn new(rules: &Rules, ships: &[Arc<Ship>]) -> Self {
        let crews = ships
            .iter()
            .flat_map(|ship| ship.officers.iter().map(|one| &one.stats).chain([&ship.crew_type]));
        let best = crews.map(|crew| crew.proficiency).fold(0, i32::max);
        Self((0..=best as u32).map(|dice| Dice::pool(dice, rules.repair_die)).collect())
    }
}
