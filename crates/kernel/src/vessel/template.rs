//! What the vessels of one squadron share: their fields, their people and their compiled policy.

use super::analysis::is_useful;
use super::armament::{Armament, WeaponStats};
use super::fields::PILOT;
use super::hands::{Hand, Hands};
use super::language::{CrewOrder, Gauge, PilotOrder, Vessel};
use super::spec::{Crew, FATAL_EXHAUSTION, RamKind, Rules, Ship};
use super::task::Task;
use crate::Squadron;
use crate::dice::{Roll, Stream};
use crate::fight::{ShipTemplate, largest};
use crate::house::{CrewStep, PilotStep, ShipHouseKeys};
use crate::narrator::{Narrator, Who};
use crate::officer_set::OfficerSet;
use crate::setup::SideContext;
use crate::ships::{Field, HP, ShipLayout, Turn};

/// The stats of an ordinary hand, or of one named character.
pub(super) struct Person<'g> {
    pub name: Option<&'g str>,
    pub stats: &'g Crew,
    pub repair: Roll<'g>,
}

/// Someone who may be at the helm.
pub(super) struct Pilot {
    /// An index into the template's people.
    pub person: u8,
    pub proficiency: i32,
    pub exhaustion: u32,
    pub hours_on_helm: u32,
    /// The bonus to piloting checks, with the ship's proficiency and less the pilot's exhaustion.
    pub bonus: i32,
}

/// The fields that count what a ship has done so far in one activation.
pub(super) struct ActivationCounts {
    pub shots: Field,
    pub repairs: Field,
    pub discord_checks: Field,
}

pub(super) struct Template<'g> {
    pub ship: &'g Ship,
    pub layout: ShipLayout,
    pub counts: ActivationCounts,
    pub armament: Armament<'g>,
    pub great_gun: Option<WeaponStats<'g>>,
    pub abilities_left: Option<Field>,
    pub ram: Option<(RamKind, Roll<'g>)>,

    /// The ordinary crew, and then each named character.
    pub people: Vec<Person<'g>>,
    /// How many of the people take turns at the crew's list. It is 0 for a ship with no named characters.
    pub crew_turns: usize,
    pub first_pilot: Pilot,
    pub spare_pilot: Pilot,
    /// Everyone aboard at the start of a duel.
    hands: Hands,

    pub pilot_steps: Vec<PilotStep<PilotOrder, Gauge>>,
    pub crew_steps: Vec<CrewStep<Task, Vessel>>,
    /// The orders of each named character who has any, with their index in `people`.
    pub own_orders: Vec<(usize, Vec<CrewStep<Task, Vessel>>)>,
}

impl<'g> Template<'g> {
    pub fn new(squadron: &Squadron, side: &SideContext<'g, '_, Vessel>) -> Self {
        let (ship, rules) = (&*side.game.ships[squadron.ship], &side.game.rules);
        let named =
            ship.officers.iter().map(|officer| (Some(officer.name.as_str()), &officer.stats));
        let people = [(None, &ship.crew_type)].into_iter().chain(named).zip(&ship.repair_dice);
        let people = Vec::from_iter(people.map(|((name, stats), dice)| Person {
            name,
            stats,
            repair: dice.prepare(0),
        }));
        let pilot = |person: usize, exhaustion: u32, hours_on_helm| {
            let proficiency = people[person].stats.proficiency;
            let bonus =
                proficiency + ship.proficiency - 2 * exhaustion.min(FATAL_EXHAUSTION) as i32;
            Pilot { person: person as u8, proficiency, exhaustion, hours_on_helm, bonus }
        };
        let named_pilot = ship.officers.iter().position(|officer| officer.pilot);
        let first_pilot = pilot(
            named_pilot.map_or(0, |officer| officer + 1),
            ship.pilot_exhaustion,
            ship.hours_on_helm,
        );

        let hands = Hands::new(ship);
        let (has_pilot, hp) =
            (hands.pilot().is_some(), if hands.count() > 0 { ship.hp } else { 0 });
        let initial = [&hands.fields()[..], &[(HP, hp.into()), (PILOT, has_pilot.into())]].concat();
        let (mut layout, compiler) = side.start_template(squadron, &initial);
        let initiative = if has_pilot { first_pilot.bonus } else { 0 };
        layout.turns.push(Turn { initiative, label: "", officer: None, light: false });

        let pilot_may = |order| match order {
            PilotOrder::Ram => ship.ram.is_some(),
            PilotOrder::Ability => ship.ability.is_some(),
            _ => true,
        };
        let armament = Armament::new(ship, rules, side.house, &mut layout);
        let tasks = |order, name: Option<&str>| {
            let is_legal = order != CrewOrder::Repair || !ship.creature;
            let task = Task::of(order, name, &armament);
            Vec::from_iter(task.filter(|_| is_legal && side.keeps(is_useful(ship, order))))
        };
        let own_orders = (0..ship.officers.len())
            .map(|officer| (officer + 1, compiler.orders_of(officer, tasks, |_| true)))
            .filter(|(_, steps)| !steps.is_empty());
        let ability = ship.ability.as_ref();
        let great_gun = ability.and_then(|ability| ability.weapon.as_ref());
        Self {
            ship,
            great_gun: great_gun.map(|weapon| WeaponStats::new(weapon, ship, side.house)),
            abilities_left: ability
                .and_then(|ability| ability.uses)
                .map(|uses| layout.add_field(uses.into())),
            counts: ActivationCounts {
                shots: layout.add_scratch_field(),
                repairs: layout.add_scratch_field(),
                discord_checks: layout.add_scratch_field(),
            },
            layout,
            ram: ship.ram.as_ref().map(|ram| (ram.kind, ram.damage.prepare(0))),
            crew_turns: if ship.officers.is_empty() {
                0
            } else {
                people.len() - usize::from(named_pilot.is_some())
            },
            first_pilot,
            spare_pilot: pilot(0, 0, 0),
            people,
            hands,
            pilot_steps: compiler.pilot(pilot_may),
            crew_steps: compiler.crew(tasks, |_| true),
            own_orders: own_orders.collect(),
            armament,
        }
    }

    /// A named character, or with `None`, an ordinary hand.
    #[inline]
    pub fn person(&self, officer: Option<usize>) -> &Person<'g> {
        &self.people[officer.map_or(0, |officer| officer + 1)]
    }

    pub fn largest(&self, rules: &Rules) -> i64 {
        let (ship, own_orders) = (self.ship, self.own_orders.iter().flat_map(|(_, steps)| steps));
        let parts = (self.great_gun.iter().map(WeaponStats::largest))
            .chain(self.ram.iter().map(|(_, roll)| roll.largest()))
            .chain(
                self.people.iter().map(|person| largest!(person.stats.ac, person.repair.largest())),
            )
            .chain(self.layout.initial.iter().copied())
            .chain(self.pilot_steps.iter().map(PilotStep::largest))
            .chain(self.crew_steps.iter().chain(own_orders).map(CrewStep::largest));
        let ac = largest!(ship.ac) + largest!(rules.defensive_bonus);
        let hull = largest!(ship.hp, ship.threshold, ac, ship.speed, ship.crew + 1);
        largest!(hull, self.armament.largest(), parts.max().unwrap_or(0))
    }
}

/// The state of one vessel that does not fit in columns.
pub(super) struct ScalarState {
    pub hands: Hands,
    /// The damage to each weapon, in mounting order. It stops after the last weapon that is damaged.
    weapon_damage: Vec<i32>,
    /// A sort key and an index into the template's people, for each of the crew's turns in order.
    pub initiative_order: Vec<(i64, u8)>,
    /// The named characters who could act when the crew's turn began.
    pub able_officers: OfficerSet,
}

impl ScalarState {
    /// Adds to the damage that a weapon has taken, and returns the total.
    pub fn damage_weapon(&mut self, mount: usize, damage: i32) -> i32 {
        self.weapon_damage.resize(self.weapon_damage.len().max(mount + 1), 0);
        self.weapon_damage[mount] += damage;
        self.weapon_damage[mount]
    }
}

impl ShipTemplate for Template<'_> {
    type ScalarState = ScalarState;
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

    fn new_state(&self) -> ScalarState {
        ScalarState {
            hands: self.hands.clone(),
            weapon_damage: Vec::with_capacity(self.armament.mounts.len()),
            initiative_order: Vec::with_capacity(self.crew_turns),
            able_officers: OfficerSet::NONE,
        }
    }

    /// Also rolls initiative aboard. Crews in this game have no bonus of their own for it, so Dex stands in.
    #[inline]
    fn reset_state(
        &self,
        state: &mut ScalarState,
        mut dice: Stream,
        seat: usize,
        narrator: Option<&Narrator>,
    ) {
        state.hands.reset(&self.hands);
        state.weapon_damage.clear();
        if self.crew_turns == 0 {
            return;
        }
        state.initiative_order.clear();
        let is_named_pilot = |index| index > 0 && index == self.first_pilot.person;
        for (index, person) in (0..).zip(&self.people).filter(|&(index, _)| !is_named_pilot(index))
        {
            let ((face, tie), bonus) = (dice.d20_and_tie(), person.stats.dex_save);
            if let Some(narrator) = narrator {
                narrator.initiative(
                    "the crew of ",
                    Who { seat, officer: person.name },
                    face,
                    bonus,
                );
            }
            state
                .initiative_order
                .push((i64::from(-face - bonus) << u32::BITS | i64::from(tie), index));
        }
        state.initiative_order.sort_unstable();
    }
}
