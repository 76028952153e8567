//! A rune-gun game's numbers. Each field is the game-file key of the same name.
#![allow(missing_docs, reason = "the manual's page for the game defines every key")]

use std::cmp::Reverse;

use crate::dice::{Dice, Weights};
use crate::words::words;

words! {
    /// A ship's size, which sets the damage of its ram.
    Size { Small = "small", Medium = "medium", Large = "large" }
}

words! {
    /// A result on the damage table.
    Mishap {
        SailsTorn = "sails_torn",
        GunKnockedOut = "gun_knocked_out",
        FireOnDeck = "fire_on_deck",
        HelmShaken = "helm_shaken",
        CrewHit = "crew_hit",
        HullBreach = "hull_breach",
    }
}

words! {
    /// What a named character does.
    Role {
        Pilot = "pilot",
        Gunner = "gunner",
        Captain = "captain",
        Deckhand = "deckhand",
        Mage = "mage",
    }
}

words! {
    /// How a spell finds its mark.
    SpellRoll { Attack = "attack", Save = "save" }
}

/// `[fight]`, `[rules]` and `[rulings]`.
#[derive(Clone, Debug, Hash)]
pub struct Rules {
    pub start_range: Vec<u32>,
    pub round_limit: u32,

    pub damage_table_at: i32,
    pub damage_table: Weights<Mishap>,
    pub sails_torn_speed: u32,
    pub deck_fire_damage: Dice,
    pub helm_save_dc: i32,
    pub crew_hit_dc: i32,
    pub crew_hit_damage: Dice,
    pub breach_damage: i32,
    pub facing_percent: u32,
    pub ram_run_up: u32,
    /// By [`Size`].
    pub ram_damage: [Dice; 3],
    pub ram_save_dc: i32,
    pub half_cover: i32,
    pub lamp_affects: Vec<String>,
    pub ship_immunities: Vec<String>,

    pub threshold_subtracts: bool,
    pub crit_below_threshold_rolls: bool,
    pub breach_ignores_threshold: bool,
    pub lamp_is_gun: bool,
    pub sails_stack: bool,
    pub ram_backs_off: bool,
    pub dex_adds_to_damage: bool,
    pub hands_per_area: u32,
    pub helps_per_round: u32,
    pub repair_hp: Dice,
    pub repairs_per_round: u32,
    pub escape_range: u32,
    pub boarding_morale_percent: u32,
}

/// An entry of `[guns]` that shoots.
#[derive(Clone, Debug, Hash)]
pub struct Gun {
    pub name: String,
    pub damage: Dice,
    pub damage_type: String,
    /// Normal range, then long range.
    pub range: [u32; 2],
    pub reload: u32,
    /// `None` for a gun that draws no power.
    pub shots_per_crystal: Option<u32>,
}

/// An entry of `[guns]` with a `lamp_range`.
#[derive(Clone, Debug, Hash)]
pub struct Lamp {
    pub name: String,
    pub lamp_range: u32,
}

/// An entry of `[crews]`: the stats of one hand.
#[derive(Clone, Debug, Hash)]
pub struct Crew {
    pub attack: i32,
    pub dex: i32,
    pub ac: i32,
    pub hp: i32,
    pub initiative: i32,
    pub dex_save: i32,
    pub con_save: i32,
    pub melee_attack: i32,
    pub melee_damage: Dice,
    pub tags: Vec<String>,
}

/// An entry of `[spells]`.
#[derive(Clone, Debug, Hash)]
pub struct Spell {
    pub name: String,
    pub range: u32,
    pub damage: Dice,
    pub damage_type: String,
    pub roll: SpellRoll,
    pub uses: Option<u32>,
    pub harms_objects: bool,
}

/// A named character.
#[derive(Clone, Debug, Hash)]
pub struct Officer {
    pub name: String,
    pub role: Role,
    pub stats: Crew,
    pub lends_dex_save: bool,
    /// The name of the gun that a gunner keeps; by default, the biggest that is free.
    pub gun: Option<String>,
    pub proficiency: i32,
    pub martial: bool,
    pub spells: Vec<Spell>,
    pub spell_attack: i32,
    pub spell_dc: i32,
}

/// An entry of `[ships]`.
#[derive(Clone, Debug, Hash)]
pub struct Ship {
    pub size: Size,
    pub speed: u32,
    pub crew_min: u32,
    /// The hands that it sails with, named characters among them.
    pub crew: u32,
    pub ac: i32,
    pub hp: i32,
    pub threshold: i32,
    pub dex_save: i32,
    pub guns: Vec<(Gun, u32)>,
    pub lamps: Vec<(Lamp, u32)>,
    pub crew_type: Crew,
    pub crystals: Option<u32>,
    pub creature: bool,
    pub officers: Vec<Officer>,
}

impl Ship {
    /// After this, "the biggest gun that…" is always the first such gun.
    pub(super) fn mount_biggest_first(&mut self) {
        self.guns.retain(|&(_, count)| count > 0);
        self.lamps.retain(|&(_, count)| count > 0);
        self.guns
            .sort_by_key(|(gun, _)| (Reverse(gun.damage.twice_mean()), gun.name.to_lowercase()));
        self.lamps.sort_by_key(|(lamp, _)| lamp.name.to_lowercase());
    }

    pub(super) fn mounts(&self) -> u32 {
        self.guns.iter().map(|gun| gun.1).chain(self.lamps.iter().map(|lamp| lamp.1)).sum()
    }

    /// The shortest normal range of its guns.
    pub(super) fn range(&self) -> u32 {
        self.guns.iter().map(|(gun, _)| gun.range[0]).min().unwrap_or(0)
    }

    /// The longest long range of its guns.
    pub(super) fn reach(&self) -> u32 {
        self.guns.iter().map(|(gun, _)| gun.range[1]).max().unwrap_or(0)
    }
}

impl Rules {
    pub(super) fn ships_ignore(&self, damage_type: &str) -> bool {
        self.ship_immunities.iter().any(|immunity| immunity == damage_type)
    }
}

impl Crew {
    pub(super) fn shuns_lamplight(&self, rules: &Rules) -> bool {
        self.tags.iter().any(|tag| rules.lamp_affects.contains(tag))
    }
}
