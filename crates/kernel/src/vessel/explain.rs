//! How each happening is counted.

use super::battle::Battle;
use super::event::{Happening, Source};
use super::fields::{BREAK, STEADY};
use super::measures::Counted;
use crate::fight::Party::{Foe, Me};
use crate::fight::Tallies;
use crate::lanes::Lanes;

#[inline(always)]
pub(super) fn record<L: Lanes>(happening: Happening<L>, mut ledger: Tallies<L, Battle>) {
    match happening {
        Happening::Manoeuvre { d20, .. } => {
            ledger.count(Me, Counted::Manoeuvres);
            ledger.count_where(!d20.passed(), Me, Counted::Failed);
        }
        Happening::Holds { stance } => {
            for each in STEADY..=BREAK {
                ledger.count_where(stance.eq(each), Me, Counted::Steady as usize + each as usize);
            }
        }
        Happening::Inspiration { .. } => ledger.count(Me, Counted::Inspirations),
        Happening::Ability { .. } => {
            ledger.count(Me, Counted::Abilities);
            ledger.use_power(0);
        }
        Happening::Rammed { hit, .. } => ledger.count_where(hit, Me, Counted::Rammed),
        Happening::Repaired { healed, .. } => ledger.sum(healed, Me, Counted::Repaired),
        Happening::DiscordCheck { check } => {
            ledger.add(Me, Counted::LostToDiscord, (!check.passed()).into())
        }
        Happening::Shaken { party, check, .. } => {
            ledger.add(party, Counted::Stunned, (!check.passed()).into())
        }
        Happening::Wound { party, hand, .. } => {
            ledger.fall(party, hand.officer().filter(|_| hand.hp == 0));
            ledger.add(party, Counted::Killed, (hand.hp == 0).into())
        }
        Happening::Shot { attack, .. } => ledger.shot(Counted::Fired, attack),
        Happening::Hit { party, source, taken, immune, .. } => {
            let counted = match source {
                Source::Siege | Source::Critical | Source::HoledHull => Counted::Siege,
                Source::Ram => Counted::Rams,
                Source::Recoil => Counted::Recoil,
                Source::Fire => Counted::Fire,
            };
            ledger.damage(taken, party, counted);
            ledger.count_where(taken.gt(0), party, Counted::Harmed);
            ledger.count_where(taken.eq(0) & !immune, party, Counted::Bounced);
        }
        Happening::Effect { effect, .. } => {
            ledger.count(Foe, Counted::HullHoled as usize + effect as usize);
            ledger.deed(1 + effect as usize);
        }
        _ => {}
    }
}
