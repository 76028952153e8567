//! How each event is counted.

use super::counters::*;
use super::event::{Attacker, Event, Source};
use super::matchup::{Fight, RuneGunMatchup};
use super::narrate::narrate;
use crate::fight::{LaneRecorder, Report};
use crate::house::ConditionRef;
use crate::lanes::Lanes;
use crate::narrator::Narrator;
use crate::ships::Party::Me;

impl<'g, L: Lanes> Report<L, RuneGunMatchup<'g>> for Event<'_, L> {
    #[inline(always)]
    fn record(self, mut recorder: LaneRecorder<L, RuneGunMatchup<'g>>) {
        match self {
            Self::Sailed { feet, .. } => recorder.sum(Me, FEET_SAILED, feet.abs()),
            Self::Rammed { .. } => recorder.count(Me, RAMS),
            Self::Boarded => recorder.count(Me, BOARDINGS),
            Self::Repaired { healed, .. } => recorder.repair(healed),
            Self::Attacked { by: Attacker::Gun(_), attack, .. } => recorder.shot(attack),
            Self::Hit { party, source, hit } => {
                let counter = match source {
                    Source::Ram => RAM_DAMAGE,
                    Source::Spell => SPELL_DAMAGE,
                    Source::Breach => BREACH_DAMAGE,
                    _ => GUN_DAMAGE,
                };
                recorder.damage(party, counter, hit.taken);
                if source != Source::Breach {
                    recorder.hit(party, hit);
                }
            }
            Self::Table { party, result: ConditionRef::Stock(mishap) } => {
                recorder.count(party, MISHAPS.of(mishap))
            }
            Self::SpellConsidered { spell, outcomes } => {
                for (outcome, lanes) in outcomes {
                    recorder.power_where(lanes, spell, outcome);
                }
            }
            Self::Wound { party, hand, source, damage } => {
                let falls = damage >= hand.hp();
                recorder.fall(party, hand.officer().filter(|_| falls));
                let counter = match source {
                    Source::DeckFire => LOST_TO_FIRES,
                    Source::CrewHit => LOST_TO_CREW_HITS,
                    Source::Melee => LOST_IN_BOARDINGS,
                    Source::HouseRule => LOST_TO_HOUSE_RULES,
                    _ => LOST_TO_SHOTS,
                };
                recorder.add(party, counter, falls.into());
            }
            _ => {}
        }
    }

    fn narrate(self, fight: &Fight<'_, 'g, L>, narrator: &Narrator) {
        narrate(self, fight, narrator);
    }
}
