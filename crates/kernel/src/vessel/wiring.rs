//! Connects the vessel game's keys and rules to the rest of the kernel.

use std::sync::Arc;

use super::counters::LEGEND;
use super::language::{PilotOrder, Vessel};
use super::matchup::VesselMatchup;
use super::spec::{Rules, Ship};
use super::task::Task;
use crate::fight::impl_rules;
use crate::house::{Effect, OfficerSource, WeaponSource};
use crate::ruleset::{
    CommonRules, CommonShipKeys, GameOf, Ruleset, common_rules, common_ship_keys, officer_sources,
    ship_price,
};
use crate::{CrewAndPowers, Keyword, Legend, Lineup, Matchup, Power, Pruning};

impl_rules!(VesselMatchup<'_>, Task);

impl Ruleset for Vessel {
    type Rules = Rules;
    type Ship = Ship;
    const WEAPON_SECTION: &str = "weapons";

    fn legend() -> &'static Legend {
        &LEGEND
    }

    fn common_rules(rules: &Rules) -> CommonRules<'_> {
        common_rules!(rules)
    }

    fn common_keys(ship: &Ship) -> CommonShipKeys<'_> {
        common_ship_keys!(ship)
    }

    fn weapons(ship: &Ship) -> impl Iterator<Item = WeaponSource<'_>> {
        ship.all_weapons().map(|weapon| WeaponSource {
            entry: [Self::WEAPON_SECTION, &weapon.name],
            lines: &weapon.lines,
            is_ammunition: weapon.fired_from.is_some(),
        })
    }

    fn officers(ship: &Ship) -> impl Iterator<Item = OfficerSource<'_, Self>> {
        officer_sources!(ship)
    }

    fn crew_and_powers(ship: &Ship) -> CrewAndPowers {
        let powers = ship.ability.iter().map(|ability| Power {
            name: ability.kind.name().replace('_', " "),
            owner: None,
            order: PilotOrder::Ability.name(),
            uses: ability.uses,
        });
        let characters = ship.officers.iter().map(|officer| officer.name.clone());
        CrewAndPowers { characters: characters.collect(), powers: powers.collect() }
    }

    fn price(ship: &Ship, _: &Rules, effects: &[Arc<Effect>], parts: u64) -> u64 {
        let weapons = ship.weapons.iter().map(|(weapon, count)| (*weapon.cost, *count));
        ship_price!(ship, weapons, effects).saturating_add(parts)
    }

    /// Every Siege Weapon ignores the threshold, so only a ship that has none has a limit.
    fn max_damage(ship: &Ship, _: &Rules) -> Option<i32> {
        let ram = || ship.ram.as_ref().map_or(-1, |ram| ram.damage.prepare(0).max_result(true));
        ship.all_weapons().next().is_none().then(ram)
    }

    fn matchup<'g>(
        game: &'g GameOf<Self>,
        lineups: [&Lineup; 2],
        pruning: Pruning,
    ) -> Box<dyn Matchup + 'g> {
        Box::new(VesselMatchup::new(game, lineups, pruning))
    }
}
