//! All that can be worked out about a matchup before its first duel.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::drill::Drillbook;
use super::foresight::Foresight;
use super::gun_set::GunSet;
use super::spec::{Crew, Gun, Lamp, Officer, Role, Rules, Ship};
use super::{CrewOrder, PilotOrder, RuneGun, Variable};
use crate::Lineup;
use crate::dice::{Foregone, Roll};
use crate::engine::Seating;
use crate::policy::Step;

/// A crystal, in parts so fine that any mix of guns drains it exactly.
const CRYSTAL: u128 = 1 << 100;

pub(super) type PilotStep = Step<PilotOrder, Variable>;
pub(super) type CrewStep = Step<CrewOrder, Variable>;

/// A ship's guns of one kind.
pub(super) struct Battery<'a, G> {
    pub gun: &'a Gun,
    pub guns: G,
    /// With the crew's Dex, where that counts.
    pub damage: Roll<'a>,
    pub power: u128,
    /// Whether ships are immune to its damage.
    pub harmless_to_ships: bool,
}

/// One kind of hand: the ordinary crew, or a named character.
pub(super) struct Person<'a> {
    pub name: Option<&'a str>,
    pub stats: &'a Crew,
    pub melee: Roll<'a>,
    pub shuns_lamplight: bool,
}

/// A distance at which a pilot is sure to stay put, whatever else happens.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub distance: i64,
    pub evading: bool,
}

impl Station {
    pub const NOWHERE: Self = Self { distance: -1, evading: false };
}

/// What a pilot's decision can depend on, besides the distance.
#[derive(Clone, Copy)]
pub(super) enum Heeds {
    OwnSpeed,
    BothSpeeds,
    More,
}

/// One squadron's ship under its policy.
pub(super) struct Plan<'a, G> {
    pub ship: &'a Ship,
    pub range: u32,
    pub reach: u32,
    /// In its store at the start.
    pub power: u128,
    pub batteries: Vec<Battery<'a, G>>,
    /// For each gun, its place in `batteries`.
    pub battery_of: Vec<u16>,
    pub lamps: Vec<(&'a Lamp, G)>,
    pub guns: G,
    /// The guns, with the lamps if they count as guns.
    pub mounted: G,
    pub facing: u32,
    /// What the threshold takes off a hit that reaches it.
    pub soaks: i32,
    /// The least damage taken that rolls on the damage table, by `Strike` of a gun.
    pub table_at: [i32; 3],
    pub ram: Roll<'a>,
    pub immune_to_rams: bool,

    pub hand: Person<'a>,
    pub officers: Vec<Person<'a>>,
    pub named_pilot: Option<usize>,
    /// For each named character, the gun that they keep.
    pub kept: Vec<Option<usize>>,

    pub pilot: Vec<PilotStep>,
    pub pilot_heeds: Heeds,
    pub station: Station,
    pub crew: Vec<CrewStep>,
    /// `crew`, for when nothing needs mending.
    pub quiet_crew: Vec<CrewStep>,
    /// For deckhands and mages.
    pub deck_work: Vec<CrewStep>,
    pub drillbook: Option<Drillbook>,
}

pub(super) struct Battle<'a, S, G> {
    pub rules: &'a Rules,
    pub seating: Seating<'a>,
    /// By squadron.
    pub plans: Vec<Plan<'a, G>>,
    /// By squadron, and then by enemy squadron.
    pub foregone: OnceLock<Vec<Vec<Foregone>>>,
    pub deck_fire: Roll<'a>,
    pub crew_hit: Roll<'a>,
    pub repair: Roll<'a>,
    scale: PhantomData<S>,
}

impl<'a, S, G: GunSet> Battle<'a, S, G> {
    pub fn new(game: &'a RuneGun, seats: [&Lineup; 2], seating: Seating<'a>) -> Self {
        let mut plans = Vec::new();
        for (own, enemy) in [(seats[0], seats[1]), (seats[1], seats[0])] {
            let foresight = Foresight::new(game, own, enemy);
            plans.extend(own.squadrons.iter().map(|squadron| foresight.plan(squadron)));
        }
        let rules = &game.rules;
        Self {
            rules,
            seating,
            plans,
            foregone: OnceLock::new(),
            deck_fire: rules.deck_fire_damage.ready(0),
            crew_hit: rules.crew_hit_damage.ready(0),
            repair: rules.repair_hp.ready(0),
            scale: PhantomData,
        }
    }
}

impl<'a, G: GunSet> Plan<'a, G> {
    /// The ship alone, with no orders yet.
    pub fn new(ship: &'a Ship, rules: &'a Rules) -> Self {
        let mut mounts = 0;
        let mut mount = |count: u32| {
            mounts += count as usize;
            G::span(mounts - count as usize..mounts)
        };
        let dex = if rules.dex_adds_to_damage { ship.crew_type.dex } else { 0 };
        let battery = |(gun, count): &'a (Gun, u32)| Battery {
            gun,
            guns: mount(*count),
            damage: gun.damage.ready(dex),
            power: ship.crystals.and(gun.shots_per_crystal).map_or(0, |n| CRYSTAL / u128::from(n)),
            harmless_to_ships: rules.ship_immunities.contains(&gun.damage_type),
        };
        let batteries: Vec<_> = ship.guns.iter().map(battery).collect();
        let lamps = ship.lamps.iter().map(|(lamp, count)| (lamp, mount(*count))).collect();
        let battery_of: Vec<u16> =
            (0..).zip(&ship.guns).flat_map(|(at, gun)| (0..gun.1).map(move |_| at)).collect();
        let guns = G::span(0..battery_of.len());
        let mounted = if rules.lamp_is_gun { G::span(0..mounts) } else { guns };
        let facing_percent = if ship.creature { 100 } else { rules.facing_percent.min(100) };
        let critical_at = if rules.crit_below_threshold_rolls { 0 } else { 1 };
        let person = |name, stats: &'a Crew| Person {
            name,
            stats,
            melee: stats.melee_damage.ready(0),
            shuns_lamplight: stats.shuns_lamplight(rules),
        };
        Self {
            ship,
            range: ship.range(),
            reach: ship.reach(),
            power: CRYSTAL * u128::from(ship.crystals.unwrap_or(0)),
            kept: kept_guns(&ship.officers, &batteries),
            batteries,
            battery_of,
            lamps,
            guns,
            mounted,
            facing: (mounted.count() * facing_percent).div_ceil(100),
            soaks: if rules.threshold_subtracts { ship.threshold } else { 0 },
            table_at: match ship.creature || rules.damage_table.is_empty() {
                true => [i32::MAX; 3],
                false => [i32::MAX, rules.damage_table_at, rules.damage_table_at.min(critical_at)],
            },
            ram: rules.ram_damage[ship.size as usize].ready(0),
            immune_to_rams: ship.immune_to("bludgeoning", rules),
            hand: person(None, &ship.crew_type),
            officers: ship.officers.iter().map(|one| person(Some(&one.name), &one.stats)).collect(),
            named_pilot: ship.officers.iter().position(|one| one.role == Role::Pilot),
            pilot: Vec::new(),
            pilot_heeds: Heeds::More,
            station: Station::NOWHERE,
            drillbook: None,
            crew: Vec::new(),
            quiet_crew: Vec::new(),
            deck_work: Vec::new(),
        }
    }

    /// A named pilot takes the pilot's turn, and every other named character one of their own.
    pub fn turns(&self) -> usize {
        2 + self.officers.len() - usize::from(self.named_pilot.is_some())
    }

    /// What the ship takes of a hit.
    #[inline(always)]
    pub fn past_threshold(&self, damage: i32) -> i32 {
        if damage >= self.ship.threshold { damage - self.soaks } else { 0 }
    }

    #[inline(always)]
    pub fn person(&self, officer: Option<usize>) -> &Person<'a> {
        officer.map_or(&self.hand, |at| &self.officers[at])
    }

    #[inline(always)]
    pub fn battery(&self, gun: usize) -> &Battery<'a, G> {
        &self.batteries[usize::from(self.battery_of[gun])]
    }

    pub fn mount_name(&self, mount: usize) -> &'a str {
        match self.lamps.iter().find(|(_, lamps)| !lamps.and(G::one(mount)).is_empty()) {
            Some((lamp, _)) => &lamp.name,
            None => &self.battery(mount).gun.name,
        }
    }
}

/// Gunners who name a gun choose before those who do not.
fn kept_guns<G: GunSet>(officers: &[Officer], batteries: &[Battery<G>]) -> Vec<Option<usize>> {
    let mut gunners: Vec<_> =
        officers.iter().enumerate().filter(|(_, one)| one.role == Role::Gunner).collect();
    gunners.sort_by_key(|(_, gunner)| gunner.gun.is_none());
    let (mut kept, mut taken) = (vec![None; officers.len()], G::NONE);
    for (at, gunner) in gunners {
        kept[at] = batteries
            .iter()
            .filter(|battery| gunner.gun.as_ref().is_none_or(|name| *name == battery.gun.name))
            .find_map(|battery| battery.guns.without(taken).first());
        taken = taken.or(kept[at].map_or(G::NONE, G::one));
    }
    kept
}
