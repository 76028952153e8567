//! Named characters: the Gunner, the Deckhand, the Captain and the Mage.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::{Bank, Battery, Store, banks};
use super::event::Happening;
use super::gunnery::Aim;
use super::plan::{CAPTAINS_HELP, Person, Plan, Task};
use super::spec::{Officer, Role, Rules};
use super::spells::Prepared;
use crate::dice::Edges;
use crate::fight::{Field, largest};
use crate::lanes::{Col, Lanes, Mask};

pub(super) struct Named<'g> {
    pub person: Person<'g>,
    /// Whether they live, and are not needed at the helm.
    pub free: Field,
    pub post: Post<'g>,
}

/// What a named character does with their own action.
pub(super) enum Post<'g> {
    /// A pilot, or a gunner for whom there is no gun.
    Idle,
    Gunner(Gunner<'g>),
    Captain,
    /// A mage is a deckhand with spells.
    Deckhand(Vec<Prepared<'g>>),
}

pub(super) struct Gunner<'g> {
    battery: Battery<'g>,
    pub bank: Bank,
    reload: Option<Task>,
    /// Whether their next shot has a captain's Help.
    helped: Field,
}

/// For each named character, the mount that they keep. Those who name a gun choose first.
pub(super) fn kept_guns(
    officers: &[Officer],
    batteries: &[Battery],
) -> Vec<Option<(usize, usize)>> {
    let mut gunners: Vec<_> =
        officers.iter().enumerate().filter(|(_, one)| one.role == Role::Gunner).collect();
    gunners.sort_by_key(|(_, gunner)| gunner.gun.is_none());
    let mut free: Vec<_> = batteries.iter().map(|battery| battery.mounts.clone()).collect();
    let mut kept = vec![None; officers.len()];
    for (at, gunner) in gunners {
        let suits = |&battery: &usize| {
            gunner.gun.as_ref().is_none_or(|name| *name == batteries[battery].gun.name)
        };
        kept[at] = (0..batteries.len())
            .filter(suits)
            .find_map(|battery| Some((battery, free[battery].next()?)));
    }
    kept
}

impl<'g> Post<'g> {
    /// `kept` is a gunner's battery and mount.
    pub fn new(
        officer: &'g Officer,
        kept: Option<(usize, usize)>,
        plan: &mut Plan<'g>,
        store: Option<Store>,
        rules: &Rules,
    ) -> Self {
        match (officer.role, kept) {
            (Role::Gunner, Some((battery, mount))) => {
                let attack =
                    officer.stats.dex + if officer.martial { officer.proficiency } else { 0 };
                let battery = Battery::new(
                    plan.batteries[battery].gun,
                    mount..mount + 1,
                    (&officer.stats, attack),
                    store,
                    rules,
                );
                let bank = banks(&plan.racks, mount..mount + 1).next().expect("the gun is mounted");
                Self::Gunner(Gunner {
                    reload: plan.reloads(&battery).pop(),
                    battery,
                    bank,
                    helped: plan.outfit.field(0),
                })
            }
            (Role::Pilot | Role::Gunner, _) => Self::Idle,
            (Role::Captain, _) => Self::Captain,
            (Role::Deckhand, _) => Self::Deckhand(Vec::new()),
            (Role::Mage, _) => Self::Deckhand(
                officer
                    .spells
                    .iter()
                    .map(|spell| Prepared::new(spell, officer, &mut plan.outfit, rules))
                    .collect(),
            ),
        }
    }
}

impl<'g> Named<'g> {
    pub fn gunner(&self) -> Option<&Gunner<'g>> {
        if let Post::Gunner(gunner) = &self.post { Some(gunner) } else { None }
    }

    pub fn largest(&self) -> i64 {
        let of_post = match &self.post {
            Post::Gunner(gunner) => gunner.battery.largest(),
            Post::Deckhand(spells) => spells.iter().map(Prepared::largest).max().unwrap_or(0),
            Post::Idle | Post::Captain => 0,
        };
        largest!(of_post, self.person.stats.ac)
    }
}

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn officer_turn(&mut self, on: Mask<L>, officer: usize) {
        let Named { free, post, .. } = &self.plan.officers[officer];
        let (on, one_action) = (on & self[*free].gt(0), Col::all(self.lanes, 1));
        self.worker = Col::all(self.lanes, officer + 1);
        self.enter_round(on);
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
            long_range: battery.gun.range[1],
            facing: Col::all(self.lanes, self.plan.facing),
            at_crew: false,
        };
        on = self.take_aim(on, &aim);
        if !on.is_empty() {
            let edges = Edges { advantage: self[*helped].gt(0), disadvantage: dazzled };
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
            let helped = able & self.distance(able).le(gunner.battery.gun.range[1]);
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
