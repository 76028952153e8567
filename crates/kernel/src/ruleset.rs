//! What a ruleset must provide, and the one implementation of [`Game`] that every ruleset shares.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::house::{Effect, OfficerSource, ShipHouseKeys, TriggerLines, WeaponSource};
use crate::parts::Loadout;
use crate::policy::{Language, Policy, PolicyLine};
use crate::{Catalog, CatalogShip, CrewAndPowers, Game, Legend, Lineup, Matchup, Pruning};

/// The rules of one of the games, such as the rune-gun game.
pub trait Ruleset: Language {
    /// The keys of `[fight]`, `[rules]` and `[rulings]`.
    type Rules: DeserializeOwned + Hash + Send + Sync;
    /// The keys of an entry of `[ships]`.
    type Ship: Hash + Send + Sync;
    /// The section of a game file that holds the guns or weapons.
    const WEAPON_SECTION: &'static str;

    /// Labels what an explanation counts.
    fn legend() -> &'static Legend;
    /// Picks out the rule keys that every ruleset has.
    fn common_rules(rules: &Self::Rules) -> CommonRules<'_>;
    /// Picks out the ship keys that every ruleset has.
    fn common_keys(ship: &Self::Ship) -> CommonShipKeys<'_>;
    /// Lists each gun, weapon, kind of ammunition and spell that the ship can attack with.
    fn weapons(ship: &Self::Ship) -> impl Iterator<Item = WeaponSource<'_>>;
    /// Lists the keys that house rules add to each of the ship's named characters.
    fn officers(ship: &Self::Ship) -> impl Iterator<Item = OfficerSource<'_, Self>>;
    /// Lists the ship's named characters, spells and abilities.
    fn crew_and_powers(ship: &Self::Ship) -> CrewAndPowers;
    /// The ship's price with its weapons, hands and effects, and with parts that cost `parts` in all.
    fn price(ship: &Self::Ship, rules: &Self::Rules, effects: &[Arc<Effect>], parts: u64) -> u64;
    /// The most damage that one hit by the ship can do, or `None` if it can bypass any threshold.
    fn max_damage(ship: &Self::Ship, rules: &Self::Rules) -> Option<i32>;
    /// Prepares a fight between two lineups.
    fn matchup<'g>(
        game: &'g GameOf<Self>,
        lineups: [&Lineup; 2],
        pruning: Pruning,
    ) -> Box<dyn Matchup + 'g>;

    /// Returns a ship's price without its parts, and its whole price. `ship` is the ship before its parts
    /// are applied to its keys, and after.
    fn prices(ship: [&Self::Ship; 2], rules: &Self::Rules, effects: &[Arc<Effect>]) -> [u64; 2] {
        let loadout = Self::common_keys(ship[1]).loadout;
        let without_parts = Self::price(ship[0], rules, effects, 0);
        let with_parts = Self::price(ship[1], rules, effects, loadout.cost());
        [without_parts, with_parts.saturating_add(loadout.percentage_cost(without_parts))]
    }
}

/// The rule keys that every ruleset has.
#[allow(missing_docs, reason = "each field is the key of that name")]
pub struct CommonRules<'g> {
    pub round_limit: u32,
    pub policy: &'g str,
    pub effects: &'g [(String, u32)],
    pub lines: &'g TriggerLines,
}

/// The ship keys that every ruleset has.
#[allow(missing_docs, reason = "each field is the key of that name")]
pub struct CommonShipKeys<'g> {
    pub hp: i32,
    pub crew: u32,
    pub speed: u32,
    pub threshold: i32,
    pub policy: Option<&'g str>,
    pub house_keys: &'g ShipHouseKeys,
    pub loadout: &'g Loadout,
}

/// Picks the [`CommonRules`] out of any ruleset's rules, whose fields have the names of their keys.
macro_rules! common_rules {
    ($rules:ident) => {
        CommonRules {
            round_limit: $rules.round_limit,
            policy: &$rules.policy,
            effects: &$rules.effects,
            lines: &$rules.lines,
        }
    };
}

/// Picks the [`CommonShipKeys`] out of any ruleset's ship, whose fields have the names of their keys.
macro_rules! common_ship_keys {
    ($ship:ident) => {
        CommonShipKeys {
            hp: $ship.hp,
            crew: $ship.crew,
            speed: $ship.speed,
            threshold: $ship.threshold,
            policy: $ship.policy.as_deref(),
            house_keys: &$ship.house_keys,
            loadout: &$ship.loadout,
        }
    };
}

/// Adds up the price of any ruleset's ship, less its parts. `$weapons` gives the price and the count of each
/// type of weapon.
macro_rules! ship_price {
    ($ship:ident, $weapons:ident, $effects:ident) => {{
        let ordinary_hands =
            (*$ship.crew_type.cost, $ship.crew.saturating_sub($ship.officers.len() as u32));
        let named = $ship.officers.iter().map(|officer| (*officer.stats.cost, 1));
        let shots = $ship.ammunition.iter().map(|(kind, shots)| (*kind.cost, *shots));
        let counted = $weapons.chain(shots).chain(named).chain([ordinary_hands]);
        let hull = $ship.cost.unwrap_or(0) + $ship.house_keys.price($effects);
        counted.fold(hull, |sum, (price, count)| sum.saturating_add(price * u64::from(count)))
    }};
}

/// Lists the [`OfficerSource`] of each of the named characters of any ruleset's ship.
macro_rules! officer_sources {
    ($ship:ident) => {
        $ship.officers.iter().map(|officer| OfficerSource {
            name: &officer.name,
            orders: &officer.orders,
            uses: &officer.uses,
        })
    };
}
pub(crate) use {common_rules, common_ship_keys, officer_sources, ship_price};

/// A checked game of the ruleset `R`. Its ships and policies are in the catalog's order.
pub struct GameOf<R: Ruleset> {
    pub(crate) rules: R::Rules,
    pub(crate) effects: Vec<Arc<Effect>>,
    pub(crate) ships: Vec<Arc<R::Ship>>,
    pub(crate) policies: Vec<Policy<R>>,
    pub(crate) catalog: Catalog,
}

impl<R: Ruleset> GameOf<R> {
    /// Each ship must have been normalised, and each ship's policy is an index into `policies`.
    pub fn new(
        rules: R::Rules,
        effects: Vec<Arc<Effect>>,
        ships: Vec<(CatalogShip, Arc<R::Ship>)>,
        policies: Vec<(String, Policy<R>)>,
    ) -> Self {
        let (catalog_ships, ships) = ships.into_iter().unzip();
        let (policy_names, policies) = policies.into_iter().unzip();
        let catalog = Catalog {
            ships: catalog_ships,
            policies: policy_names,
            effects: effects.iter().map(|effect| effect.name.clone()).collect(),
            legend: R::legend(),
            round_limit: R::common_rules(&rules).round_limit,
        };
        Self { rules, effects, ships, policies, catalog }
    }

    /// The ship of each of a side's squadrons.
    pub(crate) fn ships_of(&self, lineup: &Lineup) -> impl Iterator<Item = &R::Ship> + Clone {
        lineup.squadrons.iter().map(|squadron| &*self.ships[squadron.ship])
    }
}

impl<R: Ruleset> Game for GameOf<R> {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn matchup_with(&self, lineups: [&Lineup; 2], pruning: Pruning) -> Box<dyn Matchup + '_> {
        R::matchup(self, lineups, pruning)
    }

    fn fingerprint(&self, lineups: [&Lineup; 2]) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.rules, &self.effects).hash(&mut hasher);
        for lineup in lineups {
            (&lineup.forbidden, lineup.squadrons.len()).hash(&mut hasher);
            for squadron in &lineup.squadrons {
                let (ship, policy) = (&self.ships[squadron.ship], &self.policies[squadron.policy]);
                (squadron.count, squadron.wave, ship, policy).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn cannot_hurt(&self, attacker: usize, target: usize) -> bool {
        let target = R::common_keys(&self.ships[target]);
        self.effects.is_empty()
            && R::common_rules(&self.rules).lines.is_empty()
            && target.house_keys.vulnerabilities.is_empty()
            && R::max_damage(&self.ships[attacker], &self.rules)
                .is_some_and(|damage| damage < target.threshold)
    }

    fn crew_and_powers(&self, ship: usize) -> CrewAndPowers {
        R::crew_and_powers(&self.ships[ship])
    }

    fn lines(&self, policy: usize) -> Vec<PolicyLine> {
        self.policies[policy].lines()
    }
}
