//! A vessel fight in words.

use super::CrewOrder;
use super::event::{Happening, Source};
use super::explain::effect_name;
use super::spec::{AbilityKind, Effect};
use crate::Word;
use crate::narrator::{Narrator, tell_check, tell_counts, tell_roll, tell_wound};

pub(super) fn tell(happening: Happening, narrator: &Narrator) -> Option<(usize, String)> {
    let name = |ship| narrator.name(ship);
    Some(match happening {
        Happening::Line { .. } => return None,
        Happening::Initiative { who, aboard, face, bonus } => {
            let whose = if aboard && who.officer.is_none() { "the crew of " } else { "" };
            narrator.initiative(&format!("{whose}{}", narrator.actor(who)), face, bonus)
        }
        Happening::Round(round) => (0, format!("Round {round}")),
        Happening::Status { ship, hp, crew, is, piloted } => {
            let state = tell_counts(&[
                (crew, "hand", "hands"),
                (is.discord, "Discord", "Discord"),
                (is.fire, "Fire", "Fire"),
                (is.sheared, "Sheared", "Sheared"),
                (is.harpooned, "Harpooned", "Harpooned"),
                (is.break_levels, "Break level", "Break levels"),
            ]);
            let helm = if piloted { "" } else { ", no pilot" };
            (1, format!("[{}: {hp} HP{state}{helm}]", name(ship)))
        }
        Happening::Manoeuvre { ship, stance, check } => {
            (1, format!("{} tries for {stance:?}: {}", name(ship), tell_check(check)))
        }
        Happening::Holds { ship, stance } => (1, format!("{} is {stance:?}", name(ship))),
        Happening::Inspiration { ship, failed, rolled } => (
            1,
            format!(
                "{} spends Heroic Inspiration on a d20 of {failed}, and rolls {rolled}",
                name(ship)
            ),
        ),
        Happening::BreakLevel { ship, levels } => {
            (2, format!("{} has Break level {levels}", name(ship)))
        }
        Happening::BreakFree { ship, check } => {
            (1, format!("{} tries to break free: {}", name(ship), tell_check(check)))
        }
        Happening::Ability { ship, kind } => {
            let deed = match kind {
                AbilityKind::Teleport => "teleports",
                AbilityKind::Cloak => "cloaks",
                AbilityKind::GreatGun => "runs out its great gun",
            };
            (1, format!("{} {deed}", name(ship)))
        }
        Happening::PoweredDown { ship, exhaustion } => (
            1,
            format!(
                "The pilot of {} powers down the helm, and gains {exhaustion} exhaustion",
                name(ship)
            ),
        ),
        Happening::Rammed { ship, target, kind, check, strike } => {
            let roll = tell_roll(check.face, check.edge, check.bonus, check.dc, strike);
            (1, format!("{} rams {} ({}): {roll}", name(ship), name(target), kind.name()))
        }
        Happening::Recoil { ship, check } => {
            (2, format!("{} braces for the recoil: {}", name(ship), tell_check(check)))
        }
        Happening::Grappled { ship } => (2, format!("{} is grappled", name(ship))),
        Happening::Chore { who, order, times } => narrator.chore(who, chore(order), times),
        Happening::Inspired { who } => {
            narrator.chore(who, "sings, and the pilot gains Heroic Inspiration", 1)
        }
        Happening::Repaired { who, rolled, hp, .. } => narrator.repair(who, rolled, hp),
        Happening::DiscordCheck { who, check } => {
            (1, format!("{} works through Discord: {}", narrator.actor(who), tell_check(check)))
        }
        Happening::Worked { actions: 0, .. } => return None,
        Happening::Worked { who, weapon, actions, left } => {
            let left = if left == 0 { String::new() } else { format!(", {left} short of a shot") };
            narrator.chore(who, &format!("works {weapon}{left}"), actions)
        }
        Happening::Shot { who, weapon, target, at_crew, rolled } => {
            narrator.shot(who, weapon, target, at_crew, rolled)
        }
        Happening::Hit { ship, source, damage, taken, hp } => {
            let (depth, kind) = match source {
                Source::Fire => (1, "Fire "),
                Source::Recoil => (2, "recoil "),
                _ => (2, ""),
            };
            match taken {
                0 => (depth, format!("{damage} {kind}damage bounces off {}", name(ship))),
                _ => (depth, format!("{damage} {kind}damage: {} has {hp} HP left", name(ship))),
            }
        }
        Happening::Harpooned { ship, levels } => {
            (2, format!("{} gains {levels} Harpooned", name(ship)))
        }
        Happening::Discord { ship, levels } => {
            (2, format!("{} gains {levels} Discord", name(ship)))
        }
        Happening::Effect { ship, effect, levels, .. } => {
            let sequel = match effect {
                Effect::Fire | Effect::RiggingSheared => format!(" ({levels} levels)"),
                Effect::HullHoled => {
                    ": the dice show their maximum, and it cannot land on water".into()
                }
                Effect::HelmShock => ": a pilot at the helm falls unconscious".into(),
                _ => String::new(),
            };
            (2, format!("{} suffers {}{sequel}", name(ship), effect_name(effect)))
        }
        Happening::Shaken { who, check } => {
            (2, format!("Dex save for {}: {}", narrator.hand(who), tell_check(check)))
        }
        Happening::WeaponHit { weapon, damage, hp: 0 } => {
            (2, format!("{weapon} takes {damage} and is destroyed"))
        }
        Happening::WeaponHit { weapon, damage, hp } => {
            (2, format!("{weapon} {}", tell_wound(damage, hp)))
        }
        Happening::Wound { who, pilot, damage, hp } => {
            let post = if pilot { ", its pilot," } else { "" };
            (2, format!("{}{post} {}", narrator.hand(who), tell_wound(damage, hp)))
        }
        Happening::Out { ship, fate } => (1, format!("{} is {}", name(ship), fate.told())),
    })
}

fn chore(order: CrewOrder) -> &'static str {
    match order {
        CrewOrder::Target => "calls a target for a weapon",
        CrewOrder::Extinguish => "fights the Fire",
        CrewOrder::ClearRigging => "clears the rigging",
        CrewOrder::ClearHarpoon => "cuts a harpoon free",
        CrewOrder::Shanty => "sings a shanty against Discord",
        CrewOrder::ReplacePilot => "puts a spare pilot at the helm",
        CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Repair => "acts",
    }
}
