//! Prepares the parts of a matchup that every ruleset has: its seating, house rules and templates.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::house::{
    EffectUse, GaugeBounds, HouseRules, PolicyCompiler, ShipSource, Sources, UsesLeft,
};
use crate::policy::{Bounds, CommonGauge, Gauge, Language};
use crate::ruleset::{GameOf, Ruleset};
use crate::seating::Seating;
use crate::ships::{Arrival, Field, Party, ShipLayout};
use crate::{Lineup, Pruning, Squadron};

/// Gives the lowest and highest that one of a ruleset's own gauges can read aboard a ship.
pub(crate) type OwnBounds<R> = fn(&<R as Ruleset>::Ship, <R as Language>::Gauge) -> Bounds;

/// The shared parts of a prepared matchup, whose ship templates are of type `T`.
pub(crate) struct Setup<'g, L: Language, T> {
    pub seating: Seating<'g>,
    pub house: HouseRules<L>,
    /// The template of each squadron, with side a's first.
    pub templates: Vec<T>,
}

impl<'g, R: Ruleset, T> Setup<'g, R, T> {
    /// `table_effects` names the effects that the ruleset's tables can give, and `side_templates`
    /// makes the template of each of one side's squadrons.
    pub fn new(
        game: &'g GameOf<R>,
        lineups: [&Lineup; 2],
        pruning: Pruning,
        table_effects: impl Iterator<Item = &'g str>,
        own_bounds: OwnBounds<R>,
        side_templates: impl Fn(&SideContext<'g, '_, R>) -> Vec<T>,
    ) -> Self {
        let seating = Seating::new(&game.catalog, lineups);
        let house = house_rules(game, lineups, table_effects);
        let mut templates = Vec::new();
        for [own, enemy] in [lineups, [lineups[1], lineups[0]]] {
            let (house, foe_bounds) = (&house, RefCell::default());
            let arrivals = own.squadrons.iter().map(|squadron| written_arrival(game, squadron));
            let first_arrival = arrivals.min().unwrap_or(Arrival::AT_THE_START);
            let side = SideContext {
                game,
                house,
                own,
                enemy,
                pruning,
                own_bounds,
                foe_bounds,
                first_arrival,
            };
            templates.extend(side_templates(&side));
        }
        Self { seating, house, templates }
    }
}

fn house_rules<'g, R: Ruleset>(
    game: &'g GameOf<R>,
    lineups: [&Lineup; 2],
    table_effects: impl Iterator<Item = &'g str>,
) -> HouseRules<R> {
    let ships = lineups.iter().flat_map(|lineup| &lineup.squadrons).map(|squadron| {
        let ship = &*game.ships[squadron.ship];
        ShipSource {
            name: &game.catalog.ships[squadron.ship].name,
            keys: R::common_keys(ship).house_keys,
            weapons: R::weapons(ship).collect(),
            officers: R::officers(ship).collect(),
        }
    });
    let rules = R::common_rules(&game.rules);
    HouseRules::new(Sources {
        effects: &game.effects,
        starting_effects: rules.effects,
        game_lines: rules.lines,
        table_effects: table_effects.collect(),
        ships: ships.collect(),
        round_limit: rules.round_limit,
    })
}

fn written_arrival<R: Ruleset>(game: &GameOf<R>, squadron: &Squadron) -> Arrival {
    Arrival::new(squadron.wave, R::common_keys(&game.ships[squadron.ship]).house_keys.arrives)
}

/// All that one side's templates are made from.
pub(crate) struct SideContext<'g, 'm, R: Ruleset> {
    pub game: &'g GameOf<R>,
    pub house: &'m HouseRules<R>,
    pub own: &'m Lineup,
    pub enemy: &'m Lineup,
    pruning: Pruning,
    own_bounds: OwnBounds<R>,
    /// When the side's first ships are written to arrive. No side starts empty, so they are in from the start.
    first_arrival: Arrival,
    /// Remembers each gauge's bounds over all the enemies, since every squadron asks for them.
    foe_bounds: RefCell<Vec<(Gauge<R::Gauge>, Bounds)>>,
}

impl<R: Ruleset> SideContext<'_, '_, R> {
    /// Starts a squadron's layout, with the fields that every ship of the matchup has, and a compiler
    /// for its policy. A field starts at 0, unless it is in `initial` or a house rule gives it levels.
    pub fn start_template(
        &self,
        squadron: &Squadron,
        initial: &[(Field, i64)],
    ) -> (ShipLayout, PolicyCompiler<'_, R, impl GaugeBounds<R>>) {
        let (ship, policy) =
            (&*self.game.ships[squadron.ship], &self.game.policies[squadron.policy]);
        let keys = R::common_keys(ship);
        let initial = self.house.initial_fields(keys.house_keys, initial);
        let mut layout = ShipLayout::new(initial, &keys, policy.target);
        layout.never_gains = self.house.never_gained(keys.house_keys);
        layout.arrival = Some(written_arrival(self.game, squadron))
            .filter(|&arrival| arrival != self.first_arrival)
            .unwrap_or(Arrival::AT_THE_START);
        let name = &self.game.catalog.ships[squadron.ship].name;
        let mut next_counter = self.house.first_counter_of_orders(name).unwrap_or(0);
        let orders = R::officers(ship).map(|officer| {
            next_counter += officer.orders.len();
            (officer.orders, next_counter - officer.orders.len())
        });
        let compiler = PolicyCompiler {
            house: self.house,
            policy,
            forbidden: self.own.forbidden.as_deref(),
            uses: self.add_uses(ship, &mut layout),
            orders: orders.collect(),
            bounds: move |party, gauge| self.bounds(ship, party, gauge),
        };
        (layout, compiler)
    }

    /// Adds a field for each count of uses that a ship or one of its named characters has.
    fn add_uses(&self, ship: &R::Ship, layout: &mut ShipLayout) -> Vec<EffectUse> {
        let of_officers = R::officers(ship).enumerate().map(|(at, it)| (Some(at), it.uses));
        let mut by_effect = BTreeMap::<_, Vec<_>>::new();
        for (officer, uses) in of_officers.chain([(None, &*R::common_keys(ship).house_keys.uses)]) {
            for (effect, count) in
                uses.iter().filter_map(|(name, count)| Some((self.house.effect(name)?, *count)))
            {
                let field = layout.add_field(count.into());
                by_effect.entry(effect).or_default().push(UsesLeft { officer, field });
            }
        }
        by_effect
            .into_iter()
            .map(|(effect, uses)| EffectUse { effect, uses: uses.into() })
            .collect()
    }

    /// Whether to keep a line, given whether the game's analysis says that it can ever do anything.
    pub fn keeps(&self, can_do_anything: bool) -> bool {
        can_do_anything || self.pruning == Pruning::Off
    }

    /// The lowest and highest that a gauge can read, for `ship` or for any of its foes.
    fn bounds(&self, ship: &R::Ship, party: Party, gauge: Gauge<R::Gauge>) -> Bounds {
        if self.pruning == Pruning::Off {
            return Bounds::ANY;
        } else if party == Party::Me {
            return self.ship_bounds(ship, self.own, gauge);
        }
        let mut known = self.foe_bounds.borrow_mut();
        if let Some(&(_, bounds)) = known.iter().find(|(each, _)| *each == gauge) {
            return bounds;
        }
        let enemies = self.game.ships_of(self.enemy);
        let bounds = Bounds::union(enemies.map(|ship| self.ship_bounds(ship, self.enemy, gauge)));
        known.push((gauge, bounds));
        bounds
    }

    fn ship_bounds(&self, ship: &R::Ship, side: &Lineup, gauge: Gauge<R::Gauge>) -> Bounds {
        let keys = R::common_keys(ship);
        match gauge {
            Gauge::Common(CommonGauge::Hp) => Bounds(1, keys.hp.into()),
            Gauge::Common(CommonGauge::Crew) => Bounds(1, keys.crew.into()),
            Gauge::Common(CommonGauge::HpPercent | CommonGauge::CrewPercent) => Bounds::up_to(100),
            Gauge::Common(CommonGauge::Speed) => {
                Bounds::up_to(i64::from(keys.speed) + self.house.max_change(&self.house.speed))
            }
            Gauge::Common(CommonGauge::Ships) => Bounds(1, side.ships().into()),
            Gauge::Common(CommonGauge::Threshold) if self.house.threshold.is_empty() => {
                Bounds::exactly(keys.threshold)
            }
            Gauge::Common(CommonGauge::Threshold | CommonGauge::Ac) => Bounds::ANY,
            Gauge::Own(gauge) => (self.own_bounds)(ship, gauge),
            Gauge::Levels(_) => Bounds::NOT_NEGATIVE,
        }
    }
}
