//! Named characters: the Gunner, the Deckhand, the Captain and the Mage.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::Happening;
use super::fields::CAPTAINS_HELP;
use super::gunnery::Aim;
use super::posts::{Gunner, Named, Post};
use crate::dice::{Edges, Reason};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::List;

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn officer_turn(&mut self, on: Mask<L>, officer: usize) {
        let Named { free, post, .. } = &self.plan.officers[officer];
        let (on, one_action) = (on & self[*free].gt(0), Col::all(self.lanes, 1));
        self.worker = Col::all(self.lanes, officer + 1);
        self.enter_round(on);
        let on = on & !self.stopped(on, List::Crew);
        match post {
            Post::Idle => {}
            Post::Gunner(gunner) => self.gunner(on, gunner),
            Post::Captain => self.captain(on),
            Post::Deckhand(_) => self.work(on, &self.plan.deck_work, one_action),
        }
    }

    /// Fires their own gun, or reloads it.
    #[simd]
    fn gunner(&mut self, mut on: Mask<L>, Gunner { battery, bank, reload, helped }: &Gunner) {
        if let Some(reload) = reload {
            on &= self.act(on, reload, on.then(1), on.then(1)).eq(0);
        }
        let gun = self.ready_guns(battery, bank);
        on &= gun.gt(0);
        let dazzled = self.in_lamplight(on.when(battery.shuns_lamplight));
        let aim = Aim {
            gun: battery.gun,
            facing: Col::all(self.lanes, self.plan.facing),
            at_crew: false,
        };
        on = self.pick_target(on, &aim);
        if !on.is_empty() {
            let edges = Edges::plain(self.lanes)
                .helped(self[*helped].gt(0), Reason::Help)
                .hindered(dazzled, Reason::Lamplight);
            self[*helped].set(on, 0);
            self.shoot(on, battery, (bank, gun), edges, false);
        }
    }

    /// Gives Help to the named gunner with the biggest gun who can shoot and has none, or else to
    /// the crew. Help that no shot has used waits, but does not pile up.
    #[simd]
    fn captain(&mut self, mut on: Mask<L>) {
        let plan = self.plan;
        for &at in &plan.gunners {
            let (Named { free, .. }, Some(gunner)) =
                (&plan.officers[at], plan.officers[at].gunner())
            else {
                continue;
            };
            let works = (self[gunner.bank.rack.broken] & gunner.bank.mounts).eq(0)
                & self.has_power(&gunner.battery);
            let able = on & self[*free].gt(0) & self[gunner.helped].eq(0) & works;
            let aim = Aim {
                gun: gunner.battery.gun,
                facing: Col::all(self.lanes, L::MOST),
                at_crew: false,
            };
            let helped = self.take_aim(able, &aim);
            self[gunner.helped].set(helped, 1);
            self.see(helped, Happening::CaptainHelped { gunner: Some(at) });
            on &= !helped;
        }
        let mut captains = Col::all(self.lanes, 0);
        for officer in plan.officers.iter().filter(|officer| matches!(officer.post, Post::Captain))
        {
            captains = captains + self[officer.free];
        }
        let waiting = (self[CAPTAINS_HELP] + 1).min(captains);
        self[CAPTAINS_HELP].set(on, waiting);
        self.see(on, Happening::CaptainHelped { gunner: None });
    }
}
