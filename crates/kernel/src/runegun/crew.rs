//! The crew's turn, and what each of its orders comes to.

use fearless_simd_macros::simd;

use super::event::Happening;
use super::task::Task;
use super::{CrewOrder, Fight};
use crate::fight::Party::Me;
use crate::fight::{Field, HANDS};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::List;

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn crew_turn(&mut self, on: Mask<L>) {
        self.enter_round(on);
        self.lamps_go_dark(on);
        self.fire_on_deck(on);
        // Someone is at the helm, and named characters have turns of their own.
        let mut actions = self[HANDS] - 1;
        for officer in &self.plan.officers {
            actions = actions - self[officer.free];
        }
        self.work(on & !self.stopped(on & self.able(), List::Crew), &self.plan.crew, actions);
    }

    /// Whichever of a ship's turns comes first in a round clears the last round's counts.
    #[inline(always)]
    pub(super) fn enter_round(&mut self, mut on: Mask<L>) {
        let (so_far, round) = (&self.plan.so_far, self.round);
        if let Some(counted) = so_far.round {
            on &= self[counted].ne(round);
            self[counted].set(on, round);
        }
        for field in so_far.fields.clone() {
            self[Field(field)].set(on, 0);
        }
    }

    #[inline(always)]
    pub(super) fn act(
        &mut self,
        on: Mask<L>,
        task: &Task,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L> {
        let (order, spent) = match *task {
            Task::Fire { battery, ref bank, at_crew } => {
                return self.fire(on, &self.plan.batteries[battery], bank, at_crew, most);
            }
            Task::Repair => return self.repair(on, most),
            Task::Cast => return self.cast(on).then(1),
            Task::HouseRule => unreachable!("every game shares these orders"),
            Task::Help => (CrewOrder::Help, self.help(on, most, actions)),
            Task::Reload(ref bank) => (CrewOrder::Reload, self.reload(on, bank, most)),
            Task::ReloadSlowly { actions, ref guns } => {
                (CrewOrder::Reload, self.reload_slowly(on, guns, actions, most))
            }
            Task::FixGun(ref bank) => (CrewOrder::FixGun, self.fix_guns(on, bank, most)),
            Task::Clear(order, trouble) => (order, self.clear(on, trouble, most)),
            Task::LightLamp { range, ref bank } => {
                (CrewOrder::LightLamp, self.light_lamps(on, range, bank, most))
            }
        };
        self.see(spent.gt(0), Happening::Chore { order, spent });
        spent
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
                let rolled = dice.roll(on, &fight.battle.repair, Mask::none(fight.lanes));
                let healed = fight.heal(on, Me, rolled);
                fight.see(on, Happening::Repaired { rolled, healed });
            },
        )
    }
}
