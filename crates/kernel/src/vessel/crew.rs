//! Crew Actions, and what each of them comes to.

use fearless_simd_macros::simd;

use super::event::Happening;
use super::fields::{DISCORD, FIRE, HARPOONED, INSPIRED, PILOT, SHEARED};
use super::{CrewOrder, Fight};
use crate::fight::Party::Me;
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn act(
        &mut self,
        on: Mask<L>,
        order: CrewOrder,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L> {
        let spent = match order {
            CrewOrder::Fire => return self.work_weapons(on, false, most),
            CrewOrder::FireAtCrew => return self.work_weapons(on, true, most),
            CrewOrder::Repair => return self.repair(on, most),
            CrewOrder::Shanty => return self.shanty(on, most),
            CrewOrder::Target => self.target(self.may_fight(on), most),
            CrewOrder::Extinguish => self.clear(on, FIRE, most),
            CrewOrder::ClearRigging => self.clear(on, SHEARED, most),
            CrewOrder::ClearHarpoon => self.clear(on, HARPOONED, most),
            CrewOrder::ReplacePilot => self.replace_pilot(on, actions),
            CrewOrder::Mend | CrewOrder::Use => unreachable!("every game shares these orders"),
        };
        self.see(spent.gt(0), Happening::Chore { order, spent });
        spent
    }

    #[inline(always)]
    pub(super) fn may_fight(&self, on: Mask<L>) -> Mask<L> {
        if self.battle.rules.helmless_crew_fights { on } else { on & self[PILOT].gt(0) }
    }

    #[simd]
    fn repair(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let limit = (self.plan.so_far.repairs, self.battle.rules.repairs_per_round);
        self.repair_while_hurt(
            on,
            most,
            limit,
            #[inline(always)]
            |fight, on, dice| {
                let mut rolled = Col::all(fight.lanes, 0);
                for (worker, person) in fight.plan.people.iter().enumerate() {
                    rolled = rolled
                        + dice.roll(
                            on & fight.worker.eq(worker),
                            &person.repair,
                            Mask::none(fight.lanes),
                        );
                }
                let healed = fight.heal(on, Me, rolled);
                fight.see(on, Happening::Repaired { rolled, healed });
            },
        )
    }

    /// It removes Discord, or with none, gives the pilot Heroic Inspiration.
    #[simd]
    fn shanty(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let soothed =
            self.workers(|singer| singer.stats.performance.max(singer.stats.proficiency).max(0));
        let (mut spent, mut singing) = (Col::all(self.lanes, 0), on & self[DISCORD].gt(0));
        while !singing.is_empty() {
            self.clear(singing, DISCORD, soothed);
            spent.raise(singing, 1);
            singing &= self[DISCORD].gt(0) & spent.lt(most);
        }
        self.see(spent.gt(0), Happening::Chore { order: CrewOrder::Shanty, spent });
        let inspires = on & spent.lt(most) & self[PILOT].gt(0) & self[INSPIRED].eq(0);
        self[INSPIRED].set(inspires, 1);
        self.see(inspires, Happening::Inspired);
        spent + inspires.then(1)
    }
}
