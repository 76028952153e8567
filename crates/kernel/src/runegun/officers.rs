//! The turns of named characters: the Gunner, the Deckhand, the Captain and the Mage.

use fearless_simd_macros::simd;

use super::Fight;
use super::characters::{Duty, Gunner};
use super::event::Event;
use super::fields::CAPTAINS_HELP;
use super::gunnery::FiringLimits;
use crate::dice::{Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn officer_turn(&mut self, on: Mask<L>, officer: usize) {
        let character = &self.template.people.named[officer];
        let (on, one_action) = (on & self[character.free].gt(0), Col::splat(self.lanes, 1));
        self.acting_hand = Col::splat(self.lanes, officer + 1);
        self.reset_round_counts(on);
        let on = on & !self.stopped(on, PolicyList::Crew);
        match &character.duty {
            Duty::Idle => {}
            Duty::Gunner(gunner) => self.gunner(on, gunner),
            Duty::Captain => self.captain(on),
            Duty::Deckhand(_) => self.run_crew_list(on, &self.template.deckhand_steps, one_action),
        }
    }

    /// A gunner reloads their own gun if it needs that, and otherwise fires it.
    #[simd]
    fn gunner(&mut self, mut on: Mask<L>, Gunner { battery, mount, reload, helped }: &Gunner) {
        if let Some(reload) = reload {
            on &= self.take_task(on, reload, on.then(1), on.then(1)).eq(0);
        }
        let gun = self.ready_guns(battery, mount);
        on &= gun.gt(0);
        let in_lamplight = self.in_lamplight(on.only_if(battery.is_affected_by_lamps));
        let facing = Col::splat(self.lanes, self.template.facing);
        on = self.pick_target(on, &FiringLimits { gun: battery.gun, facing, at_crew: false });
        if !on.is_empty() {
            let modes = RollModes::normal(self.lanes)
                .with_advantage(self[*helped].gt(0), Reason::Help)
                .with_disadvantage(in_lamplight, Reason::Lamplight);
            self[*helped].set(on, 0);
            self.shoot(on, battery, (mount, gun), modes, false);
        }
    }

    /// A captain gives Help to the named gunner with the biggest gun who can shoot and has no Help, or
    /// else to the crew. Help that no shot has used waits, but does not pile up.
    #[simd]
    fn captain(&mut self, mut on: Mask<L>) {
        let people = &self.template.people;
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
        self[CAPTAINS_HELP].set(on, waiting);
        self.emit(on, Event::CaptainHelped { gunner: None });
    }
}
