//! Everything in a game and a matchup that can bring a house rule into play.

use std::sync::Arc;

use super::line::HouseLine;
use super::spec::{Effect, ShipHouseKeys};
use super::trigger_lines::TriggerLines;
use crate::policy::{Language, Line};

/// A gun, a weapon or a spell that some ship can attack with.
pub struct WeaponSource<'g> {
    /// The section of the game file that holds it, and its name there.
    pub(crate) entry: [&'g str; 2],
    pub(crate) lines: &'g TriggerLines,
    pub(crate) is_ammunition: bool,
}

/// The keys that house rules add to a named character.
pub struct OfficerSource<'g, L: Language> {
    pub(crate) name: &'g str,
    pub(crate) orders: &'g [Line<L>],
    pub(crate) uses: &'g [(String, u32)],
}

/// One of the designs that a matchup has.
pub(crate) struct ShipSource<'g, L: Language> {
    pub name: &'g str,
    pub keys: &'g ShipHouseKeys,
    pub weapons: Vec<WeaponSource<'g>>,
    pub officers: Vec<OfficerSource<'g, L>>,
}

pub(crate) struct Sources<'g, L: Language> {
    pub effects: &'g [Arc<Effect>],
    /// The levels that every ship starts with.
    pub starting_effects: &'g [(String, u32)],
    /// The lines under `[rules]`.
    pub game_lines: &'g TriggerLines,
    /// The names of the effects that the game's tables can give.
    pub table_effects: Vec<&'g str>,
    pub ships: Vec<ShipSource<'g, L>>,
    pub round_limit: u32,
}

impl<'g, L: Language> Sources<'g, L> {
    pub(super) fn weapons(&self) -> impl Iterator<Item = &WeaponSource<'g>> {
        self.ships.iter().flat_map(|ship| &ship.weapons)
    }

    /// Lists every name that a ship can gain or lose, sorted and in lower case.
    pub(super) fn reachable_names(&self) -> Vec<String> {
        let of_ships = self.ships.iter().flat_map(|ship| {
            let of_officers = ship.officers.iter().flat_map(|officer| officer.uses);
            ship.keys.effects.iter().chain(&ship.keys.uses).chain(of_officers)
        });
        let lists = self.weapons().map(|weapon| weapon.lines).chain([self.game_lines]);
        let mut waiting = self.table_effects.clone();
        waiting.extend(of_ships.chain(self.starting_effects).map(|(name, _)| name.as_str()));
        waiting.extend(lists.flat_map(TriggerLines::iter).filter_map(HouseLine::changes));
        let mut reached = Vec::new();
        while let Some(name) = waiting.pop().map(str::to_lowercase) {
            if let Err(index) = reached.binary_search(&name) {
                let lines = self.effect(&name).into_iter().flat_map(|effect| effect.lines.iter());
                waiting.extend(lines.filter_map(HouseLine::changes));
                reached.insert(index, name);
            }
        }
        reached
    }

    pub(super) fn effect(&self, lower_case_name: &str) -> Option<&Arc<Effect>> {
        self.effects.iter().find(|effect| effect.name.to_lowercase() == lower_case_name)
    }
}
