//! All that can be worked out about a matchup before its first duel.

use std::cmp::Reverse;
use std::marker::PhantomData;
use std::sync::OnceLock;

use super::hands::Hands;
use super::spec::{Crew, RamKind, Rules, Ship, Weapon};
use super::state::Stance;
use super::volley::ByStance;
use super::{CrewOrder, Gauge, PilotOrder, Variable, Vessel};
use crate::dice::{Dice, Roll};
use crate::engine::Seating;
use crate::policy::{Bounds, Step};
use crate::{Lineup, Squadron, Word, limits};

pub(super) type PilotStep = Step<PilotOrder, Variable>;
pub(super) type CrewStep = Step<CrewOrder, Variable>;

/// The dice of a repair, by proficiency.
pub(super) struct Repairs(Vec<Dice>);

impl Repairs {
    pub fn new(rules: &Rules) -> Self {
        Self((0..=limits::BONUS as u32).map(|dice| Dice::pool(dice, rules.repair_die)).collect())
    }
}

/// A kind of weapon, ready to fire.
pub(super) struct Siege<'a> {
    pub weapon: &'a Weapon,
    pub damage: Roll<'a>,
    /// The weapon's, the role's and the hull's attack bonuses.
    pub attack: i32,
    /// From one shot to the next.
    pub actions: u32,
}

/// One kind of hand: the ordinary crew, or a named character.
pub(super) struct Person<'a> {
    pub name: Option<&'a str>,
    pub stats: &'a Crew,
    pub repair: Roll<'a>,
}

/// One squadron's ship under its policy.
pub(super) struct Plan<'a> {
    pub ship: &'a Ship,
    /// By kind, the biggest first.
    pub weapons: Vec<Siege<'a>>,
    pub great_gun: Option<Siege<'a>>,
    pub ram: Option<(RamKind, Roll<'a>)>,
    pub hand: Person<'a>,
    pub officers: Vec<Person<'a>>,
    pub named_pilot: Option<usize>,
    pub company: Hands,
    pub pilot: Vec<PilotStep>,
    /// For a simple policy: the stance that the pilot tries for and whether they ram, whenever
    /// the ship is not grappled and some enemy is not in Break. The crew then begins with `fire`.
    pub routine: Option<(Stance, bool)>,
    /// How many lines of `quiet_crew` the routine covers: `fire`, and `target` if that is next.
    pub routine_lines: usize,
    /// The levels that a hit from one of its harpoons gives, if it has some and they are alike.
    pub harpoon: Option<u32>,
    pub crew: Vec<CrewStep>,
    /// How many lines at the start of `crew` heed and change nothing but the ship's troubles.
    pub chore_lines: usize,
    /// `crew`, for a ship with a pilot and no Discord, Fire or Sheared.
    pub quiet_crew: Vec<CrewStep>,
}

pub(super) struct Battle<'a, S> {
    pub rules: &'a Rules,
    pub seating: Seating<'a>,
    /// By squadron.
    pub plans: Vec<Plan<'a>>,
    /// Each side's ships, the fastest first.
    pub by_speed: [Vec<usize>; 2],
    pub fire: Roll<'a>,
    /// By squadron, and then by enemy squadron.
    pub foregone: OnceLock<Vec<Vec<ByStance>>>,
    scale: PhantomData<S>,
}

impl<'a, S> Battle<'a, S> {
    pub fn new(game: &'a Vessel, seats: [&Lineup; 2], seating: Seating<'a>) -> Self {
        let mut plans = Vec::new();
        for (own, enemy) in [(seats[0], seats[1]), (seats[1], seats[0])] {
            let enemies = || enemy.squadrons.iter().map(|squadron| &game.ships[squadron.ship]);
            let foe = |&gauge| Bounds::covering(enemies().map(|ship| bounds(ship, enemy, gauge)));
            let foe: Vec<_> = Gauge::ALL.iter().map(foe).collect();
            plans.extend(own.squadrons.iter().map(|squadron| Plan::new(game, squadron, own, &foe)));
        }
        let berths = &seating.berths;
        let by_speed = [0, 1].map(|side| {
            let mut ships: Vec<_> =
                (0..berths.len()).filter(|&at| berths[at].side == side).collect();
            ships.sort_by_key(|&at| Reverse(game.ships[berths[at].listing].speed));
            ships
        });
        let fire = game.rules.fire_damage.ready(0);
        Self {
            rules: &game.rules,
            seating,
            plans,
            by_speed,
            fire,
            foregone: OnceLock::new(),
            scale: PhantomData,
        }
    }
}

impl<'a> Plan<'a> {
    fn new(game: &'a Vessel, squadron: &Squadron, own: &Lineup, foe: &[Bounds]) -> Self {
        let ship = &game.ships[squadron.ship];
        let siege = |weapon: &'a Weapon| Siege {
            weapon,
            damage: weapon.damage.ready(0),
            attack: ship.attack + weapon.attack,
            actions: weapon.load + weapon.aim + weapon.fire,
        };
        let person = |name, stats: &'a Crew| {
            let repair = game.repairs.0[stats.proficiency.max(0) as usize].ready(0);
            Person { name, stats, repair }
        };
        let known = |quiet: bool| {
            move |variable| match variable {
                Variable::Round => Bounds(1, game.rules.round_limit.into()),
                Variable::Own(Gauge::Discord | Gauge::Fire | Gauge::Sheared) if quiet => {
                    Bounds::exactly(0)
                }
                Variable::Own(gauge) => bounds(ship, own, gauge),
                Variable::Foe(gauge) => foe[gauge as usize],
            }
        };
        let pilot_can = |order: PilotOrder| match order {
            _ if own.forbidden == Some(order.name()) => false,
            PilotOrder::Ram => ship.ram.is_some(),
            PilotOrder::Ability => ship.ability.is_some(),
            _ => true,
        };
        let crew = |quiet: bool| {
            let crew_can = |order: CrewOrder| match order {
                _ if own.forbidden == Some(order.name()) => false,
                CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Target => {
                    !ship.weapons.is_empty()
                }
                CrewOrder::Repair => !ship.creature,
                CrewOrder::ReplacePilot => !quiet && ship.spare_pilots > 0,
                CrewOrder::Extinguish | CrewOrder::ClearRigging => !quiet,
                CrewOrder::ClearHarpoon | CrewOrder::Shanty => true,
            };
            game.playbook.crew(squadron.policy, crew_can, &known(quiet))
        };
        let pilot = game.playbook.pilot(squadron.policy, pilot_can, &known(false));
        let (crew, quiet_crew) = (crew(false), crew(true));
        let is_chore = |step: &&CrewStep| {
            use CrewOrder::{ClearRigging, Extinguish, ReplacePilot, Shanty};
            let troubles = [Gauge::Discord, Gauge::Fire, Gauge::Sheared].map(Variable::Own);
            matches!(step.order, ReplacePilot | Extinguish | ClearRigging | Shanty)
                && !step.reads(|read| !troubles.contains(&read))
        };
        let line_is = |at: usize, order| {
            quiet_crew.get(at).is_some_and(|step| step.order == order && step.condition.is_none())
        };
        let mut harpoons =
            ship.weapons.iter().map(|(weapon, _)| weapon.harpoon).filter(|&levels| levels > 0);
        let is_simple = line_is(0, CrewOrder::Fire)
            && ship.officers.is_empty()
            && !game.rules.harpoon_locks_steady
            && pilot
                .iter()
                .all(|step| !matches!(step.order, PilotOrder::Break | PilotOrder::Ability));
        let always = pilot.iter().find(|step| step.order != PilotOrder::BreakFree);
        Self {
            ship,
            routine: always.filter(|step| is_simple && step.condition.is_none()).and_then(|step| {
                match step.order {
                    PilotOrder::Offensive => Some((Stance::Offensive, false)),
                    PilotOrder::Ram => Some((Stance::Offensive, true)),
                    PilotOrder::Defensive => Some((Stance::Defensive, false)),
                    _ => None,
                }
            }),
            routine_lines: 1 + usize::from(line_is(1, CrewOrder::Target)),
            harpoon: harpoons.next().filter(|&first| harpoons.all(|levels| levels == first)),
            weapons: ship.weapons.iter().map(|(weapon, _)| siege(weapon)).collect(),
            great_gun: ship.ability.as_ref().and_then(|ability| ability.weapon.as_ref()).map(siege),
            ram: ship.ram.as_ref().map(|ram| (ram.kind, ram.damage.ready(0))),
            hand: person(None, &ship.crew_type),
            officers: ship.officers.iter().map(|one| person(Some(&one.name), &one.stats)).collect(),
            named_pilot: ship.officers.iter().position(|officer| officer.pilot),
            company: Hands::muster(ship),
            pilot,
            chore_lines: crew.iter().take_while(is_chore).count(),
            crew,
            quiet_crew,
        }
    }

    #[inline(always)]
    pub fn person(&self, officer: Option<usize>) -> &Person<'a> {
        officer.map_or(&self.hand, |at| &self.officers[at])
    }
}

fn bounds(ship: &Ship, side: &Lineup, gauge: Gauge) -> Bounds {
    match gauge {
        Gauge::Hp => Bounds(1, ship.hp.into()),
        Gauge::HpPercent => Bounds::up_to(100),
        Gauge::Crew => Bounds(1, ship.crew.into()),
        Gauge::Speed => Bounds::exactly(ship.speed),
        Gauge::Ships => Bounds(1, side.ships().into()),
        _ => Bounds::NOT_NEGATIVE,
    }
}
