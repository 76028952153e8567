//! A vessel matchup, as the schedulers know it.

use super::fields::COMMON_FIELDS;
use super::hands::Hands;
use super::measures::Counted;
use super::plan::{Plan, bounds};
use super::spec::{CriticalEffect, Rules};
use super::{Gauge, Vessel, VesselLanguage};
use crate::dice::{Roll, Stream, Weights};
use crate::fight::{self, HP, largest};
use crate::house::{Aboard, Gift, House, Listed, Terms, Traits};
use crate::narrator::{Narrator, Who};
use crate::policy::Bounds;
use crate::seating::Seating;
use crate::{Lineup, Word};

pub(super) type Fight<'a, 'g, L> = fight::Fight<'a, L, Battle<'g>>;

pub(super) struct Battle<'g> {
    pub rules: &'g Rules,
    seating: Seating<'g>,
    house: House<VesselLanguage>,
    plans: Vec<Plan<'g>>,
    /// For a ship, and for a creature.
    pub critical_tables: [Weights<Gift<CriticalEffect>>; 2],
    pub fire: Roll<'g>,
}

pub(super) struct Hold {
    pub hands: Hands,
    /// By weapon, in mounting order. It is empty until one is damaged.
    weapon_damage: Vec<i32>,
    /// With named characters aboard: the workers in their order of initiative.
    pub workers: Vec<(i64, u8)>,
    /// A bit for each named character who could act when the crew's turn began.
    pub mustered: u128,
}

impl Hold {
    /// Returns all that the weapon has taken.
    pub fn damage_weapon(&mut self, weapon: usize, damage: i32) -> i32 {
        self.weapon_damage.resize(self.weapon_damage.len().max(weapon + 1), 0);
        self.weapon_damage[weapon] += damage;
        self.weapon_damage[weapon]
    }
}

fn house(game: &Vessel, seats: [&Lineup; 2]) -> House<VesselLanguage> {
    let ships =
        seats.iter().flat_map(|side| &side.squadrons).map(|squadron| &game.ships[squadron.ship]);
    let aboard = ships.clone().map(|ship| Aboard {
        traits: &ship.traits,
        weapons: ship.all_weapons().map(|weapon| (&*weapon.name, &weapon.triggers)).collect(),
    });
    let of_weapons =
        ships.flat_map(|ship| ship.all_weapons()).flat_map(|weapon| &weapon.critical_effects);
    let terms = Terms {
        effects: &game.effects,
        everyones: &game.rules.effects,
        listed: game
            .rules
            .critical_table
            .iter()
            .chain(of_weapons)
            .filter_map(Listed::effect)
            .collect(),
        armoury: "weapons",
        common_fields: COMMON_FIELDS,
        round_limit: game.rules.round_limit,
    };
    House::new(&terms, &Vec::from_iter(aboard))
}

impl<'g> Battle<'g> {
    pub fn new(game: &'g Vessel, seats: [&Lineup; 2], seating: Seating<'g>) -> Self {
        let (rules, house, mut plans) = (&game.rules, house(game, seats), Vec::new());
        for (own, enemy) in [(seats[0], seats[1]), (seats[1], seats[0])] {
            let first = plans.len();
            let enemies = || enemy.squadrons.iter().map(|squadron| &game.ships[squadron.ship]);
            let foe =
                |&gauge| Bounds::covering(enemies().map(|ship| bounds(ship, enemy, &house, gauge)));
            let foe: Vec<_> = Gauge::ALL.iter().map(foe).collect();
            plans.extend(
                own.squadrons.iter().map(|squadron| Plan::new(game, &house, squadron, own, &foe)),
            );
            if plans[first..].iter().any(|plan| plan.ship.traits.vital && plan.outfit.starts_out())
            {
                plans[first..].iter_mut().for_each(|plan| plan.outfit.fresh[HP.0] = 0);
            }
        }
        let critical_tables = [&[], &rules.creature_rerolls[..]].map(|never: &[_]| {
            rules
                .critical_table
                .filter_map(|result| house.listed(result).filter(|_| !never.contains(result)))
        });
        Self { rules, seating, house, plans, critical_tables, fire: rules.fire_damage.ready(0) }
    }
}

impl<'g> fight::Battle for Battle<'g> {
    const OVERKILL: usize = Counted::Overkill as usize;
    type Language = VesselLanguage;
    type Plan = Plan<'g>;
    type Hold = Hold;

    fn seating(&self) -> &Seating<'_> {
        &self.seating
    }

    fn house(&self) -> &House<VesselLanguage> {
        &self.house
    }

    fn plans(&self) -> &[Plan<'g>] {
        &self.plans
    }

    fn largest(&self) -> i64 {
        let rules = self.rules;
        let for_foes = i64::from(rules.manoeuvre_dc_per_foe).abs() * self.seating.ships() as i64;
        largest!(
            rules.round_limit + 1,
            largest!(rules.manoeuvre_dc) + for_foes,
            rules.recoil_dc,
            rules.grapple_dc,
            rules.repairs_per_round,
            self.fire.largest(),
            self.plans.iter().map(|plan| plan.largest(rules)).max().unwrap_or(0),
        )
    }

    fn start_ranges(&self) -> &[u32] {
        &[]
    }

    fn hold(plan: &Plan) -> Hold {
        let workers = Vec::with_capacity(plan.workers);
        Hold {
            hands: plan.company.clone(),
            weapon_damage: Vec::with_capacity(plan.armament.mounts.len()),
            workers,
            mustered: 0,
        }
    }

    /// Crews here have no initiative bonus of their own, so Dex stands in.
    #[inline]
    fn launch(
        plan: &Plan,
        hold: &mut Hold,
        mut dice: Stream,
        (seat, narrator): (usize, Option<&Narrator>),
    ) {
        hold.hands.reset(&plan.company);
        hold.weapon_damage.clear();
        if plan.workers == 0 {
            return;
        }
        hold.workers.clear();
        for (worker, person) in (0..)
            .zip(&plan.people)
            .filter(|&(worker, _)| worker == 0 || worker != plan.first_pilot.worker)
        {
            let ((face, tie), bonus) = (dice.d20_and_tie(), person.stats.dex_save);
            narrator.inspect(|narrator| {
                narrator.initiative("the crew of ", Who { seat, officer: person.name }, face, bonus)
            });
            hold.workers.push((i64::from(-face - bonus) << u32::BITS | i64::from(tie), worker));
        }
        hold.workers.sort_unstable();
    }

    fn traits<'p>(plan: &'p Plan<'g>) -> &'p Traits {
        &plan.ship.traits
    }

    fn officer<'p>(plan: &'p Plan<'g>, officer: usize) -> &'p str {
        &plan.ship.officers[officer].name
    }
}
