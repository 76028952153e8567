//! Every key of a vessel game file.

use seatrial_kernel::vessel::{AbilityKind, CriticalLevels, Effect, Place, RamKind};
use seatrial_kernel::{Word, limits};

use super::common::{
    CREW, EXPECT, FIGHT, HULL_STATS, POLICIES, REPAIRS_PER_ROUND, SHIP_EXTRAS, SPEED,
};
use crate::schema::Kind::{
    self, Choice, Counts, Dice, Entries, List, Name, Record, Switch, Text, Whole,
};
use crate::schema::{
    BONUS, GUNS, Key, NUMBER, POSITIVE, PRICE, SOME_HANDS, all_optional, key, list_of, question,
};

pub const SECTIONS: &[Key] = &[
    key("fight", Record(&[&FIGHT]), "How a duel is set up"),
    key("rules", Record(&[RULES]), "The rulebook's numbers"),
    key("rulings", Record(&[RULINGS]), "Answers to what the rulebook leaves open"),
    key("hulls", Entries(&[HULL]), "Hull classes"),
    key("roles", Entries(&[&[ATTACK]]), "Vessel roles"),
    key("weapons", Entries(&[WEAPON]), "Siege weapons"),
    key("crews", Entries(&[&HAND]), "The stats of ordinary hands"),
    key("ships", Entries(&[SHIP, &HULL_STATS, COMPANY, &SHIP_EXTRAS, OPTIONS]), "The ships"),
    POLICIES,
    EXPECT,
];

const EFFECT: Kind = Choice(Effect::NAMES);
const ATTACK: Key = key("attack", BONUS, "Added to the total bonus of a siege attack").or("0");

const RULES: &[Key] = &[
    key("offensive_bonus", BONUS, "Added to siege attacks while Offensive"),
    key("defensive_bonus", BONUS, "Added to the AC of the ship and its deck hands while Defensive"),
    key("target_bonus", BONUS, "Added to a shot by the `target` order"),
    key(
        "break_speed_percent",
        NUMBER,
        "A speed over this share of another's gives an edge on Break",
    ),
    key("recoil_dc", NUMBER, "The piloting check against a ram's recoil"),
    key("grapple_dc", NUMBER, "The piloting check to break free"),
    key("shaken_dc", NUMBER, "The hands' Dex save against being stunned"),
    key("discord_dc", NUMBER, "The check to work a weapon, before the Discord is added"),
    key("fire_damage", Dice, "For each level of Fire, at each activation"),
    key(
        "repair_die",
        Whole(1, limits::SIDES as i64),
        "A repair rolls one for each point of proficiency",
    ),
];

const RULINGS: &[Key] = &[
    key("manoeuvre_dc", NUMBER, "The DC of a manoeuvre, before enemies are counted")
        .readings(&["10", "8", "13"]),
    key("manoeuvre_dc_per_foe", NUMBER, "Added for each enemy that is not in Break")
        .readings(&["2", "1"]),
    key("critical_table", Counts(&EFFECT, &NUMBER), "The weight of each critical effect"),
    key(
        "creature_rerolls",
        list_of(&EFFECT),
        "Effects that the table never gives against a creature",
    ),
    key("critical_levels", Choice(CriticalLevels::NAMES), "What the X of a critical is")
        .readings(CriticalLevels::NAMES),
    question(
        "failed_manoeuvre_keeps_stance",
        "Whether a ship that fails a manoeuvre keeps its stance",
    ),
    question(
        "break_levels_persist",
        "Whether Break levels last when the pilot takes another order",
    ),
    question("harpoon_locks_steady", "Whether a harpooned ship can make no manoeuvre but Steady"),
    question("fire_ignores_threshold", "Whether Fire damage counts below the threshold"),
    question("weapons_start_loaded", "Whether weapons begin with their load actions done"),
    question("one_shot_a_turn", "Whether a weapon that has fired must wait a turn to fire again")
        .or("true"),
    question("helmless_crew_fights", "Whether a crew works its weapons with no pilot at the helm")
        .or("true"),
    REPAIRS_PER_ROUND.readings(&["99", "1"]),
];

const HULL: &[Key] = &[
    key("class", NUMBER, "Its place in the order of sizes, for towing"),
    ATTACK,
    key(
        "tows_small_worse",
        Switch,
        "Whether it counts as a class smaller when it tows a smaller hull",
    )
    .or("false"),
];

const ACTIONS: &[Key] = &[
    key("load", NUMBER, "Actions to load").or("0"),
    key("aim", NUMBER, "Actions to aim").or("0"),
    key("fire", POSITIVE, "Actions to fire").or("1"),
];

const WEAPON: &[Key] = &[
    ATTACK,
    key("damage", Dice, "The damage of a hit"),
    key("actions", Record(&[ACTIONS]), "The actions that one shot takes"),
    key("hp", POSITIVE, "Its own Hit Points"),
    key("harpoon", NUMBER, "Levels of Harpooned that a hit adds").or("0"),
    key(
        "critical_effects",
        list_of(&EFFECT),
        "Effects of a critical, besides the roll on the table",
    )
    .or("[]"),
    key("cost", PRICE, "Added to a ship's price for each one mounted").or("0"),
];

const HAND: [Key; 6] = [
    key("proficiency", BONUS, "Proficiency Bonus"),
    key("performance", BONUS, "Performance skill, for shanties").or("0"),
    key("ac", NUMBER, "Armour Class"),
    key("hp", POSITIVE, "Hit Points"),
    key("dex_save", BONUS, "Bonus to Dex saves, and to initiative aboard"),
    key("cost", PRICE, "Added to a ship's price for each hand").or("0"),
];

const OFFICER: &[Key] = &[
    key("name", Text, "What replays call them"),
    key("pilot", Switch, "Whether they begin at the helm").or("false"),
    key("place", Choice(Place::NAMES), "Where they stand; on deck, while it has room, if left out")
        .optional(),
];

const RAM: &[Key] =
    &[key("kind", Choice(RamKind::NAMES), "Which ram"), key("damage", Dice, "The damage of a hit")];

const ABILITY: &[Key] = &[
    key("kind", Choice(AbilityKind::NAMES), "Which ability"),
    key("weapon", Name("weapons"), "What a great gun fires").optional(),
    key("uses", NUMBER, "Uses in a fight; no limit if left out").optional(),
];

const SHIP: &[Key] = &[
    key("hull", Name("hulls"), "Its hull class").headers(&["hull class"]),
    key("role", Name("roles"), "Its role"),
    key("proficiency", BONUS, "Added to its pilot's checks")
        .headers(&["prof", "proficiency bonus"]),
    SPEED,
];

const COMPANY: &[Key] = &[
    CREW,
    key("deck_crew", SOME_HANDS, "How many of `crew` stand on deck")
        .headers(&["deck hands", "on deck"]),
    key("weapons", Counts(&Name("weapons"), &GUNS), "How many of each weapon it mounts")
        .headers(&["siege weapons", "armament"]),
];

const OPTIONS: &[Key] = &[
    key("ram", Record(&[RAM]), "Its ram").optional(),
    key("ability", Record(&[ABILITY]), "Its own ability").optional(),
    key("spare_pilots", SOME_HANDS, "Hands inside who can take the helm").or("0"),
    key("pilot_exhaustion", NUMBER, "The first pilot's levels of exhaustion").or("0"),
    key("hours_on_helm", NUMBER, "How long the first pilot has been at the helm").or("0"),
    key("towing", Name("hulls"), "A hull that it tows through the fight").optional(),
    key("tow_helpers", NUMBER, "Ships of its own class that help it tow").or("0"),
    key(
        "officers",
        List(&Record(&[OFFICER, &all_optional(HAND)]), 0, limits::OFFICERS as usize),
        "Named characters, who are among `crew`",
    )
    .or("[]"),
];
