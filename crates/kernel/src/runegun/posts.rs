//! Who is aboard one kind of ship, and what each named character has to work with.

use super::battery::{Bank, Battery};
use super::spec::{Crew, Officer, Role, Rules, Ship, Spell, SpellRoll};
use super::task::Task;
use crate::dice::Roll;
use crate::fight::{Field, Outfit, largest};

/// One kind of hand: the ordinary crew, or a named character.
pub(super) struct Person<'g> {
    pub stats: &'g Crew,
    pub melee: Roll<'g>,
    pub shuns_lamplight: bool,
}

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
    Gunner(Box<Gunner<'g>>),
    Captain,
    /// A mage is a deckhand with spells.
    Deckhand(Vec<Prepared<'g>>),
}

pub(super) struct Gunner<'g> {
    pub battery: Battery<'g>,
    pub bank: Bank,
    pub reload: Option<Task>,
    /// Whether their next shot has a captain's Help.
    pub helped: Field,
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

impl<'g> Named<'g> {
    pub fn gunner(&self) -> Option<&Gunner<'g>> {
        if let Post::Gunner(gunner) = &self.post { Some(gunner) } else { None }
    }

    pub fn spells(&self) -> &[Prepared<'g>] {
        if let Post::Deckhand(spells) = &self.post { spells } else { &[] }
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

/// One spell of one mage.
pub(super) struct Prepared<'g> {
    pub spell: &'g Spell,
    /// Among those of all the ship's mages.
    pub place: usize,
    pub mage: &'g Officer,
    pub damage: Roll<'g>,
    pub most_damage: i32,
    pub harmless_to_ships: bool,
    pub uses_left: Option<Field>,
}

impl<'g> Prepared<'g> {
    pub fn new(
        (spell, place): (&'g Spell, usize),
        mage: &'g Officer,
        outfit: &mut Outfit,
        rules: &Rules,
    ) -> Self {
        let damage = spell.damage.ready(0);
        let most_damage = damage.most(spell.roll == SpellRoll::Attack);
        Self {
            spell,
            place,
            mage,
            damage,
            most_damage,
            harmless_to_ships: rules.ships_ignore(&spell.damage_type),
            uses_left: spell.uses.map(|uses| outfit.field(uses.into())),
        }
    }

    /// A creature has no hands to aim at, so every spell goes at the creature itself.
    pub fn strikes(&self, ship: &Ship) -> bool {
        self.spell.harms_objects || ship.creature
    }

    pub fn largest(&self) -> i64 {
        largest!(
            self.spell.range,
            self.spell.uses.unwrap_or(0),
            self.damage.largest(),
            self.mage.spell_dc()
        )
    }
}
