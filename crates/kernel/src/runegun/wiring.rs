//! Connects the rune-gun game's keys and rules to the rest of the kernel.

use std::sync::Arc;

use super::counters::LEGEND;
use super::language::{CrewOrder, RuneGun};
use super::matchup::RuneGunMatchup;
use super::spec::{Rules, SPELL_SECTION, Ship};
use super::task::Task;
use crate::fight::impl_rules;
use crate::house::{Effect, OfficerSource, WeaponSource};
use crate::ruleset::{
    CommonRules, CommonShipKeys, GameOf, Ruleset, common_rules, common_ship_keys, officer_sources,
    ship_price,
};
use crate::{CrewAndPowers, Keyword, Legend, Lineup, Matchup, Power, Pruning};

impl_rules!(RuneGunMatchup<'_>, Task);

impl Ruleset for RuneGun {
    type Rules = Rules;
    type Ship = Ship;
    const WEAPON_SECTION: &str = "guns";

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
        let guns = ship.shots().map(|gun| WeaponSource {
            entry: [Self::WEAPON_SECTION, &gun.name],
            lines: &gun.lines,
            is_ammunition: gun.fired_from.is_some(),
        });
        guns.chain(ship.spells().map(|(_, spell)| WeaponSource {
            entry: [SPELL_SECTION, &spell.name],
            lines: &spell.lines,
            is_ammunition: false,
        }))
    }

    fn officers(ship: &Ship) -> impl Iterator<Item = OfficerSource<'_, Self>> {
        officer_sources!(ship)
    }

    fn crew_and_powers(ship: &Ship) -> CrewAndPowers {
        let spells = ship.spells().map(|(mage, spell)| Power {
            name: spell.name.clone(),
            owner: Some(mage.name.clone()),
            order: CrewOrder::Cast.name(),
            uses: spell.uses,
        });
        let characters = ship.officers.iter().map(|officer| officer.name.clone());
        CrewAndPowers { characters: characters.collect(), powers: spells.collect() }
    }

    fn price(ship: &Ship, rules: &Rules, effects: &[Arc<Effect>], parts: u64) -> u64 {
        let guns = ship.guns.iter().chain(&ship.lamps).map(|(gun, count)| (*gun.cost, *count));
        let new_price = ship_price!(ship, guns, effects).saturating_add(parts);
        let percent = if *ship.used { *rules.used_price_percent } else { 100 };
        u64::try_from(u128::from(new_price) * u128::from(percent) / 100).unwrap_or(u64::MAX)
    }

    fn max_damage(ship: &Ship, rules: &Rules) -> Option<i32> {
        let dex = ship.crew_stats().map(|crew| crew.dex).max().filter(|_| rules.dex_adds_to_damage);
        let guns = ship.shots().map(|gun| gun.damage.prepare(dex.unwrap_or(0)).max_result(true));
        let spells = ship.spells().map(|(_, spell)| spell.damage.prepare(0).max_result(true));
        let ram = rules.ram_of(ship).prepare(0).max_result(false);
        let bypasses_threshold = rules.damage_table_at == 0
            || Self::weapons(ship).any(|weapon| !weapon.lines.is_empty())
            || (rules.crit_below_threshold_rolls && !ship.guns.is_empty());
        (!bypasses_threshold).then(|| guns.chain(spells).fold(ram, i32::max))
    }

    fn matchup<'g>(
        game: &'g GameOf<Self>,
        lineups: [&Lineup; 2],
        pruning: Pruning,
    ) -> Box<dyn Matchup + 'g> {
        Box::new(RuneGunMatchup::new(game, lineups, pruning))
    }
}
