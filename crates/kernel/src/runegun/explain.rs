//! How each happening is counted.

use super::battle::Battle;
use super::event::{Attacker, Happening, Source};
use super::measures::Counted;
use crate::fight::Party::Me;
use crate::fight::Tallies;
use crate::house::Gift;
use crate::lanes::Lanes;

#[inline(always)]
pub(super) fn record<L: Lanes>(happening: Happening<L>, mut ledger: Tallies<L, Battle>) {
    match happening {
        Happening::Sailed { feet, .. } => ledger.sum(feet.abs(), Me, Counted::Sailed),
        Happening::Rammed { .. } => ledger.count(Me, Counted::Rammed),
        Happening::Boarded => ledger.count(Me, Counted::Boarded),
        Happening::Repaired { healed, .. } => ledger.sum(healed, Me, Counted::Repaired),
        Happening::Attacked { by: Attacker::Gun(_), attack, .. } => {
            ledger.shot(Counted::Fired, attack)
        }
        Happening::Hit { party, source, taken, immune, .. } => {
            let counted = match source {
                Source::Ram => Counted::Rams,
                Source::Spell => Counted::Spells,
                Source::Breach => Counted::Breaches,
                _ => Counted::Guns,
            };
            ledger.damage(taken, party, counted);
            if source != Source::Breach {
                ledger.count_where(taken.gt(0), party, Counted::Harmed);
                ledger.count_where(taken.eq(0) & !immune, party, Counted::Bounced);
            }
        }
        Happening::Table { party, result: Gift::Stock(mishap) } => {
            ledger.count(party, Counted::SailsTorn as usize + mishap as usize)
        }
        Happening::Weighed { spell, lanes } => ledger.power(spell, lanes),
        Happening::Wound { party, hand, source, damage } => {
            let falls = damage >= hand.hp();
            ledger.fall(party, hand.officer().filter(|_| falls));
            let counted = match source {
                Source::DeckFire => Counted::Burned,
                Source::CrewHit => Counted::Splintered,
                Source::Melee => Counted::Cut,
                Source::HouseRule => return,
                _ => Counted::Sniped,
            };
            ledger.add(party, counted, falls.into());
        }
        _ => {}
    }
}
