//! What the rune-gun ships of one squadron share: their fields, their guns and their compiled policy.

use super::analysis::Analysis;
use super::battery::{Battery, MOUNTS_PER_FIELD, MountFields, MountSet, Stores};
use super::characters::{Duty, Gunner, NamedCharacter, People, Person, PreparedSpell, assign_guns};
use super::conditions::Mishap;
use super::fields::RoundCounts;
use super::hands::{Hand, Hands, Living};
use super::language::{CrewOrder, Gauge, PilotOrder, RuneGun};
use super::spec::{Gun, Officer, Role, Ship};
use super::task::Task;
use crate::Squadron;
use crate::condition::StockCondition;
use crate::dice::{Roll, Stream};
use crate::fight::{ShipTemplate, largest};
use crate::house::{CrewStep, PilotStep, ShipHouseKeys};
use crate::narrator::Narrator;
use crate::setup::SideContext;
use crate::ships::{Field, HANDS, HP, ShipLayout, Turn};

pub(super) struct Template<'g> {
    pub ship: &'g Ship,
    pub layout: ShipLayout,
    pub round_counts: RoundCounts,
    /// The shortest normal range and the longest long range of the ship's guns.
    pub range: u32,
    pub reach: u32,
    pub ram: Roll<'g>,
    pub people: People<'g>,

    pub mount_fields: Vec<MountFields>,
    /// The guns as the ordinary crew fires them, with the biggest first.
    pub batteries: Vec<Battery<'g>>,
    /// The mounts of those batteries, each set with its battery's index.
    pub gun_sets: Vec<(usize, MountSet)>,
    pub lamps: Vec<(&'g Gun, MountSet)>,
    /// The mounts that can be knocked out: the guns, and the lamps if they count as guns.
    pub breakable: Vec<MountSet>,
    /// How many guns can fire on one target in a round.
    pub facing: u32,
    /// The field that counts what is left in the crystal store, if that can run out.
    pub power: Option<Field>,
    /// For each gun that needs several actions to reload, the field that counts those it has had.
    pub reloading: Vec<Option<Field>>,
    /// The longest range of any enemy's lamp.
    pub enemy_lamp_range: Option<u32>,

    pub pilot_steps: Vec<PilotStep<PilotOrder, Gauge>>,
    pub crew_steps: Vec<CrewStep<Task, RuneGun>>,
    /// The crew's list as a deckhand or a mage follows it.
    pub deckhand_steps: Vec<CrewStep<Task, RuneGun>>,
}

impl<'g> Template<'g> {
    pub fn new(squadron: &Squadron, analysis: &Analysis<'_, 'g, '_>) -> Self {
        let side = analysis.side;
        let (ship, rules) = (&*side.game.ships[squadron.ship], &side.game.rules);
        let initial = [(HP, ship.hp.into()), (HANDS, ship.crew.into())];
        let (mut layout, compiler) = side.start_template(squadron, &initial);
        if !rules.sails_stack {
            let torn_sails = &mut layout.initial[Mishap::SailsTorn.field().0];
            *torn_sails = 1.min(*torn_sails);
        }

        let (stores, mut mounts) = (Stores::new(ship, &mut layout, side), 0);
        let mut next_mounts = |count: u32| {
            mounts += count as usize;
            mounts - count as usize..mounts
        };
        let crew = (&ship.crew_type, ship.crew_type.attack);
        let battery = |(gun, count): &'g (Gun, u32)| {
            Battery::new(gun, next_mounts(*count), crew, &stores, side)
        };
        let batteries = Vec::from_iter(ship.guns.iter().map(battery));
        let lamps =
            Vec::from_iter(ship.lamps.iter().map(|(lamp, count)| (lamp, next_mounts(*count))));
        let guns = batteries.last().map_or(0, |battery| battery.mounts.end);
        let breakable = if rules.lamp_is_gun { mounts } else { guns };
        let gunners_guns = assign_guns(&ship.officers, &batteries);

        let power = stores.crystals.map(|crystals| layout.add_field(crystals.full));
        let reloads =
            batteries.iter().flat_map(|battery| battery.mounts.clone().map(|_| battery.gun.reload));
        let reloading = reloads.map(|actions| (actions > 1).then(|| layout.add_field(0))).collect();
        let has_gunners = gunners_guns.iter().any(Option::is_some);
        let lights_lamps = analysis.is_useful(ship, CrewOrder::LightLamp);
        let lasting = Vec::from_iter((0..mounts.div_ceil(MOUNTS_PER_FIELD)).map(|_| {
            let [broken, unloaded] = [(); 2].map(|()| layout.add_field(0));
            (
                broken,
                unloaded,
                [has_gunners, lights_lamps].map(|is_needed| is_needed.then(|| layout.add_field(0))),
            )
        }));
        let enemies = side.enemy.ships() as usize;
        let targets = if enemies > 1 { guns.min(enemies) } else { 0 };
        let (round_counts, fired) =
            RoundCounts::new(&mut layout, lasting.len(), targets, !ship.officers.is_empty());
        let mount_fields = Vec::from_iter(lasting.into_iter().zip(fired).map(
            |((broken, unloaded, [reserved, lit]), fired)| MountFields {
                broken,
                unloaded,
                fired,
                reserved,
                lit,
            },
        ));

        let sets = |mounts| MountSet::split(&mount_fields, mounts);
        let gun_sets = (batteries.iter().enumerate())
            .flat_map(|(index, battery)| sets(battery.mounts.clone()).map(move |set| (index, set)));
        let lamps =
            lamps.into_iter().flat_map(|(lamp, mounts)| sets(mounts).map(move |set| (lamp, set)));
        let facing_percent = if ship.creature { 100 } else { rules.facing_percent.min(100) };
        let mut template = Self {
            ship,
            layout,
            round_counts,
            range: ship.range(),
            reach: ship.reach(),
            ram: rules.ram_of(ship).prepare(0),
            people: People::new(ship, rules, &gunners_guns),
            gun_sets: gun_sets.collect(),
            lamps: lamps.collect(),
            breakable: sets(0..breakable).collect(),
            batteries,
            mount_fields,
            facing: (breakable as u32 * facing_percent).div_ceil(100),
            power,
            reloading,
            enemy_lamp_range: analysis.enemy_lamp_range,
            pilot_steps: compiler.pilot(|_| true),
            crew_steps: Vec::new(),
            deckhand_steps: Vec::new(),
        };
        for (officer, gun) in ship.officers.iter().zip(gunners_guns) {
            let duty = template.duty(officer, gun, &stores, side);
            let (person, free) = (Person::new(&officer.stats, rules), template.layout.add_field(0));
            template.people.named.push(NamedCharacter { person, free, duty, orders: Vec::new() });
        }
        template.add_turns();
        template.people.update_fields(
            Living::everyone(ship),
            &template.mount_fields,
            |field, value| template.layout.initial[field.0] = value,
        );

        template.with_orders(&compiler, analysis)
    }

    /// `gun` is the battery and the mount of the gun that a gunner keeps.
    fn duty(
        &mut self,
        officer: &'g Officer,
        gun: Option<(usize, usize)>,
        stores: &Stores<'g>,
        side: &SideContext<RuneGun>,
    ) -> Duty<'g> {
        match (officer.role, gun) {
            (Role::Gunner, Some((battery, mount))) => {
                let attack =
                    officer.stats.dex + if officer.martial { officer.proficiency } else { 0 };
                let (gun, mounts) = (self.batteries[battery].gun, mount..mount + 1);
                let mount = MountSet::split(&self.mount_fields, mounts.clone())
                    .next()
                    .expect("the gun is mounted");
                let battery = Battery::new(gun, mounts, (&officer.stats, attack), stores, side);
                let (reload, helped) = (self.reloads(&battery).pop(), self.layout.add_field(0));
                Duty::Gunner(Box::new(Gunner { battery, mount, reload, helped }))
            }
            (Role::Pilot | Role::Gunner, _) => Duty::Idle,
            (Role::Captain, _) => Duty::Captain,
            (Role::Deckhand, _) => Duty::Deckhand(Vec::new()),
            (Role::Mage, _) => {
                let first = self.people.named.iter().map(|earlier| earlier.spells().len()).sum();
                let prepare = |(index, spell)| {
                    PreparedSpell::new(spell, index, officer, &mut self.layout, side)
                };
                Duty::Deckhand((first..).zip(&officer.spells).map(prepare).collect())
            }
        }
    }

    /// A named pilot takes the pilot's turn, and every other named character has a turn of their own.
    fn add_turns(&mut self) {
        let (people, pilot) = (&self.people, self.people.named_pilot);
        let turn = |label, officer, light| Turn {
            initiative: people.person(officer).stats.initiative,
            label,
            officer,
            light,
        };
        let others = (0..people.named.len()).map(Some).filter(|&officer| officer != pilot);
        self.layout.turns =
            vec![turn("the pilot of ", pilot, true), turn("the crew of ", None, false)];
        self.layout.turns.extend(others.map(|officer| turn("", officer, false)));
    }

    /// The ship's bonus to Dex saves: its own, unless a named pilot is alive and lends theirs.
    pub fn dex_save(&self, living: Living) -> i32 {
        let pilot = self.people.named_pilot.filter(|&pilot| living.named.contains(pilot));
        let lender =
            pilot.map(|pilot| &self.ship.officers[pilot]).filter(|pilot| pilot.lends_dex_save);
        lender.map_or(self.ship.dex_save, |pilot| pilot.stats.dex_save)
    }

    /// The name of the gun or the lamp on a mount.
    pub fn mount_name(&self, mount: MountSet) -> &'g str {
        let guns = self.gun_sets.iter().map(|&(battery, set)| (self.batteries[battery].gun, set));
        let mut all = guns.chain(self.lamps.iter().copied());
        all.find(|(_, set)| set.overlaps(mount)).map_or("", |(gun, _)| &gun.name)
    }

    pub fn largest(&self) -> i64 {
        let ship = self.ship;
        let parts = (self.batteries.iter().map(Battery::largest))
            .chain(self.lamps.iter().map(|(lamp, _)| i64::from(lamp.lamp_reach()) + 1))
            .chain(self.people.named.iter().map(NamedCharacter::largest))
            .chain(self.pilot_steps.iter().map(PilotStep::largest))
            .chain(self.crew_steps.iter().chain(&self.deckhand_steps).map(CrewStep::largest))
            .chain(self.layout.initial.iter().copied());
        let hull = largest!(ship.hp, ship.threshold, ship.ac, 2 * ship.speed, self.ram.largest());
        let melee_attacks = ship.crew_stats().map(|stats| stats.melee_attacks).fold(1, u32::max);
        let crew = largest!(ship.crew * melee_attacks, ship.crew_min, ship.crew_type.ac);
        largest!(hull, crew, parts.max().unwrap_or(0))
    }
}

impl ShipTemplate for Template<'_> {
    type ScalarState = Hands;
    const BYTES_PER_HAND: usize = size_of::<Hand>();

    fn layout(&self) -> &ShipLayout {
        &self.layout
    }

    fn house_keys(&self) -> &ShipHouseKeys {
        &self.ship.house_keys
    }

    fn officer_name(&self, officer: usize) -> &str {
        &self.ship.officers[officer].name
    }

    fn new_state(&self) -> Hands {
        Hands::new(self.ship)
    }

    #[inline]
    fn reset_state(&self, hands: &mut Hands, _: Stream, _: usize, _: Option<&Narrator>) {
        hands.reset(self.ship);
    }
}
