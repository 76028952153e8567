//! A rune-gun matchup, as the schedulers know it.

use super::RuneGun;
use super::foresight::Foresight;
use super::hands::Hands;
use super::plan::Plan;
use super::spec::Rules;
use crate::Lineup;
use crate::dice::{Roll, Stream};
use crate::fight::{self, largest};
use crate::narrator::Narrator;
use crate::seating::Seating;

pub(super) type Fight<'a, 'g, L> = fight::Fight<'a, L, Battle<'g>>;

pub(super) struct Battle<'g> {
    pub rules: &'g Rules,
    seating: Seating<'g>,
    plans: Vec<Plan<'g>>,
    pub deck_fire: Roll<'g>,
    pub crew_hit: Roll<'g>,
    pub repair: Roll<'g>,
    pub ships_ignore_rams: bool,
    /// This many torn sails stop any of its ships.
    pub sails_to_stop: u32,
}

impl<'g> Battle<'g> {
    pub fn new(game: &'g RuneGun, seats: [&Lineup; 2], seating: Seating<'g>) -> Self {
        let (rules, mut plans) = (&game.rules, Vec::new());
        for (own, enemy) in [(seats[0], seats[1]), (seats[1], seats[0])] {
            let foresight = Foresight::new(game, own, enemy);
            plans.extend(own.squadrons.iter().map(|squadron| Plan::new(squadron, &foresight)));
        }
        let fastest = plans.iter().map(|plan| plan.ship.speed).max().unwrap_or(0);
        Self {
            rules,
            seating,
            plans,
            deck_fire: rules.deck_fire_damage.ready(0),
            crew_hit: rules.crew_hit_damage.ready(0),
            repair: rules.repair_hp.ready(0),
            ships_ignore_rams: rules.ships_ignore("bludgeoning"),
            sails_to_stop: fastest.div_ceil(rules.sails_torn_speed.max(1)),
        }
    }
}

impl<'g> fight::Battle for Battle<'g> {
    type Plan = Plan<'g>;
    type Hold = Hands;

    fn seating(&self) -> &Seating<'_> {
        &self.seating
    }

    fn plans(&self) -> &[Plan<'g>] {
        &self.plans
    }

    fn largest(&self) -> i64 {
        let rules = self.rules;
        largest!(
            rules.start_range.iter().copied().max().unwrap_or(0),
            rules.round_limit + 1,
            rules.damage_table_at,
            rules.damage_table.total(),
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
            self.plans.iter().map(Plan::largest).max().unwrap_or(0),
        )
    }

    fn start_ranges(&self) -> &[u32] {
        &self.rules.start_range
    }

    fn hold(plan: &Plan) -> Hands {
        Hands::new(plan.ship)
    }

    #[inline]
    fn launch(plan: &Plan, hands: &mut Hands, _: Stream, _: (usize, Option<&Narrator>)) {
        hands.muster(plan.ship);
    }

    fn officer<'p>(plan: &'p Plan<'g>, officer: usize) -> &'p str {
        &plan.ship.officers[officer].name
    }
}
