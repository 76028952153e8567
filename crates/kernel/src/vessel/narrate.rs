//! A vessel fight in words.

use super::event::{Happening, Source};
use super::fields::BREAK_LEVELS;
use super::hands::Post;
use super::measures::effect_name;
use super::spec::{AbilityKind, CriticalEffect};
use super::{CrewOrder, Fight, Gauge};
use crate::Word;
use crate::fight::HP;
use crate::fight::Party::{Foe, Me};
use crate::lanes::Lanes;
use crate::narrator::{Narrator, tell_attack, tell_check, tell_counts, tell_wound};

const STANCES: [&str; 4] = ["Steady", "Offensive", "Defensive", "Break"];

pub(super) fn status(gauge: impl Fn(Gauge) -> i64, piloted: bool) -> String {
    let state = tell_counts(&[
        (gauge(Gauge::Crew), "hand", "hands"),
        (gauge(Gauge::Discord), "Discord", "Discord"),
        (gauge(Gauge::Fire), "Fire", "Fire"),
        (gauge(Gauge::Sheared), "Sheared", "Sheared"),
        (gauge(Gauge::Harpooned), "Harpooned", "Harpooned"),
        (gauge(Gauge::BreakLevels), "Break level", "Break levels"),
    ]);
    state + if piloted { "" } else { ", no pilot" }
}

pub(super) fn tell<L: Lanes>(happening: Happening<L>, fight: &Fight<L>, narrator: &Narrator) {
    let name = |party| narrator.name(fight.seat(0, party));
    let (me, foe, actor) = (name(Me), name(Foe), fight.actor());
    let (depth, text) = match happening {
        Happening::Manoeuvre { stance, d20 } => {
            (1, format!("{me} tries for {}: {}", STANCES[stance as usize], tell_check(d20.at(0))))
        }
        Happening::Holds { stance } => (1, format!("{me} is {}", STANCES[stance.at(0) as usize])),
        Happening::Inspiration { failed, rolled } => (
            1,
            format!(
                "{me} spends Heroic Inspiration on a d20 of {}, and rolls {}",
                failed.at(0),
                rolled.at(0)
            ),
        ),
        Happening::BreakLevel => (2, format!("{me} has Break level {}", fight[BREAK_LEVELS].at(0))),
        Happening::BreakFree { d20 } => {
            (1, format!("{me} tries to break free: {}", tell_check(d20.at(0))))
        }
        Happening::Ability { kind } => {
            let deed = match kind {
                AbilityKind::Teleport => "teleports",
                AbilityKind::Cloak => "cloaks",
                AbilityKind::GreatGun => "runs out its great gun",
            };
            (1, format!("{me} {deed}"))
        }
        Happening::PoweredDown { exhaustion } => (
            1,
            format!("The pilot of {me} powers down the helm, and gains {exhaustion} exhaustion"),
        ),
        Happening::Exhausted { party, levels } => (
            2,
            format!(
                "The pilot of {} has {levels} levels of exhaustion, which is fatal",
                name(party)
            ),
        ),
        Happening::Rammed { kind, d20, hit } => (
            1,
            format!(
                "{me} rams {foe} ({}): {}",
                kind.name(),
                tell_attack(d20.at(0), hit.has(0), d20.at(0).face == 20)
            ),
        ),
        Happening::Recoil { d20 } => {
            (2, format!("{me} braces for the recoil: {}", tell_check(d20.at(0))))
        }
        Happening::Grappled => (2, format!("{foe} is grappled")),
        Happening::Chore { order, spent } => {
            return narrator.chore(actor, chore(order), spent.at(0));
        }
        Happening::Inspired => {
            return narrator.chore(actor, "sings, and the pilot gains Heroic Inspiration", 1);
        }
        Happening::Repaired { rolled, .. } => {
            return narrator.repair(actor, rolled.at(0), fight[HP].at(0));
        }
        Happening::DiscordCheck { check } => {
            (1, format!("{} works through Discord: {}", narrator.actor(actor), tell_check(check)))
        }
        Happening::Worked { kind, done, left } => {
            let (weapon, left) =
                (&fight.plan.armament.kinds[kind.at(0) as usize].weapon.name, left.at(0));
            let left = if left == 0 { String::new() } else { format!(", {left} short of a shot") };
            return narrator.chore(actor, &format!("works {weapon}{left}"), done.at(0));
        }
        Happening::Shot { shot, at_crew, d20, attack } => {
            let (weapon, roll) = (
                &shot.weapons[shot.kind.at(0) as usize].weapon.name,
                tell_attack(d20.at(0), attack.hit.has(0), attack.critical.has(0)),
            );
            return narrator.shot(actor, weapon, fight.seat(0, Foe), at_crew, &roll);
        }
        Happening::Hit { party, source, damage, taken, immune } => {
            let (depth, kind) = match source {
                Source::Fire => (1, "Fire "),
                Source::Recoil => (2, "recoil "),
                _ => (2, ""),
            };
            let (damage, hp) = (damage.at(0), (fight.cell(0, party, HP) - taken.at(0)).max(0));
            match taken.at(0) {
                0 if immune.has(0) => {
                    (depth, format!("{damage} {kind}damage, to which {} is immune", name(party)))
                }
                taken @ 1.. if taken != damage => (
                    depth,
                    format!("{damage} {kind}damage: {} takes {taken}, {hp} HP left", name(party)),
                ),
                0 => (depth, format!("{damage} {kind}damage bounces off {}", name(party))),
                _ => (depth, format!("{damage} {kind}damage: {} has {hp} HP left", name(party))),
            }
        }
        Happening::Harpooned { levels } => (2, format!("{foe} gains {} Harpooned", levels.at(0))),
        Happening::Discord { levels } => (2, format!("{foe} gains {} Discord", levels.at(0))),
        Happening::Effect { effect, levels } => {
            let sequel = match effect {
                CriticalEffect::Fire | CriticalEffect::RiggingSheared => {
                    format!(" ({levels} levels)")
                }
                CriticalEffect::HullHoled => {
                    ": the dice show their maximum, and it cannot land on water".into()
                }
                CriticalEffect::HelmShock => ": a pilot at the helm falls unconscious".into(),
                _ => String::new(),
            };
            (2, format!("{foe} suffers {}{sequel}", effect_name(effect)))
        }
        Happening::Shaken { party, officer, check } => (
            2,
            format!(
                "Dex save for {}: {}",
                narrator.hand(fight.who(party, officer)),
                tell_check(check)
            ),
        ),
        Happening::WeaponHit { weapon, damage, hp: ..=0 } => {
            (2, format!("{weapon} takes {damage} and is destroyed"))
        }
        Happening::WeaponHit { weapon, damage, hp } => {
            (2, format!("{weapon} {}", tell_wound(damage, hp)))
        }
        Happening::Wound { party, hand, damage } => {
            let post = if hand.post == Post::Pilot { ", its pilot," } else { "" };
            (
                2,
                format!(
                    "{}{post} {}",
                    narrator.hand(fight.who(party, hand.officer())),
                    damage.map_or("falls".into(), |damage| tell_wound(damage, hand.hp))
                ),
            )
        }
    };
    narrator.say(depth, text);
}

fn chore(order: CrewOrder) -> &'static str {
    match order {
        CrewOrder::Target => "calls a target for a weapon",
        CrewOrder::Extinguish => "fights the Fire",
        CrewOrder::ClearRigging => "clears the rigging",
        CrewOrder::ClearHarpoon => "cuts a harpoon free",
        CrewOrder::Shanty => "sings a shanty against Discord",
        CrewOrder::ReplacePilot => "puts a spare pilot at the helm",
        _ => "acts",
    }
}
