//! A rune-gun fight in words.

use super::event::{Attacker, Happening, Source};
use super::hands::Hand;
use super::spec::Mishap;
use super::{CrewOrder, Fight, Gauge, PilotOrder};
use crate::fight::HP;
use crate::fight::Party::{Foe, Me};
use crate::house::Gift;
use crate::lanes::Lanes;
use crate::narrator::{Narrator, tell_counts, tell_wound};

pub(super) fn status(gauge: impl Fn(Gauge) -> i64) -> String {
    tell_counts(&[
        (gauge(Gauge::Crew), "hand", "hands"),
        (gauge(Gauge::TornSails), "torn sail", "torn sails"),
        (gauge(Gauge::BrokenGuns), "broken gun", "broken guns"),
        (gauge(Gauge::Fires), "fire", "fires"),
        (gauge(Gauge::Breaches), "breach", "breaches"),
    ])
}

pub(super) fn tell<L: Lanes>(happening: Happening<L>, fight: &Fight<L>, narrator: &Narrator) {
    let name = |party| narrator.name(fight.seat(0, party));
    let (me, actor) = (name(Me), narrator.actor(fight.actor()));
    let named_hand = |party, hand: Hand, damage: i32| {
        let (who, hp) = (fight.who(party, hand.officer()), [hand.hp(), hand.wounded(damage).hp()]);
        narrator
            .hand(who, if who.officer.is_none() { narrator.number_hand(who.seat, hp) } else { 0 })
    };
    let (depth, text) = match happening {
        Happening::Sailed { order, feet } => {
            let manner = match order {
                None => "takes no order",
                Some(PilotOrder::Evade) => "evades",
                Some(PilotOrder::FullSail) => "sets full sail",
                Some(PilotOrder::Flee) => "flees",
                Some(_) => "sails",
            };
            let (from, feet) = (fight.gap().at(0), feet.at(0));
            let course = if feet == 0 { "holds at".into() } else { format!("goes from {from} to") };
            (1, format!("{me} {manner}, and {course} {} ft from {}", from + feet, name(Foe)))
        }
        Happening::PilotRestartedHelm => {
            (1, format!("The pilot of {me} spends the turn restarting the helm"))
        }
        Happening::Rammed { damage } => (
            1,
            format!(
                "{me} rams {}: {} = {} damage to both",
                name(Foe),
                fight.plan.ram.told(false),
                damage.at(0)
            ),
        ),
        Happening::Boarded => (1, format!("{me} boards {}", name(Foe))),
        Happening::Exchange { number, hands: [boarders, defenders] } => {
            (1, format!("Exchange {number}: boarders {boarders}, defenders {defenders}"))
        }
        Happening::Chore { order, spent } => {
            return narrator.chore(fight.actor(), chore(order), spent.at(0));
        }
        Happening::CaptainHelped { gunner } => (
            1,
            format!(
                "{actor} gives Help to {}",
                fight.who(Me, gunner).officer.unwrap_or("the crew's next shot")
            ),
        ),
        Happening::Repaired { rolled, .. } => {
            return narrator.repair(
                fight.actor(),
                &fight.battle.repair,
                rolled.at(0),
                fight[HP].at(0),
            );
        }
        Happening::Attacked { by, at_crew, d20, attack, damage } => {
            let roll =
                fight.tell_attack(d20.at(0), [attack.hit.has(0), attack.critical.has(0)], damage);
            match by {
                Attacker::Gun(gun) => {
                    return narrator.shot(fight.actor(), gun, fight.seat(0, Foe), at_crew, &roll);
                }
                Attacker::Spell(spell) => {
                    (1, format!("{actor} casts {spell} at {}: {roll}", name(Foe)))
                }
            }
        }
        Happening::Weighed { .. } => return,
        Happening::Cast { spell } => (
            1,
            format!(
                "{actor} casts {} at {}, for {}",
                spell.spell.name,
                name(Foe),
                spell.damage.told(false)
            ),
        ),
        Happening::Melee { party, officer, check, hit } => {
            let (who, melee) =
                (fight.who(party, officer), &fight.plan_in(0, party).person(officer).melee);
            let attacker = format!(
                "{}{}",
                if officer.is_none() { "a hand of " } else { "" },
                narrator.actor(who)
            );
            (
                2,
                format!(
                    "{attacker} attacks: {}",
                    fight.tell_attack(check, [hit, check.face == 20], melee)
                ),
            )
        }
        Happening::PilotSaved { party, d20 } => {
            let hands = fight.hold(0, party);
            let pilot = fight
                .who(party, fight.plan_in(0, party).at_the_helm(hands.living(), hands.named()));
            let post = if pilot.officer.is_none() { "the pilot of " } else { "" };
            let sequel = if d20.passed().has(0) { "" } else { ", and the helm stops" };
            (
                2,
                format!(
                    "Con save for {post}{}: {}{sequel}",
                    narrator.actor(pilot),
                    fight.tell_check(d20.at(0))
                ),
            )
        }
        Happening::DexSave { party, hand, check } => {
            let saver = hand.map_or(name(party).into(), |hand| named_hand(party, hand, 0));
            (2, format!("Dex save for {saver}: {}", fight.tell_check(check)))
        }
        Happening::Hit { party, source, damage, taken, immune } => {
            let (ship, damage, taken) = (name(party), damage.at(0), taken.at(0));
            let hp = (fight.cell(0, party, HP) - taken).max(0);
            match taken {
                _ if source == Source::Breach => {
                    (1, format!("{ship} loses {taken} HP to its breaches: {hp} HP left"))
                }
                0 if immune.has(0) => (2, format!("{damage} damage, to which {ship} is immune")),
                0 => (2, format!("{damage} damage bounces off {ship}")),
                _ if taken != damage => {
                    (2, format!("{damage} damage: {ship} takes {taken}, {hp} HP left"))
                }
                _ => (2, format!("{damage} damage: {ship} has {hp} HP left")),
            }
        }
        Happening::Table { result, .. } => {
            let name = match result {
                Gift::Stock(mishap) => mishap_name(mishap),
                Gift::Effect(effect) => &fight.house.effects[effect].spec.name,
            };
            let dice = matches!(result, Gift::Stock(Mishap::CrewHit))
                .then(|| format!(", for {}", fight.battle.crew_hit.told(false)));
            (2, format!("Damage table: {name}{}", dice.unwrap_or_default()))
        }
        Happening::Wound { party, hand, source: Source::HouseRule, .. } => {
            (2, format!("{} falls", named_hand(party, hand, hand.hp())))
        }
        Happening::Broke { party, mount } => (
            2,
            format!(
                "A gun ({}) of {} is out of action",
                fight.plan_in(0, party).mount_name(mount),
                name(party)
            ),
        ),
        Happening::Wound { party, hand, source, damage } => {
            let (depth, cause) = match source {
                Source::DeckFire => {
                    (1, format!("Deck fire, for {}: ", fight.battle.deck_fire.told(false)))
                }
                _ => (2, String::new()),
            };
            (
                depth,
                format!(
                    "{cause}{} {}",
                    named_hand(party, hand, damage),
                    tell_wound(damage, hand.wounded(damage).hp())
                ),
            )
        }
    };
    narrator.say(depth, text);
}

fn chore(order: CrewOrder) -> &'static str {
    match order {
        CrewOrder::Help => "gives Help to its next shot",
        CrewOrder::Reload => "reloads",
        CrewOrder::FixGun => "fixes a gun",
        CrewOrder::RestartHelm => "restarts the helm",
        CrewOrder::PatchBreach => "patches a breach",
        CrewOrder::PutOutFire => "puts out a fire",
        CrewOrder::ClearSail => "clears a torn sail",
        CrewOrder::LightLamp => "lights the lamp",
        _ => "acts",
    }
}

fn mishap_name(mishap: Mishap) -> &'static str {
    match mishap {
        Mishap::SailsTorn => "Sails Torn",
        Mishap::GunKnockedOut => "Gun Knocked Out",
        Mishap::FireOnDeck => "Fire on Deck",
        Mishap::HelmShaken => "Helm Shaken",
        Mishap::CrewHit => "Crew Hit",
        Mishap::HullBreach => "Hull Breach",
    }
}
