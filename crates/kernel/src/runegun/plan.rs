//! One kind of ship under its policy: its fields, its guns, and its lists of orders.

use super::battery::{Bank, Battery, MOUNTS_IN_A_RACK, Rack, Store, banks};
use super::fields::{BREACHES, FIRES, HELM_STOPPED, SoFar, TORN_SAILS};
use super::foresight::Foresight;
use super::posts::{Gunner, Named, Person, Post, Prepared, kept_guns};
use super::spec::{Crew, Gun, Officer, Role, Ship};
use super::task::Task;
use super::{CrewOrder, Gauge, PilotOrder};
use crate::Squadron;
use crate::dice::Roll;
use crate::fight::{Field, HANDS, HP, Outfit, Turn, largest};
use crate::policy::Step;

pub(super) struct Plan<'g> {
    pub ship: &'g Ship,
    pub outfit: Outfit,
    pub so_far: SoFar,
    pub range: u32,
    pub reach: u32,
    pub ram: Roll<'g>,

    pub racks: Vec<Rack>,
    /// The crew's, biggest first, with their banks.
    pub batteries: Vec<Battery<'g>>,
    pub banks: Vec<(usize, Bank)>,
    pub lamps: Vec<(&'g Gun, Bank)>,
    /// The guns, with the lamps if they count as guns.
    pub mounted: Vec<Bank>,
    pub facing: u32,
    pub power: Option<Field>,
    /// By mount, for guns that need several actions to reload: how many they have had.
    reloading: Vec<Option<Field>>,
    /// The longest range of any enemy's lamp.
    pub enemy_lamp_range: Option<u32>,

    pub hand: Person<'g>,
    pub officers: Vec<Named<'g>>,
    pub named_pilot: Option<usize>,
    /// Places in `officers`, the one with the biggest gun first.
    pub gunners: Vec<usize>,
    /// The lowest of anyone aboard.
    pub hand_ac: i32,

    pub pilot: Vec<Step<PilotOrder, Gauge>>,
    pub crew: Vec<Step<Task, Gauge>>,
    /// For deckhands and mages.
    pub deck_work: Vec<Step<Task, Gauge>>,
}

impl AsRef<Outfit> for Plan<'_> {
    fn as_ref(&self) -> &Outfit {
        &self.outfit
    }
}

impl<'g> Plan<'g> {
    pub fn new(squadron: &Squadron, foresight: &Foresight<'g, '_>) -> Self {
        let (ship, rules) = (&*foresight.game.ships[squadron.ship], &foresight.game.rules);
        let person = |stats: &'g Crew| Person {
            stats,
            melee: stats.melee_damage.ready(0),
            shuns_lamplight: stats.shuns_lamplight(rules),
        };
        let (house, policy) = (foresight.house, &foresight.game.policies[squadron.policy]);
        let mut outfit = Outfit::new(
            house,
            (ship.hp, &ship.traits),
            policy.target,
            &[(HP, ship.hp.into()), (HANDS, ship.crew.into())],
            4 * ship.crew as usize,
        );

        if !rules.sails_stack {
            outfit.fresh[TORN_SAILS.0] = outfit.fresh[TORN_SAILS.0].min(1);
        }
        let known = |party, gauge| foresight.known(ship, party, gauge);
        let orders = house.orders(policy, &ship.traits, &known, |uses| outfit.field(uses));

        let (store, mut mounts) = (Store::of(ship, rules), 0);
        let mut mount = |count: u32| {
            mounts += count as usize;
            mounts - count as usize..mounts
        };
        let crew = (&ship.crew_type, ship.crew_type.attack);
        let batteries: Vec<_> = ship
            .guns
            .iter()
            .map(|(gun, count)| Battery::new(gun, mount(*count), crew, store, foresight))
            .collect();
        let lamps: Vec<_> = ship.lamps.iter().map(|(lamp, count)| (lamp, mount(*count))).collect();
        let guns = batteries.last().map_or(0, |battery| battery.mounts.end);
        let mounted = if rules.lamp_is_gun { mounts } else { guns };

        let power = store.map(|store| outfit.field(store.full));
        let slow = batteries
            .iter()
            .flat_map(|battery| battery.mounts.clone().map(|_| battery.gun.reload > 1));
        let reloading = slow.map(|slow| slow.then(|| outfit.field(0))).collect();
        let kept = kept_guns(&ship.officers, &batteries);
        let mut gunners: Vec<_> = (0..kept.len()).filter(|&at| kept[at].is_some()).collect();
        gunners.sort_by_key(|&at| kept[at]);
        let (keeps, lights) = (!gunners.is_empty(), foresight.possible(ship, CrewOrder::LightLamp));
        let mut sets = || {
            (
                outfit.field(0),
                outfit.field(0),
                keeps.then(|| outfit.field(0)),
                lights.then(|| outfit.field(0)),
            )
        };
        let sets: Vec<_> = (0..mounts.div_ceil(MOUNTS_IN_A_RACK)).map(|_| sets()).collect();
        let faced = if foresight.enemies > 1 { guns.min(foresight.enemies) } else { 0 };
        let (so_far, fired) = SoFar::new(&mut outfit, sets.len(), faced, !ship.officers.is_empty());
        let rack =
            |((broken, unloaded, kept, lit), fired)| Rack { broken, unloaded, fired, kept, lit };
        let racks: Vec<_> = sets.into_iter().zip(fired).map(rack).collect();

        let facing_percent = if ship.creature { 100 } else { rules.facing_percent.min(100) };
        let everyone = ship.officers.iter().map(|officer| &officer.stats);
        let mut plan = Self {
            ship,
            outfit,
            so_far,
            range: ship.range(),
            reach: ship.reach(),
            ram: rules.ram_of(ship).ready(0),
            banks: (0..)
                .zip(&batteries)
                .flat_map(|(at, battery)| {
                    banks(&racks, battery.mounts.clone()).map(move |bank| (at, bank))
                })
                .collect(),
            batteries,
            lamps: lamps
                .into_iter()
                .flat_map(|(lamp, mounts)| banks(&racks, mounts).map(move |bank| (lamp, bank)))
                .collect(),
            mounted: banks(&racks, 0..mounted).collect(),
            racks,
            facing: (mounted as u32 * facing_percent).div_ceil(100),
            power,
            reloading,
            enemy_lamp_range: foresight.enemy_lamp_range,
            hand: person(&ship.crew_type),
            officers: Vec::new(),
            named_pilot: ship.officers.iter().position(|officer| officer.role == Role::Pilot),
            gunners,
            hand_ac: everyone.fold(ship.crew_type.ac, |least, stats| least.min(stats.ac)),
            pilot: orders.pilot(|order| foresight.allows(order)),
            crew: Vec::new(),
            deck_work: Vec::new(),
        };
        for (officer, kept) in ship.officers.iter().zip(kept) {
            let post = plan.post(officer, kept, store, foresight);
            plan.officers.push(Named {
                person: person(&officer.stats),
                free: plan.outfit.field(0),
                post,
            });
        }
        plan.take_turns();
        plan.take_orders(orders.crew(|order| foresight.possible(ship, order)));
        let mut fresh = std::mem::take(&mut plan.outfit.fresh);
        plan.roll_call(ship.crew, (1 << ship.officers.len()) - 1, |field, value| {
            fresh[field.0] = value
        });
        plan.outfit.fresh = fresh;
        plan
    }

    /// `kept` is a gunner's battery and mount.
    fn post(
        &mut self,
        officer: &'g Officer,
        kept: Option<(usize, usize)>,
        store: Option<Store>,
        foresight: &Foresight,
    ) -> Post<'g> {
        let rules = &foresight.game.rules;
        match (officer.role, kept) {
            (Role::Gunner, Some((battery, mount))) => {
                let attack =
                    officer.stats.dex + if officer.martial { officer.proficiency } else { 0 };
                let battery = Battery::new(
                    self.batteries[battery].gun,
                    mount..mount + 1,
                    (&officer.stats, attack),
                    store,
                    foresight,
                );
                let bank = banks(&self.racks, mount..mount + 1).next().expect("the gun is mounted");
                Post::Gunner(Box::new(Gunner {
                    reload: self.reloads(&battery).pop(),
                    battery,
                    bank,
                    helped: self.outfit.field(0),
                }))
            }
            (Role::Pilot | Role::Gunner, _) => Post::Idle,
            (Role::Captain, _) => Post::Captain,
            (Role::Deckhand, _) => Post::Deckhand(Vec::new()),
            (Role::Mage, _) => Post::Deckhand(
                officer
                    .spells
                    .iter()
                    .zip(self.officers.iter().map(|earlier| earlier.spells().len()).sum()..)
                    .map(|spell| Prepared::new(spell, officer, &mut self.outfit, rules))
                    .collect(),
            ),
        }
    }

    /// A named pilot takes the pilot's turn, and every other named character one of their own.
    fn take_turns(&mut self) {
        let turn = |part, officer, light| Turn {
            initiative: self.person(officer).stats.initiative,
            part,
            officer,
            light,
        };
        let others =
            (0..self.officers.len()).map(Some).filter(|&officer| officer != self.named_pilot);
        let own =
            [turn("the pilot of ", self.named_pilot, true), turn("the crew of ", None, false)];
        self.outfit.turns =
            own.into_iter().chain(others.map(|officer| turn("", officer, false))).collect();
    }

    fn take_orders(&mut self, steps: Vec<Step<CrewOrder, Gauge>>) {
        use CrewOrder::*;
        for step in steps {
            let tasks =
                self.tasks(step.order).into_iter().map(|task| step.with(task)).collect::<Vec<_>>();
            if !matches!(step.order, Fire | FireAtCrew | Help | Reload) {
                self.deck_work.extend_from_slice(&tasks);
            }
            if step.order != Cast {
                self.crew.extend(tasks);
            }
        }
    }

    /// The biggest guns come first, and the crew does not go back to one that it has passed.
    fn tasks(&self, order: CrewOrder) -> Vec<Task> {
        let mend = |trouble| vec![Task::Clear(order, trouble)];
        match order {
            CrewOrder::Fire | CrewOrder::FireAtCrew => {
                let at_crew = order == CrewOrder::FireAtCrew;
                self.banks
                    .iter()
                    .map(|&(battery, bank)| Task::Fire { battery, bank, at_crew })
                    .collect()
            }
            CrewOrder::Help => vec![Task::Help],
            CrewOrder::Reload => {
                self.batteries.iter().flat_map(|battery| self.reloads(battery)).collect()
            }
            CrewOrder::FixGun => self.mounted.iter().copied().map(Task::FixGun).collect(),
            CrewOrder::RestartHelm => mend(HELM_STOPPED),
            CrewOrder::PatchBreach => mend(BREACHES),
            CrewOrder::PutOutFire => mend(FIRES),
            CrewOrder::ClearSail => mend(TORN_SAILS),
            CrewOrder::Repair => vec![Task::Repair],
            CrewOrder::LightLamp => self
                .lamps
                .iter()
                .map(|&(lamp, bank)| Task::LightLamp { range: lamp.lights(), bank })
                .collect(),
            CrewOrder::Cast => vec![Task::Cast],
            CrewOrder::Mend | CrewOrder::Use => vec![Task::HouseRule],
        }
    }

    fn reloads(&self, battery: &Battery) -> Vec<Task> {
        let one = |mount: usize| banks(&self.racks, mount..mount + 1).zip(self.reloading[mount]);
        match battery.gun.reload {
            0 => Vec::new(),
            1 => banks(&self.racks, battery.mounts.clone()).map(Task::Reload).collect(),
            actions => vec![Task::ReloadSlowly {
                actions,
                guns: battery.mounts.clone().flat_map(one).collect(),
            }],
        }
    }

    /// Works out who does what, from how many live and which named characters are among them.
    #[inline]
    pub fn roll_call(&self, living: u32, named: u128, mut set: impl FnMut(Field, i64)) {
        let lives = |officer: usize| named >> officer & 1 == 1;
        for (at, officer) in self.officers.iter().enumerate() {
            set(officer.free, (lives(at) && self.at_the_helm(living, named) != Some(at)).into());
        }
        for kept in self.racks.iter().map_while(|rack| rack.kept) {
            let gunners = self.officers.iter().enumerate().filter(|&(at, _)| lives(at));
            let guns = gunners
                .filter_map(|(_, officer)| officer.gunner())
                .filter(|gunner| gunner.bank.rack.kept == Some(kept));
            set(kept, guns.map(|gunner| i64::from(gunner.bank.mounts)).sum());
        }
    }

    /// The named character at the helm. With no ordinary hand left, another must take it.
    #[inline]
    pub fn at_the_helm(&self, living: u32, named: u128) -> Option<usize> {
        let stand_in =
            (named != 0 && living == named.count_ones()).then_some(named.trailing_zeros() as usize);
        self.named_pilot.filter(|pilot| named >> pilot & 1 == 1).or(stand_in)
    }

    /// The ship's own, unless a named pilot lives to lend theirs.
    pub fn dex_save(&self, named: u128) -> i32 {
        let pilot = self
            .named_pilot
            .filter(|pilot| named >> pilot & 1 == 1)
            .map(|pilot| &self.ship.officers[pilot]);
        pilot
            .filter(|pilot| pilot.lends_dex_save)
            .map_or(self.ship.dex_save, |pilot| pilot.stats.dex_save)
    }

    /// Whether anyone who lives aboard is hindered by a lamp.
    pub fn shuns_lamplight(&self, living: u32, named: u128) -> bool {
        let mut officers = self.officers.iter().enumerate().filter(|(at, _)| named >> at & 1 == 1);
        (self.hand.shuns_lamplight && living > named.count_ones())
            || officers.any(|(_, officer)| officer.person.shuns_lamplight)
    }

    #[inline]
    pub fn person(&self, officer: Option<usize>) -> &Person<'g> {
        officer.map_or(&self.hand, |at| &self.officers[at].person)
    }

    pub fn mount_name(&self, Bank { rack, mounts }: Bank) -> &'g str {
        let holds = |bank: &Bank| bank.rack.broken == rack.broken && bank.mounts & mounts != 0;
        let gun = self
            .banks
            .iter()
            .find(|(_, bank)| holds(bank))
            .map(|&(at, _)| &self.batteries[at].gun.name);
        gun.or(self.lamps.iter().find(|(_, bank)| holds(bank)).map(|(lamp, _)| &lamp.name))
            .map_or("", |name| name)
    }

    pub fn largest(&self) -> i64 {
        let ship = self.ship;
        let parts = (self.batteries.iter().map(Battery::largest))
            .chain(self.lamps.iter().map(|(lamp, _)| i64::from(lamp.lights()) + 1))
            .chain(self.officers.iter().map(Named::largest))
            .chain(self.pilot.iter().map(Step::largest))
            .chain(self.crew.iter().chain(&self.deck_work).map(Step::largest));
        let power = self.power.map_or(0, |power| self.outfit.fresh[power.0]);
        let (hull, crew) = (
            largest!(ship.hp, ship.threshold, ship.ac, 2 * ship.speed),
            largest!(ship.crew, ship.crew_min, ship.crew_type.ac),
        );
        largest!(
            hull,
            crew,
            power,
            ship.traits.most_uses(),
            self.ram.largest(),
            parts.max().unwrap_or(0)
        )
    }
}
