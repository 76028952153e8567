//! How a replay describes each event.

use super::Fight;
use super::conditions::{Condition, CriticalEffect};
use super::event::{Event, Source};
use super::fields::{BREAK_LEVELS, PILOT, STANCE, Stance};
use super::hands::{Duty, Hand};
use super::spec::{AbilityKind, Actions, RamKind};
use crate::Keyword;
use crate::condition::StockCondition;
use crate::lanes::Lanes;
use crate::narrator::{Narrator, describe_count, describe_wound};
use crate::ships::HP;
use crate::ships::Party::{Foe, Me};

fn stance_name(index: i64) -> &'static str {
    Stance::NAMES[index as usize]
}

impl<L: Lanes> Fight<'_, '_, L> {
    pub(super) fn status(&self) -> String {
        let [break_levels, pilot, stance] =
            [BREAK_LEVELS, PILOT, STANCE].map(|field| self.ships.get_in(0, Me, field));
        let conditions = self.describe_hands_and(&Condition::in_listed_order());
        let break_levels = describe_count(break_levels, ["Break level", "Break levels"]);
        format!(
            "{conditions}{break_levels}, {}",
            if pilot > 0 { stance_name(stance) } else { "no pilot" }
        )
    }
}

pub(super) fn narrate<L: Lanes>(event: Event<L>, fight: &Fight<L>, narrator: &Narrator) {
    let name = |party| narrator.name(fight.ships.seat(0, party));
    let (me, foe, actor) = (name(Me), name(Foe), fight.actor());
    let hand_name =
        |party, hand: Hand| narrator.hand_name(fight.who(party, hand.officer()), hand.number());
    match event {
        Event::Manoeuvre { stance, d20 } => {
            let (stance, roll) = (stance.name(), fight.describe_check(d20.lane(0)));
            narrator.action(format!("{me} tries for {stance}: {roll}"));
        }
        Event::StanceSettled { stance } => {
            narrator.action(format!("{me} is {}", stance_name(stance.lane(0))))
        }
        Event::StanceChanged { party, stance, why } => {
            let [was, is] = [fight.ships.get_in(0, party, STANCE), stance.lane(0)].map(stance_name);
            narrator.detail(format!("{} goes from {was} to {is}, since {why}", name(party)));
        }
        Event::Inspiration { failed, rolled } => {
            let (failed, rolled) = (failed.lane(0), rolled.lane(0));
            narrator.action(format!(
                "{me} spends Heroic Inspiration on a d20 of {failed}, and rolls {rolled}"
            ));
        }
        Event::BreakLevel => {
            narrator.detail(format!("{me} has Break level {}", fight[BREAK_LEVELS].lane(0)))
        }
        Event::BreakFree { d20 } => {
            let roll = fight.describe_check(d20.lane(0));
            narrator.action(format!("{me} tries to break free: {roll}"));
        }
        Event::Ability { kind } => narrator.action(match kind {
            AbilityKind::Teleport => format!("{me} teleports"),
            AbilityKind::Cloak => format!("{me} cloaks"),
            AbilityKind::GreatGun => format!("{me} runs out its great gun"),
        }),
        Event::PoweredDown { exhaustion } => {
            narrator.action(format!(
                "The pilot of {me} powers down the helm, and gains {exhaustion} exhaustion"
            ));
        }
        Event::Exhausted { party, levels } => {
            let ship = name(party);
            narrator.detail(format!(
                "The pilot of {ship} has {levels} levels of exhaustion, which is fatal"
            ));
        }
        Event::Rammed { kind, d20, attack } => {
            let Some((_, damage)) = &fight.template.ram else { return };
            let roll = fight.describe_attack(d20.lane(0), attack.lane(0), damage);
            let piercing = if kind == RamKind::Piercing { ", at its maximum" } else { "" };
            narrator.action(format!("{me} rams {foe} ({}{piercing}): {roll}", kind.name()));
        }
        Event::Recoil { d20 } => {
            let roll = fight.describe_check(d20.lane(0));
            narrator.detail(format!("{me} braces for the recoil: {roll}"));
        }
        Event::Grappled => narrator.detail(format!("{foe} is grappled")),
        Event::Repaired { rolled, .. } => {
            let dice = &fight.template.people[fight.acting_hand.lane(0) as usize].repair;
            narrator.repair(actor, dice, rolled.lane(0), fight[HP].lane(0));
        }
        Event::DiscordCheck { check } => {
            let (crew, roll) = (narrator.crew_name(actor), fight.describe_check(check));
            narrator.action(format!("{crew} works through Discord: {roll}"));
        }
        Event::Worked { weapon, done, left } => {
            let weapon = fight.template.armament.weapons[weapon.lane(0) as usize].spec;
            let stages = describe_stages(&weapon.actions, done.lane(0), left.lane(0));
            narrator.crew_action(actor, &format!("works {}: {stages}", weapon.name), done.lane(0));
        }
        Event::Shot { shot, at_crew, d20, attack } => {
            let weapon = &shot.weapons[shot.weapon.lane(0) as usize];
            let roll = fight.describe_attack(d20.lane(0), attack.lane(0), &weapon.damage);
            narrator.shot(actor, &weapon.spec.name, foe, at_crew, &roll);
        }
        Event::Hit { party, source, hit } => {
            let describe = |what| fight.describe_hit(name(party), party, what, hit);
            match source {
                Source::Fire => {
                    let (levels, dice) = (
                        fight[Condition::Fire.field()].lane(0),
                        fight.matchup.fire.notation(false),
                    );
                    narrator.action(describe(&format!("Fire damage ({levels} × {dice})")));
                }
                Source::Recoil => narrator.detail(describe("recoil damage (half the ram's)")),
                _ => narrator.detail(describe("damage")),
            }
        }
        Event::FoeGained { condition, levels } => {
            narrator.detail(format!("{foe} gains {} {}", levels.lane(0), condition.row().title));
        }
        Event::CriticalEffect { effect, levels, damage } => {
            let sequel = match effect {
                CriticalEffect::Fire | CriticalEffect::RiggingSheared => {
                    &format!(" ({levels} levels)")
                }
                CriticalEffect::HullHoled => {
                    ": the dice show their maximum, and it cannot land on water"
                }
                CriticalEffect::HelmShock => ": a pilot at the helm falls unconscious",
                CriticalEffect::Shaken => "",
                _ => &format!(", for {}", damage.notation(false)),
            };
            narrator.detail(format!("{foe} suffers {}{sequel}", effect.row()));
        }
        Event::Shaken { party, hand, check } => {
            let (hand, roll) = (hand_name(party, hand), fight.describe_check(check));
            let sequel = if check.passed() { "" } else { ", and is stunned" };
            narrator.detail(format!("Dex save for {hand}: {roll}{sequel}"));
        }
        Event::WeaponHit { weapon, damage, hp: ..=0 } => {
            narrator.detail(format!("The {weapon} of {foe} takes {damage} and is destroyed"));
        }
        Event::WeaponHit { weapon, damage, hp } => {
            narrator.detail(format!("The {weapon} of {foe} {}", describe_wound(damage, hp)));
        }
        Event::Wound { party, hand, damage } => {
            let duty = if hand.duty == Duty::Pilot { ", its pilot," } else { "" };
            let wound = damage.map_or("falls".into(), |damage| describe_wound(damage, hand.hp));
            narrator.detail(format!("{}{duty} {wound}", hand_name(party, hand)));
        }
    }
}

/// Says which stages of a shot some actions were spent on, as in "load 2/2, aim". `left` more actions
/// are needed after the `done`.
fn describe_stages(actions: &Actions, done: i64, left: i64) -> String {
    let (reached, mut start, mut stages) = (i64::from(actions.total()) - left, 0, Vec::new());
    for (stage, size) in [("load", actions.load), ("aim", actions.aim), ("fire", actions.fire)] {
        let [had, has] =
            [reached - done, reached].map(|actions| (actions - start).clamp(0, size.into()));
        if has > had {
            stages.push(if size == 1 { stage.into() } else { format!("{stage} {has}/{size}") });
        }
        start += i64::from(size);
    }
    stages.join(", ")
}
