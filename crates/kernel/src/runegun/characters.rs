//! The people aboard a squadron's ships, and what each named character has to work with.

use super::battery::{Battery, MountFields, MountSet};
use super::hands::Living;
use super::language::RuneGun;
use super::spec::{Crew, Officer, Role, Rules, SPELL_SECTION, Ship, Spell, SpellRoll};
use super::task::Task;
use crate::dice::Roll;
use crate::fight::largest;
use crate::house::CrewStep;
use crate::setup::SideContext;
use crate::ships::{Field, ShipLayout};

pub(super) struct People<'g> {
    pub ordinary: Person<'g>,
    /// The named characters, in the order of the ship's `officers`.
    pub named: Vec<NamedCharacter<'g>>,
    pub named_pilot: Option<usize>,
    /// The named gunners who keep a gun, starting with the one whose gun is the biggest.
    pub gunners: Vec<usize>,
    /// The lowest AC of anyone aboard.
    pub lowest_ac: i32,
}

impl<'g> People<'g> {
    /// The caller then adds the named characters. `guns` comes from [`assign_guns`].
    pub fn new(ship: &'g Ship, rules: &Rules, guns: &[Option<(usize, usize)>]) -> Self {
        let mut gunners =
            Vec::from_iter((0..guns.len()).filter(|&officer| guns[officer].is_some()));
        gunners.sort_by_key(|&officer| guns[officer]);
        Self {
            ordinary: Person::new(&ship.crew_type, rules),
            named: Vec::new(),
            named_pilot: ship.officers.iter().position(|officer| officer.role == Role::Pilot),
            gunners,
            lowest_ac: ship.crew_stats().map(|stats| stats.ac).fold(i32::MAX, i32::min),
        }
    }

    /// A named character, or with `None`, an ordinary hand.
    #[inline]
    pub fn person(&self, officer: Option<usize>) -> &Person<'g> {
        officer.map_or(&self.ordinary, |officer| &self.named[officer].person)
    }

    /// The named character at the helm, if it is one. With no ordinary hand left, the first must take it.
    #[inline]
    pub fn at_the_helm(&self, living: Living) -> Option<usize> {
        let stand_in = living.named.first().filter(|_| living.ordinary() == 0);
        self.named_pilot.filter(|&pilot| living.named.contains(pilot)).or(stand_in)
    }

    /// Whether lamplight hinders anyone who is alive.
    pub fn are_affected_by_lamps(&self, living: Living) -> bool {
        (self.ordinary.is_affected_by_lamps && living.ordinary() > 0)
            || living.named.iter().any(|officer| self.named[officer].person.is_affected_by_lamps)
    }

    /// Gives `set` the value of each field that depends on which named characters are alive.
    #[inline]
    pub fn update_fields(
        &self,
        living: Living,
        mount_fields: &[MountFields],
        mut set: impl FnMut(Field, i64),
    ) {
        for (officer, character) in self.named.iter().enumerate() {
            let is_free =
                living.named.contains(officer) && self.at_the_helm(living) != Some(officer);
            set(character.free, is_free.into());
        }
        for reserved in mount_fields.iter().map_while(|fields| fields.reserved) {
            let gunners = living.named.iter().filter_map(|officer| self.named[officer].gunner());
            let guns = gunners.filter(|gunner| gunner.mount.fields.reserved == Some(reserved));
            set(reserved, guns.map(|gunner| i64::from(gunner.mount.bits)).sum());
        }
    }
}

/// The stats of an ordinary hand, or of one named character.
pub(super) struct Person<'g> {
    pub stats: &'g Crew,
    pub melee: Roll<'g>,
    pub is_affected_by_lamps: bool,
}

impl<'g> Person<'g> {
    pub fn new(stats: &'g Crew, rules: &Rules) -> Self {
        let is_affected_by_lamps = stats.is_affected_by_lamps(rules);
        Self { stats, melee: stats.melee_damage.prepare(0), is_affected_by_lamps }
    }
}

pub(super) struct NamedCharacter<'g> {
    pub person: Person<'g>,
    /// This field is 1 while the character is alive and is not needed at the helm.
    pub free: Field,
    pub duty: Duty<'g>,
    /// The character's own orders, which come before their duty.
    pub orders: Vec<CrewStep<Task, RuneGun>>,
}

/// What a named character does with their own action.
pub(super) enum Duty<'g> {
    /// A pilot does nothing more, and nor does a gunner for whom there is no gun.
    Idle,
    Gunner(Box<Gunner<'g>>),
    Captain,
    /// A mage is a deckhand who has spells.
    Deckhand(Vec<PreparedSpell<'g>>),
}

pub(super) struct Gunner<'g> {
    pub battery: Battery<'g>,
    pub mount: MountSet,
    pub reload: Option<Task>,
    /// This field is 1 if the gunner's next shot has a captain's Help.
    pub helped: Field,
}

/// Finds the battery and the mount of the gun that each named character keeps, if they are a gunner.
/// Those who name a gun choose first.
pub(super) fn assign_guns(
    officers: &[Officer],
    batteries: &[Battery],
) -> Vec<Option<(usize, usize)>> {
    let mut gunners =
        Vec::from_iter(officers.iter().enumerate().filter(|(_, one)| one.role == Role::Gunner));
    gunners.sort_by_key(|(_, gunner)| gunner.gun.is_none());
    let mut free = Vec::from_iter(batteries.iter().map(|battery| battery.mounts.clone()));
    let mut guns = vec![None; officers.len()];
    for (officer, gunner) in gunners {
        let suits = |&battery: &usize| {
            gunner.gun.as_ref().is_none_or(|name| *name == batteries[battery].gun.name)
        };
        guns[officer] = (0..batteries.len())
            .filter(suits)
            .find_map(|battery| Some((battery, free[battery].next()?)));
    }
    guns
}

impl<'g> NamedCharacter<'g> {
    pub fn gunner(&self) -> Option<&Gunner<'g>> {
        if let Duty::Gunner(gunner) = &self.duty { Some(gunner) } else { None }
    }

    pub fn spells(&self) -> &[PreparedSpell<'g>] {
        if let Duty::Deckhand(spells) = &self.duty { spells } else { &[] }
    }

    pub fn largest(&self) -> i64 {
        let gun = self.gunner().map(|gunner| gunner.battery.largest());
        let spells = self.spells().iter().map(PreparedSpell::largest);
        let orders = self.orders.iter().map(CrewStep::largest);
        spells.chain(gun).chain(orders).fold(largest!(self.person.stats.ac), i64::max)
    }
}

/// One spell of one mage.
pub(super) struct PreparedSpell<'g> {
    pub spell: &'g Spell,
    /// The spell's index among those of all the ship's mages.
    pub index: usize,
    pub mage: &'g Officer,
    pub damage: Roll<'g>,
    pub max_damage: i32,
    pub harmless_to_ships: bool,
    pub uses_left: Option<Field>,
    /// The spell's index among the weapons that have house rules, if it has any.
    pub lines: Option<usize>,
}

impl<'g> PreparedSpell<'g> {
    pub fn new(
        spell: &'g Spell,
        index: usize,
        mage: &'g Officer,
        layout: &mut ShipLayout,
        side: &SideContext<RuneGun>,
    ) -> Self {
        let (damage, rules) = (spell.damage.prepare(0), &side.game.rules);
        Self {
            spell,
            index,
            mage,
            damage,
            max_damage: damage.max_result(spell.roll == SpellRoll::Attack),
            harmless_to_ships: rules.ships_ignore(&spell.damage_type),
            uses_left: spell.uses.map(|uses| layout.add_field(uses.into())),
            lines: side.house.weapon([SPELL_SECTION, &spell.name]),
        }
    }

    /// Whether the spell goes at a ship itself. A creature has no hands to aim at.
    pub fn targets_hull(&self, ship: &Ship) -> bool {
        self.spell.harms_objects || ship.creature
    }

    pub fn largest(&self) -> i64 {
        let Spell { range, uses, .. } = *self.spell;
        largest!(range, uses.unwrap_or(0), self.damage.largest(), self.mage.spell_dc())
    }
}
