//! The turns of named characters: the Gunner, the Deckhand, the Captain and the Mage.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::ShotChoice;
use super::characters::{Duty, Gunner, NamedCharacter};
use super::event::Event;
use super::fields::CAPTAINS_HELP;
use super::gunnery::FiringLimits;
use crate::dice::{Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;

impl<'a, 'g, L: Lanes> Fight<'a, 'g, L> {
    #[simd]
    pub(super) fn officer_turn(&mut self, on: Mask<L>, officer: usize) {
        let character = &self.template.people.named[officer];
        let (on, one_action) = (on & self[character.free].gt(0), Col::splat(self.lanes, 1));
        self.acting_hand = Col::splat(self.lanes, officer + 1);
        self.reset_round_counts(on);
        let mut on = on & !self.stopped(on, PolicyList::Crew);
        if !character.orders.is_empty() {
            on &= self.run_crew_list(on, &character.orders, one_action).gt(0) & self.can_act();
        }
        match &character.duty {
            Duty::Idle => {}
            Duty::Gunner(gunner) => self.gunner(on, gunner),
            Duty::Captain => _ = self.captains_help(on),
            Duty::Deckhand(_) => {
                _ = self.run_crew_list(on, &self.template.deckhand_steps, one_action)
            }
        }
    }

    /// The named character whose turn it is.
    #[inline(always)]
    pub(super) fn acting_character(&self) -> &'a NamedCharacter<'g> {
        &self.template.people.named[self.acting_hand.lane(0) as usize - 1]
    }

    /// A gunner reloads their own gun if it needs that, and otherwise fires it.
    #[simd]
    fn gunner(&mut self, mut on: Mask<L>, gunner: &Gunner) {
        if let Some(reload) = &gunner.reload {
            on &= self.take_task(on, reload, on.then(1), on.then(1)).eq(0);
        }
        self.fire_own_gun(on, ShotChoice::PLAIN, false);
    }

    /// The acting gunner fires their own gun. Returns the lanes in which it had a legal shot.
    #[simd]
    pub(super) fn fire_own_gun(
        &mut self,
        mut on: Mask<L>,
        shot: ShotChoice,
        at_crew: bool,
    ) -> Mask<L> {
        let gunner =
            self.acting_character().gunner().expect("only a gunner has a gun of their own");
        let (Gunner { mount, helped, .. }, battery) = (gunner, gunner.battery.with(shot));
        let gun = self.ready_guns(battery, mount);
        on &= gun.gt(0);
        let in_lamplight = self.in_lamplight(on.only_if(battery.is_affected_by_lamps));
        let facing = Col::splat(self.lanes, self.template.facing);
        on = self.pick_target(on, &FiringLimits { gun: battery.shot, facing, at_crew });
        if !on.is_empty() {
            let modes = RollModes::normal(self.lanes)
                .with_advantage(self[*helped].gt(0), Reason::Help)
                .with_disadvantage(in_lamplight, Reason::Lamplight);
            self[*helped].set(on, 0);
            self.shoot(on, battery, (mount, gun), modes, at_crew);
        }
        on
    }

    /// A captain gives Help to the named gunner with the biggest gun who can shoot and has no Help, or
    /// else to the crew. Help that no shot has used waits, but does not pile up. Returns the lanes in
    /// which the captain had someone to help.
    #[simd]
    pub(super) fn captains_help(&mut self, acting: Mask<L>) -> Mask<L> {
        let (people, mut on) = (&self.template.people, acting);
        for &officer in &people.gunners {
            let (free, Some(gunner)) = (people.named[officer].free, people.named[officer].gunner())
            else {
                continue;
            };
            let works = (self[gunner.mount.fields.broken] & gunner.mount.bits).eq(0)
                & self.has_power(&gunner.battery);
            let needs_help = on & self[free].gt(0) & self[gunner.helped].eq(0) & works;
            let (gun, facing) = (gunner.battery.gun, Col::splat(self.lanes, L::MAX));
            let helped =
                self.find_weakest_target(needs_help, &FiringLimits { gun, facing, at_crew: false });
            self[gunner.helped].set(helped, 1);
            self.emit(helped, Event::CaptainHelped { gunner: Some(officer) });
            on &= !helped;
        }
        let mut captains = Col::splat(self.lanes, 0);
        for captain in people.named.iter().filter(|each| matches!(each.duty, Duty::Captain)) {
            captains = captains + self[captain.free];
        }
        let waiting = (self[CAPTAINS_HELP] + 1).min(captains);
        let helps_the_crew = on & waiting.gt(self[CAPTAINS_HELP]);
        self[CAPTAINS_HELP].set(on, waiting);
        self.emit(helps_the_crew, Event::CaptainHelped { gunner: None });
        (acting & !on) | helps_the_crew
    }
}
