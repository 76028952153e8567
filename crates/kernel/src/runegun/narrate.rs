//! A rune-gun fight in words.

use super::event::{Happening, Source};
use super::spec::Mishap;
use super::turns::Actor;
use super::{CrewOrder, PilotOrder};
use crate::narrator::{Narrator, tell_attack, tell_check, tell_counts, tell_wound};

pub(super) fn tell(happening: Happening, narrator: &Narrator) -> Option<(usize, String)> {
    let name = |ship| narrator.name(ship);
    let (actor, hand) = (|who| narrator.actor(who), |who| narrator.hand(who));
    Some(match happening {
        Happening::Line { .. } => return None,
        Happening::Start { range } => (0, format!("The sides sight each other at {range} ft.")),
        Happening::Initiative { who, actor: role, face, bonus } => {
            let who = match (role, who.officer) {
                (Actor::Pilot, None) => format!("the pilot of {}", name(who.ship)),
                (Actor::Crew, _) => format!("the crew of {}", name(who.ship)),
                _ => actor(who),
            };
            narrator.initiative(&who, face, bonus)
        }
        Happening::Round(round) => (0, format!("Round {round}")),
        Happening::Status { ship, hp, crew, troubles: [sails, guns, fires, breaches] } => {
            let state = tell_counts(&[
                (crew, "hand", "hands"),
                (sails, "torn sail", "torn sails"),
                (guns, "broken gun", "broken guns"),
                (fires, "fire", "fires"),
                (breaches, "breach", "breaches"),
            ]);
            (1, format!("[{}: {hp} HP{state}]", name(ship)))
        }
        Happening::Sailed { ship, order, foe, from, to } => {
            let manner = match order {
                None => "takes no order",
                Some(PilotOrder::Evade) => "evades",
                Some(PilotOrder::FullSail) => "sets full sail",
                Some(PilotOrder::Flee) => "flees",
                Some(_) => "sails",
            };
            let course =
                if from == to { "holds at".into() } else { format!("goes from {from} to") };
            (1, format!("{} {manner}, and {course} {to} ft from {}", name(ship), name(foe)))
        }
        Happening::PilotRestartedHelm { ship } => {
            (1, format!("The pilot of {} spends the turn restarting the helm", name(ship)))
        }
        Happening::Rammed { ship, foe, damage } => {
            (1, format!("{} rams {}: {damage} damage to both", name(ship), name(foe)))
        }
        Happening::Boarded { ship, foe } => (1, format!("{} boards {}", name(ship), name(foe))),
        Happening::Exchange { number, hands: [boarders, defenders] } => {
            (1, format!("Exchange {number}: boarders {boarders}, defenders {defenders}"))
        }
        Happening::Chore { who, order, times } => narrator.chore(who, chore(order), times),
        Happening::Repaired { who, rolled, hp, .. } => narrator.repair(who, rolled, hp),
        Happening::Shot { who, gun, target, at_crew, rolled } => {
            narrator.shot(who, gun, target, at_crew, rolled)
        }
        Happening::Cast { who, spell, target, rolled } => {
            let roll = rolled.map_or(String::new(), |rolled| format!(": {}", tell_attack(rolled)));
            (1, format!("{} casts {spell} at {}{roll}", actor(who), name(target)))
        }
        Happening::Melee { who, rolled } => {
            (2, format!("{} attacks: {}", hand(who), tell_attack(rolled)))
        }
        Happening::Save { who, ability, check } => {
            (2, format!("{ability} save on {}: {}", actor(who), tell_check(check)))
        }
        Happening::Hit { ship, source, damage, taken, hp, immune } => {
            let (ship, breach) = (name(ship), source == Source::Breach);
            match taken {
                _ if breach => {
                    (1, format!("{ship} loses {taken} HP to its breaches: {hp} HP left"))
                }
                0 if immune => (2, format!("{damage} damage, to which {ship} is immune")),
                0 => (2, format!("{damage} damage bounces off {ship}")),
                _ if taken < damage => {
                    (2, format!("{damage} damage: {ship} takes {taken}, {hp} HP left"))
                }
                _ => (2, format!("{damage} damage: {ship} has {hp} HP left")),
            }
        }
        Happening::Mishap { mishap, .. } => (2, format!("Damage table: {}", result(mishap))),
        Happening::Broke { gun } => (2, format!("{gun} is out of action")),
        Happening::Wound { who, source, damage, hp } => {
            let (depth, cause) =
                if source == Source::DeckFire { (1, "Deck fire: ") } else { (2, "") };
            (depth, format!("{cause}{} {}", hand(who), tell_wound(damage, hp)))
        }
        Happening::Out { ship, fate } => (1, format!("{} is {}", name(ship), fate.told())),
    })
}

fn chore(order: CrewOrder) -> &'static str {
    match order {
        CrewOrder::Help => "gives Help to a gunner",
        CrewOrder::Reload => "reloads",
        CrewOrder::FixGun => "fixes a gun",
        CrewOrder::RestartHelm => "restarts the helm",
        CrewOrder::PatchBreach => "patches a breach",
        CrewOrder::PutOutFire => "puts out a fire",
        CrewOrder::ClearSail => "clears a torn sail",
        CrewOrder::LightLamp => "lights the lamp",
        CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Repair | CrewOrder::Cast => "acts",
    }
}

fn result(mishap: Mishap) -> &'static str {
    match mishap {
        Mishap::SailsTorn => "Sails Torn",
        Mishap::GunKnockedOut => "Gun Knocked Out",
        Mishap::FireOnDeck => "Fire on Deck",
        Mishap::HelmShaken => "Helm Shaken",
        Mishap::CrewHit => "Crew Hit",
        Mishap::HullBreach => "Hull Breach",
    }
}
