//! A vessel matchup, as the schedulers know it.

use super::hands::Hands;
use super::plan::{Plan, bounds};
use super::spec::Rules;
use super::{Gauge, Vessel};
use crate::dice::{Roll, Stream};
use crate::fight::{self, largest};
use crate::narrator::{Narrator, Who};
use crate::policy::Bounds;
use crate::seating::Seating;
use crate::{Lineup, Word};

pub(super) type Fight<'a, 'g, L> = fight::Fight<'a, L, Battle<'g>>;

pub(super) struct Battle<'g> {
    pub rules: &'g Rules,
    seating: Seating<'g>,
    plans: Vec<Plan<'g>>,
    pub fire: Roll<'g>,
}

pub(super) struct Hold {
    pub hands: Hands,
    /// By weapon, in mounting order. It is empty until one is damaged.
    weapon_damage: Vec<i32>,
    /// With named characters aboard: the workers in their order of initiative.
    pub workers: Vec<(i64, u8)>,
}

impl Hold {
    /// Returns all that the weapon has taken.
    pub fn damage_weapon(&mut self, weapon: usize, damage: i32) -> i32 {
        self.weapon_damage.resize(self.weapon_damage.len().max(weapon + 1), 0);
        self.weapon_damage[weapon] += damage;
        self.weapon_damage[weapon]
    }
}

impl<'g> Battle<'g> {
    pub fn new(game: &'g Vessel, seats: [&Lineup; 2], seating: Seating<'g>) -> Self {
        let mut plans = Vec::new();
        for (own, enemy) in [(seats[0], seats[1]), (seats[1], seats[0])] {
            let enemies = || enemy.squadrons.iter().map(|squadron| &game.ships[squadron.ship]);
            let foe = |&gauge| Bounds::covering(enemies().map(|ship| bounds(ship, enemy, gauge)));
            let foe: Vec<_> = Gauge::ALL.iter().map(foe).collect();
            plans.extend(own.squadrons.iter().map(|squadron| Plan::new(game, squadron, own, &foe)));
        }
        Self { rules: &game.rules, seating, plans, fire: game.rules.fire_damage.ready(0) }
    }
}

impl<'g> fight::Battle for Battle<'g> {
    type Plan = Plan<'g>;
    type Hold = Hold;

    fn seating(&self) -> &Seating<'_> {
        &self.seating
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

    fn officer<'p>(plan: &'p Plan<'g>, officer: usize) -> &'p str {
        &plan.ship.officers[officer].name
    }
}
