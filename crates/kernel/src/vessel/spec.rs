//! Every key of a vessel game file.

use std::cmp::Reverse;

use super::conditions::CriticalEffect;
use super::language::Vessel;
use crate::common_keys as common;
use crate::dice::{Dice, Weights};
use crate::house::{
    GAME_TRIGGER_KEYS, ShipHouseKeys, TableResult, TriggerLines, WEAPON_TRIGGER_KEYS,
};
use crate::keys::Kind::{
    self, Bool, Changes, Choice, ChoiceOrEffect, Counts, DamageType, Group, Integer, Name, Record,
    Text,
};
use crate::keys::{BONUS, GUNS, NUMBER, POSITIVE, PRICE, SOME_HANDS, Unhashed, list_of, record};
use crate::keyword::{Keyword, keywords};
use crate::limits;
use crate::parts::Loadout;
use crate::policy::Line;

const EFFECT: Kind = ChoiceOrEffect(CriticalEffect::NAMES);

/// A pilot who reaches this many levels of exhaustion dies.
pub const FATAL_EXHAUSTION: u32 = 6;

keywords! {
    /// What X is, in a critical's levels of Discord, Fire and Sheared.
    CriticalLevels { TotalBonus = "total_bonus", Proficiency = "proficiency", One = "one" }
}

keywords! {
    /// The four rams.
    RamKind {
        Bludgeoning = "bludgeoning",
        Piercing = "piercing",
        Shearing = "shearing",
        Grappling = "grappling",
    }
}

keywords! {
    /// The three abilities.
    AbilityKind { Teleport = "teleport", Cloak = "cloak", GreatGun = "great_gun" }
}

keywords! {
    /// Where a hand stands.
    Place { Deck = "deck", Inside = "inside" }
}

record! {
    /// The keys of `[fight]`, `[rules]` and `[rulings]`.
    Rules {
        FIGHT {
            round_limit: u32 = common::ROUND_LIMIT,
            policy: Unhashed<String> = common::DEFAULT_POLICY,
            roster: Unhashed<Vec<String>> = common::ROSTER,
        }
        RULES {
            /// Added to siege attacks while Offensive
            offensive_bonus: i32 = BONUS,
            /// Added to the AC of the ship and its deck hands while Defensive
            defensive_bonus: i32 = BONUS,
            /// Added to a shot by the `target` order
            target_bonus: i32 = BONUS,
            /// A speed over this share of another's gives an edge on Break
            break_speed_percent: u32 = NUMBER,
            /// The piloting check against a ram's recoil
            recoil_dc: i32 = NUMBER,
            /// The piloting check to break free
            grapple_dc: i32 = NUMBER,
            /// The hands' Dex save against being stunned
            shaken_dc: i32 = NUMBER,
            /// The check to work a weapon, before the Discord is added
            discord_dc: i32 = NUMBER,
            /// For each level of Fire, at each activation
            fire_damage: Dice = Kind::Dice,
            /// A repair rolls one for each point of proficiency
            repair_die: u32 = Integer(1, limits::SIDES as i64),
            effects: Vec<(String, u32)> = common::STARTING_EFFECTS,
            /// The lines for each of the game's own triggers
            lines: TriggerLines = Group(GAME_TRIGGER_KEYS),
        }
        RULINGS {
            /// The DC of a manoeuvre, before enemies are counted
            manoeuvre_dc: i32 = NUMBER => readings(&["10", "8", "13"]),
            /// What each enemy that is not in Break adds to a manoeuvre's DC
            manoeuvre_dc_per_foe: i32 = NUMBER => readings(&["2", "1"]),
            /// The weight of each critical effect
            critical_table: Weights<TableResult<CriticalEffect>> = Counts(&EFFECT, &NUMBER),
            /// Effects that the table never gives against a creature
            creature_rerolls: Vec<TableResult<CriticalEffect>> = list_of(&EFFECT),
            /// What the X of a critical is
            critical_levels: CriticalLevels = Choice(CriticalLevels::NAMES)
                => readings(CriticalLevels::NAMES),
            /// Whether a ship that fails a manoeuvre keeps its stance
            failed_manoeuvre_keeps_stance: bool = Bool => question(),
            /// Whether Break levels last when the pilot takes another order
            break_levels_persist: bool = Bool => question(),
            /// Whether a harpooned ship can make no manoeuvre but Steady
            harpoon_locks_steady: bool = Bool => question(),
            /// Whether Fire damage counts below the threshold
            fire_ignores_threshold: bool = Bool => question(),
            /// Whether weapons begin with their load actions done
            weapons_start_loaded: bool = Bool => question(),
            /// Whether a weapon that has fired must wait a turn to fire again
            one_shot_a_turn: bool = Bool => question().or("true"),
            /// Whether a crew works its weapons with no pilot at the helm
            helmless_crew_fights: bool = Bool => question().or("true"),
            /// Repair actions that a ship may take in a round
            repairs_per_round: u32 = NUMBER => readings(&["99", "1"]),
        }
    }
}

record! {
    /// An entry of `[hulls]`.
    Hull { KEYS {
        /// Its place in the order of sizes, for towing
        class: u32 = NUMBER,
        /// Added to the total bonus of a siege attack
        attack: i32 = BONUS => or("0"),
        /// Whether it counts as a class smaller when it tows a smaller hull
        tows_small_worse: bool = Bool => or("false"),
    } }
    and {
        /// The name of its entry.
        name: String,
    }
}

record! {
    /// An entry of `[roles]`.
    Role { KEYS {
        /// Added to the total bonus of a siege attack
        attack: i32 = BONUS => or("0"),
    } }
}

record! {
    /// The actions that one shot takes.
    Actions { KEYS {
        /// Actions to load
        load: u32 = NUMBER => or("0"),
        /// Actions to aim
        aim: u32 = NUMBER => or("0"),
        /// Actions to fire
        fire: u32 = POSITIVE => or("1"),
    } }
}

record! {
    /// An entry of `[weapons]`: a Siege Weapon, or a kind of ammunition.
    Weapon { KEYS {
        /// Added to the total bonus of a siege attack
        attack: i32 = BONUS => or("0"),
        /// The damage of a hit
        damage: Dice = Kind::Dice,
        /// Matched against immunities, resistances and vulnerabilities
        damage_type: String = DamageType => or("piercing"),
        /// The actions that one shot takes. Ammunition needs none
        actions: Actions = Record(Actions::KEYS) => optional(),
        /// Its own Hit Points. Ammunition needs none
        hp: i32 = POSITIVE => optional(),
        /// Levels of Harpooned that a hit adds
        harpoon: u32 = NUMBER => or("0"),
        /// Effects of a critical, besides the roll on the table
        critical_effects: Vec<TableResult<CriticalEffect>> = list_of(&EFFECT) => or("[]"),
        /// Added to a ship's price for each one mounted, or for each shot of ammunition
        cost: Unhashed<u64> = PRICE => or("0"),
        crit_on: i32 = common::CRIT_ON,
        fired_from: Option<String> = common::fired_from("weapons"),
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
        /// Proficiency Bonus
        proficiency: i32 = BONUS,
        /// Performance skill, for shanties
        performance: i32 = BONUS => or("0"),
        /// Armour Class
        ac: i32 = NUMBER,
        /// Hit Points
        hp: i32 = POSITIVE,
        /// Bonus to Dex saves, and to initiative aboard
        dex_save: i32 = BONUS,
        /// Added to a ship's price for each hand
        cost: Unhashed<u64> = PRICE => or("0"),
    } }
}

record! {
    /// A named character.
    Officer { KEYS {
        /// What replays call them
        name: String = Text,
        /// Whether they begin at the helm
        pilot: bool = Bool => or("false"),
        /// Where they stand; on deck, while it has room, if left out
        place: Option<Place> = Choice(Place::NAMES) => optional(),
        orders: Vec<Line<Vessel>> = common::ORDERS,
        uses: Vec<(String, u32)> = common::OWN_USES,
        /// Their own, or else those of the ship's crew
        stats: Crew = Changes(Crew::KEYS, "crew_type"),
    } }
}

record! {
    /// A ship's ram.
    Ram { KEYS {
        /// Which ram
        kind: RamKind = Choice(RamKind::NAMES),
        /// The damage of a hit
        damage: Dice = Kind::Dice,
    } }
}

record! {
    /// A ship's own ability.
    Ability { KEYS {
        /// Which ability
        kind: AbilityKind = Choice(AbilityKind::NAMES),
        /// What a great gun fires
        weapon: Option<Weapon> = Name("weapons") => optional(),
        /// Uses in a fight; no limit if left out
        uses: Option<u32> = NUMBER => optional(),
    } }
}

record! {
    /// An entry of `[ships]`.
    Ship { KEYS {
        /// Its hull class
        hull: Unhashed<Hull> = Name("hulls") => headers(&["hull class"]),
        /// Its role
        role: Unhashed<Role> = Name("roles"),
        /// Added to its pilot's checks
        proficiency: i32 = BONUS => headers(&["prof", "proficiency bonus"]),
        speed: u32 = common::SPEED,
        ac: i32 = common::AC,
        hp: i32 = common::HP,
        /// A ram or recoil below this does nothing. Siege weapons ignore it
        threshold: i32 = NUMBER => headers(common::THRESHOLD_HEADERS),
        crew: u32 = common::CREW,
        /// How many of `crew` stand on deck
        deck_crew: u32 = SOME_HANDS => headers(&["deck hands", "on deck"]),
        /// How many of each weapon it mounts
        weapons: Vec<(Weapon, u32)> = Counts(&Name("weapons"), &GUNS)
            => headers(&["siege weapons", "armament"]),
        ammunition: Vec<(Weapon, u32)> = common::ammunition(Counts(&Name("weapons"), &NUMBER)),
        cost: Unhashed<Option<u64>> = common::COST,
        other_worth: Unhashed<u64> = common::OTHER_WORTH,
        crew_type: Crew = common::CREW_TYPE,
        policy: Unhashed<Option<String>> = common::POLICY,
        creature: bool = common::CREATURE,
        /// Its ram
        ram: Option<Ram> = Record(Ram::KEYS) => optional(),
        /// Its own ability
        ability: Option<Ability> = Record(Ability::KEYS) => optional(),
        /// Hands inside who can take the helm
        spare_pilots: u32 = SOME_HANDS => or("0"),
        /// The first pilot's levels of exhaustion
        pilot_exhaustion: u32 = NUMBER => or("0"),
        /// How long the first pilot has been at the helm
        hours_on_helm: u32 = NUMBER => or("0"),
        /// A hull that it tows through the fight
        towing: Unhashed<Option<Hull>> = Name("hulls") => optional(),
        /// Ships of its own class that help it tow
        tow_helpers: Unhashed<u32> = NUMBER => or("0"),
        officers: Vec<Officer> = common::officers(&Record(Officer::KEYS)),
        /// The keys that house rules add
        house_keys: ShipHouseKeys = Group(ShipHouseKeys::KEYS),
        /// The keys that parts add
        loadout: Loadout = Group(Loadout::KEYS),
    } }
    and {
        /// The sum of the attack bonuses of the ship's role and its hull.
        attack: i32,
        /// The dice of a repair by an ordinary hand, and then by each named character.
        repair_dice: Vec<Dice>,
    }
}

impl Ship {
    /// The average damage of a plain hit with the ship's ram, or 0 if it has no ram.
    pub(super) fn ram_damage(&self) -> i32 {
        self.ram.as_ref().map_or(0, |ram| match ram.kind {
            RamKind::Piercing => ram.damage.prepare(0).maximized(false),
            _ => ram.damage.twice_mean().max(0) / 2,
        })
    }

    pub(super) fn can_teleport(&self) -> bool {
        self.ability.as_ref().is_some_and(|ability| ability.kind == AbilityKind::Teleport)
    }

    /// Takes any tow's loss from `speed`, puts the biggest weapons first, and fills the fields that are not keys.
    pub fn normalised(mut self, repair_die: u32) -> Self {
        if let Some(Ok(loss)) =
            self.towing.as_ref().map(|towed| self.hull.tow(towed, *self.tow_helpers))
        {
            self.speed = loss.slow(self.speed);
        }
        let crews =
            [&self.crew_type].into_iter().chain(self.officers.iter().map(|officer| &officer.stats));
        self.repair_dice =
            crews.map(|crew| Dice::pool(crew.proficiency.max(0) as u32, repair_die)).collect();
        self.attack = self.hull.attack + self.role.attack;
        self.weapons
            .sort_by_key(|(one, _)| (Reverse(one.damage.twice_mean()), one.name.to_lowercase()));
        self
    }

    /// Lists each type of weapon that the ship can fire, with its ammunition and its great gun.
    pub(super) fn all_weapons(&self) -> impl Iterator<Item = &Weapon> {
        let great_gun = self.ability.iter().flat_map(|ability| &ability.weapon);
        self.weapons.iter().chain(&self.ammunition).map(|(weapon, _)| weapon).chain(great_gun)
    }
}

impl Actions {
    /// How many actions one shot takes in all.
    pub(super) fn total(&self) -> u32 {
        self.load + self.aim + self.fire
    }
}
