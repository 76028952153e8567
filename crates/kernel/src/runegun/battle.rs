//! A rune-gun matchup, as the schedulers know it.

use super::fields::COMMON_FIELDS;
use super::foresight::Foresight;
use super::hands::Hands;
use super::measures::Counted;
use super::plan::Plan;
use super::spec::{Mishap, Rules};
use super::{RuneGun, RuneGunLanguage};
use crate::Lineup;
use crate::dice::{Roll, Stream, Weights};
use crate::fight::{self, largest};
use crate::house::{Aboard, Gift, House, Listed, RAM_DAMAGE, Terms, Traits};
use crate::narrator::Narrator;
use crate::seating::Seating;

pub(super) type Fight<'a, 'g, L> = fight::Fight<'a, L, Battle<'g>>;

pub(super) struct Battle<'g> {
    pub rules: &'g Rules,
    seating: Seating<'g>,
    house: House<RuneGunLanguage>,
    plans: Vec<Plan<'g>>,
    pub table: Weights<Gift<Mishap>>,
    pub deck_fire: Roll<'g>,
    pub crew_hit: Roll<'g>,
    pub repair: Roll<'g>,
    pub ships_ignore_rams: bool,
    /// This many torn sails stop any of its ships.
    pub sails_to_stop: i64,
}

fn house(game: &RuneGun, seats: [&Lineup; 2]) -> House<RuneGunLanguage> {
    let ships =
        seats.iter().flat_map(|side| &side.squadrons).map(|squadron| &game.ships[squadron.ship]);
    let aboard = ships.map(|ship| Aboard {
        traits: &ship.traits,
        weapons: ship.guns.iter().map(|(gun, _)| (&*gun.name, &gun.triggers)).collect(),
    });
    let terms = Terms {
        effects: &game.effects,
        everyones: &game.rules.effects,
        listed: game.rules.damage_table.iter().filter_map(Listed::effect).collect(),
        armoury: "guns",
        common_fields: COMMON_FIELDS,
        round_limit: game.rules.round_limit,
    };
    House::new(&terms, &Vec::from_iter(aboard))
}

impl<'g> Battle<'g> {
    pub fn new(game: &'g RuneGun, seats: [&Lineup; 2], seating: Seating<'g>) -> Self {
        let (rules, mut plans) = (&game.rules, Vec::new());
        let house = house(game, seats);
        for (own, enemy) in [(seats[0], seats[1]), (seats[1], seats[0])] {
            let foresight = Foresight::new(game, &house, own, enemy);
            plans.extend(own.squadrons.iter().map(|squadron| Plan::new(squadron, &foresight)));
        }
        let fastest = plans.iter().map(|plan| plan.ship.speed).max().unwrap_or(0);
        let fastest = u64::from(fastest) + house.reach(&house.speed) as u64;
        Self {
            table: rules.damage_table.filter_map(|result| house.listed(result)),
            house,
            rules,
            seating,
            plans,
            deck_fire: rules.deck_fire_damage.ready(0),
            crew_hit: rules.crew_hit_damage.ready(0),
            repair: rules.repair_hp.ready(0),
            ships_ignore_rams: rules.ships_ignore(RAM_DAMAGE),
            sails_to_stop: fastest.div_ceil(rules.sails_torn_speed.max(1).into()) as i64,
        }
    }
}

impl<'g> fight::Battle for Battle<'g> {
    const OVERKILL: usize = Counted::Overkill as usize;
    type Language = RuneGunLanguage;
    type Plan = Plan<'g>;
    type Hold = Hands;

    fn seating(&self) -> &Seating<'_> {
        &self.seating
    }

    fn house(&self) -> &House<RuneGunLanguage> {
        &self.house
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
            self.table.total(),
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

    fn traits<'p>(plan: &'p Plan<'g>) -> &'p Traits {
        &plan.ship.traits
    }

    fn officer<'p>(plan: &'p Plan<'g>, officer: usize) -> &'p str {
        &plan.ship.officers[officer].name
    }
}
