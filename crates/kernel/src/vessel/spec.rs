//! A vessel game's numbers. Each field is the game-file key of the same name.
#![allow(missing_docs, reason = "the manual's page for the game defines every key")]

use std::cmp::Reverse;

use crate::dice::{Dice, Weights};
use crate::words::words;

/// A pilot who reaches this many levels of exhaustion dies.
pub const FATAL_EXHAUSTION: u32 = 6;

words! {
    /// What a critical hit can do.
    Effect {
        HullHoled = "hull_holed",
        DeckCrewHit = "deck_crew_hit",
        WeaponDamaged = "weapon_damaged",
        Fire = "fire",
        Shaken = "shaken",
        RiggingSheared = "rigging_sheared",
        InteriorCrewHit = "interior_crew_hit",
        HelmShock = "helm_shock",
    }
}

words! {
    /// What X is, in a critical's levels of Discord, Fire and Sheared.
    CriticalLevels { TotalBonus = "total_bonus", Proficiency = "proficiency", One = "one" }
}

words! {
    /// The four rams.
    RamKind {
        Bludgeoning = "bludgeoning",
        Piercing = "piercing",
        Shearing = "shearing",
        Grappling = "grappling",
    }
}

words! {
    /// The three abilities.
    AbilityKind { Teleport = "teleport", Cloak = "cloak", GreatGun = "great_gun" }
}

words! {
    /// Where a hand stands.
    Place { Deck = "deck", Inside = "inside" }
}

/// `[fight]`, `[rules]` and `[rulings]`.
#[derive(Clone, Debug, Hash)]
pub struct Rules {
    pub round_limit: u32,

    pub offensive_bonus: i32,
    pub defensive_bonus: i32,
    pub target_bonus: i32,
    pub break_speed_percent: u32,
    pub recoil_dc: i32,
    pub grapple_dc: i32,
    pub shaken_dc: i32,
    pub discord_dc: i32,
    pub fire_damage: Dice,
    pub repair_die: u32,

    pub manoeuvre_dc: i32,
    pub manoeuvre_dc_per_foe: i32,
    pub critical_table: Weights<Effect>,
    /// `critical_table` without the `creature_rerolls`.
    pub creature_table: Weights<Effect>,
    pub critical_levels: CriticalLevels,
    pub failed_manoeuvre_keeps_stance: bool,
    pub break_levels_persist: bool,
    pub harpoon_locks_steady: bool,
    pub fire_ignores_threshold: bool,
    pub weapons_start_loaded: bool,
    pub one_shot_a_turn: bool,
    pub helmless_crew_fights: bool,
    pub repairs_per_round: u32,
}

/// An entry of `[weapons]`.
#[derive(Clone, Debug, Hash)]
pub struct Weapon {
    pub name: String,
    pub attack: i32,
    pub damage: Dice,
    pub load: u32,
    pub aim: u32,
    /// At least 1.
    pub fire: u32,
    pub hp: i32,
    pub harpoon: u32,
    pub critical_effects: Vec<Effect>,
}

/// An entry of `[crews]`: the stats of one hand.
#[derive(Clone, Debug, Hash)]
pub struct Crew {
    pub proficiency: i32,
    pub performance: i32,
    pub ac: i32,
    pub hp: i32,
    pub dex_save: i32,
}

/// A named character.
#[derive(Clone, Debug, Hash)]
pub struct Officer {
    pub name: String,
    pub pilot: bool,
    /// By default on deck while it has room. A pilot is always inside.
    pub place: Option<Place>,
    pub stats: Crew,
}

/// A ship's ram.
#[derive(Clone, Debug, Hash)]
pub struct Ram {
    pub kind: RamKind,
    pub damage: Dice,
}

/// A ship's own ability.
#[derive(Clone, Debug, Hash)]
pub struct Ability {
    pub kind: AbilityKind,
    /// What a great gun fires.
    pub weapon: Option<Weapon>,
    pub uses: Option<u32>,
}

/// An entry of `[ships]`.
#[derive(Clone, Debug, Hash)]
pub struct Ship {
    /// Its role's attack bonus plus its hull's.
    pub attack: i32,
    pub proficiency: i32,
    /// After any loss for towing.
    pub speed: u32,
    pub ac: i32,
    pub hp: i32,
    pub threshold: i32,
    pub crew: u32,
    /// It leaves room inside for the pilot, the spares and the named characters placed there.
    pub deck_crew: u32,
    pub crew_type: Crew,
    pub weapons: Vec<(Weapon, u32)>,
    pub ram: Option<Ram>,
    pub spare_pilots: u32,
    pub pilot_exhaustion: u32,
    pub hours_on_helm: u32,
    pub creature: bool,
    pub ability: Option<Ability>,
    pub officers: Vec<Officer>,
}

impl Ship {
    pub(super) fn mount_biggest_first(&mut self) {
        self.weapons.retain(|&(_, count)| count > 0);
        self.weapons
            .sort_by_key(|(one, _)| (Reverse(one.damage.twice_mean()), one.name.to_lowercase()));
    }
}
