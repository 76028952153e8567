//! The changes to a ship whose worth `upgrades` measures.

use seatrial_kernel::keys::Kind;

use crate::message::CommandName;
use crate::tree::fold_name;
use crate::{Edit, Fault, Faults, Game, KeyPath, Scalar, is_ammunition, message};

/// The default step for each stat. A game that lacks a stat skips it.
const STAT_STEPS: [(&str, i64); 9] = [
    ("ac", 1),
    ("hp", 10),
    ("threshold", 1),
    ("speed", 10),
    ("crew", 1),
    ("deck_crew", 1),
    ("dex_save", 1),
    ("proficiency", 1),
    ("spare_pilots", 1),
];

/// One change to one key of a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UpgradeStep {
    /// The key within a ship, such as `ac`, `guns.heavy` or `parts.armour`.
    pub key: KeyPath,
    /// A number to add, or any other value to set.
    pub value: Scalar,
}

impl UpgradeStep {
    /// Returns the default steps: one more of each part, or in a game with no parts, a step in each
    /// stat, gun, kind of ammunition and crew type.
    pub fn defaults(game: &Game) -> Vec<Self> {
        let names = |section| game.resolved().at(section).names();
        if names("parts").next().is_some() {
            let one_more = |name| Self { key: ["parts", name].into(), value: Scalar::Integer(1) };
            return names("parts").map(one_more).collect();
        }
        let stats = STAT_STEPS
            .into_iter()
            .filter(|(stat, _)| game.ruleset().keys_of("ships").any(|key| key.name == *stat));
        let stats = stats.map(|(key, by)| Self { key: [key].into(), value: Scalar::Integer(by) });
        let crews = names("crews")
            .map(|name| Self { key: ["crew_type"].into(), value: Scalar::Text(name.into()) });
        let section = game.ruleset().weapon_section();
        let weapons = game.resolved().at(section).children().map(|weapon| {
            let key = if is_ammunition(weapon) { "ammunition" } else { section };
            Self { key: [key, &weapon.name].into(), value: Scalar::Integer(1) }
        });
        stats.chain(weapons).chain(crews).collect()
    }

    /// Returns the game with this step applied to one ship. As in a part's `adds`, a missing count is
    /// 0, and no other missing key can be added to.
    pub fn apply(&self, game: &Game, ship: usize) -> Result<Game, Faults> {
        let key = game.ship_key(ship).join(&self.key);
        let outermost =
            game.ruleset().keys_of("ships").find(|key| key.name == fold_name(&self.key.names()[0]));
        let is_count = outermost.is_some_and(|key| matches!(key.kind, Kind::Counts(..)));
        if is_count && self.key.names().len() > 2 {
            let fault = Fault::new(format!(
                "a step changes a key of the ship itself, and `{}` is not one",
                self.key
            ));
            return Err(fault
                .help(message!("to try other values of any key, use {}", CommandName::Sweep))
                .into());
        }
        match (&self.value, game.value_at(&key)) {
            (Scalar::Integer(by), Some(Scalar::Integer(current))) => {
                game.edit([Edit::new(key, current.saturating_add(*by))])
            }
            (Scalar::Integer(by), None) if !is_count && outermost.is_some() => {
                let fault =
                    Fault::new(format!("`{key}` is not set, so there is no number to add {by} to"));
                Err(fault.help("give the ship a value for that key first").into())
            }
            (value, _) => game.edit([Edit::new(key, value)]),
        }
    }
}
