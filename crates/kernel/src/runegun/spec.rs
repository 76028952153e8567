//! Every key of a rune-gun game file.

use std::cmp::Reverse;

use super::conditions::Mishap;
use super::language::RuneGun;
use crate::common_keys as common;
use crate::dice::{Dice, Weights};
use crate::house::{
    GAME_TRIGGER_KEYS, SPELL_TRIGGER_KEYS, ShipHouseKeys, TableResult, TriggerLines,
    WEAPON_TRIGGER_KEYS,
};
use crate::keys::Kind::{
    self, Bool, Changes, Choice, ChoiceOrEffect, Counts, DamageType, Group, Integer, List, Name,
    OneOrMore, Record, Tag, Text,
};
use crate::keys::{
    BONUS, GUNS, HANDS, NUMBER, PERCENT, POSITIVE, PRICE, SOME_HANDS, Unhashed, list_of, record,
};
use crate::keyword::{Keyword, keywords};
use crate::limits;
use crate::parts::Loadout;
use crate::policy::Line;

/// The section of a game file that holds the spells.
pub(super) const SPELL_SECTION: &str = "spells";

keywords! {
    /// What a named character does.
    Role {
        Pilot = "pilot",
        Gunner = "gunner",
        Captain = "captain",
        Deckhand = "deckhand",
        Mage = "mage",
    }
}

keywords! {
    /// Whether a spell makes an attack roll, or its target makes a save.
    SpellRoll { Attack = "attack", Save = "save" }
}

record! {
    /// The keys of `[fight]`, `[rules]` and `[rulings]`.
    Rules {
        FIGHT {
            /// Feet between the sides; each duel draws one from a list
            start_range: Vec<u32> = OneOrMore(&NUMBER),
            round_limit: u32 = common::ROUND_LIMIT,
            policy: Unhashed<String> = common::DEFAULT_POLICY,
            roster: Unhashed<Vec<String>> = common::ROSTER,
        }
        RULES {
            /// A hit that deals this much rolls on the damage table
            damage_table_at: i32 = NUMBER,
            /// The weight of each result, which may be an effect
            damage_table: Weights<TableResult<Mishap>> = Counts(&ChoiceOrEffect(Mishap::NAMES), &NUMBER),
            /// Feet of speed lost for each torn sail
            sails_torn_speed: u32 = NUMBER,
            /// To each hand that a deck fire catches
            deck_fire_damage: Dice = Kind::Dice,
            /// The pilot's Con save against Helm Shaken
            helm_save_dc: i32 = NUMBER,
            /// The hands' Dex save against Crew Hit
            crew_hit_dc: i32 = NUMBER,
            /// To each hand that a Crew Hit catches
            crew_hit_damage: Dice = Kind::Dice,
            /// HP lost for each breach at the end of a round
            breach_damage: i32 = NUMBER,
            /// The share of a ship's guns that can fire on one target in a round
            facing_percent: u32 = PERCENT,
            /// Feet that a ship must move to ram
            ram_run_up: u32 = NUMBER,
            /// To both ships, by the rammer's size. Its keys are the sizes that a ship can have
            ram_damage: Vec<(String, Dice)> = Counts(&Tag, &Kind::Dice),
            /// A rammed creature's Dex save for half
            ram_save_dc: i32 = NUMBER,
            /// Added to the AC of a hand who is shot at
            half_cover: i32 = BONUS,
            /// Crews with one of these tags have Disadvantage in lamplight
            lamp_affects: Vec<String> = list_of(&Tag),
            /// Damage types that do nothing to a ship
            ship_immunities: Vec<String> = list_of(&DamageType),
            /// What a used ship costs, as a share of its whole price
            used_price_percent: Unhashed<u64> = Integer(0, 1000),
            effects: Vec<(String, u32)> = common::STARTING_EFFECTS,
            /// The lines for each of the game's own triggers
            lines: TriggerLines = Group(GAME_TRIGGER_KEYS),
        }
        RULINGS {
            /// Whether the threshold comes off a hit that reaches it
            threshold_subtracts: bool = Bool => question(),
            /// Whether a critical that bounces off still rolls on the damage table
            crit_below_threshold_rolls: bool = Bool => question(),
            /// Whether a breach hurts a ship whose threshold is above its damage
            breach_ignores_threshold: bool = Bool => question(),
            /// Whether a lamp counts toward facing and can be knocked out
            lamp_is_gun: bool = Bool => question(),
            /// Whether a ship can have several torn sails
            sails_stack: bool = Bool => question(),
            /// Whether a ship that is too close may back off for its run-up
            ram_backs_off: bool = Bool => question(),
            /// Whether the gunner's Dex is added to gun damage
            dex_adds_to_damage: bool = Bool => question(),
            /// Whether ships sail with their full crews, rather than their least
            full_crews: Unhashed<bool> = Bool => question(),
            /// Hands caught by one deck fire or Crew Hit
            hands_per_area: u32 = NUMBER => readings(&["2", "4"]),
            /// Shots that a crew can Help in a round
            helps_per_round: u32 = NUMBER => readings(&["1", "0", "99"]),
            /// HP that one repair action restores
            repair_hp: Dice = Kind::Dice => readings(&["0", "1d8"]),
            /// Repair actions that a ship may take in a round
            repairs_per_round: u32 = NUMBER => readings(&["2", "99"]),
            /// Feet beyond which a fleeing ship has got away
            escape_range: u32 = NUMBER => readings(&["1200", "600"]),
            /// The share of its hands that a crew loses before it gives up
            boarding_morale_percent: u32 = PERCENT => readings(&["50", "100"]),
        }
    }
}

record! {
    /// An entry of `[guns]`: a gun that shoots, a kind of ammunition, or a lamp.
    Gun { KEYS {
        /// The damage of a hit
        damage: Dice = Kind::Dice => optional(),
        /// Matched against immunities, resistances and vulnerabilities
        damage_type: String = DamageType => or("piercing"),
        /// Normal range and long range, in feet
        range: [u32; 2] = List(&NUMBER, 2, 2) => optional(),
        /// An enemy nearer than this many feet cannot be fired on
        min_range: u32 = NUMBER => or("0"),
        /// Added to its attack rolls
        attack: i32 = BONUS => or("0"),
        /// Actions needed between shots
        reload: u32 = NUMBER => or("0"),
        /// Shots that one crystal powers; none is drawn if left out
        shots_per_crystal: Option<u32> = POSITIVE => optional(),
        /// Makes it a lamp that lights this many feet
        lamp_range: Option<u32> = NUMBER => optional(),
        /// Added to a ship's price for each one mounted, or for each shot of ammunition
        cost: Unhashed<u64> = PRICE => or("0"),
        crit_on: i32 = common::CRIT_ON,
        fired_from: Option<String> = common::fired_from("guns"),
        /// The lines for each of its triggers
        lines: TriggerLines = Group(WEAPON_TRIGGER_KEYS),
    } }
    and {
        /// The name of its entry.
        name: String,
    }
}

record! {
    /// An entry of `[crews]`: the stats of one hand.
    Crew { KEYS {
        /// Bonus to hit with a gun
        attack: i32 = BONUS,
        /// Dexterity modifier
        dex: i32 = BONUS,
        /// Armour Class
        ac: i32 = NUMBER,
        /// Hit Points
        hp: i32 = POSITIVE,
        /// Bonus to initiative
        initiative: i32 = BONUS,
        /// Bonus to Dex saves
        dex_save: i32 = BONUS,
        /// Bonus to Con saves
        con_save: i32 = BONUS,
        /// Bonus to hit in a boarding
        melee_attack: i32 = BONUS,
        /// Damage of a hit in a boarding
        melee_damage: Dice = Kind::Dice,
        /// Attacks in each exchange of a boarding
        melee_attacks: u32 = Integer(0, limits::MELEE_ATTACKS as i64) => or("1").unhashed_at_default(),
        /// Matched against `lamp_affects`
        tags: Vec<String> = list_of(&Tag) => or("[]"),
        /// Added to a ship's price for each hand
        cost: Unhashed<u64> = PRICE => or("0"),
    } }
}

record! {
    /// An entry of `[spells]`.
    Spell { KEYS {
        /// In feet
        range: u32 = NUMBER,
        /// Its damage
        damage: Dice = Kind::Dice,
        /// Matched against immunities, resistances and vulnerabilities
        damage_type: String = DamageType => or("force"),
        /// An attack roll, or a Dex save for half
        roll: SpellRoll = Choice(SpellRoll::NAMES),
        /// Casts for each mage in a fight; no limit if left out
        uses: Option<u32> = NUMBER => optional(),
        /// Whether it is cast at the ship, rather than at a random hand
        harms_objects: bool = Bool => or("false"),
        /// How many different hands it catches; 1 if left out, or none if it harms objects
        hands: Option<u32> = SOME_HANDS => optional(),
        /// The lines for its one trigger
        lines: TriggerLines = Group(SPELL_TRIGGER_KEYS),
    } }
    and {
        /// The name of its entry.
        name: String,
    }
}

record! {
    /// A named character.
    Officer { KEYS {
        /// What replays call them
        name: String = Text,
        /// What they do with their action
        role: Role = Choice(Role::NAMES),
        /// A pilot's: whether their Dex save stands in for the ship's
        lends_dex_save: bool = Bool => optional(),
        /// A gunner's: the gun that they keep; the biggest free one if left out
        gun: Option<String> = Name("guns") => optional(),
        /// A gunner's Proficiency Bonus
        proficiency: i32 = BONUS => or("2"),
        /// Whether a gunner adds their Proficiency Bonus
        martial: bool = Bool => or("false"),
        /// A mage's, in the order that they prefer
        spells: Vec<Spell> = list_of(&Name(SPELL_SECTION)) => optional(),
        /// A mage's bonus to hit; their `attack` if left out
        spell_attack: Option<i32> = BONUS => optional(),
        /// A mage's save DC; 8 + `spell_attack` if left out
        spell_dc: Option<i32> = NUMBER => optional(),
        orders: Vec<Line<RuneGun>> = common::ORDERS,
        uses: Vec<(String, u32)> = common::OWN_USES,
        /// Their own, or else those of the ship's crew
        stats: Crew = Changes(Crew::KEYS, "crew_type"),
    } }
}

record! {
    /// An entry of `[ships]`.
    Ship { KEYS {
        /// Sets the damage of its ram
        size: String = Kind::KeyOf("rules", "ram_damage"),
        speed: u32 = common::SPEED,
        /// With fewer living, its speed is halved
        crew_min: u32 = HANDS => headers(&["min crew", "minimum crew", "smallest crew"]),
        crew: u32 = common::CREW,
        ac: i32 = common::AC,
        hp: i32 = common::HP,
        /// Damage below this does nothing
        threshold: i32 = NUMBER => headers(common::THRESHOLD_HEADERS),
        /// Bonus to the ship's Dex saves
        dex_save: i32 = BONUS => headers(&["dexterity save", "dex", "dex saving throw"]),
        /// How many of each gun it mounts
        guns: Vec<(Gun, u32)> = Counts(&Name("guns"), &GUNS) => headers(&["armament"]),
        ammunition: Vec<(Gun, u32)> = common::ammunition(Counts(&Name("guns"), &NUMBER)),
        cost: Unhashed<Option<u64>> = common::COST,
        other_worth: Unhashed<u64> = common::OTHER_WORTH,
        crew_type: Crew = common::CREW_TYPE,
        policy: Unhashed<Option<String>> = common::POLICY,
        creature: bool = common::CREATURE,
        /// Crystals in its store; no limit if left out
        crystals: Option<u32> = NUMBER => optional(),
        /// Whether it is bought second-hand
        used: Unhashed<bool> = Bool => or("false"),
        officers: Vec<Officer> = common::officers(&Record(Officer::KEYS)),
        /// The keys that house rules add
        house_keys: ShipHouseKeys = Group(ShipHouseKeys::KEYS),
        /// The keys that parts add
        loadout: Loadout = Group(Loadout::KEYS),
    } }
    and {
        /// The ship's lamps, which [`Ship::normalised`] moves out of `guns`.
        lamps: Vec<(Gun, u32)>,
    }
}

impl Ship {
    /// Sets `crew` to the hands that the ship sails with, moves its lamps out of `guns`, and puts its biggest
    /// guns first.
    pub fn normalised(mut self, full_crews: bool) -> Self {
        self.crew =
            if full_crews { self.crew } else { self.crew_min }.max(self.officers.len() as u32);
        (self.lamps, self.guns) =
            self.guns.into_iter().partition(|(gun, _)| gun.lamp_range.is_some());
        self.guns
            .sort_by_key(|(gun, _)| (Reverse(gun.damage.twice_mean()), gun.name.to_lowercase()));
        self.lamps.sort_by_key(|(lamp, _)| lamp.name.to_lowercase());
        self
    }

    /// The stats of each named character, and of the ordinary hands.
    pub(super) fn crew_stats(&self) -> impl Iterator<Item = &Crew> {
        self.officers.iter().map(|officer| &officer.stats).chain([&self.crew_type])
    }

    /// How many guns and lamps the ship mounts.
    pub(super) fn mounts(&self) -> u32 {
        self.guns.iter().map(|gun| gun.1).chain(self.lamps.iter().map(|lamp| lamp.1)).sum()
    }

    /// Lists each gun and each kind of ammunition that the ship can fire.
    pub(super) fn shots(&self) -> impl Iterator<Item = &Gun> + Clone {
        self.guns.iter().chain(&self.ammunition).map(|(gun, _)| gun)
    }

    /// Lists each spell of each of the ship's mages.
    pub(super) fn spells(&self) -> impl Iterator<Item = (&Officer, &Spell)> {
        self.officers.iter().flat_map(|mage| mage.spells.iter().map(move |spell| (mage, spell)))
    }

    /// The shortest normal range of the ship's guns.
    pub(super) fn range(&self) -> u32 {
        self.guns.iter().map(|(gun, _)| gun.range[0]).min().unwrap_or(0)
    }

    /// The longest long range of the ship's guns.
    pub(super) fn reach(&self) -> u32 {
        self.guns.iter().map(|(gun, _)| gun.range[1]).max().unwrap_or(0)
    }
}

impl Rules {
    pub(super) fn ram_of(&self, ship: &Ship) -> &Dice {
        &self
            .ram_damage
            .iter()
            .find(|(size, _)| *size == ship.size)
            .expect("a size is one of these")
            .1
    }

    pub(super) fn ships_ignore(&self, damage_type: &str) -> bool {
        self.ship_immunities.iter().any(|immunity| immunity == damage_type)
    }
}

impl Crew {
    pub(super) fn is_affected_by_lamps(&self, rules: &Rules) -> bool {
        self.tags.iter().any(|tag| rules.lamp_affects.contains(tag))
    }
}

impl Officer {
    pub(super) fn spell_attack(&self) -> i32 {
        self.spell_attack.unwrap_or(self.stats.attack)
    }

    pub(super) fn spell_dc(&self) -> i32 {
        self.spell_dc.unwrap_or(8 + self.spell_attack())
    }
}

impl Spell {
    /// How many hands the spell catches, aboard a ship that is not a creature.
    pub(super) fn hands_caught(&self) -> u32 {
        self.hands.unwrap_or(u32::from(!self.harms_objects))
    }
}

impl Gun {
    /// How many feet a lamp lights.
    pub(super) fn lamp_reach(&self) -> u32 {
        self.lamp_range.unwrap_or(0)
    }
}
