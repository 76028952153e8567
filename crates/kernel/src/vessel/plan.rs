//! One kind of vessel under its policy: its fields, its people, and its lists of orders.

use super::armament::{Armament, Siege};
use super::fields::{ACTIONS, DECK_HANDS, PILOT};
use super::hands::{Hand, Hands};
use super::spec::{Crew, FATAL_EXHAUSTION, Place, RamKind, Rules, Ship};
use super::{CrewOrder, Gauge, PilotOrder, Vessel, VesselLanguage};
use crate::dice::Roll;
use crate::fight::{Field, HANDS, HP, Outfit, Party, Turn, largest};
use crate::house::House;
use crate::policy::{Bounds, Step};
use crate::{Lineup, Squadron, Word};

/// One kind of hand: the ordinary crew, or a named character.
pub(super) struct Person<'g> {
    pub name: Option<&'g str>,
    pub stats: &'g Crew,
    pub repair: Roll<'g>,
}

/// Someone who may be at the helm.
pub(super) struct Pilot {
    /// A place in the plan's people.
    pub worker: u8,
    pub proficiency: i32,
    pub exhaustion: u32,
    pub hours_on_helm: u32,
    /// For piloting checks: with the ship's proficiency, and less exhaustion.
    pub bonus: i32,
}

/// Counts within one activation.
pub(super) struct SoFar {
    pub shots: Field,
    pub repairs: Field,
    pub discord_checks: Field,
}

pub(super) struct Plan<'g> {
    pub ship: &'g Ship,
    pub outfit: Outfit,
    pub so_far: SoFar,
    pub armament: Armament<'g>,
    pub great_gun: Option<Siege<'g>>,
    pub abilities_left: Option<Field>,
    pub ram: Option<(RamKind, Roll<'g>)>,

    /// The ordinary crew, and then each named character.
    pub people: Vec<Person<'g>>,
    /// How many of them take turns at the crew's list, or 0 if the ordinary crew is alone in that.
    pub workers: usize,
    pub first_pilot: Pilot,
    pub spare_pilot: Pilot,
    pub company: Hands,

    pub pilot: Vec<Step<PilotOrder, Gauge>>,
    pub crew: Vec<Step<CrewOrder, Gauge>>,
}

impl AsRef<Outfit> for Plan<'_> {
    fn as_ref(&self) -> &Outfit {
        &self.outfit
    }
}

impl<'g> Plan<'g> {
    /// `foe` has the bounds of each gauge over all its enemies.
    pub fn new(
        game: &'g Vessel,
        house: &House<VesselLanguage>,
        squadron: &Squadron,
        own: &Lineup,
        foe: &[Bounds],
    ) -> Self {
        let (ship, rules) = (&*game.ships[squadron.ship], &game.rules);
        let named =
            ship.officers.iter().map(|officer| (Some(officer.name.as_str()), &officer.stats));
        let people: Vec<_> = [(None, &ship.crew_type)]
            .into_iter()
            .chain(named)
            .map(|(name, stats)| Person {
                name,
                stats,
                repair: game.repairs.0[stats.proficiency.max(0) as usize].ready(0),
            })
            .collect();
        let pilot = |worker: usize, exhaustion: u32, hours_on_helm| {
            let proficiency = people[worker].stats.proficiency;
            let bonus =
                proficiency + ship.proficiency - 2 * exhaustion.min(FATAL_EXHAUSTION) as i32;
            Pilot { worker: worker as u8, proficiency, exhaustion, hours_on_helm, bonus }
        };
        let named_pilot = ship.officers.iter().position(|officer| officer.pilot);
        let first_pilot =
            pilot(named_pilot.map_or(0, |at| at + 1), ship.pilot_exhaustion, ship.hours_on_helm);

        let company = Hands::muster(ship);
        let (piloted, manned) = (company.pilot().is_some(), company.living() > 0);
        let given = [(HP, i64::from(ship.hp) * i64::from(manned)), (PILOT, piloted.into())];
        let given: Vec<_> = roll_call(&company).into_iter().chain(given).collect();
        let policy = &game.policies[squadron.policy];
        let mut outfit = Outfit::new(
            house,
            (ship.hp, &ship.traits),
            policy.target,
            &given,
            size_of::<Hand>() * ship.crew as usize,
        );
        let initiative = if piloted { first_pilot.bonus } else { 0 };
        outfit.turns.push(Turn { initiative, part: "", officer: None, light: false });

        let known = |party, gauge| match party {
            Party::Me => bounds(ship, own, house, gauge),
            Party::Foe => foe[gauge as usize],
        };
        let orders = house.orders(policy, &ship.traits, &known, |uses| outfit.field(uses));
        let pilot_can = |order: PilotOrder| match order {
            _ if own.forbidden.as_deref() == Some(order.name()) => false,
            PilotOrder::Ram => ship.ram.is_some(),
            PilotOrder::Ability => ship.ability.is_some(),
            _ => true,
        };
        let crew_can = |order: CrewOrder| match order {
            _ if own.forbidden.as_deref() == Some(order.name()) => false,
            CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Target => !ship.weapons.is_empty(),
            CrewOrder::Repair => !ship.creature,
            CrewOrder::ReplacePilot => ship.spare_pilots > 0,
            _ => true,
        };
        let ability = ship.ability.as_ref();
        Self {
            ship,
            armament: Armament::new(ship, rules, house, &mut outfit),
            great_gun: ability
                .and_then(|ability| ability.weapon.as_ref())
                .map(|weapon| Siege::new(weapon, ship, house)),
            abilities_left: ability
                .and_then(|ability| ability.uses)
                .map(|uses| outfit.field(uses.into())),
            so_far: SoFar {
                shots: outfit.scratch(false),
                repairs: outfit.scratch(false),
                discord_checks: outfit.scratch(false),
            },
            outfit,
            ram: ship.ram.as_ref().map(|ram| (ram.kind, ram.damage.ready(0))),
            workers: if ship.officers.is_empty() {
                0
            } else {
                people.len() - usize::from(named_pilot.is_some())
            },
            first_pilot,
            spare_pilot: pilot(0, 0, 0),
            people,
            company,
            pilot: orders.pilot(pilot_can),
            crew: orders.crew(crew_can),
        }
    }

    #[inline]
    pub fn person(&self, officer: Option<usize>) -> &Person<'g> {
        &self.people[officer.map_or(0, |at| at + 1)]
    }

    pub fn largest(&self, rules: &Rules) -> i64 {
        let ship = self.ship;
        let parts = (self.armament.kinds.iter().chain(&self.great_gun).map(Siege::largest))
            .chain(self.ram.iter().map(|(_, roll)| roll.largest()))
            .chain(
                self.people.iter().map(|person| largest!(person.stats.ac, person.repair.largest())),
            )
            .chain(self.outfit.fresh.iter().copied())
            .chain(self.pilot.iter().map(Step::largest))
            .chain(self.crew.iter().map(Step::largest));
        let ac = largest!(ship.ac) + largest!(rules.defensive_bonus);
        largest!(
            ship.hp,
            ship.threshold,
            ac,
            ship.speed,
            ship.crew + 1,
            self.armament.largest(),
            parts.max().unwrap_or(0)
        )
    }
}

/// What a ship's fields say of its hands.
#[inline]
pub(super) fn roll_call(hands: &Hands) -> [(Field, i64); 3] {
    [
        (HANDS, hands.living().into()),
        (DECK_HANDS, hands.at(Place::Deck).len() as i64),
        (ACTIONS, hands.actions().into()),
    ]
}

pub(super) fn bounds(
    ship: &Ship,
    side: &Lineup,
    house: &House<VesselLanguage>,
    gauge: Gauge,
) -> Bounds {
    match gauge {
        Gauge::Hp => Bounds(1, ship.hp.into()),
        Gauge::RamDamage => Bounds::exactly(ship.ram_damage()),
        Gauge::CanTeleport => Bounds::exactly(ship.can_teleport()),
        Gauge::Threshold if house.threshold.is_empty() => Bounds::exactly(ship.threshold),
        Gauge::HpPercent | Gauge::CrewPercent => Bounds::up_to(100),
        Gauge::Crew => Bounds(1, ship.crew.into()),
        Gauge::Piloting => Bounds::ANY,
        Gauge::Speed if house.speed.is_empty() => Bounds::exactly(ship.speed),
        Gauge::Ships => Bounds(1, side.ships().into()),
        _ => Bounds::NOT_NEGATIVE,
    }
}
