//! Every key of a rune-gun game file.

use seatrial_kernel::runegun::{Mishap, Role, Size, SpellRoll};
use seatrial_kernel::{Word, limits};

use super::common::{
    CREW, EXPECT, FIGHT, HULL_STATS, POLICIES, REPAIRS_PER_ROUND, SHIP_EXTRAS, SPEED,
};
use crate::schema::Kind::{
    Choice, Counts, Dice, Entries, List, Name, OneOrMore, Record, Switch, Tag, Text, Whole,
};
use crate::schema::{
    BONUS, GUNS, HANDS, Key, NUMBER, PERCENT, POSITIVE, PRICE, all_optional, key, list_of, question,
};

pub const SECTIONS: &[Key] = &[
    key("fight", Record(&[&[START_RANGE], &FIGHT]), "How a duel is set up"),
    key("rules", Record(&[RULES]), "The rulebook's numbers"),
    key("rulings", Record(&[RULINGS]), "Answers to what the rulebook leaves open"),
    key("guns", Entries(&[GUN]), "Guns and lamps"),
    key("crews", Entries(&[&HAND]), "The stats of ordinary hands"),
    key("spells", Entries(&[SPELL]), "Spells for named mages").or("{}"),
    key("ships", Entries(&[SHIP, &HULL_STATS, ARMAMENT, &SHIP_EXTRAS, OPTIONS]), "The ships"),
    POLICIES,
    EXPECT,
];

const START_RANGE: Key = key(
    "start_range",
    OneOrMore(&NUMBER),
    "Feet between the sides; each duel draws one from a list",
);

const RAM_DAMAGE: &[Key] = &[
    key("small", Dice, "When a small ship rams"),
    key("medium", Dice, "When a medium ship rams"),
    key("large", Dice, "When a large ship rams"),
];

const RULES: &[Key] = &[
    key("damage_table_at", NUMBER, "A hit that deals this much rolls on the damage table"),
    key("damage_table", Counts(&Choice(Mishap::NAMES), &NUMBER), "The weight of each result"),
    key("sails_torn_speed", NUMBER, "Feet of speed lost for each torn sail"),
    key("deck_fire_damage", Dice, "To each hand that a deck fire catches"),
    key("helm_save_dc", NUMBER, "The pilot's Con save against Helm Shaken"),
    key("crew_hit_dc", NUMBER, "The hands' Dex save against Crew Hit"),
    key("crew_hit_damage", Dice, "To each hand that a Crew Hit catches"),
    key("breach_damage", NUMBER, "HP lost for each breach at the end of a round"),
    key(
        "facing_percent",
        PERCENT,
        "The share of a ship's guns that can fire on one target in a round",
    ),
    key("ram_run_up", NUMBER, "Feet that a ship must move to ram"),
    key("ram_damage", Record(&[RAM_DAMAGE]), "To both ships, by the rammer's size"),
    key("ram_save_dc", NUMBER, "A rammed creature's Dex save for half"),
    key("half_cover", BONUS, "Added to the AC of a hand who is shot at"),
    key(
        "lamp_affects",
        list_of(&Tag),
        "Crews with one of these tags have Disadvantage in lamplight",
    ),
    key("ship_immunities", list_of(&Tag), "Damage types that do nothing to a ship"),
    key(
        "used_price_percent",
        Whole(0, 1000),
        "What a used ship costs, as a share of its whole price",
    ),
];

const RULINGS: &[Key] = &[
    question("threshold_subtracts", "Whether the threshold comes off a hit that reaches it"),
    question(
        "crit_below_threshold_rolls",
        "Whether a critical that bounces off still rolls on the damage table",
    ),
    question(
        "breach_ignores_threshold",
        "Whether a breach hurts a ship whose threshold is above its damage",
    ),
    question("lamp_is_gun", "Whether a lamp counts toward facing and can be knocked out"),
    question("sails_stack", "Whether a ship can have several torn sails"),
    question("ram_backs_off", "Whether a ship that is too close may back off for its run-up"),
    question("dex_adds_to_damage", "Whether the gunner's Dex is added to gun damage"),
    question("full_crews", "Whether ships sail with `crew`, rather than `crew_min`"),
    key("hands_per_area", NUMBER, "Hands caught by one deck fire or Crew Hit")
        .readings(&["2", "4"]),
    key("helps_per_round", NUMBER, "Shots that a crew can Help in a round")
        .readings(&["1", "0", "99"]),
    key("repair_hp", Dice, "HP that one repair action restores").readings(&["0", "1d8"]),
    REPAIRS_PER_ROUND.readings(&["2", "99"]),
    key("escape_range", NUMBER, "Feet beyond which a fleeing ship has got away")
        .readings(&["1200", "600"]),
    key(
        "boarding_morale_percent",
        PERCENT,
        "The share of its hands that a crew loses before it gives up",
    )
    .readings(&["50", "100"]),
];

const GUN: &[Key] = &[
    key("damage", Dice, "The damage of a hit").optional(),
    key("damage_type", Tag, "Matched against `ship_immunities`").or("piercing"),
    key("range", List(&NUMBER, 2, 2), "Normal range and long range, in feet").optional(),
    key("reload", NUMBER, "Actions needed between shots").or("0"),
    key("shots_per_crystal", POSITIVE, "Shots that one crystal powers; none is drawn if left out")
        .optional(),
    key("lamp_range", NUMBER, "Makes it a lamp that lights this many feet").optional(),
    key("cost", PRICE, "Added to a ship's price for each one mounted").or("0"),
];

const HAND: [Key; 11] = [
    key("attack", BONUS, "Bonus to hit with a gun"),
    key("dex", BONUS, "Dexterity modifier"),
    key("ac", NUMBER, "Armour Class"),
    key("hp", POSITIVE, "Hit Points"),
    key("initiative", BONUS, "Bonus to initiative"),
    key("dex_save", BONUS, "Bonus to Dex saves"),
    key("con_save", BONUS, "Bonus to Con saves"),
    key("melee_attack", BONUS, "Bonus to hit in a boarding"),
    key("melee_damage", Dice, "Damage of a hit in a boarding"),
    key("tags", list_of(&Tag), "Matched against `lamp_affects`").or("[]"),
    key("cost", PRICE, "Added to a ship's price for each hand").or("0"),
];

const SPELL: &[Key] = &[
    key("range", NUMBER, "In feet"),
    key("damage", Dice, "Its damage"),
    key("damage_type", Tag, "Matched against `ship_immunities`").or("force"),
    key("roll", Choice(SpellRoll::NAMES), "An attack roll, or a Dex save for half"),
    key("uses", NUMBER, "Casts for each mage in a fight; no limit if left out").optional(),
    key("harms_objects", Switch, "Whether it is cast at the ship, rather than at a random hand")
        .or("false"),
];

const OFFICER: &[Key] = &[
    key("name", Text, "What replays call them"),
    key("role", Choice(Role::NAMES), "What they do with their action"),
    key("lends_dex_save", Switch, "A pilot's: whether their Dex save stands in for the ship's")
        .optional(),
    key(
        "gun",
        Name("guns"),
        "A gunner's: the gun that they keep; the biggest free one if left out",
    )
    .optional(),
    key("proficiency", BONUS, "A gunner's Proficiency Bonus").or("2"),
    key("martial", Switch, "Whether a gunner adds their Proficiency Bonus").or("false"),
    key("spells", list_of(&Name("spells")), "A mage's, in the order that they prefer").optional(),
    key("spell_attack", BONUS, "A mage's bonus to hit; their `attack` if left out").optional(),
    key("spell_dc", NUMBER, "A mage's save DC; 8 + `spell_attack` if left out").optional(),
];

const SHIP: &[Key] = &[
    key("size", Choice(Size::NAMES), "Sets the damage of its ram"),
    SPEED,
    key("crew_min", HANDS, "With fewer living, its speed is halved").headers(&[
        "min crew",
        "minimum crew",
        "smallest crew",
    ]),
    CREW,
];

const ARMAMENT: &[Key] = &[
    key("dex_save", BONUS, "Bonus to the ship's Dex saves").headers(&[
        "dexterity save",
        "dex",
        "dex saving throw",
    ]),
    key("guns", Counts(&Name("guns"), &GUNS), "How many of each gun it mounts")
        .headers(&["armament"]),
];

const OPTIONS: &[Key] = &[
    key("crystals", NUMBER, "Crystals in its store; no limit if left out").optional(),
    key("used", Switch, "Whether it is bought second-hand").or("false"),
    key(
        "officers",
        List(&Record(&[OFFICER, &all_optional(HAND)]), 0, limits::OFFICERS as usize),
        "Named characters, who are among `crew`",
    )
    .or("[]"),
];
