mod crew;
mod criticals;
mod house_rules;
mod piloting;
mod rams;
mod towing;

use seatrial_kernel::dice::ScriptedRoll::{self, *};

use crate::scenario::Scenario;

/// Ships of AC 15 and 100 HP, with +3 to pilot. Each has five hands (proficiency 2, AC 12, 11 HP,
/// +1 on saves), three of them on deck, and one ballista (+3 in all, 3d10, load, aim and fire).
/// A manoeuvre against one enemy is DC 12.
fn scenario() -> Scenario {
    let ship = "hull = 'sloop'\nrole = 'trader'\nproficiency = 1\nspeed = 40\nac = 15\nhp = 100\nthreshold = 10\ncrew = 5\n\
        deck_crew = 3\nweapons = { ballista = 1 }\ncost = 1";
    Scenario::new("vessel", ship, 1)
}

/// The base scenario, with `a` firing once in the first round.
fn one_shot() -> Scenario {
    scenario().crew("a", &["fire if round == 1"])
}

const HULL_HOLED: u32 = 0;
const DECK_CREW_HIT: u32 = 1;
const WEAPON_DAMAGED: u32 = 2;
const FIRE: u32 = 3;
const SHAKEN: u32 = 4;
const RIGGING_SHEARED: u32 = 5;
const INTERIOR_CREW_HIT: u32 = 6;
const HELM_SHOCK: u32 = 7;

/// A critical for 10 with X = 3, and its effect.
fn critical(effect: u32) -> [ScriptedRoll; 3] {
    [D20(20), Sum(10), Pick(effect)]
}

const PASSES: &[ScriptedRoll] = &[D20(19)];
const FAILS: &[ScriptedRoll] = &[D20(2)];
