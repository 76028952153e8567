//! A vessel matchup, prepared before its first duel.

use super::conditions::CriticalEffect;
use super::language::Vessel;
use super::spec::{Rules, Ship};
use super::template::Template;
use super::{analysis, counters};
use crate::counter::{CommonCounter, Counter};
use crate::dice::{Roll, Weights};
use crate::fight::{self, MatchupData, largest};
use crate::house::{ConditionRef, TableResult};
use crate::setup::{Setup, SideContext};
use crate::ships::HP;
use crate::{GameOf, Lineup, Pruning};

pub(super) type Fight<'a, 'g, L> = fight::Fight<'a, L, VesselMatchup<'g>>;

pub(super) struct VesselMatchup<'g> {
    setup: Setup<'g, Vessel, Template<'g>>,
    pub rules: &'g Rules,
    /// The table for a critical against a ship, and the table for one against a creature.
    pub critical_tables: [Weights<ConditionRef<CriticalEffect>>; 2],
    pub fire: Roll<'g>,
}

impl<'g> VesselMatchup<'g> {
    pub fn new(game: &'g GameOf<Vessel>, lineups: [&Lineup; 2], pruning: Pruning) -> Self {
        let rules = &game.rules;
        let weapons =
            lineups.iter().flat_map(|lineup| game.ships_of(lineup)).flat_map(Ship::all_weapons);
        let results =
            rules.critical_table.iter().chain(weapons.flat_map(|weapon| &weapon.critical_effects));
        let table_effects = results.filter_map(TableResult::effect);
        let setup =
            Setup::new(game, lineups, pruning, table_effects, analysis::bounds, side_templates);
        let critical_tables = [&[], &rules.creature_rerolls[..]].map(|rerolled: &[_]| {
            let resolve = |result: &_| {
                setup.house.table_result(result).filter(|_| !rerolled.contains(result))
            };
            rules.critical_table.filter_map(resolve)
        });
        Self { setup, rules, critical_tables, fire: rules.fire_damage.prepare(0) }
    }
}

/// A side whose vital ship starts with nobody alive aboard is lost before the duel begins.
fn side_templates<'g>(side: &SideContext<'g, '_, Vessel>) -> Vec<Template<'g>> {
    let mut templates =
        Vec::from_iter(side.own.squadrons.iter().map(|squadron| Template::new(squadron, side)));
    if templates
        .iter()
        .any(|template| template.ship.house_keys.vital && template.layout.starts_out())
    {
        templates.iter_mut().for_each(|template| template.layout.initial[HP.0] = 0);
    }
    templates
}

impl<'g> MatchupData for VesselMatchup<'g> {
    type Language = Vessel;
    type Template = Template<'g>;
    const COMMON_COUNTERS: Counter<CommonCounter> = counters::COMMON;

    fn setup(&self) -> &Setup<'_, Vessel, Template<'g>> {
        &self.setup
    }

    fn largest(&self) -> i64 {
        let rules = self.rules;
        let for_foes = largest!(rules.manoeuvre_dc_per_foe) * self.setup.seating.ships() as i64;
        largest!(
            rules.round_limit + 1,
            largest!(rules.manoeuvre_dc) + for_foes,
            rules.recoil_dc,
            rules.grapple_dc,
            rules.repairs_per_round,
            self.fire.largest(),
            self.setup.templates.iter().map(|template| template.largest(rules)).max().unwrap_or(0),
        )
    }
}
