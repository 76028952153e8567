//! How each event is counted.

use super::counters::*;
use super::event::{Event, Source};
use super::fields::Stance;
use super::matchup::{Fight, VesselMatchup};
use super::narrate::narrate;
use crate::Keyword;
use crate::counter::FIRST_OWN_FACTOR;
use crate::fight::{LaneRecorder, Report};
use crate::lanes::Lanes;
use crate::narrator::Narrator;
use crate::ships::Party::{Foe, Me};

impl<'g, L: Lanes> Report<L, VesselMatchup<'g>> for Event<'_, L> {
    #[inline(always)]
    fn record(self, mut recorder: LaneRecorder<L, VesselMatchup<'g>>) {
        match self {
            Self::Manoeuvre { d20, .. } => {
                recorder.count(Me, MANOEUVRES);
                recorder.count_where(!d20.passed(), Me, FAILED_MANOEUVRES);
            }
            Self::StanceSettled { stance } => {
                for &each in Stance::ALL {
                    recorder.count_where(stance.eq(each), Me, TURNS.of(each));
                }
            }
            Self::Inspiration { .. } => recorder.count(Me, INSPIRATIONS),
            Self::Ability { .. } => {
                recorder.count(Me, ABILITIES);
                recorder.power_used(0);
            }
            Self::Rammed { attack, .. } => recorder.count_where(attack.hit, Me, RAMS_THAT_HIT),
            Self::Repaired { healed, .. } => recorder.repair(healed),
            Self::DiscordCheck { check } => {
                recorder.add(Me, LOST_TO_DISCORD, (!check.passed()).into())
            }
            Self::Shaken { party, check, .. } => {
                recorder.add(party, HANDS_STUNNED, (!check.passed()).into())
            }
            Self::Wound { party, hand, .. } => {
                recorder.fall(party, hand.officer().filter(|_| hand.hp == 0));
                recorder.add(party, HANDS_LOST, (hand.hp == 0).into())
            }
            Self::Shot { attack, .. } => recorder.shot(attack),
            Self::Hit { party, source, hit } => {
                let counter = match source {
                    Source::Siege | Source::Critical | Source::HoledHull => SIEGE_DAMAGE,
                    Source::Ram => RAM_DAMAGE,
                    Source::Recoil => RECOIL_DAMAGE,
                    Source::Fire => FIRE_DAMAGE,
                };
                recorder.damage(party, counter, hit.taken);
                recorder.hit(party, hit);
            }
            Self::CriticalEffect { effect, .. } => {
                recorder.count(Foe, CRITICAL_EFFECTS.of(effect));
                recorder.factor(FIRST_OWN_FACTOR + effect.index());
            }
            _ => {}
        }
    }

    fn narrate(self, fight: &Fight<'_, 'g, L>, narrator: &Narrator) {
        narrate(self, fight, narrator);
    }
}
