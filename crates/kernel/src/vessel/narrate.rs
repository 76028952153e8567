//! A vessel fight in words.

use super::event::{Happening, Source};
use super::fields::{BREAK_LEVELS, FIRE, STANCE};
use super::hands::{Hand, Post};
use super::measures::effect_name;
use super::spec::{AbilityKind, Actions, CriticalEffect, RamKind};
use super::{CrewOrder, Fight, Gauge};
use crate::Word;
use crate::fight::HP;
use crate::fight::Party::{Foe, Me};
use crate::lanes::Lanes;
use crate::narrator::{Narrator, tell_counts, tell_wound};

const STANCES: [&str; 4] = ["Steady", "Offensive", "Defensive", "Break"];

pub(super) fn status(gauge: impl Fn(Gauge) -> i64, stance: i64, piloted: bool) -> String {
    let state = tell_counts(&[
        (gauge(Gauge::Crew), "hand", "hands"),
        (gauge(Gauge::Discord), "Discord", "Discord"),
        (gauge(Gauge::Fire), "Fire", "Fire"),
        (gauge(Gauge::Sheared), "Sheared", "Sheared"),
        (gauge(Gauge::Harpooned), "Harpooned", "Harpooned"),
        (gauge(Gauge::BreakLevels), "Break level", "Break levels"),
    ]);
    format!("{state}, {}", if piloted { STANCES[stance as usize] } else { "no pilot" })
}

pub(super) fn tell<L: Lanes>(happening: Happening<L>, fight: &Fight<L>, narrator: &Narrator) {
    let name = |party| narrator.name(fight.seat(0, party));
    let (me, foe, actor) = (name(Me), name(Foe), fight.actor());
    let named_hand =
        |party, hand: Hand| narrator.hand(fight.who(party, hand.officer()), hand.number());
    let (depth, text) = match happening {
        Happening::Manoeuvre { stance, d20 } => (
            1,
            format!("{me} tries for {}: {}", STANCES[stance as usize], fight.tell_check(d20.at(0))),
        ),
        Happening::Holds { stance } => (1, format!("{me} is {}", STANCES[stance.at(0) as usize])),
        Happening::Stance { why: None, .. } => return,
        Happening::Stance { party, stance, why: Some(why) } => {
            let [was, is] =
                [fight.cell(0, party, STANCE), stance.at(0)].map(|stance| STANCES[stance as usize]);
            (2, format!("{} goes from {was} to {is}, since {why}", name(party)))
        }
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
            (1, format!("{me} tries to break free: {}", fight.tell_check(d20.at(0))))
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
        Happening::Rammed { kind, d20, hit } => {
            let Some((_, damage)) = &fight.plan.ram else { return };
            let roll = fight.tell_attack(d20.at(0), [hit.has(0), d20.at(0).face == 20], damage);
            let piercing = if kind == RamKind::Piercing { ", at its maximum" } else { "" };
            (1, format!("{me} rams {foe} ({}{piercing}): {roll}", kind.name()))
        }
        Happening::Recoil { d20 } => {
            (2, format!("{me} braces for the recoil: {}", fight.tell_check(d20.at(0))))
        }
        Happening::Grappled => (2, format!("{foe} is grappled")),
        Happening::Chore { order, spent } => {
            return narrator.chore(actor, chore(order), spent.at(0));
        }
        Happening::Inspired => {
            return narrator.chore(actor, "sings, and the pilot gains Heroic Inspiration", 1);
        }
        Happening::Repaired { rolled, .. } => {
            return narrator.repair(
                actor,
                &fight.plan.people[fight.worker.at(0) as usize].repair,
                rolled.at(0),
                fight[HP].at(0),
            );
        }
        Happening::DiscordCheck { check } => (
            1,
            format!(
                "{} works through Discord: {}",
                narrator.worker(actor),
                fight.tell_check(check)
            ),
        ),
        Happening::Worked { kind, done, left } => {
            let (weapon, done, left) =
                (fight.plan.armament.kinds[kind.at(0) as usize].weapon, done.at(0), left.at(0));
            return narrator.chore(
                actor,
                &format!("works {}: {}", weapon.name, steps(&weapon.actions, done, left)),
                done,
            );
        }
        Happening::Shot { shot, at_crew, d20, attack } => {
            let siege = &shot.weapons[shot.kind.at(0) as usize];
            let roll = fight.tell_attack(
                d20.at(0),
                [attack.hit.has(0), attack.critical.has(0)],
                &siege.damage,
            );
            return narrator.shot(actor, &siege.weapon.name, fight.seat(0, Foe), at_crew, &roll);
        }
        Happening::Hit { party, source, damage, taken, immune } => {
            let (depth, kind) = match source {
                Source::Fire => (
                    1,
                    format!(
                        "Fire damage ({} × {})",
                        fight[FIRE].at(0),
                        fight.battle.fire.told(false)
                    ),
                ),
                Source::Recoil => (2, "recoil damage (half the ram's)".into()),
                _ => (2, "damage".into()),
            };
            let (damage, hp) = (damage.at(0), (fight.cell(0, party, HP) - taken.at(0)).max(0));
            match taken.at(0) {
                0 if immune.has(0) => {
                    (depth, format!("{damage} {kind}, to which {} is immune", name(party)))
                }
                taken @ 1.. if taken != damage => {
                    (depth, format!("{damage} {kind}: {} takes {taken}, {hp} HP left", name(party)))
                }
                0 => (depth, format!("{damage} {kind} bounces off {}", name(party))),
                _ => (depth, format!("{damage} {kind}: {} has {hp} HP left", name(party))),
            }
        }
        Happening::Harpooned { levels } => (2, format!("{foe} gains {} Harpooned", levels.at(0))),
        Happening::Discord { levels } => (2, format!("{foe} gains {} Discord", levels.at(0))),
        Happening::Effect { effect, levels, damage } => {
            let sequel = match effect {
                CriticalEffect::Fire | CriticalEffect::RiggingSheared => {
                    format!(" ({levels} levels)")
                }
                CriticalEffect::HullHoled => {
                    ": the dice show their maximum, and it cannot land on water".into()
                }
                CriticalEffect::HelmShock => ": a pilot at the helm falls unconscious".into(),
                CriticalEffect::Shaken => String::new(),
                _ => format!(", for {}", damage.told(false)),
            };
            (2, format!("{foe} suffers {}{sequel}", effect_name(effect)))
        }
        Happening::Shaken { party, hand, check } => {
            let sequel = if check.passed() { "" } else { ", and is stunned" };
            (
                2,
                format!(
                    "Dex save for {}: {}{sequel}",
                    named_hand(party, hand),
                    fight.tell_check(check)
                ),
            )
        }
        Happening::WeaponHit { weapon, damage, hp: ..=0 } => {
            (2, format!("The {weapon} of {foe} takes {damage} and is destroyed"))
        }
        Happening::WeaponHit { weapon, damage, hp } => {
            (2, format!("The {weapon} of {foe} {}", tell_wound(damage, hp)))
        }
        Happening::Wound { party, hand, damage } => {
            let post = if hand.post == Post::Pilot { ", its pilot," } else { "" };
            (
                2,
                format!(
                    "{}{post} {}",
                    named_hand(party, hand),
                    damage.map_or("falls".into(), |damage| tell_wound(damage, hand.hp))
                ),
            )
        }
    };
    narrator.say(depth, text);
}

/// Which steps toward a shot some actions were, with `left` still to come.
fn steps(&Actions { load, aim, fire }: &Actions, done: i64, left: i64) -> String {
    let (reached, mut start) = (i64::from(load + aim + fire) - left, 0);
    let steps =
        [("load", load), ("aim", aim), ("fire", fire)].into_iter().filter_map(|(step, size)| {
            let (size, before) = (i64::from(size), start);
            start += size;
            let [had, has] =
                [reached - done, reached].map(|actions| (actions - before).clamp(0, size));
            (has > had).then(
                || {
                    if size == 1 { step.into() } else { format!("{step} {has}/{size}") }
                },
            )
        });
    Vec::from_iter(steps).join(", ")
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
