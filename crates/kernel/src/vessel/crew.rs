//! Crew Actions, and the rule that each of them leads to.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Condition;
use super::event::Event;
use super::fields::{INSPIRED, PILOT};
use super::task::Task;
use crate::condition::StockCondition;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::Me;

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn take_task(
        &mut self,
        on: Mask<L>,
        task: &Task,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L> {
        let (spent, description) = match task {
            Task::Fire { choice, at_crew } => return self.work_weapons(on, choice, *at_crew, most),
            Task::Repair => return self.repair(on, most),
            Task::Shanty => return self.shanty(on, most),
            Task::Target => (self.target(self.may_fight(on), most), "calls a target for a weapon"),
            Task::ReplacePilot => {
                (self.replace_pilot(on, actions), "puts a spare pilot at the helm")
            }
        };
        self.narrate_crew_action(spent, || description);
        spent
    }

    /// The lanes of `on` in which the crew may work its weapons.
    #[inline(always)]
    pub(super) fn may_fight(&self, on: Mask<L>) -> Mask<L> {
        if self.matchup.rules.helmless_crew_fights { on } else { on & self[PILOT].gt(0) }
    }

    #[simd]
    fn repair(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let limit = (self.template.counts.repairs, self.matchup.rules.repairs_per_round);
        self.repair_while_damaged(
            on,
            most,
            limit,
            #[inline(always)]
            |fight, on, dice| {
                let (mut rolled, critical) = (Col::splat(fight.lanes, 0), Mask::none(fight.lanes));
                for (index, person) in fight.template.people.iter().enumerate() {
                    rolled = rolled
                        + dice.roll(on & fight.acting_hand.eq(index), &person.repair, critical);
                }
                let healed = fight.heal(on, Me, rolled);
                fight.emit(on, Event::Repaired { rolled, healed });
            },
        )
    }

    /// A shanty removes Discord. Once there is none, it gives the pilot Heroic Inspiration.
    #[simd]
    fn shanty(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let discord = Condition::Discord.field();
        let per_action = self.acting_hands_stat(|singer| {
            singer.stats.performance.max(singer.stats.proficiency).max(0)
        });
        let (mut spent, mut singing) = (Col::splat(self.lanes, 0), on & self[discord].gt(0));
        while !singing.is_empty() {
            self.remove_levels(singing, discord, per_action);
            spent.add_where(singing, 1);
            singing &= self[discord].gt(0) & spent.lt(most);
        }
        self.narrate_crew_action(spent, || "sings a shanty against Discord");
        let inspires = on & spent.lt(most) & self[PILOT].gt(0) & self[INSPIRED].eq(0);
        self[INSPIRED].set(inspires, 1);
        self.narrate_crew_action(
            inspires.then(1),
            || "sings, and the pilot gains Heroic Inspiration",
        );
        spent + inspires.then(1)
    }
}
