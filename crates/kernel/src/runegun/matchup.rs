//! A rune-gun matchup, prepared before its first duel.

use super::analysis::{self, Analysis};
use super::conditions::Mishap;
use super::counters;
use super::language::RuneGun;
use super::spec::Rules;
use super::template::Template;
use crate::counter::{CommonCounter, Counter};
use crate::dice::{Roll, Weights};
use crate::fight::{self, MatchupData, largest};
use crate::house::{ConditionRef, RAM_DAMAGE_TYPE, TableResult};
use crate::setup::Setup;
use crate::{GameOf, Lineup, Pruning};

pub(super) type Fight<'a, 'g, L> = fight::Fight<'a, L, RuneGunMatchup<'g>>;

pub(super) struct RuneGunMatchup<'g> {
    setup: Setup<'g, RuneGun, Template<'g>>,
    pub rules: &'g Rules,
    pub damage_table: Weights<ConditionRef<Mishap>>,
    pub deck_fire: Roll<'g>,
    pub crew_hit: Roll<'g>,
    pub repair: Roll<'g>,
    pub ships_ignore_rams: bool,
    /// This many torn sails stop any ship in the matchup.
    pub sails_to_stop: i64,
}

impl<'g> RuneGunMatchup<'g> {
    pub fn new(game: &'g GameOf<RuneGun>, lineups: [&Lineup; 2], pruning: Pruning) -> Self {
        let rules = &game.rules;
        let table_effects = rules.damage_table.iter().filter_map(TableResult::effect);
        let setup = Setup::new(game, lineups, pruning, table_effects, analysis::bounds, |side| {
            let analysis = Analysis::new(side);
            side.own.squadrons.iter().map(|squadron| Template::new(squadron, &analysis)).collect()
        });
        let fastest = setup.templates.iter().map(|template| template.ship.speed).max().unwrap_or(0);
        let fastest = u64::from(fastest) + setup.house.max_change(&setup.house.speed) as u64;
        Self {
            damage_table: rules.damage_table.filter_map(|result| setup.house.table_result(result)),
            setup,
            rules,
            deck_fire: rules.deck_fire_damage.prepare(0),
            crew_hit: rules.crew_hit_damage.prepare(0),
            repair: rules.repair_hp.prepare(0),
            ships_ignore_rams: rules.ships_ignore(RAM_DAMAGE_TYPE),
            sails_to_stop: fastest.div_ceil(rules.sails_torn_speed.max(1).into()) as i64,
        }
    }
}

impl<'g> MatchupData for RuneGunMatchup<'g> {
    type Language = RuneGun;
    type Template = Template<'g>;
    const COMMON_COUNTERS: Counter<CommonCounter> = counters::COMMON;

    fn setup(&self) -> &Setup<'_, RuneGun, Template<'g>> {
        &self.setup
    }

    fn largest(&self) -> i64 {
        let rules = self.rules;
        largest!(
            rules.start_range.iter().copied().max().unwrap_or(0),
            rules.round_limit + 1,
            rules.damage_table_at,
            self.damage_table.total(),
            rules.sails_torn_speed,
            rules.breach_damage,
            2 * rules.ram_run_up,
            rules.ram_save_dc,
            rules.helm_save_dc,
            rules.half_cover,
            rules.helps_per_round,
            rules.repairs_per_round,
            rules.escape_range,
            self.repair.largest(),
            self.setup.templates.iter().map(Template::largest).max().unwrap_or(0),
        )
    }

    fn start_ranges(&self) -> &[u32] {
        &self.rules.start_range
    }

    fn is_immune(&self, template: &Template, damage_type: &str) -> bool {
        !template.ship.creature && self.rules.ships_ignore(damage_type)
    }
}
