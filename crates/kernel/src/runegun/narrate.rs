//! How a replay describes each event.

use super::Fight;
use super::conditions::Mishap;
use super::event::{Attacker, Event, Source};
use super::hands::Hand;
use super::language::PilotOrder;
use crate::Keyword;
use crate::house::ConditionRef;
use crate::lanes::Lanes;
use crate::narrator::{Narrator, describe_wound};
use crate::ships::HP;
use crate::ships::Party::{Foe, Me};

impl<L: Lanes> Fight<'_, '_, L> {
    pub(super) fn status(&self) -> String {
        self.describe_hands_and(Mishap::ALL)
    }
}

pub(super) fn narrate<L: Lanes>(event: Event<L>, fight: &Fight<L>, narrator: &Narrator) {
    let name = |party| narrator.name(fight.ships.seat(0, party));
    let (me, foe, actor) = (name(Me), name(Foe), narrator.actor_name(fight.actor()));
    let hand_name = |party, hand: Hand, damage: i32| {
        let (who, hp) = (fight.who(party, hand.officer()), [hand.hp(), hand.wounded(damage).hp()]);
        narrator.hand_name(
            who,
            if who.officer.is_none() { narrator.number_hand(who.seat, hp) } else { 0 },
        )
    };
    match event {
        Event::Sailed { order, feet } => {
            let manner = match order {
                None => "takes no order",
                Some(PilotOrder::Evade) => "evades",
                Some(PilotOrder::FullSail) => "sets full sail",
                Some(PilotOrder::Flee) => "flees",
                Some(_) => "sails",
            };
            let (from, feet) = (fight.ships.distance_to_foe().lane(0), feet.lane(0));
            let course = if feet == 0 { "holds at".into() } else { format!("goes from {from} to") };
            narrator.action(format!("{me} {manner}, and {course} {} ft from {foe}", from + feet));
        }
        Event::PilotRestartedHelm => {
            narrator.action(format!("The pilot of {me} spends the turn restarting the helm"))
        }
        Event::Rammed { damage } => {
            let (dice, damage) = (fight.template.ram.notation(false), damage.lane(0));
            narrator.action(format!("{me} rams {foe}: {dice} = {damage} damage to both"));
        }
        Event::Boarded => narrator.action(format!("{me} boards {foe}")),
        Event::Exchange { number, hands: [boarders, defenders] } => {
            narrator
                .action(format!("Exchange {number}: boarders {boarders}, defenders {defenders}"));
        }
        Event::Melee { party, officer, check, hit } => {
            let attacker = narrator.actor_name(fight.who(party, officer));
            let melee = &fight.template_in(0, party).people.person(officer).melee;
            let roll = fight.describe_attack(check, [hit, check.is_natural_20()], melee);
            let prefix = if officer.is_none() { "a hand of " } else { "" };
            narrator.detail(format!("{prefix}{attacker} attacks: {roll}"));
        }
        Event::CaptainHelped { gunner } => {
            let helped = fight.who(Me, gunner).officer.unwrap_or("the crew's next shot");
            narrator.action(format!("{actor} gives Help to {helped}"));
        }
        Event::Repaired { rolled, .. } => {
            narrator.repair(
                fight.actor(),
                &fight.matchup.repair,
                rolled.lane(0),
                fight[HP].lane(0),
            );
        }
        Event::Attacked { by, at_crew, d20, attack, damage } => {
            let roll = fight.describe_attack(d20.lane(0), attack.lane(0), damage);
            match by {
                Attacker::Gun(gun) => narrator.shot(fight.actor(), gun, foe, at_crew, &roll),
                Attacker::Spell(spell) => {
                    let hand = if at_crew { "a hand of " } else { "" };
                    narrator.action(format!("{actor} casts {spell} at {hand}{foe}: {roll}"))
                }
            }
        }
        Event::Cast { spell } => {
            let (spell, dice) = (&spell.spell.name, spell.damage.notation(false));
            narrator.action(format!("{actor} casts {spell} at {foe}, for {dice}"));
        }
        Event::SpellConsidered { .. } => {}
        Event::PilotSaved { party, d20 } => {
            let officer = fight
                .template_in(0, party)
                .people
                .at_the_helm(fight.scalar_state(0, party).living());
            let (pilot, roll) =
                (narrator.actor_name(fight.who(party, officer)), fight.describe_check(d20.lane(0)));
            let prefix = if officer.is_none() { "the pilot of " } else { "" };
            let sequel = if d20.passed().contains(0) { "" } else { ", and the helm stops" };
            narrator.detail(format!("Con save for {prefix}{pilot}: {roll}{sequel}"));
        }
        Event::DexSave { party, hand, check } => {
            let saver = hand.map_or(name(party).into(), |hand| hand_name(party, hand, 0));
            narrator.detail(format!("Dex save for {saver}: {}", fight.describe_check(check)));
        }
        Event::Hit { party, source: Source::Breach, hit } => {
            let (ship, taken, hp) =
                (name(party), hit.taken.lane(0), fight.hp_after(party, hit.taken));
            narrator.action(format!("{ship} loses {taken} HP to its breaches: {hp} HP left"));
        }
        Event::Hit { party, hit, .. } => {
            narrator.detail(fight.describe_hit(name(party), party, "damage", hit));
        }
        Event::Table { result, .. } => {
            let result = match result {
                ConditionRef::Stock(Mishap::CrewHit) => {
                    &format!("Crew Hit, for {}", fight.matchup.crew_hit.notation(false))
                }
                ConditionRef::Stock(mishap) => mishap.row().title,
                ConditionRef::Effect(_) => fight.house.name_of(result),
            };
            narrator.detail(format!("Damage table: {result}"));
        }
        Event::KnockedOut { party, mount } => {
            let (gun, ship) = (fight.template_in(0, party).mount_name(mount), name(party));
            narrator.detail(format!("A gun ({gun}) of {ship} is out of action"));
        }
        Event::Wound { party, hand, source, damage } => {
            let (victim, wound) =
                (hand_name(party, hand, damage), describe_wound(damage, hand.wounded(damage).hp()));
            match source {
                Source::HouseRule => narrator.detail(format!("{victim} falls")),
                Source::DeckFire => {
                    let dice = fight.matchup.deck_fire.notation(false);
                    narrator.action(format!("Deck fire, for {dice}: {victim} {wound}"));
                }
                _ => narrator.detail(format!("{victim} {wound}")),
            }
        }
    }
}
