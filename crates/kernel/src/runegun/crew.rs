//! The crew's turn, and the rule that each of its orders leads to.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::Event;
use super::task::Task;
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;
use crate::ships::Party::Me;
use crate::ships::{Field, HANDS};

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn crew_turn(&mut self, on: Mask<L>) {
        self.reset_round_counts(on);
        self.lamps_go_dark(on);
        self.fire_on_deck(on);
        // Someone is at the helm, and named characters have turns of their own.
        let mut actions = self[HANDS] - 1;
        for character in &self.template.people.named {
            actions = actions - self[character.free];
        }
        let actions = self.modified(Me, actions, &self.house.actions);
        let stopped = self.stopped(on & self.can_act(), PolicyList::Crew);
        self.run_crew_list(on & !stopped, &self.template.crew_steps, actions);
    }

    /// Clears the last round's counts, in whichever of a ship's turns comes first in a round.
    #[inline(always)]
    pub(super) fn reset_round_counts(&mut self, mut on: Mask<L>) {
        let (counts, round) = (&self.template.round_counts, self.round);
        if let Some(counted_round) = counts.round {
            on &= self[counted_round].ne(round);
            self[counted_round].set(on, round);
        }
        for field in counts.fields.clone() {
            self[Field(field)].set(on, 0);
        }
    }

    #[inline(always)]
    pub(super) fn take_task(
        &mut self,
        on: Mask<L>,
        task: &Task,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L> {
        let (spent, description) = match *task {
            Task::Fire { battery, shot, ref guns, at_crew } => {
                let battery = self.template.batteries[battery].with(shot);
                return self.fire(on, battery, guns, at_crew, most);
            }
            Task::FireOwnGun { shot, at_crew } => {
                return self.fire_own_gun(on, shot, at_crew).then(1);
            }
            Task::CaptainsHelp => return self.captains_help(on).then(1),
            Task::Repair => return self.repair(on, most),
            Task::Cast => return self.cast(on).then(1),
            Task::Help => (self.help(on, most, actions), "gives Help to its next shot"),
            Task::Reload(ref guns) => (self.reload(on, guns, most), "reloads"),
            Task::ReloadSlowly { actions, ref guns } => {
                (self.reload_slowly(on, guns, actions, most), "reloads")
            }
            Task::FixGun(ref guns) => (self.fix_guns(on, guns, most), "fixes a gun"),
            Task::LightLamp { range, ref lamps } => {
                (self.light_lamps(on, range, lamps, most), "lights the lamp")
            }
        };
        self.narrate_crew_action(spent, || description);
        spent
    }

    #[simd]
    fn repair(&mut self, on: Mask<L>, most: Col<L>) -> Col<L> {
        let limit = (self.template.round_counts.repairs, self.matchup.rules.repairs_per_round);
        self.repair_while_damaged(
            on,
            most,
            limit,
            #[inline(always)]
            |fight, on, dice| {
                let rolled = dice.roll(on, &fight.matchup.repair, Mask::none(fight.lanes));
                let healed = fight.heal(on, Me, rolled);
                fight.emit(on, Event::Repaired { rolled, healed });
            },
        )
    }
}
