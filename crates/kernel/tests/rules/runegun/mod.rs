mod ammunition;
mod arrivals;
mod class_features;
mod damage;
mod durations;
mod effects;
mod groups;
mod gunnery;
mod house_lines;
mod officers;
mod sailing;
mod shields;

use seatrial_kernel::dice::ScriptedRoll::{self, *};

use crate::scenario::Scenario;

/// Ships of AC 15 and 100 HP, 100 feet apart. Each has five hands (+5 to hit, AC 12, 11 HP, +1 on
/// saves) and one light gun (3d10, 150/600 feet).
fn scenario() -> Scenario {
    let ship = "size = 'medium'\nspeed = 60\ncrew_min = 2\ncrew = 5\nac = 15\nhp = 100\nthreshold = 0\ndex_save = 0\n\
        guns = { light = 1 }\ncost = 1";
    Scenario::new("runegun", ship, 2).set("fight.start_range=100")
}

/// The base scenario, with `a` firing in every round.
fn shooting() -> Scenario {
    scenario().crew("a", &["fire"])
}

/// The base scenario, with `a` firing only in the first round.
fn one_volley() -> Scenario {
    scenario().crew("a", &["fire if round == 1"])
}

const SAILS_TORN: u32 = 0;
const GUN_KNOCKED_OUT: u32 = 1;
const FIRE_ON_DECK: u32 = 2;
const HELM_SHAKEN: u32 = 3;
const CREW_HIT: u32 = 4;
const HULL_BREACH: u32 = 5;

/// A hit for 25, and a result on the damage table.
fn mishap(result: u32) -> [ScriptedRoll; 3] {
    [D20(19), Sum(25), Pick(result)]
}
